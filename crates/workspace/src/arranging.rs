//! Renames, moves and trashes drafts and folders, and makes folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::draft::{Draft, Slot};
use crate::path::{confine, split_name};
use crate::wire::{Cause, DraftId};
use crate::{DraftPath, Error, Workspace};

impl Workspace {
    pub fn create_folder(&self, path: &str) -> Result<(), Error> {
        self.check_writing()?;
        self.folder.create_folder(&confine(self.root(), path.trim())?)?;
        self.rescan()
    }

    /// Saves a draft, or those in a folder, and gives it the path `to`, where there must be nothing.
    /// A draft keeps its ending if `to` has none. Ids stay, and so does all that hangs on them.
    pub fn rename(&self, from: &str, to: &str) -> Result<(), Error> {
        self.check_writing()?;
        let from = self.entry(from)?;
        let to = self.destination(&from, to.trim())?;
        if from == to {
            return Ok(());
        }
        let ids = self.catalog.lock().under(&from);
        self.with_slots(&ids, |mut slots| {
            for draft in slots.iter_mut().filter_map(|(_, slot)| slot.draft.as_mut()) {
                self.write_out(draft)?;
            }
            self.relocate(&from, &to)?;
            for draft in slots.iter_mut().filter_map(|(_, slot)| slot.draft.as_mut()) {
                self.follow_path(draft)?;
            }
            Ok(())
        })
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
    fn entry(&self, asked: &str) -> Result<String, Error> {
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

    fn destination(&self, from: &str, asked: &str) -> Result<String, Error> {
        let Some(name) = Path::new(asked).file_name().and_then(|name| name.to_str()) else {
            return Err(Error::not_moved(from, "it needs a name"));
        };
        let draft = |path: &str| DraftPath::new(path.to_owned()).filter(DraftPath::is_draft);
        if let Some(old) = draft(from).filter(|_| !self.root().join(from).is_dir())
            && draft(name).is_none()
        {
            return self.destination(from, &format!("{asked}.{}", old.split_ending().1));
        }
        let to = confine(self.root(), asked)?;
        let (folder, spelt) = split_name(&to);
        // Where the file system ignores letter case, it answers with the old spelling.
        if to == from && spelt.to_lowercase() == name.to_lowercase() {
            return Ok(format!("{folder}{name}"));
        }
        if Path::new(&to).starts_with(from) {
            return Err(Error::not_moved(from, "that is inside itself"));
        }
        Ok(to)
    }

    /// Moves the file and the records together, or neither.
    fn relocate(&self, from: &str, to: &str) -> Result<(), Error> {
        let _walking = self.walking.lock();
        let mut catalog = self.catalog.lock();
        let paths = catalog.paths_after_moving(from, to)?;
        self.folder.check_free(from, to)?;
        let is_on_disk = self.folder.has(from);
        if is_on_disk {
            self.folder.rename(from, to)?;
        }
        if let Err(error) = catalog.assign(paths) {
            // If this fails too, the next look knows the drafts by their contents.
            _ = is_on_disk.then(|| self.folder.rename(to, from));
            return Err(error);
        }
        catalog.refresh(&self.folder, self.folder.walk("")?)?;
        (self.sink)(catalog.listing());
        Ok(())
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
