//! Where sentences start.

use super::fold::{CharKind, line_breaks};
use super::layout::opens_block;
use super::token::Tokens;
use crate::script::is_wide;

/// Words whose full stop leads on to a name or a number.
const ABBREVIATIONS: &[&str] = &[
    "Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Mt", "Capt", "Col", "Gen", "Lt", "Sgt", "Rev", "Hon",
    "Messrs", "Fig", "Figs", "Eq", "Sec", "Ch", "Vol", "vol", "pp", "vs", "cf", "al", "approx",
    "ca", "viz",
];

/// Whether a sentence starts at this token. A lone line break is not enough: it may be a wrap.
pub fn starts_at(tokens: &Tokens, index: usize) -> bool {
    if index == 0 || index >= tokens.len() {
        return true;
    }
    let gap = tokens.gap(index);
    let breaks = line_breaks(gap);
    if breaks > 1 || (breaks == 1 && opens_block(&tokens.text[tokens.start(index)..])) {
        return true;
    }
    if gap.is_empty() && (is_stop(tokens, index) || closes(tokens, index)) {
        return false;
    }
    let mut stop = index - 1;
    while stop > 0 && index - stop < 5 && closes(tokens, stop) {
        stop -= 1;
    }
    if !is_stop(tokens, stop) {
        return false;
    }
    let before = stop.wrapping_sub(1);
    let next = tokens.get(index);
    if tokens.get(stop).starts_with(is_wide) || tokens.kind(before) == CharKind::Han {
        return tokens.mark(stop) != Some('…') || breaks > 0;
    }
    let abbreviated =
        tokens.get(stop) == "." && stop + 1 == index && is_abbreviation(tokens, before, next);
    !gap.is_empty() && !next.starts_with(char::is_lowercase) && !abbreviated
}

/// Whether a line ends as a sentence does.
pub fn ends(line: &str) -> bool {
    let unclosed = line.trim_end().trim_end_matches(|c| "\"'”’」』)）*_".contains(c));
    unclosed.ends_with(|c| ".!?…。．！？".contains(c))
}

fn is_stop(tokens: &Tokens, index: usize) -> bool {
    matches!(tokens.mark(index), Some('.' | '!' | '?' | '…'))
}

fn closes(tokens: &Tokens, index: usize) -> bool {
    let token = tokens.get(index);
    matches!(
        token,
        "\"" | "'" | "''" | "”" | "’" | "」" | "』" | ")" | "）" | "]" | "}" | "*" | "_"
    )
}

fn is_abbreviation(tokens: &Tokens, index: usize, next: &str) -> bool {
    if tokens.kind(index) != CharKind::Letter {
        return false;
    }
    let word = tokens.get(index);
    let digit = |c: char| c.is_ascii_digit();
    let initial = word.chars().count() == 1 && word != "I" && !word.starts_with(digit);
    let list_number = word.chars().all(digit) && (index == 0 || tokens.gap(index).contains('\n'));
    initial
        || list_number
        || ABBREVIATIONS.contains(&word)
        || (word == "No" && next.starts_with(digit))
}
