//! Edit and Write.

use super::split::split;
use super::{Miss, Replacement, Syntax, find};

pub fn edit(text: &str, _syntax: Syntax, old: &str, new: &str, replace_all: bool) -> Result<Vec<Replacement>, Miss> {
    let found = if replace_all { find::all(text, old)? } else { vec![find::unique(text, old)?] };
    let mut wanted = text.to_owned();
    for found in found.into_iter().rev() {
        wanted.replace_range(found.range, new);
    }
    Some(split(text, &wanted)).filter(|pieces| !pieces.is_empty()).ok_or(Miss::NoChange)
}

pub fn rewrite(text: &str, _syntax: Syntax, content: &str) -> Vec<Replacement> {
    split(text, content)
}
