//! Writes drafts to their files, and keeps trying when that fails.

use std::io::ErrorKind;
use std::path::Path;

use crate::draft::{Disk, Draft};
use crate::folder::Fingerprint;
use crate::schedule::{Job, Pace};
use crate::whole_file::{Permissions, create_file};
use crate::wire::{DraftEvent, DraftId, SaveState};
use crate::{Error, Workspace};

pub(crate) const AFTER_TYPING: Pace = Pace::millis(2_000, 30_000);
pub(crate) const AT_ONCE: Pace = Pace::millis(0, 0);
const AFTER_FAILURE: Pace = Pace::millis(5_000, 5_000);
/// How often one save takes in an outside change before it leaves the rest to a retry.
const ATTEMPTS: usize = 3;
const USUAL_MODE: u32 = 0o644;

impl Workspace {
    /// Writes every unsaved draft now. One that fails does not hold up the others. The writer
    /// has turned away, so it counts as a pause in typing.
    pub fn save(&self) -> Result<(), Error> {
        let ids: Vec<_> = self.slots.lock().keys().copied().collect();
        let outcomes: Vec<_> = ids.iter().map(|&id| self.save_draft(id)).collect();
        ids.into_iter().for_each(|id| self.pause(id));
        outcomes.into_iter().collect()
    }

    /// As `save`, for when what is only in memory is about to go. On a full disk the reserve is given
    /// up, and `NotKept` tells of words that are even then in neither a file nor the journal.
    pub fn save_for_leaving(&self) -> Result<(), Error> {
        let saved = self.save();
        if self.store_all().is_ok() {
            return saved;
        }
        self.reserve.release();
        // The journal has the first claim to the room, since it needs the least.
        _ = self.store_all();
        let saved = self.save();
        match self.store_all() {
            Err(lost @ Error::NotKept { .. }) => Err(lost),
            _ => saved,
        }
    }

    /// Holds room for a draft of this size to be kept, should the disk fill while it is typed in.
    pub fn reserve_room(&self, draft_bytes: usize) {
        // A disk that is nearly full must not keep the writer from a draft.
        _ = self.is_writing().then(|| self.reserve.grow_for(draft_bytes));
    }

