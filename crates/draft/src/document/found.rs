//! Turns what the proofreader or a person found into suggestions. Unlike an Edit, each stands or
//! falls alone, and none merges with what is pending.

use std::collections::HashSet;

use super::{Applied, Document, Refusal, check};
use crate::anchor::Anchor;
use crate::prose::{Replacement, Syntax};
use crate::{Found, Origin, Source, Suggestion, SuggestionId};

impl Document {
    /// The suggestion made of each of `found`, whose ranges count in the text. One gives none if
    /// it meets a pending suggestion or an earlier one, changes locked text, or has been rejected.
    pub fn suggest(
        &mut self,
        found: Vec<Found>,
        syntax: Syntax,
        origin: &Origin,
        mut next_id: impl FnMut() -> SuggestionId,
    ) -> Result<(Applied, Vec<Option<SuggestionId>>), Refusal> {
        let mut ids = vec![None; found.len()];
        let mut found: Vec<_> = found.into_iter().enumerate().collect();
        found.sort_by_key(|(_, found)| Anchor::from(found.range.clone()));
        let pending: Vec<_> = self.pending().map(|suggestion| suggestion.anchor).collect();
        let (barred, locks) =
            (self.barred(origin, (0..self.text.len_bytes()).into()), self.locks());
        let mut made: Vec<Suggestion> = Vec::new();
        for (index, Found { range, new, alternatives, reason, spelling, guess }) in found {
            let (place, whole) = (Anchor::from(range.clone()), Replacement { range, text: new });
            check(&self.text, std::slice::from_ref(&whole))?;
            let next = pending.partition_point(|waiting| waiting.precedes(place));
            let is_free = pending.get(next).is_none_or(|waiting| place.precedes(*waiting))
                && made.last().is_none_or(|last| last.anchor.precedes(place))
                && barred.leave_out(&self.text, place, &whole.text).is_none();
            let hunks = match locks.hunks(&self.text, place.range(), &whole.text) {
                Ok(hunks) if is_free && !hunks.is_empty() => hunks,
                _ => continue,
            };
            // Alternatives are for the whole range, so it is not trimmed.
            let hunks = if alternatives.is_empty() { hunks } else { vec![whole] };
            if !locks.cover_any(hunks.iter().cloned()) {
                let source = Source { origin: origin.clone(), reason, fence: None };
                let mut suggestion = Suggestion::new(next_id(), source, &self.text, &hunks);
                (suggestion.alternatives, suggestion.spelling) = (alternatives, spelling);
                suggestion.guess = Some(guess);
                ids[index] = Some(suggestion.id);
                made.push(suggestion);
            }
        }
        Ok((self.admit(made, syntax, HashSet::new()), ids))
    }
}
