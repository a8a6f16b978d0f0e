//! The suggestions that lead from one writing of a flow to another. They are cut only at text that
//! both have inside the same markup, so the markup is balanced whichever of them are accepted.

use std::ops::Range;

use burnish_draft::Found;

use super::notes::ProposedNotes;
use super::places::Places;
use crate::markdown::write::{Markdown, Spot};
use crate::word::names;

/// A stretch of the flow, and where it is in each writing.
#[derive(Clone, Default)]
struct Stretch {
    places: Range<usize>,
    old: Range<usize>,
    new: Range<usize>,
}

impl Stretch {
    fn extend_to(&mut self, later: &Self) {
        (self.places.end, self.old.end, self.new.end) =
            (later.places.end, later.old.end, later.new.end);
    }
}

pub(super) fn between(
    old: &Markdown,
    new: &Markdown,
    places: &Places,
    notes: &ProposedNotes,
) -> Vec<(Option<String>, Found)> {
    let gaps = gaps(old, new);
    let differing =
        gaps.iter().filter(|gap| old.text[gap.old.clone()] != new.text[gap.new.clone()]);
    let is_tracked = |gap: &Stretch| places.authors(gap.places.clone()).next().is_some();
    // What differs though nobody changed it, such as an item's number, follows from a change
    // nearby: the next one if that is the first in its paragraph, or else the one before.
    let mut groups: Vec<Stretch> = Vec::new();
    let mut waiting: Option<Stretch> = None;
    for gap in differing {
        let paragraph = places.paragraph_at(gap.places.start);
        if let Some(last) = groups.last_mut()
            && let Some(earlier) =
                waiting.take_if(|earlier| places.paragraph_at(earlier.places.end) != paragraph)
        {
            last.extend_to(&earlier);
        }
        let mut stretch = waiting.take().unwrap_or(gap.clone());
        stretch.extend_to(gap);
        let paragraph = places.paragraph_at(gap.places.end);
        match groups.last_mut() {
            _ if is_tracked(gap) => groups.push(stretch),
            Some(last) if places.paragraph_at(last.places.end) == paragraph => {
                last.extend_to(&stretch)
            }
            _ => waiting = Some(stretch),
        }
    }
    match (waiting, groups.last_mut()) {
        (Some(rest), Some(last)) => last.extend_to(&rest),
        (rest, _) => groups.extend(rest),
    }
    let changes = groups.iter().map(|group| (group.places.clone(), found(group, old, new)));
    let changes = notes.join(changes, old).into_iter();
    changes.map(|(covered, found)| (names(places.authors(covered)), found)).collect()
}

/// What lies between the stretches that both writings share.
fn gaps(old: &Markdown, new: &Markdown) -> Vec<Stretch> {
    let mut gaps = Vec::new();
    let (mut place, mut old_at, mut new_at) = (0, 0, 0);
    let (mut olds, mut news) = (old.spots.iter().peekable(), new.spots.iter().peekable());
    while let (Some(a), Some(b)) = (olds.peek(), news.peek()) {
        let shared = a.source.start.max(b.source.start)..a.source.end.min(b.source.end);
        let at = |spot: &Spot| {
            spot.at + shared.start - spot.source.start..spot.at + shared.end - spot.source.start
        };
        if !shared.is_empty() && a.shape == b.shape && old.text.get(at(a)) == new.text.get(at(b)) {
            gaps.push(Stretch {
                places: place..shared.start,
                old: old_at..at(a).start,
                new: new_at..at(b).start,
            });
            (place, old_at, new_at) = (shared.end, at(a).end, at(b).end);
        }
        if a.source.end <= b.source.end {
            olds.next()
        } else {
            news.next()
        };
    }
    gaps.push(Stretch {
        places: place..usize::MAX,
        old: old_at..old.text.len(),
        new: new_at..new.text.len(),
    });
    gaps
}

/// Leaves out the markup that both sides open and close with, but none of the changed words.
fn found(stretch: &Stretch, old: &Markdown, new: &Markdown) -> Found {
    let (was, now) = (&old.text[stretch.old.clone()], &new.text[stretch.new.clone()]);
    let (old_edges, new_edges) =
        (markup_at_edges(old, &stretch.old), markup_at_edges(new, &stretch.new));
    let is_same = |(a, b): &(u8, u8)| a == b && a.is_ascii();
    let lead =
        was.bytes().zip(now.bytes()).take(old_edges.0.min(new_edges.0)).take_while(is_same).count();
    let ends = was[lead..].bytes().rev().zip(now[lead..].bytes().rev());
    let trail = ends.take(old_edges.1.min(new_edges.1)).take_while(is_same).count();
    let range = stretch.old.start + lead..stretch.old.end - trail;
    Found::new(range, now[lead..now.len() - trail].to_owned())
}

/// How many bytes of `range` come before its first spot, and how many after its last.
fn markup_at_edges(markdown: &Markdown, range: &Range<usize>) -> (usize, usize) {
    let end = |spot: &Spot| spot.at + spot.source.len();
    let spots = &markdown.spots[markdown.spots.partition_point(|spot| end(spot) <= range.start)..];
    let spots = &spots[..spots.partition_point(|spot| spot.at < range.end)];
    match (spots.first(), spots.last()) {
        (Some(first), Some(last)) => {
            (first.at.saturating_sub(range.start), range.end.saturating_sub(end(last)))
        }
        _ => (range.len(), range.len()),
    }
}
