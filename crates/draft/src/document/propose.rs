//! Turns changes to `proposed` into suggestions on the text, merging with those that they meet.

use std::collections::HashSet;
use std::ops::Range;

use ropey::Rope;

use super::{Applied, Document, Refusal, check};
use crate::anchor::splice;
use crate::prose::{self, Replacement};
use crate::{Source, State, Suggestion, SuggestionId};

/// New pieces and pending suggestions that meet, directly or through each other.
#[derive(Default)]
struct Group {
    in_proposed: Range<usize>,
    in_text: Range<usize>,
    pieces: Vec<Replacement>,
    /// Indexes into the document's suggestions.
    members: Vec<usize>,
}

impl Document {
    /// Makes one suggestion of each piece, whose ranges count in `proposed`. Pieces and pending
    /// suggestions that meet become one under a new id, or none if they cancel out.
    pub fn propose(
        &mut self,
        pieces: Vec<Replacement>,
        source: &Source,
        mut next_id: impl FnMut() -> SuggestionId,
    ) -> Result<Applied, Refusal> {
        let proposed = self.proposed();
        check(&Rope::from_str(&proposed), &pieces)?;
        let mut changed = HashSet::new();
        let mut groups = self.group(pieces).into_iter().peekable();
        while let Some(mut group) = groups.next() {
            if let Some(next) = groups.next_if(|next| self.cancel_out(&group, next, &proposed)) {
                group.in_proposed.end = next.in_proposed.end;
                group.in_text.end = next.in_text.end;
                group.pieces.extend(next.pieces);
                group.members.extend(next.members);
            }
            if group.pieces.is_empty() {
                continue;
            }
            let mut source = source.clone();
            for &index in &group.members {
                let member = &mut self.suggestions[index];
                member.state = State::Merged;
                changed.insert(member.id);
                if source.reason.is_empty() {
                    source.reason.clone_from(&member.reason);
                }
            }
            let start = group.in_text.start;
            let old = String::from(self.text.byte_slice(group.in_text.clone()));
            let mut hunks = prose::hunks(&old, &group.result(&proposed));
            for hunk in &mut hunks {
                hunk.range = start + hunk.range.start..start + hunk.range.end;
            }
            if !hunks.is_empty() {
                let id = next_id();
                changed.insert(id);
                self.suggestions.push(Suggestion::new(id, source, &self.text, &hunks));
            }
        }
        Ok(self.settle(changed))
    }

    fn group(&self, pieces: Vec<Replacement>) -> Vec<Group> {
        let mut pieces = pieces.into_iter().peekable();
        let pending = self.suggestions.iter().enumerate();
        let mut pending = pending.filter(|(_, s)| s.state == State::Pending).peekable();
        let mut groups: Vec<Group> = Vec::new();
        // The end of the last pending suggestion passed. From there the two texts run in step.
        let (mut text_mark, mut proposed_mark) = (0, 0);
        loop {
            let waiting = pending.peek().map(|(_, s)| proposed_mark + s.anchor.from - text_mark);
            let piece = pieces.next_if(|piece| waiting.is_none_or(|at| piece.range.start < at));
            let Some(start) = piece.as_ref().map(|piece| piece.range.start).or(waiting) else {
                return groups;
            };
            let mut group =
                groups.pop_if(|last| start <= last.in_proposed.end).unwrap_or_else(|| {
                    let at = text_mark + start - proposed_mark;
                    Group { in_proposed: start..start, in_text: at..at, ..Group::default() }
                });
            if let Some(piece) = piece {
                group.in_proposed.end = group.in_proposed.end.max(piece.range.end);
                group.pieces.push(piece);
            } else if let Some((index, suggestion)) = pending.next() {
                (text_mark, proposed_mark) = (suggestion.anchor.to, start + suggestion.new.len());
                group.in_proposed.end = group.in_proposed.end.max(proposed_mark);
                group.members.push(index);
            }
            group.in_text.end = text_mark + group.in_proposed.end - proposed_mark;
            groups.push(group);
        }
    }

    /// An Edit can undo a suggestion without meeting it: "very " was taken out after a space,
    /// and " very" goes back in before that space.
    fn cancel_out(&self, first: &Group, second: &Group, proposed: &str) -> bool {
        let old = self.text.byte_slice(first.in_text.start..second.in_text.end);
        let between = &proposed[first.in_proposed.end..second.in_proposed.start];
        !(first.pieces.is_empty() && second.pieces.is_empty())
            && old == first.result(proposed) + between + &second.result(proposed)
    }
}

impl Group {
    /// How its part of `proposed` is to read.
    fn result(&self, proposed: &str) -> String {
        splice(&proposed[self.in_proposed.clone()], self.in_proposed.start, &self.pieces)
    }
}
