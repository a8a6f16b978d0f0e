//! Turns changes to `proposed` into suggestions on the text, merging with those that they meet.

use std::collections::HashSet;
use std::ops::Range;

use super::bounds::{QUOTED, fenced};
use super::{Applied, Document, Refusal, check_with};
use crate::anchor::splice;
use crate::prose::{Replacement, Syntax};
use crate::warnings::WarningKind;
use crate::{Origin, Source, State, Suggestion, SuggestionId, warnings};

/// New pieces and pending suggestions that meet, directly or through each other.
#[derive(Default)]
struct Group {
    in_proposed: Range<usize>,
    in_text: Range<usize>,
    pieces: Vec<Replacement>,
    /// Indexes into the document's suggestions.
    members: Vec<usize>,
}

/// What came of an Edit.
#[derive(Debug)]
pub struct Proposed {
    pub applied: Applied,
    /// The pieces that were left out, in whole or in part, because the writer had rejected them.
    pub already_rejected: usize,
}

impl Document {
    /// Makes one suggestion of each piece, whose ranges count in `proposed`. Pieces and pending
    /// suggestions that meet become one under a new id, or none if they cancel out. If one piece
    /// leaves the source's fence, changes locked text or meets a person's suggestion, all are refused.
    pub fn propose(
        &mut self,
        mut pieces: Vec<Replacement>,
        syntax: Syntax,
        source: &Source,
        mut next_id: impl FnMut() -> SuggestionId,
    ) -> Result<Proposed, Refusal> {
        let proposed = self.proposed();
        let has = |range| proposed.get::<Range<usize>>(range).is_some();
        check_with(&pieces, has)?;
        if let Some(fence) = source.fence {
            let fence = self.fence(fence).ok_or(Refusal::Fenced)?;
            pieces = pieces
                .iter()
                .map(|piece| fenced(&proposed, fence, piece))
                .collect::<Result<_, _>>()?;
            // Moving one inside may have run it into another.
            check_with(&pieces, has).or(Err(Refusal::Fenced))?;
        }
        let groups = self.join_cancelling(self.group(pieces), &proposed);
        let reach = groups.first().zip(groups.last()).map(|(a, z)| a.in_text.start..z.in_text.end);
        let (barred, locks) =
            (self.barred(&source.origin, reach.unwrap_or(0..0).into()), self.locks());
        let (mut planned, mut already_rejected) = (Vec::new(), 0);
        for group in groups {
            self.check_no_persons(&group)?;
            let mut result = group.result(&proposed);
            if let Some(rest) = barred.leave_out(&self.text, group.in_text.clone().into(), &result)
            {
                already_rejected += 1;
                if rest == proposed[group.in_proposed] {
                    continue;
                }
                result = rest;
            }
            planned.push((group.members, locks.hunks(&self.text, group.in_text, &result)?));
        }
        if planned.is_empty() && already_rejected > 0 {
            return Err(Refusal::Rejected);
        }

        let (mut changed, mut made) = (HashSet::new(), Vec::new());
        for (members, hunks) in planned {
            let mut source = source.clone();
            for index in members {
                let member = &mut self.suggestions[index];
                member.state = State::Merged;
                changed.insert(member.id);
                if source.reason.is_empty() {
                    source.reason.clone_from(&member.reason);
                }
            }
            if !hunks.is_empty() {
                made.push(Suggestion::new(next_id(), source, &self.text, &hunks));
            }
        }
        Ok(Proposed { applied: self.admit(made, syntax, changed), already_rejected })
    }

    /// Takes in new suggestions, which are in text order, and reports them along with `changed`.
    pub(super) fn admit(
        &mut self,
        mut made: Vec<Suggestion>,
        syntax: Syntax,
        mut changed: HashSet<SuggestionId>,
    ) -> Applied {
        self.warn(&mut made, syntax);
        changed.extend(made.iter().map(|suggestion| suggestion.id));
        self.suggestions.extend(made);
        self.settle(changed)
    }

    /// Merging would pass a person's words off as the model's.
    fn check_no_persons(&self, group: &Group) -> Result<(), Refusal> {
        for member in group.members.iter().map(|&index| &self.suggestions[index]) {
            if let Origin::Person { name } = &member.origin {
                let words = if member.new.is_empty() { &member.old } else { &member.new };
                let passage = words.chars().take(QUOTED).collect();
                return Err(Refusal::Reviewed { name: name.clone(), passage });
            }
        }
        Ok(())
    }

    /// All at once, because a fact that one drops may only have moved to another.
    fn warn(&self, made: &mut [Suggestion], syntax: Syntax) {
        let whole = |s: &Suggestion| Replacement { range: s.anchor.range(), text: s.new.clone() };
        let changes: Vec<_> = made.iter().map(whole).collect();
        let warnings = warnings::check(&String::from(&self.text), syntax, &changes);
        for (suggestion, mut found) in made.iter_mut().zip(warnings) {
            // To take back what a round added is the writer's own wish.
            let is_undo = matches!(suggestion.origin, Origin::Undo { .. });
            found.retain(|warning| !is_undo || warning.kind != WarningKind::Cut);
            suggestion.warnings = found;
        }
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
