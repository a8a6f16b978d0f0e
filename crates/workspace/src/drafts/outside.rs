//! Brings in what another program did to a draft's file. Contents tell, never times.
//!
//! Where it changed words with unsaved typing in them there is a conflict: both texts are kept, and
//! the writer is asked. A conflict is not stored. The journal keeps the text that both began from,
//! and the file keeps theirs, so it is found again at the next start.

use burnish_draft::prose::{Replacement, difference};
use burnish_draft::{Anchor, Change, Rope, Side};

use super::texts::surroundings;
use super::{Draft, FileState};
use crate::error::Error;
use crate::files::Fingerprint;
use crate::schedule::{Job, Pace};
use crate::wire::{Cause, Conflict, DraftEvent, Keep, SaveState};

const LONGEST_WORD: usize = 24;
/// The most characters of a conflict that are shown.
const SHOWN: usize = 400;

pub(super) struct OpenConflict {
    /// The file as the other program left it.
    theirs: FileState,
    pub view: Conflict,
}

impl Draft {
    /// Brings it up to date with its file. An editor's draft shows a failure in its save state.
    pub fn refresh(&mut self) -> Result<(), Error> {
        self.follow_path()?;
        let problem = match self.catch_up() {
            Err(error) if !self.in_editor => return Err(error),
            Err(error) => Some(error),
            Ok(()) if self.is_deleted() => Some(Error::NotFound { path: self.path.to_string() }),
            Ok(()) => self.check_no_conflict().err(),
        };
        match problem {
            Some(problem) => self.set_save_state(SaveState::Failed { problem }),
            None if !self.unsaved => self.set_save_state(SaveState::Saved),
            None => {}
        }
        self.relist();
        Ok(())
    }

    /// An outside change comes in as one more step, so suggestions and notes keep their places.
    pub(super) fn catch_up(&mut self) -> Result<(), Error> {
        let Some(bytes) = self.read_file()? else {
            self.disk.present = false;
            self.clear_conflict();
            if self.is_deleted() && self.has_text() {
                self.try_keep(Cause::Deleted);
            }
            return Ok(());
        };
        let fingerprint = Some(Fingerprint::of(&bytes));
        let known = self.conflict.as_ref().map_or(&self.disk, |conflict| &conflict.theirs);
        if known.fingerprint == fingerprint && known.present {
            return Ok(());
        }
        let (text, disk) = FileState::decode(&self.path, &bytes)?;
        if self.disk.fingerprint == fingerprint {
            self.disk = disk;
            self.clear_conflict();
            return Ok(());
        }
        tracing::info!(draft = self.id.0, bytes = bytes.len(), "outside change");
        let base = String::from(&self.disk.text);
        let mut incoming = difference(&base, &text);
        if self.unsaved {
            let (ours, theirs) =
                (Change::new(difference(&base, &self.text())), Change::new(incoming));
            incoming = match merge(&base, &ours, &theirs) {
                Ok(merged) => merged,
                Err(place) => {
                    let mine = excerpt(self.document.text(), place, &ours);
                    let theirs = excerpt(&disk.text, place, &theirs);
                    self.begin_conflict(disk, mine, theirs);
                    return Ok(());
                }
            };
        }
        if !incoming.is_empty() && self.has_text() {
            self.try_keep(Cause::Reload);
        }
        self.take_in(incoming, disk)
    }

    /// Applies `incoming`, and counts what is unsaved from the file as it now is.
    pub fn take_in(&mut self, incoming: Vec<Replacement>, disk: FileState) -> Result<(), Error> {
        let applied = self.document.replace(incoming)?;
        self.journal.note(&applied);
        if self.unsaved {
            let unsaved = difference(&String::from(&disk.text), &self.text());
            self.unsaved = !unsaved.is_empty();
            self.journal.restart(&unsaved);
        }
        self.disk = disk;
        self.try_flush();
        if !applied.splices.is_empty() {
            // Undo starts at Burnish's first change, and not at what was written while it was shut.
            let is_untouched = self.undo_steps.is_empty();
            self.announce(applied, None);
            if is_untouched {
                self.undo_steps.clear();
            }
            // The next keystroke may undo this change, so the text is to be kept before it.
            self.versioning.typing = false;
        }
        self.clear_conflict();
        Ok(())
    }

