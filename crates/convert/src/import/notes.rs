//! A footnote that is only proposed is defined after the block that cites it, so that one
//! suggestion holds its mark and its words, and neither can be accepted without the other.

use std::collections::BTreeSet;
use std::ops::Range;

use burnish_draft::Found;

use crate::flow::{Content, Flow};
use crate::markdown::write::{Markdown, write_footnote};

/// A suggestion, and the places of the flow that it covers.
pub(super) type PlacedChange = (Range<usize>, Found);

/// The place of each proposed note's mark, and its definition, in order.
pub(super) struct ProposedNotes(Vec<(usize, String)>);

impl ProposedNotes {
    /// Takes from `notes` those that the text of `accepted` cites and that are not `standing`.
    pub fn take(notes: &mut BTreeSet<usize>, accepted: &Flow, standing: &BTreeSet<usize>) -> Self {
        let runs = accepted.paragraphs.iter().flat_map(|paragraph| &paragraph.runs);
        let proposed = runs.filter_map(|run| match run.content {
            Content::Footnote(index) if !standing.contains(&index) && notes.remove(&index) => {
                let note = accepted.footnotes.get(index)?;
                Some((run.source.start, write_footnote(note, &accepted.footnotes)))
            }
            _ => None,
        });
        Self(proposed.collect())
    }

    /// A change that cites one runs on to the end of its block, taking in those on the way.
    pub fn join(
        &self,
        changes: impl Iterator<Item = PlacedChange>,
        old: &Markdown,
    ) -> Vec<PlacedChange> {
        let (mut changes, mut joined) = (changes.peekable(), Vec::new());
        while let Some((mut places, mut found)) = changes.next() {
            if !self.cited_in(&places).is_empty() {
                let mut end = block_end(old, found.range.end);
                while let Some((later, next)) = changes.next_if(|(_, it)| it.range.start <= end) {
                    found.new.extend([&old.text[found.range.end..next.range.start], &next.new]);
                    (places.end, found.range.end) = (later.end, next.range.end);
                    if found.range.end > end {
                        end = block_end(old, found.range.end);
                    }
                }
                found.new.push_str(&old.text[found.range.end..end]);
                found.range.end = end;
                let notes = self.cited_in(&places).iter().flat_map(|(_, note)| ["\n\n", note]);
                let words = found.new.trim_end_matches('\n').len();
                found.new.insert_str(words, &notes.collect::<String>());
            }
            joined.push((places, found));
        }
        joined
    }

    fn cited_in(&self, places: &Range<usize>) -> &[(usize, String)] {
        let before = |place: usize| self.0.partition_point(|(mark, _)| *mark < place);
        &self.0[before(places.start)..before(places.end)]
    }
}

/// The first blank line from `start` on that is in no code and no list item, or the end of the text.
fn block_end(Markdown { text, spots, .. }: &Markdown, start: usize) -> usize {
    let is_in_code = |at: usize| {
        let spot = spots.get(spots.partition_point(|spot| spot.at + spot.source.len() <= at));
        spot.is_some_and(|spot| spot.at <= at && spot.shape != 0)
    };
    let mut blanks = text[start..].match_indices("\n\n").map(|(at, _)| start + at);
    let end = blanks.find(|&at| !text[at + 2..].starts_with(' ') && !is_in_code(at + 1));
    end.unwrap_or(text.trim_end_matches('\n').len().max(start))
}
