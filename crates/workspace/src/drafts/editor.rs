//! What only an editor asks of a draft: to keep a copy of it, and to have its steps taken.

use std::sync::Arc;

use burnish_draft::Clipping;
use burnish_draft::wire::{Effect, Step};
use parking_lot::Mutex;

use super::texts::UncountedSnapshot;
use super::{Drafts, write_over_undecodable};
use crate::error::Error;
use crate::schedule::{Job, Pace};
use crate::wire::{Cause, DraftId, Keep, SaveState, Snapshot};

pub struct Editor {
    drafts: Arc<Drafts>,
    /// What was last cut from a draft.
    clipboard: Mutex<Clipping>,
}

impl Editor {
    pub(crate) fn new(drafts: &Arc<Drafts>) -> Self {
        Self { drafts: drafts.clone(), clipboard: Mutex::default() }
    }

    /// From now on the draft stays in memory, and its undo steps are the editor's. To read a draft,
    /// ask `Texts`.
    pub fn open(&self, id: DraftId) -> Result<Snapshot, Error> {
        let (snapshot, undo) = self.drafts.with(id, |draft| {
            draft.check_exists()?;
            draft.in_editor = true;
            Ok::<_, Error>((UncountedSnapshot::of(draft), std::mem::take(&mut draft.undo_steps)))
        })?;
        Ok(Snapshot { undo: undo.into(), ..snapshot.count() })
    }

    /// Takes `steps` if they were made at the draft's version, and returns its version afterwards.
    /// Typing is never refused for its size: a draft that outgrows the limit fails to save, and
    /// says so, until it is cut down.
    pub fn push(
        &self,
        id: DraftId,
        version: u32,
        client: &str,
        steps: Vec<Step>,
    ) -> Result<u32, Error> {
        let (store, slot) = (&self.drafts.store, self.drafts.slot(id));
        let mut slot = slot.lock();
        store.check_writing()?;
        // A keystroke does not read the file. The watcher does, and so does the save.
        let draft = match &mut slot.draft {
            Some(draft) => draft,
            None => self.drafts.current(id, &mut slot)?,
        };
        if version != draft.version {
            return Ok(draft.version);
        }
        let next_note = || store.overlay.next_note();
        let steps_taken = draft.document.push(&steps, &mut self.clipboard.lock(), next_note)?;
        for applied in &steps_taken {
            draft.journal.note(applied);
            draft.unsaved |= !applied.splices.is_empty();
        }
        draft.try_flush();
        for (applied, step) in steps_taken.into_iter().zip(&steps) {
            draft.before_accepting(&applied);
            let decides = step.effects.iter().any(|effect| effect.suggestion().is_some());
            if !decides && !applied.splices.is_empty() {
                draft.before_typing(&applied, Cause::Start);
            }
            draft.announce(applied, Some(client));
        }
        let mut effects = steps.iter().flat_map(|step| &step.effects);
        if effects.any(|effect| matches!(effect, Effect::Accept { .. } | Effect::Adjust { .. })) {
            draft.schedule.ask(Job::Save(id), Pace::AT_ONCE);
        }
        Ok(draft.version)
    }

    /// Does nothing if the conflict has ended meanwhile. Keeping mine also writes over a file that
    /// is no longer UTF-8.
    pub fn resolve_conflict(&self, id: DraftId, keep: Keep) -> Result<(), Error> {
        if keep == Keep::Mine {
            let mine = self.drafts.change(id, |draft| Ok::<_, Error>(draft.text()))?;
            write_over_undecodable(&self.drafts, id, &mine)?;
        }
        self.drafts.change(id, |draft| {
            draft.end_conflict(keep)?;
            if !draft.unsaved {
                draft.set_save_state(SaveState::Saved);
            }
            draft.save()
        })
    }
}
