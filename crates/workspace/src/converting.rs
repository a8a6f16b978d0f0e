//! Gives a file that is not UTF-8 new bytes, once the old ones are safe in the draft's history.

use crate::codec::{self, with_lf};
use crate::encodings::{self, Decoded};
use crate::folder::{Fingerprint, check_size};
use crate::history::History;
use crate::wire::{Candidate, Cause, Converted, DraftId, VersionId};
use crate::{DraftPath, Error, Workspace};

impl Workspace {
    /// The encodings that the file may be in. Only a reader can tell which is right.
    pub fn encodings(&self, id: DraftId) -> Result<Vec<Candidate>, Error> {
        Ok(encodings::candidates(&self.file_of(id)?.1))
    }

    /// Rewrites the file in UTF-8. None if it can be read as it is. To a draft that Burnish knew
    /// before, this is a change by another program, and is merged with any unsaved typing.
    pub fn convert(&self, id: DraftId, label: &str) -> Result<Option<Converted>, Error> {
        self.check_writing()?;
        let (path, bytes) = self.file_of(id)?;
        if codec::decode(&bytes).is_some() {
            return Ok(None);
        }
        let Decoded { text, damaged_lines, .. } = encodings::decode(&path, &bytes, Some(label))?;
        let original = self.replace_original(id, &bytes, &text, text.as_bytes())?;
        self.with_draft(id, |draft| {
            // A clash is the writer's to settle, and the conversion is done all the same.
            _ = self.write_out(draft);
            Ok(Some(Converted { original, damaged_lines }))
        })
    }

    /// Writes `text` over the file if that is not UTF-8, with the line endings that it has.
    pub(crate) fn write_over_undecodable(&self, id: DraftId, text: &str) -> Result<(), Error> {
        let bytes = self.folder.read(self.path(id)?)?;
        let Some(bytes) = bytes.filter(|bytes| codec::decode(bytes).is_none()) else {
            return Ok(());
        };
        let read = encodings::likeliest_text(&bytes);
        let (old, format) = codec::decode(read.as_bytes()).unwrap_or_default();
        let (new, _) = format.encode(&old.into(), text);
        self.replace_original(id, &bytes, &read, &new).map(drop)
    }

    /// Puts back the very bytes that the file had before it was converted or written over.
    pub(crate) fn restore_original(&self, id: DraftId, original: &[u8]) -> Result<(), Error> {
        let path = self.path(id)?;
        match self.folder.read(&path)?.filter(|bytes| codec::decode(bytes).is_none()) {
            Some(bytes) => {
                self.replace_original(id, &bytes, &encodings::likeliest_text(&bytes), original)?;
            }
            None => self.with_draft(id, |draft| {
                self.write_out(draft)?;
                if draft.disk.present {
                    self.keep_version(draft, draft.document.text().clone(), Cause::Restore)?;
                }
                let expected = draft.disk.print.filter(|_| draft.disk.present);
                let permissions = self.permissions_for(draft);
                let is_done = self.folder.replace_as(&path, original, expected, permissions)?;
                is_done.then_some(()).ok_or_else(|| changed_meanwhile(&path))
            })?,
        }
        // A page that shows the draft hears from this that its file can no longer be read.
        _ = self.with_draft(id, |_| Ok::<_, Error>(()));
        Ok(())
    }

    /// Keeps the `old` bytes, which read as `text`, as a version, and puts `new` in their place.
    fn replace_original(
        &self,
        id: DraftId,
        old: &[u8],
        text: &str,
        new: &[u8],
    ) -> Result<VersionId, Error> {
        let slot = self.slot(id);
        let mut slot = slot.lock();
        let path = self.path(id)?;
        self.folder.check_writable(&path)?;
        check_size(&path, new.len())?;
        if let Some(draft) = &mut slot.draft {
            // It would not know of the version that is added here.
            draft.history = History::default();
        }
        let version = self.versions_of(id).add_original(old, &with_lf(text), path.syntax())?;
        self.database.sync()?;
        let is_done = self.folder.replace(&path, new, Some(Fingerprint::of(old)))?;
        is_done.then_some(version).ok_or_else(|| changed_meanwhile(&path))
    }

    fn file_of(&self, id: DraftId) -> Result<(DraftPath, Vec<u8>), Error> {
        let path = self.path(id)?;
        let bytes =
            self.folder.read(&path)?.ok_or_else(|| Error::NotFound { path: path.to_string() })?;
        Ok((path, bytes))
    }
}

fn changed_meanwhile(path: &DraftPath) -> Error {
    Error::unwritable(path, "another program has just changed it")
}
