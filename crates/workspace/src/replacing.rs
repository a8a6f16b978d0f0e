//! Replaces text across drafts as the writer's own typing, and takes that back.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use burnish_draft::prose::Replacement;
use burnish_draft::search::{Hit, Query};
use burnish_draft::{Anchor, Change, Rope, Side};

use crate::codec::with_lf;
use crate::draft::Draft;
use crate::folder::check_size;
use crate::search::check_length;
use crate::wire::{Cause, Replaced, Ticks};
use crate::{Error, Workspace};

/// What the last replacement did to one draft. It follows every later change.
pub(crate) struct Undoable {
    with: Arc<str>,
    /// Each place and what it read before. None once the text around a deletion has gone too.
    places: Vec<(Option<Anchor>, String)>,
}

impl Undoable {
    fn of(text: &Rope, pieces: &[Replacement], with: Arc<str>) -> Self {
        let mut removed = 0;
        let places = pieces.iter().enumerate().map(|(earlier, Replacement { range, .. })| {
            let from = range.start - removed + earlier * with.len();
            removed += range.len();
            (Some(Anchor::from(from..from + with.len())), text.byte_slice(range.clone()).into())
        });
        Self { places: places.collect(), with }
    }

    pub(crate) fn follow(&mut self, change: &Change) {
        for (place, old) in &mut self.places {
            *place = place.and_then(|place| {
                // Or the words are back already, by an undo in the page.
                let buries = |it: &Replacement| {
                    (it.range.start < place.from && place.to < it.range.end)
                        || it.text.contains(old.as_str())
                };
                let is_buried = self.with.is_empty() && change.touching(place).iter().any(buries);
                (!is_buried).then(|| place.map(change, Side::After, Side::Before))
            });
        }
    }

    /// The pieces that put the old words back wherever the new ones still stand.
    fn inverse(&self, text: &Rope) -> Vec<Replacement> {
        let piece = |(place, old): &(Option<Anchor>, String)| {
            let range = place.as_ref()?.range();
            let stands = text.get_byte_slice(range.clone())? == *self.with;
            stands.then(|| Replacement { range, text: old.clone() })
        };
        self.places.iter().filter_map(piece).collect()
    }
}

impl Workspace {
    /// Replaces the ticked hits of a `search`, and saves. If one draft cannot take it, none is changed.
    pub fn replace(&self, query: &Query, with: &str, drafts: &[Ticks]) -> Result<Replaced, Error> {
        self.check_writing()?;
        check_length(query)?;
        let with = Arc::<str>::from(with_lf(with));
        let ticks = BTreeMap::from_iter(drafts.iter().map(|ticks| (ticks.draft, ticks)));
        let mut last = self.last_replaced.lock();
        let (former, ids) = (last.clone(), BTreeSet::from_iter(ticks.keys().copied()));
        let replaced = self.with_drafts(&ids, |drafts| {
            let mut planned = Vec::new();
            for draft in drafts {
                let pieces = pieces_for(draft, query, ticks[&draft.id], &with)?;
                planned.extend((!pieces.is_empty()).then_some((draft, pieces)));
            }
            self.prepare(&mut planned)?;
            let replaced = tally(&planned);
            if !planned.is_empty() {
                last.clear();
            }
            for (draft, pieces) in planned {
                let undoable = Undoable::of(draft.document.text(), &pieces, with.clone());
                self.change_and_save(draft, pieces)?;
                draft.undoable = Some(undoable);
                last.insert(draft.id);
            }
            Ok(replaced)
        });
        for &id in former.difference(&last) {
            if let Some(draft) = &mut self.slot(id).lock().draft {
                draft.undoable = None;
            }
        }
        replaced
    }

    /// Takes back the last replacement, except in the places that have been rewritten since.
    pub fn undo_replace(&self) -> Result<Replaced, Error> {
        self.check_writing()?;
        let mut last = self.last_replaced.lock();
        last.retain(|&id| self.catalog.lock().is_listed(id));
        let undone = self.with_drafts(&last, |drafts| {
            let (mut planned, mut skipped) = (Vec::new(), 0);
            for draft in drafts {
                let Some(undoable) = &draft.undoable else { continue };
                let pieces = undoable.inverse(draft.document.text());
                skipped += undoable.places.len() - pieces.len();
                planned.extend((!pieces.is_empty()).then_some((draft, pieces)));
            }
            self.prepare(&mut planned)?;
            let undone = Replaced { skipped, ..tally(&planned) };
            for (draft, pieces) in planned {
                self.change_and_save(draft, pieces)?;
                draft.undoable = None;
            }
            Ok(undone)
        })?;
        last.clear();
        Ok(undone)
    }

    /// Makes sure that every draft can be saved, and then keeps a version of each.
    pub(crate) fn prepare(
        &self,
        planned: &mut [(&mut Draft, Vec<Replacement>)],
    ) -> Result<(), Error> {
        planned.iter().try_for_each(|(draft, _)| self.check_changeable(draft))?;
        for (draft, _) in planned {
            let text = draft.document.text().clone();
            self.keep_version(draft, text, Cause::Replace)?;
        }
        Ok(())
    }

    pub(crate) fn change_and_save(
        &self,
        draft: &mut Draft,
        pieces: Vec<Replacement>,
    ) -> Result<(), Error> {
        let mut document = draft.document.clone();
        let applied = document.replace(pieces)?;
        self.commit(draft, document, applied)?;
        // The change is in the journal, and saving is tried again.
        self.write_out(draft).unwrap_or_else(|error| self.notice(error));
        Ok(())
    }
}

fn pieces_for(
    draft: &Draft,
    query: &Query,
    ticks: &Ticks,
    with: &str,
) -> Result<Vec<Replacement>, Error> {
    let text = String::from(draft.document.text());
    let own: HashMap<_, _> =
        ticks.hits.iter().map(|&(from, is_ticked)| (from.0, is_ticked)).collect();
    let is_ticked = |Hit { range, is_exact }: &Hit| {
        let (from, _) = draft.document.offsets(range.clone().into());
        own.get(&from.0).copied().or(ticks.all).unwrap_or(*is_exact)
    };
    let places =
        query.hits(&text, draft.path.syntax()).into_iter().filter(is_ticked).map(|it| it.range);
    let places: Vec<_> = places.filter(|place| text[place.clone()] != *with).collect();
    let kept = text.len() - places.iter().map(|place| place.len()).sum::<usize>();
    check_size(&draft.path, kept + places.len() * with.len())?;
    Ok(places.into_iter().map(|range| Replacement { range, text: with.to_owned() }).collect())
}

pub(crate) fn tally(planned: &[(&mut Draft, Vec<Replacement>)]) -> Replaced {
    let places = planned.iter().map(|(_, pieces)| pieces.len()).sum();
    Replaced { places, drafts: planned.len(), skipped: 0 }
}
