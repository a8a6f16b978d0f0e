//! Turns an Edit, which changes `proposed`, into candidates for suggestions on the text.

use std::ops::Range;

use super::bounds::fenced;
use super::propose::{Candidate, EditOf};
use super::{Document, Proposed, Refusal, check_with};
use crate::anchor::splice;
use crate::prose::{Replacement, Syntax};
use crate::{Found, Source, State, SuggestionId};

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
    /// suggestions that meet become one under a new id, or none if they cancel out. If one piece
    /// leaves the source's fence, changes locked text or meets a person's suggestion, all are refused.
    pub fn suggest_edit(
        &mut self,
        mut pieces: Vec<Replacement>,
        syntax: Syntax,
        source: &Source,
        next_id: impl FnMut() -> SuggestionId,
    ) -> Result<Proposed, Refusal> {
        let proposed = self.proposed();
        let has = |range| proposed.get::<Range<usize>>(range).is_some();
        check_with(&pieces, has)?;
        if let Some(fence) = source.fence {
            let fence = self.fence(fence).ok_or(Refusal::Fenced)?;
            let inside = pieces.iter().map(|piece| fenced(&proposed, fence, piece));
            pieces = inside.collect::<Result<_, _>>()?;
            // Moving one inside may have run it into another.
            check_with(&pieces, has).or(Err(Refusal::Fenced))?;
        }
        let groups = self.join_cancelling(self.group(pieces), &proposed);
        let candidate = |group: Group| {
            let (reason, new) = (source.reason.clone(), group.result(&proposed));
            let edit = EditOf { proposed: &proposed[group.in_proposed], pending: group.members };
            Candidate {
                change: Found { reason, ..Found::new(group.in_text, new) },
                edit: Some(edit),
            }
        };
        self.propose(groups.into_iter().map(candidate).collect(), syntax, &source.origin, next_id)
    }

    /// Also drops the groups that have nothing new.
    fn join_cancelling(&self, groups: Vec<Group>, proposed: &str) -> Vec<Group> {
        let (mut groups, mut joined) = (groups.into_iter().peekable(), Vec::new());
        while let Some(mut group) = groups.next() {
            if let Some(next) = groups.next_if(|next| self.cancel_out(&group, next, proposed)) {
                group.in_proposed.end = next.in_proposed.end;
                group.in_text.end = next.in_text.end;
                group.pieces.extend(next.pieces);
                group.members.extend(next.members);
            }
            joined.extend((!group.pieces.is_empty()).then_some(group));
        }
        joined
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
