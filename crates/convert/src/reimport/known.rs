//! Finds what the drafts have, or have been offered, already. A suggestion that was accepted in Word
//! leaves no trace of whose it was, and an import may have put a change in other bytes.

use std::collections::BTreeMap;
use std::ops::Range;

use burnish_draft::prose::{Replacement, difference};
use burnish_draft::{Anchor, Change, Side};

use super::Sent;
use super::flat::Flat;
use super::patch::all_patched;
use super::verify::differences;

/// Rejected suggestions that overlap are tried in turn.
const MOST_LAYERS: usize = 3;

/// The parts of a draft's sent text that have a suggestion, or have been changed since.
pub struct Occupied(Vec<Range<usize>>);

impl Occupied {
    pub fn of(sent: &Sent) -> Self {
        let back = Change::new(difference(&sent.now, &sent.text));
        let suggestions = sent.pending.iter().chain(&sent.rejected);
        let changed = back.pieces().iter().chain(suggestions.flatten());
        let then =
            |it: &Replacement| Anchor::from(it.range.clone()).map(&back, Side::Before, Side::After);
        Self(disjoint(changed.map(|piece| then(piece).range()).collect()))
    }

    pub fn meets(&self, range: &Range<usize>) -> bool {
        meets(&self.0, range)
    }
}

/// Where the returned text differs from the drafts as they stand with their pending suggestions
/// made, and then with their rejected ones.
pub struct Known(Vec<Vec<Range<usize>>>);

impl Known {
    pub fn of(drafts: &[Sent], returned: &Flat) -> Self {
        let layers: Vec<_> = drafts.iter().map(layers).collect();
        let differing = |depth: usize| {
            let text = |(sent, layers): (&Sent, &Vec<Vec<&Replacement>>)| {
                all_patched(&sent.now, layers.get(depth).into_iter().flatten().copied())
            };
            let texts: Vec<_> = drafts.iter().zip(&layers).map(text).collect();
            disjoint(
                differences(drafts, &texts, returned).into_iter().map(|it| it.at.new).collect(),
            )
        };
        Self((0..layers.iter().map(Vec::len).max().unwrap_or(0).max(1)).map(differing).collect())
    }

    /// Whether a range of the returned text is as the writer has it, or has been offered it.
    pub fn has(&self, range: &Range<usize>) -> bool {
        self.0.iter().any(|differing| !meets(differing, range))
    }

    /// Whether it is as the writer will have it by accepting what is pending.
    pub fn awaits(&self, range: &Range<usize>) -> bool {
        !meets(&self.0[0], range)
    }
}

/// The hunks of suggestions that can be made together.
fn layers(sent: &Sent) -> Vec<Vec<&Replacement>> {
    let mut layers: Vec<BTreeMap<usize, &[Replacement]>> = vec![BTreeMap::new(); MOST_LAYERS];
    for hunks in &sent.rejected {
        let Some((first, last)) = hunks.first().zip(hunks.last()) else { continue };
        let has_room = |layer: &&mut BTreeMap<usize, &[Replacement]>| {
            let before = layer.range(..=last.range.end).next_back().and_then(|(_, it)| it.last());
            before.is_none_or(|it| it.range.end < first.range.start)
        };
        if let Some(layer) = layers.iter_mut().find(has_room) {
            layer.insert(first.range.start, hunks);
        }
    }
    let used = layers.into_iter().filter(|layer| !layer.is_empty());
    let rejected = used.map(|layer| layer.into_values().flatten().collect());
    std::iter::once(sent.pending.iter().flatten().collect()).chain(rejected).collect()
}

pub fn disjoint(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let overlaps = next.start <= last.end;
        last.end = if overlaps { last.end.max(next.end) } else { last.end };
        overlaps
    });
    ranges
}

pub fn meets(ranges: &[Range<usize>], range: &Range<usize>) -> bool {
    let next = ranges.get(ranges.partition_point(|it| it.end < range.start));
    next.is_some_and(|it| it.start <= range.end)
}