    /// Writes the text of the page to a new file, for when its own cannot take it.
    pub fn save_copy(&self, id: DraftId, out: &Path) -> Result<(), Error> {
        let text = self.peek(id, |draft| String::from(draft.document.text()))?;
        create_file(out, text.as_bytes(), Permissions::Usual).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Error::Exists { path: out.display().to_string() },
            _ => Error::unwritable(out.display(), error),
        })
    }

    /// Brings every journal up to date. A failure that costs words outranks any other.
    fn store_all(&self) -> Result<(), Error> {
        let slots: Vec<_> = self.slots.lock().values().cloned().collect();
        let mut outcome = Ok(());
        for slot in slots.iter().filter(|_| self.is_writing()) {
            let mut slot = slot.lock();
            let Some(draft) = slot.draft.as_mut().filter(|it| it.journal.is_behind()) else {
                continue;
            };
            match self.store(draft) {
                Err(Error::Storage { detail }) if draft.unsaved => {
                    outcome = Err(Error::NotKept { path: draft.path.to_string(), detail });
                }
                stored => outcome = outcome.and(stored),
            }
        }
        outcome
    }

    /// Saves what a crash, or a file that could not be written, left in the journal.
    pub(crate) fn recover(&self) -> Result<(), Error> {
        let sql = "SELECT id FROM drafts
                   WHERE saved < (SELECT max(entry) FROM journal WHERE draft = drafts.id)";
        for (id,) in self.database.rows(sql, [])? {
            let saved = self.with_draft(DraftId(id), |draft| self.write_out(draft));
            saved.unwrap_or_else(|error| self.notice(error));
        }
        Ok(())
    }

    pub(crate) fn save_draft(&self, id: DraftId) -> Result<(), Error> {
        match &mut self.slot(id).lock().draft {
            Some(draft) if self.is_writing() => self.write_out(draft),
            _ => Ok(()),
        }
    }

    /// For a change that is not to be made unless it can be saved.
    pub(crate) fn check_changeable(&self, draft: &Draft) -> Result<(), Error> {
        self.folder.check_writable(&draft.path)?;
        draft.check_exists()?;
        draft.check_settled()
    }

    pub(crate) fn write_out(&self, draft: &mut Draft) -> Result<(), Error> {
        if !draft.unsaved {
            return Ok(());
        }
        let outcome = self.replace_file(draft);
        let state = match outcome.clone() {
            Ok(()) => SaveState::Saved,
            Err(problem) => {
                if draft.clash.is_none() {
                    self.schedule.ask(Job::Save(draft.id), AFTER_FAILURE);
                }
                self.store_if_possible(draft);
                SaveState::Failed { problem }
            }
        };
        self.set_save_state(draft, state);
        self.relist(draft);
        outcome
    }

    /// The draft stays locked throughout. So if the process dies after the rename, the journal
    /// replays to exactly the file's text, and nothing looks like a conflict.
    fn replace_file(&self, draft: &mut Draft) -> Result<(), Error> {
        self.follow_path(draft)?;
        for _ in 0..ATTEMPTS {
            self.catch_up(draft)?;
            draft.check_settled()?;
            let (disk, text) = (&draft.disk, draft.document.text());
            let as_it_was = disk.present || disk.print.is_none();
            if self.is_taken_back(draft) {
                if !self.folder.remove(&draft.path, disk.print)? {
                    continue;
                }
                draft.disk = Disk::default();
            } else if !(as_it_was && disk.text == *text) {
                let (bytes, format) = disk.format.encode(&disk.text, &String::from(text));
                let expected = disk.print.filter(|_| disk.present);
                if !self.folder.replace_as(
                    &draft.path,
                    &bytes,
                    expected,
                    self.permissions_for(draft),
                )? {
                    continue;
                }
                let print = Some(Fingerprint::of(&bytes));
                draft.disk = Disk { text: text.clone(), format, print, present: true };
            }
            draft.unsaved = false;
            self.store_if_possible(draft);
            return Ok(());
        }
        Err(Error::unwritable(&draft.path, "another program keeps changing it"))
    }

    /// Whether the draft began as a suggestion, and is empty because accepting that was undone.
    fn is_taken_back(&self, draft: &Draft) -> bool {
        let sql = "SELECT id FROM drafts WHERE id = ? AND suggested";
        let suggested =
            || self.database.rows::<(u32,)>(sql, [draft.id.0]).is_ok_and(|rows| !rows.is_empty());
        draft.disk.present && !draft.has_text() && draft.undid_acceptance && suggested()
    }

    /// Notes the file's permissions, unless they are the commonest, in case it is deleted.
    pub(crate) fn note_permissions(&self, draft: &Draft) {
        if let Some(mode) = self.folder.mode(&draft.path).filter(|_| self.is_writing()) {
            let sql = "UPDATE drafts SET mode = ?2 WHERE id = ?1 AND coalesce(mode, ?3) != ?2";
            // A draft has to open on a full disk.
            _ = self
                .database
                .with(|db| db.prepare_cached(sql)?.execute([draft.id.0, mode, USUAL_MODE]));
        }
    }

    /// A file that comes back after a deletion has those that it had.
    pub(crate) fn permissions_for(&self, draft: &Draft) -> Permissions {
        let sql = "SELECT mode FROM drafts WHERE id = ? AND mode IS NOT NULL";

        let noted = (!draft.disk.present)
            .then(|| self.database.rows(sql, [draft.id.0]).ok()?.pop())
            .flatten();
        noted.map_or(Permissions::Usual, |(mode,)| Permissions::Mode(mode))
    }

    pub(crate) fn set_save_state(&self, draft: &mut Draft, save: SaveState) {
        if draft.save != save {
            draft.save = save.clone();
            (self.sink)(DraftEvent::SaveState { draft: draft.id, save });
        }
    }
}
