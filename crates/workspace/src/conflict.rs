//! Keeps both texts when another program changes words with unsaved typing in them, and asks.
//!
//! A conflict is not stored. The journal keeps the text that both began from, and the file keeps
//! theirs, so it is found again at the next start.

use burnish_draft::prose;

use crate::draft::{Disk, Draft};
use crate::saving::AFTER_TYPING;
use crate::schedule::Job;
use crate::wire::{Cause, Conflict, DraftEvent, DraftId, Keep, SaveState};
use crate::{Error, Workspace};

pub(crate) struct Clash {
    /// The file as the other program left it.
    pub disk: Disk,
    pub view: Conflict,
}

impl Workspace {
    /// Does nothing if the conflict has ended meanwhile. Keeping mine also writes over a file that
    /// is no longer UTF-8.
    pub fn settle(&self, id: DraftId, keep: Keep) -> Result<(), Error> {
        self.check_writing()?;
        if keep == Keep::Mine {
            let mine =
                self.with_draft(id, |draft| Ok::<_, Error>(draft.document.text().clone()))?;
            self.write_over_undecodable(id, &String::from(mine))?;
        }
        self.with_draft(id, |draft| {
            self.end_conflict(draft, keep)?;
            if !draft.unsaved {
                self.set_save_state(draft, SaveState::Saved);
            }
            self.write_out(draft)
        })
    }

    /// `mine` and `theirs` show the first place where they clash.
    pub(crate) fn begin_conflict(
        &self,
        draft: &mut Draft,
        disk: Disk,
        mine: String,
        theirs: String,
    ) {
        self.keep_if_possible(draft, draft.document.text().clone(), Cause::Mine);
        let version = self.keep_if_possible(draft, disk.text.clone(), Cause::Theirs);
        let view = Conflict { mine, theirs, version };
        (self.sink)(DraftEvent::Conflict { draft: draft.id, conflict: Some(view.clone()) });
        draft.disk.present = true;
        draft.clash = Some(Clash { disk, view });
    }

    /// Fails, with the conflict still there, unless the text that is given up is safely kept.
    pub(crate) fn end_conflict(&self, draft: &mut Draft, keep: Keep) -> Result<(), Error> {
        let Some(theirs) = draft.clash.as_ref().map(|clash| clash.disk.clone()) else {
            return Ok(());
        };
        let mine = draft.document.text().clone();
        let mut incoming = Vec::new();
        match keep {
            Keep::Mine => _ = self.keep_version(draft, theirs.text.clone(), Cause::Theirs)?,
            Keep::Theirs => {
                self.keep_version(draft, mine.clone(), Cause::Mine)?;
                incoming = prose::difference(&String::from(mine), &String::from(&theirs.text));
            }
            Keep::Both => {
                let now = jiff::ZonedDateTime::now().strftime("%Y-%m-%d %H.%M");
                let (bytes, _) = theirs.format.encode(&theirs.text, &String::from(&theirs.text));
                let copy = self.put_beside(&draft.path, &format!("other version {now}"), &bytes)?;
                let (path, copy) = (draft.path.to_string(), self.path(copy)?.to_string());
                self.notice(Error::KeptBoth { path, copy });
            }
        }
        self.take_in(draft, incoming, theirs)
    }

    pub(crate) fn clear_conflict(&self, draft: &mut Draft) {
        if draft.clash.take().is_some() {
            self.withdraw(&Error::Conflict { path: draft.path.to_string() });
            self.schedule.ask(Job::Save(draft.id), AFTER_TYPING);
            (self.sink)(DraftEvent::Conflict { draft: draft.id, conflict: None });
        }
    }
}
