//! Brings in what another program did to a draft's file. Contents tell, never times.

use burnish_draft::prose::{self, Replacement};
use burnish_draft::{Anchor, Change, Rope, Side};

use crate::draft::{Disk, Draft};
use crate::folder::Fingerprint;
use crate::{DraftPath, Error, Workspace, codec};

const LONGEST_WORD: usize = 24;

impl Disk {
    pub(crate) fn read(path: &DraftPath, bytes: &[u8]) -> Result<(String, Self), Error> {
        let (text, format) =
            codec::decode(bytes).ok_or_else(|| Error::Undecodable { path: path.to_string() })?;
        let print = Some(Fingerprint::of(bytes));
        let disk = Self { text: Rope::from_str(&text), format, print, present: true };
        Ok((text, disk))
    }
}

impl Workspace {
    /// An outside change comes in as one more step, so suggestions keep their places. If it
    /// meets unsaved typing, the draft keeps the typing and the other version becomes a copy.
    pub(crate) fn catch_up(&self, draft: &mut Draft) -> Result<(), Error> {
        let Some(bytes) = self.folder.read(&draft.path)? else {
            draft.disk.present = false;
            return Ok(());
        };
        let unchanged = draft.disk.print == Some(Fingerprint::of(&bytes));
        if unchanged && draft.disk.present {
            return Ok(());
        }
        let (text, disk) = Disk::read(&draft.path, &bytes)?;
        if unchanged {
            draft.disk = disk;
            return Ok(());
        }
        let base = String::from(&draft.disk.text);
        let theirs = prose::difference(&base, &text);
        let incoming = if draft.unsaved {
            let ours = prose::difference(&base, &String::from(draft.document.text()));
            merge(&base, &Change::new(ours), &Change::new(theirs))
        } else {
            Some(theirs)
        };
        if incoming.is_none() && self.is_writing() {
            self.keep_copy(&draft.path, &bytes)?;
        }
        let applied = draft.document.replace(incoming.unwrap_or_default())?;
        draft.journal.note(&applied);
        if draft.unsaved {
            let unsaved = prose::difference(&text, &String::from(draft.document.text()));
            draft.unsaved = !unsaved.is_empty();
            draft.journal.restart(&unsaved);
        }
        draft.disk = disk;
        self.store_if_possible(draft);
        if !applied.splices.is_empty() {
            self.announce(draft, applied, None);
        }
        Ok(())
    }

    fn keep_copy(&self, path: &DraftPath, bytes: &[u8]) -> Result<(), Error> {
        let label =
            format!("other version {}", jiff::ZonedDateTime::now().strftime("%Y-%m-%d %H.%M"));
        let mut copy = path.labelled(&label);
        let mut number = 1;
        while !self.folder.replace(&copy, bytes, None)? {
            number += 1;
            copy = path.labelled(&format!("{label} {number}"));
        }
        self.notice(Error::KeptBoth { path: path.to_string(), copy: copy.to_string() });
        self.id(&copy).map(drop)
    }
}

/// `theirs` as a change to the text that `ours` made of `base`. None if they meet, other than by
/// agreeing. Changes to one word meet: "bat" and "cap" are not to be merged as "bap".
fn merge(base: &str, ours: &Change, theirs: &Change) -> Option<Vec<Replacement>> {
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
            _ => return None,
        }
    }
    Some(merged)
}

/// In bytes. Chinese has no spaces, so there a word runs to the next mark.
fn rest_of_word(letters: impl Iterator<Item = char>) -> usize {
    letters.take(LONGEST_WORD).take_while(|c| c.is_alphanumeric()).map(char::len_utf8).sum()
}
