//! Fences: passages to which a round, or one section of it, has to keep.

use std::collections::BTreeMap;
use std::ops::Range;

use burnish_draft::{NoteBody, NoteId, Utf16};
use rusqlite::OptionalExtension;

use crate::wire::DraftId;
use crate::{DraftPath, Error, Selected, Workspace};

impl Workspace {
    /// A source that names it can change nothing outside it, even after it is released.
    pub fn fence(&self, id: DraftId, from: Utf16, to: Utf16) -> Result<NoteId, Error> {
        self.check_writing()?;
        self.with_draft(id, |draft| {
            self.add_note(draft, draft.document.anchor(from, to)?, NoteBody::Fence)
        })
    }

    /// Fences each part that `split` finds in the accepted text, and gives it with its text.
    pub fn fence_parts(
        &self,
        path: &DraftPath,
        split: impl FnOnce(&str) -> Vec<Range<usize>>,
    ) -> Result<Vec<(NoteId, String)>, Error> {
        self.check_writing()?;
        self.with_draft(self.id(path)?, |draft| {
            let text = String::from(draft.document.text());
            let fences: Vec<_> =
                split(&text).into_iter().map(|part| (self.next_note(), part.into())).collect();
            let mut document = draft.document.clone();
            let notes = fences.iter().map(|&(id, anchor)| (id, anchor, NoteBody::Fence));
            let applied = document.add_notes(notes.collect())?;
            self.commit(draft, document, applied)?;
            Ok(fences
                .into_iter()
                .map(|(id, anchor)| (id, text[anchor.range()].to_owned()))
                .collect())
        })
    }

    /// What a fence holds now, which is none if its draft has been deleted.
    pub fn fenced(&self, fence: NoteId) -> Result<(DraftPath, Option<Selected>), Error> {
        self.with_draft(self.draft_of_note(fence)?, |draft| {
            let note = draft.document.notes().iter().find(|note| note.id == fence);
            let anchor = note.ok_or(Error::NoNote { id: fence.0 })?.anchor;
            let is_listed = self.catalog.lock().is_listed(draft.id);
            Ok((draft.path.clone(), is_listed.then(|| Selected::of(&draft.document, anchor))))
        })
    }

    /// Takes fences off the page.
    pub fn release_fences(&self, fences: &[NoteId]) -> Result<(), Error> {
        let mut by_draft: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &fence in fences {
            by_draft.entry(self.draft_of_note(fence)?).or_default().push(fence);
        }
        by_draft.into_iter().try_for_each(|(id, fences)| {
            self.check_writing()?;
            self.with_draft(id, |draft| {
                let mut document = draft.document.clone();
                let applied = document.set_removed(&fences, true)?;
                self.commit(draft, document, applied)
            })
        })
    }

    fn draft_of_note(&self, NoteId(id): NoteId) -> Result<DraftId, Error> {
        let sql = "SELECT draft FROM notes WHERE id = ?";
        let draft = self.database.with(|db| db.query_row(sql, [id], |row| row.get(0)));
        draft.optional()?.map(DraftId).ok_or(Error::NoNote { id })
    }
}
