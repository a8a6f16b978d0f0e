//! A draft in memory: how it gets there, and what follows each change to it.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use burnish_draft::wire::Step;
use burnish_draft::{Applied, Blocks, Document, Rope};
use parking_lot::Mutex;

use crate::catalog::Status;
use crate::codec::Format;
use crate::conflict::Clash;
use crate::folder::Fingerprint;
use crate::history::History;
use crate::journal::{Journal, Replayed, Standing};
use crate::replacing::Undoable;
use crate::saving::AFTER_TYPING;
use crate::schedule::{Job, Pace};
use crate::wire::{DraftEvent, DraftId, SaveState, Update};
use crate::{DraftPath, Error, Workspace};

const COUNT: Pace = Pace::millis(300, 3_000);
/// How many changes can be undone that came before a draft was first shown.
const UNSEEN: usize = 20;

/// What a draft's own lock guards.
#[derive(Default)]
pub(crate) struct Slot {
    pub draft: Option<Draft>,
    /// Where versions go on from when the draft is next brought into memory.
    version: u32,
}

impl Slot {
    /// Takes the draft out of memory, unless it has text that is not saved.
    pub(crate) fn release(&mut self) {
        if let Some(draft) = self.draft.take_if(|draft| !draft.unsaved) {
            self.version = draft.version;
        }
    }
}

pub(crate) struct Draft {
    pub id: DraftId,
    pub path: DraftPath,
    pub version: u32,
    pub document: Document,
    pub blocks: Blocks,
    pub journal: Journal,
    pub history: History,
    pub disk: Disk,
    /// While there is one, nothing is saved, and `disk` is the text that both sides began from.
    pub clash: Option<Clash>,
    /// Whether the text has changed since it was the file's.
    pub unsaved: bool,
    /// Whether an editor has a copy. Such a draft stays usable whatever happens to its file.
    pub shown: bool,
    /// Until then, the steps that take back its changes, the last first.
    pub unseen: VecDeque<Step>,
    /// Whether the last change to the text took back an accepted suggestion.
    pub undid_acceptance: bool,
    pub save: SaveState,
    pub undoable: Option<Undoable>,
}

/// The file as it was last read or written.
#[derive(Clone, Default)]
pub(crate) struct Disk {
    pub text: Rope,
    pub format: Format,
    /// None if there has never been a file.
    pub print: Option<Fingerprint>,
    /// Whether it was there at the last look.
    pub present: bool,
}

impl Draft {
    /// Its file was deleted, with nothing unsaved.
    pub(crate) fn is_deleted(&self) -> bool {
        self.disk.print.is_some() && !self.disk.present && !self.unsaved
    }

    pub(crate) fn has_text(&self) -> bool {
        self.document.text().len_bytes() > 0
    }

    pub(crate) fn check_settled(&self) -> Result<(), Error> {
        match self.clash {
            Some(_) => Err(Error::Conflict { path: self.path.to_string() }),
            None => Ok(()),
        }
    }

    pub(crate) fn check_exists(&self) -> Result<(), Error> {
        if !self.shown && self.status().shown().is_none() {
            return Err(Error::NotFound { path: self.path.to_string() });
        }
        Ok(())
    }

    fn status(&self) -> Status {
        let pending = self.document.pending().count();
        let held = self.unsaved || (self.disk.print.is_none() && pending > 0);
        Status { pending, on_disk: self.disk.present, held }
    }
}

impl Workspace {
    pub(crate) fn slot(&self, id: DraftId) -> Arc<Mutex<Slot>> {
        self.slots.lock().entry(id).or_default().clone()
    }

    /// Works on a draft that is up to date with its file, and leaves it in memory.
    pub(crate) fn with_draft<T, E: From<Error>>(
        &self,
        id: DraftId,
        work: impl FnOnce(&mut Draft) -> Result<T, E>,
    ) -> Result<T, E> {
        work(self.current(id, &mut self.slot(id).lock())?)
    }

