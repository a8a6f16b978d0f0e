//! The passage most like a quotation that missed. It is only ever shown, never edited.

use std::cmp::Reverse;
use std::ops::Range;

use super::fold::{Case, fold, line_breaks};
use super::miss::{Nearest, Place};
use super::prefilter;
use super::sentence;
use super::token::{Tokens, run_key};

/// The most tokens of a quotation that are looked for, and so about the most that are shown.
const LONGEST: usize = 400;
/// How many tokens the passage may grow by, at each end, to be whole sentences.
const ROUNDING: usize = 12;

pub fn nearest(text: &str, quote: &str) -> Option<Nearest> {
    let mut wanted = Tokens::of(quote).stem_keys();
    wanted.truncate(LONGEST);
    let read = |stretch: Range<usize>| (stretch.start, Tokens::of(&text[stretch]));
    let parts: Vec<_> = prefilter::around_likenesses(text, quote).into_iter().map(read).collect();
    let (_, found, (offset, draft)) = [2, 1].into_iter().find_map(|run| {
        let scored = parts.iter().filter_map(|part| {
            let (shared, found) = densest(&part.1.stem_keys(), &wanted, run)?;
            Some((shared, found, part))
        });
        scored.min_by_key(|(shared, ..)| Reverse(*shared))
    })?;
    let passage =
        |tokens: &Range<usize>| &draft.text[draft.start(tokens.start)..draft.gap_start(tokens.end)];
    let differing = one_difference(&fold(passage(&found), Case::Keep), &fold(quote, Case::Keep));
    let starts = |&index: &usize| sentence::starts_at(draft, index);
    let earliest = found.start.saturating_sub(ROUNDING);
    let start = (earliest..=found.start).rfind(starts).unwrap_or(found.start);
    let end = (found.end..=found.end + ROUNDING).find(starts).unwrap_or(found.end);
    // Only an end that the quotation itself has is rounded: a model that resends its new_string
    // with a longer passage would delete the extra words.
    let to_end = differing.is_none() && sentence::ends(quote);
    let opening = |c: char| c.is_uppercase() || (to_end && !c.is_lowercase());
    let from_start = differing.is_none() && quote.trim_start().starts_with(opening);
    let shown = if from_start { start } else { found.start }..if to_end { end } else { found.end };
    let line = 1 + line_breaks(&text[..offset + draft.start(shown.start)]);
    Some(Nearest { place: Place { line, text: passage(&shown).to_owned() }, differing })
}

/// The stretch of `keys` that shares most runs of `run` tokens with `wanted`, after how many it
/// shares, if that is enough.
fn densest(keys: &[u64], wanted: &[u64], run: usize) -> Option<(usize, Range<usize>)> {
    let mut sought: Vec<(u64, usize)> = wanted.windows(run).map(run_key).zip(0..).collect();
    sought.sort_unstable();
    sought.dedup_by_key(|(key, _)| *key);
    let slot = |keys| sought.binary_search_by_key(&run_key(keys), |&(key, _)| key).ok();
    let hits: Vec<(usize, usize)> =
        keys.windows(run).enumerate().filter_map(|(at, keys)| Some((at, slot(keys)?))).collect();

    let reach = wanted.len() + wanted.len() / 4 + 1;
    let mut counts = vec![0_usize; sought.len()];
    let (mut first, mut distinct) = (0, 0);
    let mut best = (0, 0, 0);
    for (last, &(at, slot)) in hits.iter().enumerate() {
        distinct += usize::from(counts[slot] == 0);
        counts[slot] += 1;
        while at - hits[first].0 >= reach || counts[hits[first].1] > 1 && first < last {
            counts[hits[first].1] -= 1;
            distinct -= usize::from(counts[hits[first].1] == 0);
            first += 1;
        }
        if distinct > best.0 {
            best = (distinct, first, last);
        }
    }
    let (shared, first, last) = best;
    // Any long draft has some passage with a few of the same single words.
    let enough = if run == 1 { 2 * shared >= sought.len() } else { 4 * shared >= sought.len() };
    if shared == 0 || !enough {
        return None;
    }
    let ((start, opening), (end, closing)) = (hits[first], hits[last]);
    let last_place = wanted.windows(run).rposition(|keys| run_key(keys) == sought[closing].0)?;
    let end = keys.len().min(end + wanted.len() - last_place);
    Some((shared, start.saturating_sub(sought[opening].1)..end))
}

fn one_difference(passage: &str, quote: &str) -> Option<(char, char)> {
    let mut differing = passage.chars().zip(quote.chars()).filter(|(a, b)| a != b);
    let same_length = passage.chars().count() == quote.chars().count();
    differing.next().filter(|_| same_length && differing.next().is_none())
}
