//! Finds the changes that take away a large part of a draft.

use std::collections::HashMap;

use super::region::excerpt;
use super::{Bundles, Warning, WarningKind};
use crate::prose::{Replacement, opens_block, sentence};
use crate::script::is_han;

/// Sixty words, or twice as many Chinese characters.
const LARGE: usize = 120;

/// A change counts if it loses a third of its words, and with them a paragraph or a large passage.
/// Those that count are warned of if together they come to a large passage, or a third of the draft.
pub fn warnings(text: &str, changes: &[Replacement], bundle_of: Bundles) -> Vec<(usize, Warning)> {
    let old = |index: usize| &text[changes[index].range.clone()];
    let loss =
        |index: usize| size(old(index)).cast_signed() - size(&changes[index].text).cast_signed();
    let is_wiped = changes.iter().all(|change| change.text.trim().is_empty())
        && (0..changes.len()).map(|index| old(index).len()).sum::<usize>() >= text.trim().len()
        && (0..changes.len()).map(|index| size(old(index))).sum::<usize>() == size(text);
    let counts = |&index: &usize| {
        let lost = loss(index).max(0).unsigned_abs();
        let drops_paragraph = paragraph_ends(old(index)) > paragraph_ends(&changes[index].text);
        lost > 0 && 3 * lost >= size(old(index)) && (lost >= LARGE || drops_paragraph || is_wiped)
    };
    let mut cuts: Vec<_> = (0..changes.len()).filter(counts).collect();
    if cuts.is_empty() {
        return Vec::new();
    }
    // What moves is not lost.
    let mut net: HashMap<usize, isize> = HashMap::new();
    (0..changes.len()).for_each(|index| *net.entry(bundle_of(index)).or_default() += loss(index));
    let lost = |index: usize| loss(index).min(net[&bundle_of(index)]).max(0).unsigned_abs();
    cuts.retain(|&index| 3 * lost(index) >= size(old(index)));
    let bytes = |&index: &usize| old(index).len().saturating_sub(changes[index].text.len());
    let is_large = cuts.iter().map(|&index| lost(index)).sum::<usize>() >= LARGE
        || 3 * cuts.iter().map(bytes).sum::<usize>() >= text.len();
    let warning = |index| {
        (index, Warning { kind: WarningKind::Cut, old: excerpt(old(index), 0), new: String::new() })
    };
    cuts.into_iter().filter(|_| is_large).map(warning).collect()
}

/// Two for each word, and one for each Chinese character.
fn size(text: &str) -> usize {
    let words = text.split(|c: char| is_han(c) || !c.is_alphanumeric()).filter(|it| !it.is_empty());
    2 * words.count() + text.chars().filter(|&c| is_han(c)).count()
}

/// The line breaks that are no mere wraps.
fn paragraph_ends(text: &str) -> usize {
    let ends = |(line, next): &(&str, &str)| {
        line.trim().is_empty() || sentence::ends(line) || opens_block(next)
    };
    text.split('\n').zip(text.split('\n').skip(1)).filter(ends).count()
}
