//! Finds words in one draft, or in all of them.

use burnish_draft::prose::Syntax;
use burnish_draft::search::{self, Query};
use burnish_draft::{Document, Utf16};

use crate::review::surroundings;
use crate::wire::{DraftEntry, DraftHits, DraftId, Hit, Searched};
use crate::{Error, Workspace};

/// The most exact hits that one search lists, and the most others.
const LISTED: usize = 1_000;
/// In characters.
const LONGEST_QUERY: u32 = 1_000;

impl Workspace {
    /// Looks in the text of the page: unsaved typing is there, and pending suggestions are not.
    pub fn search(&self, query: &Query) -> Result<Searched, Error> {
        check_length(query)?;
        let (mut searched, mut room) = (Searched::default(), [LISTED; 2]);
        for DraftEntry { id, path, .. } in self.drafts() {
            let Ok((copy, syntax, _)) = self.copy_to_search(id) else {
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
                draft: id,
                path,
                total,
                exact,
                hits,
            }));
        }
        Ok(searched)
    }

    /// Every match in a draft, or only the exact ones. None if `version` is not the draft's.
    pub fn find(
        &self,
        id: DraftId,
        version: u32,
        query: &Query,
        exact: bool,
    ) -> Result<Option<Vec<(Utf16, Utf16)>>, Error> {
        check_length(query)?;
        let (copy, syntax, its_version) = self.copy_to_search(id)?;
        if its_version != version {
            return Ok(None);
        }
        let text = String::from(copy.text());
        let places = match exact {
            true => query
                .hits(&text, syntax)
                .into_iter()
                .filter(|it| it.is_exact)
                .map(|it| it.range)
                .collect(),
            false => query.places(&text),
        };
        Ok(Some(places.into_iter().map(|place| copy.offsets(place.into())).collect()))
    }

    /// With its version. A copy, so that typing does not wait for a search.
    fn copy_to_search(&self, id: DraftId) -> Result<(Document, Syntax, u32), Error> {
        self.peek(id, |it| {
            (Document::from(it.document.text().clone()), it.path.syntax(), it.version)
        })
    }
}

pub(crate) fn check_length(query: &Query) -> Result<(), Error> {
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
