//! Brings in what another program did to a draft's file. Contents tell, never times.

use burnish_draft::prose::{self, Replacement};
use burnish_draft::{Anchor, Change, Rope, Side};

use crate::draft::{Disk, Draft};
use crate::encodings::undecodable;
use crate::folder::Fingerprint;
use crate::review::surroundings;
use crate::wire::Cause;
use crate::{DraftPath, Error, Workspace, codec};

const LONGEST_WORD: usize = 24;
/// The most characters of a clash that are shown.
const SHOWN: usize = 400;

impl Disk {
    pub(crate) fn read(path: &DraftPath, bytes: &[u8]) -> Result<(String, Self), Error> {
        let (text, format) = codec::decode(bytes).ok_or_else(|| undecodable(path, bytes))?;
        let print = Some(Fingerprint::of(bytes));
        let disk = Self { text: Rope::from_str(&text), format, print, present: true };
        Ok((text, disk))
    }
}

impl Workspace {
    /// An outside change comes in as one more step, so suggestions and notes keep their places.
    pub(crate) fn catch_up(&self, draft: &mut Draft) -> Result<(), Error> {
        let Some(bytes) = self.read_wherever(draft)? else {
            draft.disk.present = false;
            self.clear_conflict(draft);
            if draft.is_deleted() && draft.has_text() {
                self.keep_if_possible(draft, draft.document.text().clone(), Cause::Deleted);
            }
            return Ok(());
        };
        let print = Some(Fingerprint::of(&bytes));
        let known = draft.clash.as_ref().map_or(&draft.disk, |clash| &clash.disk);
        if known.print == print && known.present {
            return Ok(());
        }
        let (text, disk) = Disk::read(&draft.path, &bytes)?;
        if draft.disk.print == print {
            draft.disk = disk;
            self.clear_conflict(draft);
            return Ok(());
        }
        let base = String::from(&draft.disk.text);
        let mut incoming = prose::difference(&base, &text);
        if draft.unsaved {
            let ours = Change::new(prose::difference(&base, &String::from(draft.document.text())));
            let theirs = Change::new(incoming);
            incoming = match merge(&base, &ours, &theirs) {
                Ok(merged) => merged,
                Err(place) => {
                    let mine = excerpt(draft.document.text(), place, &ours);
                    let theirs = excerpt(&disk.text, place, &theirs);
                    self.begin_conflict(draft, disk, mine, theirs);
                    return Ok(());
                }
            };
        }
        if !incoming.is_empty() && draft.has_text() {
            self.keep_if_possible(draft, draft.document.text().clone(), Cause::Reload);
        }
        self.take_in(draft, incoming, disk)
    }

    /// Applies `incoming`, and counts what is unsaved from the file as it now is.
    pub(crate) fn take_in(
        &self,
        draft: &mut Draft,
        incoming: Vec<Replacement>,
        disk: Disk,
    ) -> Result<(), Error> {
        let applied = draft.document.replace(incoming)?;
        draft.journal.note(&applied);
        if draft.unsaved {
            let unsaved =
                prose::difference(&String::from(&disk.text), &String::from(draft.document.text()));
            draft.unsaved = !unsaved.is_empty();
            draft.journal.restart(&unsaved);
        }
        draft.disk = disk;
        self.store_if_possible(draft);
        if !applied.splices.is_empty() {
            // Undo starts at Burnish's first change, and not at what was written while it was shut.
            let is_untouched = draft.unseen.is_empty();
            self.announce(draft, applied, None);
            if is_untouched {
                draft.unseen.clear();
            }
            draft.history.interrupt();
        }
        self.clear_conflict(draft);
        Ok(())
    }

    /// A file that is missing may have been moved a moment ago, before the watcher could tell.
    pub(crate) fn read_wherever(&self, draft: &mut Draft) -> Result<Option<Vec<u8>>, Error> {
        let bytes = self.folder.read(&draft.path)?;
        self.note_permissions(draft);
        if bytes.is_some() || !self.catalog.lock().status(draft.id).on_disk {
            return Ok(bytes);
        }
        self.rescan()?;
        self.follow_path(draft)?;
        self.folder.read(&draft.path)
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
