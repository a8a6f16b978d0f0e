//! Finding drafts by path or id, listing them, and making new ones.

use std::path::Path;

use crate::catalog::Status;
use crate::order::Order;
use crate::path::confine;
use crate::schedule::{Job, Pace};
use crate::wire::{DraftEntry, DraftId};
use crate::{DraftPath, Error, Workspace};

const RECOUNT: Pace = Pace::millis(30, 250);

impl Workspace {
    /// Checks a path from a writer or a model. The file need not exist.
    pub fn resolve(&self, path: &str) -> Result<DraftPath, Error> {
        DraftPath::new(confine(self.root(), path)?)
            .ok_or_else(|| Error::NotADraft { path: path.to_owned() })
    }

    /// In natural order, with the suggested drafts that have no file yet.
    pub fn drafts(&self) -> Vec<DraftEntry> {
        self.catalog.lock().list()
    }

    /// In natural order, the empty ones too.
    pub fn folders(&self) -> Vec<String> {
        self.catalog.lock().folders().to_vec()
    }

    /// The drafts and bibliographies in a folder, or the one that `path` names.
    pub fn drafts_under(&self, path: &str) -> Result<Vec<DraftPath>, Error> {
        let under = confine(self.root(), path)?;
        let mut found = self.folder.walk(&under)?.files;
        let is_under = |draft: &&DraftPath| Path::new(draft.as_str()).starts_with(&under);
        found.extend(self.catalog.lock().without_file().filter(is_under).cloned());
        found.sort_by_cached_key(Order::of);
        found.dedup();
        match self.root().join(under).metadata() {
            Ok(entry) if entry.is_dir() => Ok(found),
            _ if !found.is_empty() => Ok(found),
            Ok(_) => Err(Error::NotADraft { path: path.to_owned() }),
            Err(_) => Err(Error::NotFound { path: path.to_owned() }),
        }
    }

    pub fn id(&self, path: &DraftPath) -> Result<DraftId, Error> {
        let catalog = self.catalog.lock();
        if let Some(id) = catalog.id(path).filter(|&id| catalog.is_listed(id)) {
            return Ok(id);
        }
        drop(catalog);
        if self.folder.size(path).is_none() {
            return Err(Error::NotFound { path: path.to_string() });
        }
        // A file that came since the folder was last walked.
        let id = self.register(path)?;
        let status = self.catalog.lock().status(id);
        self.set_status(id, Status { on_disk: true, ..status });
        Ok(id)
    }

    /// Like `id`, but also for a draft that was deleted, whose history is still there.
    pub fn known(&self, path: &DraftPath) -> Result<DraftId, Error> {
        let id = self.catalog.lock().id(path);
        id.map_or_else(|| self.id(path), Ok)
    }

    pub fn path(&self, id: DraftId) -> Result<DraftPath, Error> {
        let path = self.catalog.lock().path(id).cloned();
        path.ok_or_else(|| Error::NotFound { path: format!("draft {}", id.0) })
    }

    /// Makes an empty draft. A name with no draft's ending gets `.md`.
    pub fn create(&self, name: &str) -> Result<DraftId, Error> {
        self.check_writing()?;
        let name = name.trim();
        let path = match self.resolve(name) {
            Ok(path) if path.is_draft() => path,
            Ok(_) | Err(Error::NotADraft { .. }) if !name.is_empty() => {
                self.resolve(&format!("{name}.md"))?
            }
            other => other?,
        };
        let exists = || Error::Exists { path: path.to_string() };
        if self.folder.size(&path).is_some() || self.id(&path).is_ok() {
            return Err(exists());
        }
        self.register(&path)?;
        if !self.folder.replace(&path, b"", None)? {
            return Err(exists());
        }
        self.id(&path)
    }

    /// Makes a new draft beside `path`, with `label` in its name.
    pub(crate) fn put_beside(
        &self,
        path: &DraftPath,
        label: &str,
        bytes: &[u8],
    ) -> Result<DraftId, Error> {
        let (mut copy, mut number) = (path.labelled(label), 1);
        while self.folder.size(&copy).is_some() || !self.folder.replace(&copy, bytes, None)? {
            number += 1;
            copy = path.labelled(&format!("{label} {number}"));
        }
        self.id(&copy)
    }

    /// An id for `path`, whether or not there is such a draft yet.
    pub(crate) fn register(&self, path: &DraftPath) -> Result<DraftId, Error> {
        if !path.is_draft() {
            return Err(Error::NotADraft { path: path.to_string() });
        }
        let mut catalog = self.catalog.lock();
        if !catalog.id(path).is_some_and(|id| catalog.is_listed(id)) {
            self.folder.check_count(catalog.count() + 1)?;
        }
        catalog.register(path)
    }

    pub(crate) fn set_status(&self, id: DraftId, status: Status) {
        let mut catalog = self.catalog.lock();
        match (catalog.set_status(id, status).shown(), status.shown()) {
            (former, shown) if former == shown => {}
            // Accepting everything changes the count of each draft in turn.
            (Some((_, was_on_disk)), Some((_, on_disk))) if was_on_disk == on_disk => {
                self.schedule.ask(Job::List, RECOUNT);
            }
            _ => (self.sink)(catalog.listing()),
        }
    }

    pub(crate) fn rescan(&self) -> Result<(), Error> {
        let _walking = self.walking.lock();
        let found = self.folder.walk("")?;
        let mut catalog = self.catalog.lock();
        let before = catalog.listing();
        catalog.refresh(&self.folder, found)?;
        let listing = catalog.listing();
        if listing != before {
            (self.sink)(listing);
        }
        Ok(())
    }
}