    /// A file that is missing may have been moved a moment ago, before the watcher could tell.
    pub(super) fn read_file(&mut self) -> Result<Option<Vec<u8>>, Error> {
        let bytes = self.catalog.folder.read(&self.path)?;
        if let Some(mode) = self.catalog.folder.mode(&self.path).filter(|_| self.store.is_writing())
        {
            // It is for when the file has been deleted, and a draft has to open on a full disk.
            _ = self.store.draft_rows.set_mode(self.id, mode);
        }
        if bytes.is_some() || !self.catalog.status(self.id).on_disk {
            return Ok(bytes);
        }
        self.catalog.rescan()?;
        self.follow_path()?;
        self.catalog.folder.read(&self.path)
    }

    pub(super) fn check_no_conflict(&self) -> Result<(), Error> {
        let conflict = || Error::Conflict { path: self.path.to_string() };
        self.conflict.is_none().then_some(()).ok_or_else(conflict)
    }

    /// Fails, with the conflict still there, unless the text that is given up is safely kept.
    pub fn end_conflict(&mut self, keep: Keep) -> Result<(), Error> {
        let Some(theirs) = self.conflict.as_ref().map(|it| it.theirs.clone()) else {
            return Ok(());
        };
        let (their_text, mut incoming) = (String::from(&theirs.text), Vec::new());
        match keep {
            Keep::Mine => _ = self.keep_text(theirs.text.clone(), Cause::Theirs)?,
            Keep::Theirs => {
                self.keep(Cause::Mine)?;
                incoming = difference(&self.text(), &their_text);
            }
            Keep::Both => {
                let now = jiff::ZonedDateTime::now().strftime("%Y-%m-%d %H.%M");
                let (bytes, _) = theirs.format.encode(&theirs.text, &their_text);
                let label = format!("other version {now}");
                let copy = self.catalog.create_beside(&self.path, &label, &bytes)?.to_string();
                self.events.notice(Error::KeptBoth { path: self.path.to_string(), copy });
            }
        }
        self.take_in(incoming, theirs)
    }

    /// `mine` and `theirs` show the first place where they meet.
    fn begin_conflict(&mut self, file: FileState, mine: String, theirs: String) {
        tracing::warn!(draft = self.id.0, "conflict");
        self.try_keep(Cause::Mine);
        let version = self.try_keep_text(file.text.clone(), Cause::Theirs);
        let view = Conflict { mine, theirs, version };
        self.events.send(DraftEvent::Conflict { draft: self.id, conflict: Some(view.clone()) });
        self.disk.present = true;
        self.conflict = Some(OpenConflict { theirs: file, view });
    }

    fn clear_conflict(&mut self) {
        if self.conflict.take().is_some() {
            tracing::info!(draft = self.id.0, "conflict ended");
            self.events.withdraw(&Error::Conflict { path: self.path.to_string() });
            self.schedule.ask(Job::Save(self.id), Pace::AFTER_TYPING);
            self.events.send(DraftEvent::Conflict { draft: self.id, conflict: None });
        }
    }
}

/// What `change` made of `place`, with some of its line around it. `text` is the result.
fn excerpt(text: &Rope, place: Anchor, change: &Change) -> String {
    let place = place.map(change, Side::Before, Side::After);
    let (before, after) = surroundings(text, place);
    let words = text.byte_slice(place.range());
    let after = if words.len_chars() > SHOWN { "…" } else { &after };
    before + &words.chars().take(SHOWN).collect::<String>() + after
}

/// `theirs` as a change to the text that `ours` made of `base`, or the first place where they meet
/// other than by agreeing. Changes to one word meet: "bat" and "cap" are not to be merged as "bap".
fn merge(base: &str, ours: &Change, theirs: &Change) -> Result<Vec<Replacement>, Anchor> {
    let mut merged = Vec::new();
    for piece in theirs.pieces() {
        let place = Anchor::from(piece.range.clone());
        let word = Anchor {
            from: place.from - rest_of_word(base[..place.from].chars().rev()),
            to: place.to + rest_of_word(base[place.to..].chars()),
        };
        match ours.touching(word) {
            [] => merged.push(Replacement {
                range: place.map(ours, Side::After, Side::Before).range(),
                text: piece.text.clone(),
            }),
            met if met == theirs.touching(word) => {}
            _ => return Err(word),
        }
    }
    Ok(merged)
}

/// In bytes. Chinese has no spaces, so there a word runs to the next mark.
fn rest_of_word(letters: impl Iterator<Item = char>) -> usize {
    letters.take(LONGEST_WORD).take_while(|c| c.is_alphanumeric()).map(char::len_utf8).sum()
}
