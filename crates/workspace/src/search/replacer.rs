//! Replaces text across drafts as the writer's own typing, and takes that back.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use burnish_draft::prose::Replacement;
use burnish_draft::search::{Hit, Query};
use parking_lot::Mutex;

use super::check_length;
use crate::drafts::{Batch, Draft, Drafts, ReplacedPlaces};
use crate::error::Error;
use crate::files::check_size;
use crate::files::codec::with_lf;
use crate::wire::{DraftId, ReplaceCounts, TickedHits};

pub struct Replacer {
    drafts: Arc<Drafts>,
    /// The drafts that the last replacement changed.
    last: Mutex<BTreeSet<DraftId>>,
}

impl Replacer {
    pub(crate) fn new(drafts: &Arc<Drafts>) -> Self {
        Self { drafts: drafts.clone(), last: Mutex::default() }
    }

    /// Replaces the ticked hits of a search, and saves. If one draft cannot take it, none is changed.
    pub fn replace(
        &self,
        query: &Query,
        with: &str,
        drafts: &[TickedHits],
    ) -> Result<ReplaceCounts, Error> {
        check_length(query)?;
        let with = Arc::<str>::from(with_lf(with));
        let ticks = BTreeMap::from_iter(drafts.iter().map(|ticks| (ticks.draft, ticks)));
        let (mut last, mut changed) = (self.last.lock(), BTreeSet::new());
        let replaced = self.drafts.change_all(&ticks.keys().copied().collect(), |drafts| {
            let changes = drafts.into_iter().map(|draft| {
                pieces_for(draft, query, ticks[&draft.id], &with).map(|pieces| (draft, pieces))
            });
            Batch::prepare(changes.collect::<Result<_, _>>()?)?.apply(|draft, before, pieces| {
                draft.replaced = Some(ReplacedPlaces::of(&before, pieces, with.clone()));
                changed.insert(draft.id);
            })
        });
        if !changed.is_empty() {
            for &id in last.difference(&changed) {
                self.drafts.if_open(id, |draft| draft.replaced = None);
            }
            *last = changed;
        }
        replaced
    }

    /// Takes back the last replacement, except in the places that have been rewritten since.
    pub fn undo(&self) -> Result<ReplaceCounts, Error> {
        let mut last = self.last.lock();
        last.retain(|&id| self.drafts.catalog.status(id).is_listed());
        let undone = self.drafts.change_all(&last, |drafts| {
            let (mut changes, mut skipped) = (Vec::new(), 0);
            for draft in drafts {
                let Some(replaced) = &draft.replaced else { continue };
                let pieces = replaced.inverse(draft.document.text());
                skipped += replaced.places.len() - pieces.len();
                changes.push((draft, pieces));
            }
            let undone = Batch::prepare(changes)?.apply(|draft, _, _| draft.replaced = None)?;
            Ok(ReplaceCounts { skipped, ..undone })
        })?;
        last.clear();
        Ok(undone)
    }
}

fn pieces_for(
    draft: &Draft,
    query: &Query,
    ticks: &TickedHits,
    with: &str,
) -> Result<Vec<Replacement>, Error> {
    let text = draft.text();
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
