//! Narrows a long draft to the places where a quotation could be, so that only those are read closely.

use std::cmp::Reverse;
use std::ops::Range;

use memchr::memmem;

use super::fold::{Case, disguises_letters, fold};

/// A draft of this many bytes is read whole.
const SHORT: usize = 32 * 1024;
/// How many of a quotation's words are counted to find the rare ones.
const TRIED: usize = 6;
/// Bytes of white space and markup that the draft may have within a match, beyond the quotation's.
const SLACK: usize = 500;

/// Sorted disjoint stretches that hold every folded match of `quote`. Each match has the
/// quotation's rarest word, either as it is spelt or behind a character that disguises it.
pub fn around_matches(text: &str, quote: &str) -> Vec<Range<usize>> {
    let Some(mut places) = word_places(text, quote).into_iter().next() else { return whole(text) };
    places.extend(text.match_indices(disguises_letters).map(|(at, _)| at));
    around(text, quote, places)
}

/// Sorted disjoint stretches that are likely to hold the passage most like `quote`.
pub fn around_likenesses(text: &str, quote: &str) -> Vec<Range<usize>> {
    let found = word_places(text, quote).into_iter().filter(|places| !places.is_empty());
    let places: Vec<_> = found.take(2).flatten().collect();
    if places.is_empty() { whole(text) } else { around(text, quote, places) }
}

/// Where some of the quotation's words and Chinese characters stand, the rarest first.
fn word_places(text: &str, quote: &str) -> Vec<Vec<usize>> {
    if text.len() <= SHORT {
        return Vec::new();
    }
    let folded = fold(quote, Case::Keep);
    let mut words: Vec<_> = folded.split(|c: char| !c.is_ascii_alphanumeric()).collect();
    words.retain(|word| word.len() >= 3);
    words.extend(folded.matches(|c| matches!(c, '\u{4E00}'..='\u{9FFF}')));
    words.sort_by_key(|word| Reverse(word.len()));
    let places = |word| memmem::find_iter(text.as_bytes(), word).collect();
    let mut word_places: Vec<Vec<usize>> = words.into_iter().take(TRIED).map(places).collect();
    word_places.sort_by_key(Vec::len);
    word_places
}

fn around(text: &str, quote: &str, mut places: Vec<usize>) -> Vec<Range<usize>> {
    // A flattened mark is one byte in the quotation and three in the draft.
    let reach = 3 * quote.len() + SLACK;
    places.sort_unstable();
    let stretch = |near: &[usize]| {
        text.floor_char_boundary(near[0].saturating_sub(reach))
            ..text.ceil_char_boundary(near[near.len() - 1] + reach)
    };
    places.chunk_by(|a, b| b - a <= 3 * reach).map(stretch).collect()
}

fn whole(text: &str) -> Vec<Range<usize>> {
    std::iter::once(0..text.len()).collect()
}
