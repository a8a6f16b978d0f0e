//! Writes drafts to their files, and keeps trying when that fails.

use burnish_draft::{Origin, State};

use crate::draft::{Disk, Draft};
use crate::folder::Fingerprint;
use crate::schedule::{Job, Pace};
use crate::wire::{DraftEvent, DraftId, SaveState};
use crate::{Error, Workspace};

pub(crate) const AFTER_TYPING: Pace = Pace::millis(2_000, 30_000);
pub(crate) const AT_ONCE: Pace = Pace::millis(0, 0);
const AFTER_FAILURE: Pace = Pace::millis(5_000, 5_000);
/// How often one save takes in an outside change before it leaves the rest to a retry.
const ATTEMPTS: usize = 3;

impl Workspace {
    /// Writes every unsaved draft now. One that fails does not hold up the others. The writer
    /// has turned away, so it counts as a pause in typing.
    pub fn save(&self) -> Result<(), Error> {
        let ids: Vec<_> = self.slots.lock().keys().copied().collect();
        let outcomes: Vec<_> = ids.iter().map(|&id| self.save_draft(id)).collect();
        ids.into_iter().for_each(|id| self.pause(id));
        outcomes.into_iter().collect()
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
                if !self.folder.replace(&draft.path, &bytes, expected)? {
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

    /// Whether the draft began as a suggestion, and accepting that has been undone.
    fn is_taken_back(&self, draft: &Draft) -> bool {
        let undone = || {
            draft.document.suggestions().iter().any(|s| match s.origin {
                Origin::Undo { .. } => s.state == State::Accepted,
                _ => {
                    matches!(s.state, State::Pending | State::Rejected)
                        && s.old.is_empty()
                        && s.anchor.to == 0
                }
            })
        };
        let sql = "SELECT id FROM drafts WHERE id = ? AND suggested";
        let suggested =
            || self.database.rows::<(u32,)>(sql, [draft.id.0]).is_ok_and(|rows| !rows.is_empty());
        draft.disk.present && !draft.has_text() && undone() && suggested()
    }

    pub(crate) fn set_save_state(&self, draft: &mut Draft, save: SaveState) {
        if draft.save != save {
            draft.save = save.clone();
            (self.sink)(DraftEvent::SaveState { draft: draft.id, save });
        }
    }
}
