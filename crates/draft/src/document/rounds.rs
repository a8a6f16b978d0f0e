//! Takes back a round: what was accepted from it, or all that it suggested.

use std::collections::HashSet;

use super::{Applied, Document};
use crate::anchor::Side;
use crate::prose::Replacement;
use crate::suggestion::Rejection;
use crate::{Origin, State, Suggestion};

impl Document {
    /// The pieces, counted in `proposed`, that undo what was accepted from a round, and how many
    /// accepted suggestions they leave alone so that later work stays.
    pub fn inverse_of(&self, session: u32, round: u32) -> (Vec<Replacement>, usize) {
        let (overlay, locks) = (self.overlay(), self.locks());
        let of_round = |s: &&Suggestion| {
            s.state == State::Accepted && s.origin.round() == Some((session, round))
        };
        let (mut pieces, mut skipped, mut done) = (Vec::new(), 0, 0);
        for accepted in self.suggestions.iter().filter(of_round).filter(|s| s.old != s.new) {
            let anchor = accepted.anchor;
            let is_free = accepted.cut.is_none()
                && overlay.touching(anchor).is_empty()
                && !locks.bar(accepted);
            if is_free && anchor.from >= done {
                let range = anchor.map(&overlay, Side::Before, Side::Before).range();
                pieces.push(Replacement { range, text: accepted.old.clone() });
                done = anchor.to;
            } else {
                skipped += 1;
            }
        }
        (pieces, skipped)
    }

    /// Rejects the open suggestions of a session's rounds from `first_round` on, cuts all of
    /// those rounds' suggestions loose from it, and takes their comments away.
    pub fn rewind(&mut self, session: u32, first_round: u32) -> Applied {
        let rejection = Rejection { order: self.next_rejection(), judged: false };
        let mut changed = HashSet::new();
        for suggestion in &mut self.suggestions {
            if let Origin::Tool { session: of, round, .. } | Origin::Undo { session: of, round } =
                suggestion.origin
                && of == session
                && round >= first_round
            {
                if suggestion.is_open() {
                    (suggestion.state, suggestion.rejection) = (State::Rejected, Some(rejection));
                }
                suggestion.origin = Origin::Rewound;
                changed.insert(suggestion.id);
            }
        }
        let mut comments = Vec::new();
        for (index, note) in self.notes.iter_mut().enumerate() {
            let made_in = note.origin.as_ref().and_then(Origin::round);
            if made_in.is_some_and(|(of, round)| of == session && round >= first_round) {
                note.origin = Some(Origin::Rewound);
                comments.push(index);
            }
        }
        self.report(&comments, changed)
    }
}
