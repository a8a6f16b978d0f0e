//! Finds a quotation in a draft: exactly, or else with differences of form folded away.

use std::ops::Range;

use memchr::memmem;

use super::clue;
use super::fold::{Case, fold, is_grapheme_boundary, line_breaks, unfold};
use super::miss::{Miss, Place};
use super::nearest::nearest;
use crate::script::is_han;

const MOST_LISTED: usize = 8;
/// Bytes shown on each side of a listed match.
const SURROUNDINGS: usize = 45;

pub struct Match {
    pub range: Range<usize>,
    /// A match that is not exact leaves out the white space around the quotation.
    pub exact: bool,
}

/// The one place where `quote` stands in `text`.
pub fn locate(text: &str, quote: &str) -> Result<Range<usize>, Miss> {
    unique(text, quote).map(|found| found.range)
}

/// Every place where `query` stands, whatever its case, its form or the wrapping of lines.
pub fn search(text: &str, query: &str) -> Vec<Range<usize>> {
    let query = fold(query, Case::Ignore);
    unfold(text, Case::Ignore, &occurrences(&fold(text, Case::Ignore), &query))
}

pub fn unique(text: &str, quote: &str) -> Result<Match, Miss> {
    let mut found = exact(text, quote)?;
    let is_exact = !found.is_empty();
    if !is_exact {
        found = folded(text, quote);
    }
    if let [only] = found.as_slice() {
        found.extend(overlapping(text, only));
    }
    match found.as_slice() {
        [] => Err(Miss::NotFound { nearest: nearest(text, quote) }),
        [only] => Ok(Match { range: only.clone(), exact: is_exact }),
        _ => {
            let matches = found.iter().take(MOST_LISTED).map(|range| place(text, range)).collect();
            Err(Miss::Ambiguous { count: found.len(), matches })
        }
    }
}

/// The places that are meant by replacing `quote` everywhere.
pub fn all(text: &str, quote: &str) -> Result<Vec<Match>, Miss> {
    let (found, _) = without_parts_of_words(text, in_every_form(text, quote)?);
    if found.is_empty() { Err(Miss::NotFound { nearest: nearest(text, quote) }) } else { Ok(found) }
}

/// How many matches replacing `quote` everywhere leaves, because they are parts of longer words.
pub fn left_inside_words(text: &str, quote: &str) -> usize {
    in_every_form(text, quote).map_or(0, |found| without_parts_of_words(text, found).1)
}

/// Words are found in every form, so that a name broken by a wrap is not left behind. A quotation of
/// marks alone is about their form, and means the exact ones if there are any.
fn in_every_form(text: &str, quote: &str) -> Result<Vec<Match>, Miss> {
    let exact = exact(text, quote)?;
    let mut others = Vec::new();
    if exact.is_empty() || quote.contains(char::is_alphanumeric) {
        others = folded(text, quote);
        others.retain(|range| {
            let next = exact.partition_point(|taken| taken.end <= range.start);
            exact.get(next).is_none_or(|taken| taken.start >= range.end)
        });
    }
    let others = others.into_iter().map(|range| Match { range, exact: false });
    let mut found: Vec<_> =
        exact.into_iter().map(|range| Match { range, exact: true }).chain(others).collect();
    found.sort_by_key(|found| found.range.start);
    Ok(found)
}

/// Renaming Al leaves Alice alone. What never stands alone is meant as a part of words. Also gives
/// how many were left out.
fn without_parts_of_words(text: &str, mut found: Vec<Match>) -> (Vec<Match>, usize) {
    let count = found.len();
    let stands_alone = |Match { range, .. }: &Match| {
        !is_inside_a_word(text, range.start) && !is_inside_a_word(text, range.end)
    };
    if found.iter().any(stands_alone) {
        found.retain(stands_alone);
    }
    let left_out = count - found.len();
    (found, left_out)
}

fn is_inside_a_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(is_letter) && text[at..].starts_with(is_letter)
}

/// Of a script that puts spaces between its words.
fn is_letter(c: char) -> bool {
    c.is_alphanumeric() && !is_han(c)
}

fn exact(text: &str, quote: &str) -> Result<Vec<Range<usize>>, Miss> {
    if quote.is_empty() {
        return Err(Miss::EmptyQuote);
    }
    let mut found = occurrences(text, quote);
    found.retain(|range| is_whole(text, range));
    Ok(found)
}

fn folded(text: &str, quote: &str) -> Vec<Range<usize>> {
    let key = fold(quote, Case::Keep);
    let mut found = Vec::new();
    for stretch in clue::around_matches(text, quote) {
        let part = &text[stretch.clone()];
        let ranges = unfold(part, Case::Keep, &occurrences(&fold(part, Case::Keep), &key));
        found.extend(ranges.iter().map(|it| stretch.start + it.start..stretch.start + it.end));
    }
    // Folding drops the spaces around a quotation, but " art " must still not be found in "start".
    let spaced_start =
        quote.starts_with(char::is_whitespace) && quote.trim_start().starts_with(is_letter);
    let spaced_end = quote.ends_with(char::is_whitespace) && quote.trim_end().ends_with(is_letter);
    found.retain(|range| {
        !(spaced_start && text[..range.start].ends_with(is_letter)
            || spaced_end && text[range.end..].starts_with(is_letter))
    });
    found
}

fn occurrences(text: &str, quote: &str) -> Vec<Range<usize>> {
    if quote.is_empty() {
        return Vec::new();
    }
    memmem::find_iter(text.as_bytes(), quote).map(|at| at..at + quote.len()).collect()
}

/// A second match that starts inside the first, as "no, no" has in "no, no, no".
fn overlapping(text: &str, first: &Range<usize>) -> Option<Range<usize>> {
    let from = text.ceil_char_boundary(first.start + 1);
    let until = text.floor_char_boundary(first.end + first.len() - 1).max(from);
    let start = from + text[from..until].find(&text[first.clone()])?;
    Some(start..start + first.len()).filter(|range| is_whole(text, range))
}

fn is_whole(text: &str, range: &Range<usize>) -> bool {
    is_grapheme_boundary(text, range.start) && is_grapheme_boundary(text, range.end)
}

/// A match with enough of its line around it to tell it from the others.
fn place(text: &str, range: &Range<usize>) -> Place {
    let end = text.floor_char_boundary(range.end.min(range.start + 4 * SURROUNDINGS));
    let before =
        &text[text.ceil_char_boundary(range.start.saturating_sub(SURROUNDINGS))..range.start];
    let after = &text[end..text.floor_char_boundary(end + SURROUNDINGS)];
    let before = match before.rsplit_once('\n') {
        Some((_, line)) => line,
        None if before.len() == range.start => before,
        None => before.trim_start_matches(|c: char| c.is_ascii_alphanumeric()),
    };
    let after = match after.split_once('\n') {
        Some((line, _)) => line,
        None if end + after.len() == text.len() => after,
        None => after.trim_end_matches(|c: char| c.is_ascii_alphanumeric()),
    };
    let shown = [before, &text[range.start..end], after].concat();
    Place { line: 1 + line_breaks(&text[..range.start]), text: shown.trim().to_owned() }
}
