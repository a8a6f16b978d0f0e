//! Keeps a LaTeX draft compiling as new text goes into it.

mod pairs;
mod signs;

use std::ops::Range;

pub use self::pairs::unpaired;
use self::signs::signs_in_prose;
pub use self::signs::signs_to_escape;
use super::diff::changed_words;
use super::miss::Miss;
use crate::reading::{Part, Span};

/// `new`, with a backslash before each sign that it adds to the prose of `old`.
pub fn escape(old: &str, new: String) -> Result<String, Miss> {
    if !new.contains(signs::SIGNS) {
        return Ok(new);
    }
    // A sign is also new if it has lost its backslash.
    let added: Vec<Range<usize>> = changed_words(old, &new)
        .into_iter()
        .map(|it| it.new.start..it.new.end + usize::from(old[it.old].ends_with('\\')))
        .collect();
    let is_new = |at: usize| {
        added.get(added.partition_point(|it| it.end <= at)).is_some_and(|it| it.start <= at)
    };
    let (mut escaped, mut done) = (String::new(), 0);
    for at in signs_in_prose(&new, is_new) {
        if new[at..].starts_with('^') {
            return Err(Miss::Uncompilable { fault: "a ^ outside math".into() });
        }
        escaped.extend([&new[done..at], "\\"]);
        done = at;
    }
    Ok(escaped + &new[done..])
}

/// Refuses `new` if it has more marks without a partner than `old`. In an excerpt, one that seems to
/// have none may have it elsewhere, and so has to stay.
pub fn check_pairs(old: &str, new: &str, is_excerpt: bool) -> Result<(), Miss> {
    let (before, after) = (unpaired(old), unpaired(new));
    let count = |marks: &[String], mark: &String| {
        marks.partition_point(|it| it <= mark) - marks.partition_point(|it| it < mark)
    };
    let added = after.iter().find(|mark| count(&after, mark) > count(&before, mark));
    let removed =
        before.iter().find(|mark| is_excerpt && count(&after, mark) < count(&before, mark));
    match added.or(removed) {
        Some(mark) => Err(Miss::Uncompilable { fault: format!("a {mark} without its partner") }),
        None => Ok(()),
    }
}

/// Whether LaTeX takes no sign in the span for a command.
fn is_literal(text: &str, span: &Span) -> bool {
    match span.part {
        Part::Comment | Part::Code => true,
        Part::Address => text[..span.range.start].ends_with('{'),
        _ => false,
    }
}

/// Each command, with its backslash, and each other character that LaTeX acts on, with its place.
/// `\begin` and `\end` come with their names.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(|c| "\\{}\n".contains(c) || signs::SIGNS.contains(&c))?;
        at = start + 1;
        if text[start..].starts_with('\\') {
            at += crate::reading::tex_command(&text[start..]).len();
        }
        if matches!(&text[start..at], "\\begin" | "\\end") {
            at += crate::reading::tex_braced_name(&text[at..]).map_or(0, |name| name.len() + 2);
        }
        Some((start, &text[start..at]))
    })
}