    /// Works on several at once. A set is sorted, so every caller locks them in the same order.
    pub(crate) fn with_slots<T>(
        &self,
        ids: &BTreeSet<DraftId>,
        work: impl FnOnce(Vec<(DraftId, &mut Slot)>) -> T,
    ) -> T {
        let slots: Vec<_> = ids.iter().map(|&id| self.slot(id)).collect();
        let mut slots: Vec<_> = slots.iter().map(|slot| slot.lock()).collect();
        work(ids.iter().copied().zip(slots.iter_mut().map(|slot| &mut **slot)).collect())
    }

    pub(crate) fn with_drafts<T>(
        &self,
        ids: &BTreeSet<DraftId>,
        work: impl FnOnce(Vec<&mut Draft>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.with_slots(ids, |slots| {
            let drafts = slots.into_iter().map(|(id, slot)| self.current(id, slot));
            work(drafts.collect::<Result<_, _>>()?)
        })
    }

    /// Reads a draft that is up to date with its file, without keeping it in memory for that.
    pub(crate) fn peek<T>(&self, id: DraftId, read: impl FnOnce(&Draft) -> T) -> Result<T, Error> {
        let slot = self.slot(id);
        let mut slot = slot.lock();
        let in_use = slot.draft.is_some();
        let value = self.current(id, &mut slot).and_then(|draft| {
            draft.check_exists()?;
            Ok(read(draft))
        });
        if !in_use {
            slot.release();
        }
        value
    }

    pub(crate) fn current<'a>(
        &self,
        id: DraftId,
        slot: &'a mut Slot,
    ) -> Result<&'a mut Draft, Error> {
        let draft = self.in_memory(id, slot)?;
        let problem = match self.catch_up(draft) {
            Err(error) if !draft.shown => return Err(error),
            Err(error) => Some(error),
            Ok(()) if draft.is_deleted() => Some(Error::NotFound { path: draft.path.to_string() }),
            Ok(()) => draft.check_settled().err(),
        };
        match problem {
            Some(problem) => self.set_save_state(draft, SaveState::Failed { problem }),
            None if !draft.unsaved => self.set_save_state(draft, SaveState::Saved),
            None => {}
        }
        self.relist(draft);
        Ok(draft)
    }

    /// The draft as it was left, which may be behind its file.
    pub(crate) fn in_memory<'a>(
        &self,
        id: DraftId,
        slot: &'a mut Slot,
    ) -> Result<&'a mut Draft, Error> {
        // A reader's copy may be behind the writer's.
        let draft = match slot.draft.take().filter(|_| self.is_writing()) {
            Some(draft) => draft,
            None => self.load(id, self.path(id)?, slot.version)?,
        };
        let draft = slot.draft.insert(draft);
        self.follow_path(draft)?;
        Ok(draft)
    }

    /// Takes the draft's path from the catalog, and tells its editor if that is a new one.
    pub(crate) fn follow_path(&self, draft: &mut Draft) -> Result<(), Error> {
        let former = std::mem::replace(&mut draft.path, self.path(draft.id)?);
        if draft.shown && draft.path != former {
            let (path, markdown) = (draft.path.to_string(), draft.path.is_markdown());
            (self.sink)(DraftEvent::Moved { draft: draft.id, path, markdown });
            self.schedule.ask(Job::Count(draft.id), COUNT);
        }
        Ok(())
    }

    fn load(&self, id: DraftId, path: DraftPath, version: u32) -> Result<Draft, Error> {
        let replayed = self.database.with(|db| Journal::replay(db, id));
        let replayed = replayed.inspect_err(|error| self.notice(error.clone()))?;
        let is_stored = replayed.is_some();
        let Replayed { journal, document, saved, print, unsaved } = replayed.unwrap_or_default();
        let mut draft = Draft {
            id,
            path,
            version,
            document,
            blocks: Blocks::default(),
            journal,
            history: History::default(),
            clash: None,
            disk: Disk { text: saved, print, ..Disk::default() },
            unsaved,
            shown: false,
            unseen: VecDeque::new(),
            save: if unsaved { SaveState::Unsaved } else { SaveState::Saved },
            undid_acceptance: false,
            undoable: None,
        };
        if !is_stored && let Some(bytes) = self.read_wherever(&mut draft)? {
            (_, draft.disk) = Disk::read(&draft.path, &bytes)?;
            draft.document = Document::from(draft.disk.text.clone());
            self.store_if_possible(&mut draft);
        }
        Ok(draft)
    }

    /// Tells the editor of a step, and sets going what follows from it.
    pub(crate) fn announce(&self, draft: &mut Draft, applied: Applied, client: Option<&str>) {
        if !applied.splices.is_empty() {
            draft.undid_acceptance = applied.undoes_acceptance;
        }
        if !draft.shown && !applied.splices.is_empty() {
            draft.unseen.push_front(applied.undoing());
            draft.unseen.truncate(UNSEEN);
        }
        let Applied { change, splices, suggestions, notes, removed_notes, accepted, .. } = applied;
        if let Some(undoable) = &mut draft.undoable {
            undoable.follow(&change);
        }
        if draft.shown && !(splices.is_empty() && suggestions.is_empty()) {
            self.schedule.ask(Job::Count(draft.id), COUNT);
        }
        if !splices.is_empty() && draft.unsaved {
            self.schedule.ask(Job::Save(draft.id), AFTER_TYPING);
            if draft.save == SaveState::Saved {
                self.set_save_state(draft, SaveState::Unsaved);
            }
        }
        draft.version += 1;
        let client = client.map(str::to_owned);
        let update = Update {
            version: draft.version,
            client,
            splices,
            suggestions,
            notes,
            removed_notes,
            accepted,
        };
        (self.sink)(DraftEvent::Updated { draft: draft.id, update });
        self.relist(draft);
    }

    /// Makes `document` the draft's, once the step that led to it is safely stored.
    pub(crate) fn commit(
        &self,
        draft: &mut Draft,
        document: Document,
        applied: Applied,
    ) -> Result<(), Error> {
        let unsaved = draft.unsaved || !applied.splices.is_empty();
        let journal = self.store_step(draft, &document, &applied, unsaved)?;
        (draft.document, draft.journal, draft.unsaved) = (document, journal, unsaved);
        self.announce(draft, applied, None);
        Ok(())
    }

    /// As `commit`, for a document that has only the suggestions that a step made or changed.
    pub(crate) fn commit_suggestions(
        &self,
        draft: &mut Draft,
        changed: Document,
        applied: Applied,
    ) -> Result<(), Error> {
        if !draft.journal.only_appends() {
            let mut document = draft.document.clone();
            document.take_in(changed);
            return self.commit(draft, document, applied);
        }
        draft.journal = self.store_step(draft, &changed, &applied, draft.unsaved)?;
        draft.document.take_in(changed);
        self.announce(draft, applied, None);
        Ok(())
    }

    /// The journal as it is once a step is stored.
    fn store_step(
        &self,
        draft: &Draft,
        document: &Document,
        applied: &Applied,
        unsaved: bool,
    ) -> Result<Journal, Error> {
        let mut journal = draft.journal.clone();
        journal.note(applied);
        let Disk { text: saved, print, .. } = &draft.disk;
        let standing = Standing { id: draft.id, document, saved, print: *print, unsaved };
        self.database.with(|db| journal.flush(db, &standing))?;
        Ok(journal)
    }

    /// For a step that has happened whether or not it can be stored. Trouble with the records
    /// must not keep text from its file, and the journal tries again with the next step.
    pub(crate) fn store_if_possible(&self, draft: &mut Draft) {
        if self.is_writing()
            && let Err(error) = self.store(draft)
        {
            self.notice(error);
        }
    }

    pub(crate) fn store(&self, draft: &mut Draft) -> Result<(), Error> {
        let Draft { id, document, disk, unsaved, journal, .. } = draft;
        let standing =
            Standing { id: *id, document, saved: &disk.text, print: disk.print, unsaved: *unsaved };
        self.database.with(|db| journal.flush(db, &standing))
    }

    pub(crate) fn relist(&self, draft: &Draft) {
        self.set_status(draft.id, draft.status());
    }
}
