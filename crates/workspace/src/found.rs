//! What the proofreader or a person found in a draft's text, placed on the draft as it now stands.

use std::ops::Range;

use burnish_draft::{Anchor, Author, Change, Found, NoteId, Origin, Side, SuggestionId, prose};

use crate::codec::with_lf;
use crate::draft::Draft;
use crate::folder::check_size;
use crate::notes::comment_by;
use crate::{DraftPath, Error, Workspace};

/// A comment on a range of the text that its author read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remark {
    pub range: Range<usize>,
    pub text: String,
}

impl Workspace {
    /// The suggestions that `place_found` makes.
    pub fn suggest_found(
        &self,
        path: &DraftPath,
        origin: Origin,
        text_checked: &str,
        found: Vec<Found>,
    ) -> Result<Vec<SuggestionId>, Error> {
        Ok(self.place_found(path, origin, text_checked, found)?.into_iter().flatten().collect())
    }

    /// The suggestion made of each of `found`, whose ranges count in `text_checked`. One gives none
    /// if its words have been typed over since, are under a suggestion or a lock, or if the writer
    /// has rejected it.
    pub fn place_found(
        &self,
        path: &DraftPath,
        origin: Origin,
        text_checked: &str,
        found: Vec<Found>,
    ) -> Result<Vec<Option<SuggestionId>>, Error> {
        self.check_writing()?;
        found.iter().try_for_each(|found| check_range(text_checked, &found.range))?;
        self.with_draft(self.id(path)?, |draft| {
            let typing = typing_since(draft, text_checked)?;
            let mut ids = vec![None; found.len()];
            let untouched = found.into_iter().enumerate().filter_map(|(index, found)| {
                let place = Anchor::from(found.range);
                let range = place.map(&typing, Side::Before, Side::Before).range();
                let found = Found { range, new: with_lf(&found.new), ..found };
                typing.touching(place).is_empty().then_some((index, found))
            });
            let (indexes, untouched): (Vec<_>, _) = untouched.unzip();
            let mut document = draft.document.clone();
            let (applied, made) =
                document.suggest(untouched, path.syntax(), &origin, || self.next_suggestion())?;
            if !applied.suggestions.is_empty() {
                check_size(path, document.proposed().len())?;
                self.commit(draft, document, applied)?;
            }
            indexes.into_iter().zip(made).for_each(|(index, id)| ids[index] = id);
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

    /// A named person's comments, whose ranges count in `text_checked`. One whose words have been
    /// rewritten since goes on what replaced them.
    pub fn comment_found(
        &self,
        path: &DraftPath,
        name: &str,
        text_checked: &str,
        remarks: Vec<Remark>,
    ) -> Result<Vec<NoteId>, Error> {
        self.check_writing()?;
        remarks.iter().try_for_each(|remark| check_range(text_checked, &remark.range))?;
        self.with_draft(self.id(path)?, |draft| {
            let typing = typing_since(draft, text_checked)?;
            let note = |Remark { range, text }| {
                let anchor = Anchor::from(range).map(&typing, Side::Before, Side::After);
                (self.next_note(), anchor, comment_by(Author::Person(name.to_owned()), &text))
            };
            let notes: Vec<_> = remarks.into_iter().map(note).collect();
            let ids = notes.iter().map(|(id, ..)| *id).collect();
            let mut document = draft.document.clone();
            let applied = document.add_notes(notes)?;
            self.commit(draft, document, applied).map(|()| ids)
        })
    }
}

fn check_range(text: &str, range: &Range<usize>) -> Result<(), Error> {
    Ok(text.get(range.clone()).map(drop).ok_or(burnish_draft::Refusal::Range)?)
}

fn typing_since(draft: &Draft, earlier: &str) -> Result<Change, Error> {
    draft.check_exists()?;
    Ok(Change::new(prose::difference(earlier, &String::from(draft.document.text()))))
}
