//! Writes a draft to its file, and keeps trying when that fails.

use super::{Draft, FileState};
use crate::error::{Error, catch_panic, error_code};
use crate::files::{Fingerprint, Permissions};
use crate::schedule::{Job, Pace};
use crate::wire::{DraftEvent, SaveState};

/// How often one save takes in an outside change before it leaves the rest to a retry.
const ATTEMPTS: usize = 3;

impl Draft {
    pub fn save(&mut self) -> Result<(), Error> {
        if !self.unsaved {
            return Ok(());
        }
        let outcome = catch_panic(|| self.write_file()).flatten();
        let state = match outcome.clone() {
            Ok(()) => SaveState::Saved,
            Err(problem) => {
                tracing::warn!(draft = self.id.0, code = error_code(&problem), "save failed");
                // The retry has to run, though a panic may have come after the file was written.
                self.unsaved |= problem == Error::Panicked;
                if self.conflict.is_none() {
                    self.schedule.ask(Job::Save(self.id), Pace::AFTER_FAILURE);
                }
                self.try_flush();
                SaveState::Failed { problem }
            }
        };
        self.set_save_state(state);
        self.relist();
        outcome
    }

    /// For a change that is not to be made unless it can be saved.
    pub fn check_changeable(&self) -> Result<(), Error> {
        self.catalog.folder.check_writable(&self.path)?;
        self.check_exists()?;
        self.check_no_conflict()
    }

    /// False, with nothing written, if another program has changed the file since it was last read.
    /// One that comes back after a deletion has the permissions that it had.
    pub(super) fn replace_file(&self, bytes: &[u8]) -> Result<bool, Error> {
        let expected = self.disk.fingerprint.filter(|_| self.disk.present);
        let mode = (!self.disk.present).then(|| self.store.draft_rows.mode(self.id)).flatten();
        let permissions = mode.map_or(Permissions::Usual, Permissions::Mode);
        self.catalog.folder.replace_as(&self.path, bytes, expected, permissions)
    }

    pub(super) fn set_save_state(&mut self, save: SaveState) {
        if self.save_state != save {
            self.save_state = save.clone();
            self.events.send(DraftEvent::SaveState { draft: self.id, save });
        }
    }

    /// The draft stays locked throughout. So if the process dies after the rename, the journal
    /// replays to exactly the file's text, and nothing looks like a conflict.
    fn write_file(&mut self) -> Result<(), Error> {
        self.follow_path()?;
        for _ in 0..ATTEMPTS {
            self.catch_up()?;
            self.check_no_conflict()?;
            let (disk, text) = (&self.disk, self.document.text());
            let as_it_was = disk.present || disk.fingerprint.is_none();
            if self.is_taken_back() {
                if !self.catalog.folder.remove(&self.path, disk.fingerprint)? {
                    continue;
                }
                self.disk = FileState::default();
            } else if !(as_it_was && disk.text == *text) {
                let (bytes, format) = disk.format.encode(&disk.text, &self.text());
                if !self.replace_file(&bytes)? {
                    continue;
                }
                tracing::info!(draft = self.id.0, bytes = bytes.len(), "saved");
                let fingerprint = Some(Fingerprint::of(&bytes));
                self.disk = FileState { text: text.clone(), format, fingerprint, present: true };
            }
            self.unsaved = false;
            self.try_flush();
            return Ok(());
        }
        Err(Error::unwritable(&self.path, "another program keeps changing it"))
    }

    /// Whether it began as a suggestion, and is empty because accepting that was undone.
    fn is_taken_back(&self) -> bool {
        let is_emptied = self.disk.present && !self.has_text() && self.undid_acceptance;
        is_emptied && self.store.draft_rows.began_as_suggestion(self.id)
    }
}
