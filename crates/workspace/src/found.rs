//! What the proofreader found in a draft's text, placed on the draft as it now stands.

use std::ops::Range;

use burnish_draft::{Anchor, Change, Found, Origin, Proposed, Side, SuggestionId, prose};

use crate::codec::with_lf;
use crate::draft::Draft;
use crate::folder::check_size;
use crate::{DraftPath, Error, Workspace};

impl Workspace {
    /// The suggestions made of `found`, whose ranges count in `text_checked`. One gives none if its
    /// words have been typed over since, are under a suggestion or a lock, or if the writer has
    /// rejected it.
    pub fn suggest_found(
        &self,
        path: &DraftPath,
        origin: Origin,
        text_checked: &str,
        found: Vec<Found>,
    ) -> Result<Vec<SuggestionId>, Error> {
        self.check_writing()?;
        found.iter().try_for_each(|found| check_range(text_checked, &found.range))?;
        self.with_draft(self.id(path)?, |draft| {
            let typing = typing_since(draft, text_checked)?;
            let untouched = found.into_iter().filter_map(|found| {
                let place = Anchor::from(found.range);
                let range = place.map(&typing, Side::Before, Side::Before).range();
                let found = Found { range, new: with_lf(&found.new), ..found };
                typing.touching(place).is_empty().then_some(found)
            });
            let mut document = draft.document.clone();
            let Proposed { applied, ids, .. } =
                document.suggest_found(untouched.collect(), path.syntax(), &origin, || {
                    self.next_suggestion()
                })?;
            if !applied.suggestions.is_empty() {
                check_size(path, document.proposed().len())?;
                self.commit(draft, document, applied)?;
            }
            Ok(ids)
        })
    }

    /// Takes back the proofreader's open suggestions. They are not rejected, so it may make them
    /// again.
    pub fn withdraw_proofreading(&self, path: &DraftPath) -> Result<(), Error> {
        self.check_writing()?;
        self.with_draft(self.id(path)?, |draft| {
            draft.check_exists()?;
            let mut document = draft.document.clone();
            let applied = document.withdraw(&Origin::Proofreader);
            if applied.suggestions.is_empty() {
                Ok(())
            } else {
                self.commit(draft, document, applied)
            }
        })
    }
}

pub(crate) fn check_range(text: &str, range: &Range<usize>) -> Result<(), Error> {
    Ok(text.get(range.clone()).map(drop).ok_or(burnish_draft::Refusal::Range)?)
}

pub(crate) fn typing_since(draft: &Draft, earlier: &str) -> Result<Change, Error> {
    draft.check_exists()?;
    Ok(Change::new(prose::difference(earlier, &String::from(draft.document.text()))))
}
