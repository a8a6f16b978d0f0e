//! Trashes drafts and folders, and makes folders.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::draft::{Draft, Slot};
use crate::path::confine;
use crate::wire::{Cause, DraftId};
use crate::{Error, Workspace};

impl Workspace {
    pub fn create_folder(&self, path: &str) -> Result<(), Error> {
        self.check_writing()?;
        self.folder.create_folder(&confine(self.root(), path.trim())?)?;
        self.rescan()
    }

    /// Saves a draft, or those in a folder, and moves it to the system's trash. Its records stay,
    /// for when it is put back. A suggested draft, which has no file, is rejected.
    pub fn trash(&self, path: &str) -> Result<(), Error> {
        self.check_writing()?;
        let path = self.entry(path)?;
        self.with_slots(&self.listed_under(&path), |mut slots| {
            for (id, slot) in &mut slots {
                // A file that cannot be read can still be thrown away.
                _ = self.current(*id, slot);
                slot.draft.as_mut().map_or(Ok(()), |draft| self.write_out(draft))?;
            }
            if self.folder.has(&path) {
                trash::delete(self.root().join(&path))
                    .map_err(|error| Error::NotTrashed { path, detail: cause_of(error) })?;
            }
            slots.into_iter().try_for_each(|(_, slot)| self.put_away(slot))
        })?;
        self.rescan()
    }

    /// The confined path of a listed draft or a folder. A link is neither: what it leads to is not
    /// what the writer named.
    pub(crate) fn entry(&self, asked: &str) -> Result<String, Error> {
        self.folder.check_in_place()?;
        let path = confine(self.root(), asked)?;
        let named: PathBuf = self.root().join(asked).components().collect();
        if path.is_empty() || named.is_symlink() {
            return Err(Error::NotFound { path: asked.to_owned() });
        }
        if !self.root().join(&path).is_dir() && self.listed_under(&path).is_empty() {
            self.id(&self.resolve(&path)?)?;
        }
        Ok(path)
    }

    fn listed_under(&self, path: &str) -> BTreeSet<DraftId> {
        let catalog = self.catalog.lock();
        catalog.under(path).into_iter().filter(|&id| catalog.is_listed(id)).collect()
    }

    /// Takes a draft whose file is gone off the list, and out of memory unless an editor has it.
    fn put_away(&self, slot: &mut Slot) -> Result<(), Error> {
        let Some(draft) = &mut slot.draft else { return Ok(()) };
        draft.disk.present = false;
        if draft.disk.print.is_none() {
            self.reject_all(draft)?;
        } else if draft.has_text() {
            self.keep_if_possible(draft, draft.document.text().clone(), Cause::Deleted);
        }
        self.relist(draft);
        if !draft.shown {
            slot.release();
        }
        Ok(())
    }

    fn reject_all(&self, draft: &mut Draft) -> Result<(), Error> {
        let pending: Vec<_> = draft.document.pending().map(|suggestion| suggestion.id).collect();
        let mut document = draft.document.clone();
        let applied = document.reject(&pending)?;
        self.commit(draft, document, applied)
    }
}

/// The library's own message is a dump of the whole error.
fn cause_of(error: trash::Error) -> String {
    match error {
        trash::Error::Unknown { description } | trash::Error::Os { description, .. } => description,
        #[cfg(all(unix, not(target_os = "macos")))]
        trash::Error::FileSystem { source, .. } => source.to_string(),
        other => other.to_string(),
    }
}
