//! Finds words in one draft or in all of them, and replaces them. Knows nothing of suggestions.

mod replacer;

use std::sync::Arc;

use burnish_draft::search::{self, Query};
use burnish_draft::{Document, Utf16};

pub use self::replacer::Replacer;
use crate::drafts::{Draft, Drafts, surroundings};
use crate::error::Error;
use crate::wire::{DraftEntry, DraftHits, DraftId, Hit, SearchResults};

/// The most exact hits that one search lists, and the most others.
const LISTED: usize = 1_000;
/// In characters.
const LONGEST_QUERY: u32 = 1_000;

/// Looks in the text of the page: unsaved typing is there, and pending suggestions are not.
pub struct Search {
    pub(crate) drafts: Arc<Drafts>,
}

impl Search {
    pub fn in_all(&self, query: &Query) -> Result<SearchResults, Error> {
        check_length(query)?;
        let (mut searched, mut room) = (SearchResults::default(), [LISTED; 2]);
        for DraftEntry { id: draft, path, .. } in self.drafts.catalog.drafts() {
            let Ok((copy, syntax)) = self.drafts.read(draft, Draft::copy_text) else {
                searched.unread.push(path);
                continue;
            };
            let mut found = query.hits(&String::from(copy.text()), syntax);
            let (total, exact) = (found.len(), found.iter().filter(|it| it.is_exact).count());
            found.retain(|hit| {
                let room = &mut room[usize::from(hit.is_exact)];
                room.checked_sub(1).map(|less| *room = less).is_some()
            });
            let hits = found.into_iter().map(|hit| listed(&copy, hit)).collect();
            searched.total += total;
            searched.drafts.extend((total > 0).then_some(DraftHits {
                draft,
                path,
                total,
                exact,
                hits,
            }));
        }
        Ok(searched)
    }

    /// Every match in a draft, or only the exact ones. None if `version` is not the draft's.
    pub fn in_draft(
        &self,
        id: DraftId,
        version: u32,
        query: &Query,
        exact: bool,
    ) -> Result<Option<Vec<(Utf16, Utf16)>>, Error> {
        check_length(query)?;
        let copy = self.drafts.read(id, |it| (it.version == version).then(|| it.copy_text()))?;
        let Some((copy, syntax)) = copy else { return Ok(None) };
        let text = String::from(copy.text());
        let places = if exact {
            let hits = query.hits(&text, syntax).into_iter();
            hits.filter(|it| it.is_exact).map(|it| it.range).collect()
        } else {
            query.places(&text)
        };
        Ok(Some(places.into_iter().map(|place| copy.offsets(place.into())).collect()))
    }
}

fn check_length(query: &Query) -> Result<(), Error> {
    if query.words.chars().count() > LONGEST_QUERY as usize {
        return Err(Error::QueryTooLong { limit: LONGEST_QUERY });
    }
    Ok(())
}

fn listed(document: &Document, search::Hit { range, is_exact }: search::Hit) -> Hit {
    let (text, place) = (document.text(), range.clone().into());
    let ((from, to), (before, after)) = (document.offsets(place), surroundings(text, place));
    let line = text.byte_to_line(range.start) + 1;
    Hit { from, to, line, before, text: text.byte_slice(range).into(), after, is_exact }
}
