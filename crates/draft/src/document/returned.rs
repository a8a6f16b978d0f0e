//! Carries a person's changes from the text that was sent to them onto the draft as it now stands,
//! and says what became of each.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use super::propose::meets_any;
use super::{Applied, Document, Proposed, Refusal};
use crate::anchor::{Anchor, Change, Side, splice};
use crate::prose::{self, Replacement, Syntax};
use crate::{Found, Origin, State, Suggestion, SuggestionId};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fate {
    /// It waits for the writer.
    Suggested(SuggestionId),
    /// The very same change is waiting already, or has been made.
    Known,
    /// `place` is where its words stand now, or what has replaced them.
    Unplaced { obstacle: Obstacle, place: Anchor, old: String, new: String },
}

/// Why a person's change made no suggestion.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// The writer has changed the same words since.
    Rewritten,
    /// Another suggestion is waiting on them.
    Pending,
    Locked,
    /// The writer has rejected this change from this person.
    Rejected,
}

impl Document {
    /// The fate of each of `found`, whose ranges count in `sent`. `typing` leads from that text to
    /// this one.
    pub fn suggest_returned(
        &mut self,
        (sent, typing): (&str, &Change),
        found: Vec<Found>,
        syntax: Syntax,
        origin: &Origin,
        next_id: impl FnMut() -> SuggestionId,
    ) -> Result<(Applied, Vec<Fate>), Refusal> {
        let earlier = Earlier::of(self, origin);
        let (mut fates, mut fresh) = (Vec::new(), Vec::new());
        for found in found {
            sent.get(found.range.clone()).ok_or(Refusal::Range)?;
            let whole = Replacement { range: found.range.clone(), text: found.new.clone() };
            let Some(change) = narrowed(sent, &whole) else {
                fates.push(Fate::Known);
                continue;
            };
            let then = Anchor::from(change.range.clone());
            let place = then.map(typing, Side::Before, Side::After);
            let obstacle = match earlier.state_of((sent, typing), &change, place) {
                Some(State::Rejected) => Obstacle::Rejected,
                None if !is_made(sent, typing, &change) => Obstacle::Rewritten,
                _ => {
                    fates.push(Fate::Known);
                    continue;
                }
            };
            if obstacle == Obstacle::Rewritten && typing.touching(then).is_empty() {
                let found = Found { range: place.range(), new: change.text.clone(), ..found };
                fresh.push((fates.len(), found));
            }
            let (old, new) = (sent[change.range].to_owned(), change.text);
            fates.push(Fate::Unplaced { obstacle, place, old, new });
        }

        let (indexes, fresh): (Vec<usize>, _) = fresh.into_iter().unzip();
        let Proposed { applied, ids, candidates, .. } =
            self.suggest_found(fresh, syntax, origin, next_id)?;
        for (candidate, id) in candidates.into_iter().zip(ids) {
            fates[indexes[candidate]] = Fate::Suggested(id);
        }
        let pending: Vec<_> = self.pending().map(|suggestion| suggestion.anchor).collect();
        let locks = self.locks();
        let offered =
            LazyCell::new(|| self.pending().flat_map(Suggestion::hunks).collect::<HashSet<_>>());
        // In Word, a part of a suggestion can be accepted without the rest.
        let is_offered = |place: Anchor, old: &str, new: &str| {
            let hunks = prose::hunks(old, new);
            hunks.into_iter().all(|hunk| offered.contains(&hunk.offset_by(place.from)))
        };
        for index in indexes {
            let Fate::Unplaced { obstacle, place, old, new } = &mut fates[index] else { continue };
            if is_offered(*place, old, new) {
                fates[index] = Fate::Known;
            } else if !locks.over(*place).is_empty() {
                *obstacle = Obstacle::Locked;
            } else if meets_any(&pending, *place) {
                *obstacle = Obstacle::Pending;
            } else {
                *obstacle = Obstacle::Rejected;
            }
        }
        Ok((applied, fates))
    }
}

/// The suggestions that a change may repeat, by their old and new words and then in text order.
struct Earlier<'a>(HashMap<(&'a str, &'a str), Vec<&'a Suggestion>>);

impl<'a> Earlier<'a> {
    fn of(document: &'a Document, origin: &Origin) -> Self {
        let mut alike: HashMap<_, Vec<_>> = HashMap::new();
        for suggestion in document.suggestions() {
            let counts = match suggestion.state {
                State::Pending | State::Accepted => true,
                State::Stale | State::Rejected => suggestion.origin == *origin,
                State::Merged => false,
            };
            if counts {
                let new = suggestion.offered().unwrap_or(&suggestion.new);
                alike.entry((suggestion.old.as_str(), new)).or_default().push(suggestion);
            }
        }
        alike.values_mut().for_each(|alike| alike.sort_by_key(|suggestion| suggestion.anchor));
        Self(alike)
    }

    fn state_of(
        &self,
        (sent, typing): (&str, &Change),
        change: &Replacement,
        place: Anchor,
    ) -> Option<State> {
        // Making a suggestion of it narrows it once more.
        let change = narrowed(sent, change)?;
        let alike = self.0.get(&(&sent[change.range.clone()], change.text.as_str()))?;
        let near = leeway(place, &change);
        let first = alike.partition_point(|suggestion| suggestion.anchor.to < near.from);
        let around = alike[first..].iter().take_while(|it| it.anchor.from <= near.to);
        let is_here = |suggestion: &&&Suggestion| match suggestion.state {
            State::Accepted => !is_taken_back(suggestion, typing, &change),
            _ => suggestion.anchor.from <= place.to && place.from <= suggestion.anchor.to,
        };
        // One that was rejected and then made after all counts as made.
        around.filter(is_here).map(|it| it.state).min_by_key(|&state| state == State::Rejected)
    }
}

/// Whether the draft reads as it was sent where `accepted` made `change`, as after a restore.
fn is_taken_back(accepted: &Suggestion, typing: &Change, change: &Replacement) -> bool {
    let then = Anchor::from(change.range.clone());
    let stands = accepted.cut.is_none() && accepted.hunks().any(|hunk| !hunk.range.is_empty());
    // Words that were added, and worked on since, may be found a little way off.
    let is_reworked = |piece: &Replacement| {
        2 * piece.text.len().saturating_sub(piece.range.len()) > change.text.len()
    };
    !stands
        && typing.touching(then).is_empty()
        && !(then.is_point() && typing.touching(leeway(then, change)).iter().any(is_reworked))
}

/// From the first changed word to the last. None if it changes nothing.
fn narrowed(text: &str, Replacement { range, text: new }: &Replacement) -> Option<Replacement> {
    let old = &text[range.clone()];
    let hunks = prose::hunks(old, new);
    let (from, to) = (hunks.first()?.range.start, hunks.last()?.range.end);
    let text = splice(&old[from..to], from, &hunks);
    Some(Replacement { range: from..to, text }.offset_by(range.start))
}

/// A comparison can find words that were only added, or only cut, up to their own length away.
fn leeway(place: Anchor, change: &Replacement) -> Anchor {
    let is_one_sided = change.range.is_empty() || change.text.is_empty();
    let reach = if is_one_sided { change.range.len() + change.text.len() } else { 0 };
    Anchor { from: place.from.saturating_sub(reach), to: place.to + reach }
}

/// Whether the writer has made this change by hand.
fn is_made(sent: &str, typing: &Change, change: &Replacement) -> bool {
    let does_the_same = |pieces: &[Replacement]| {
        let Some((first, last)) = pieces.first().zip(pieces.last()) else { return false };
        let from = first.range.start.min(change.range.start);
        let part = &sent[from..last.range.end.max(change.range.end)];
        splice(part, from, pieces) == splice(part, from, std::slice::from_ref(change))
    };
    let place = Anchor::from(change.range.clone());
    does_the_same(typing.touching(place))
        || typing.touching(leeway(place, change)).chunks(1).any(does_the_same)
}
