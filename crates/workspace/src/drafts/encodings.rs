//! Gives a file that is not UTF-8 new bytes, once the old ones are safe in the draft's history.

use std::sync::Arc;

use super::Drafts;
use crate::error::Error;
use crate::files::codec::{self, with_lf};
use crate::files::encodings::{Decoded, candidates, decode, likeliest_text};
use crate::files::{DraftPath, Fingerprint, check_size};
use crate::wire::{Cause, Conversion, DraftId, EncodingCandidate, VersionId};

pub struct Encodings {
    pub(crate) drafts: Arc<Drafts>,
}

impl Encodings {
    /// The encodings that the file may be in. Only a person can tell which is right.
    pub fn candidates(&self, id: DraftId) -> Result<Vec<EncodingCandidate>, Error> {
        let catalog = &self.drafts.catalog;
        Ok(candidates(&catalog.folder.read_existing(catalog.path(id)?)?))
    }

    /// Rewrites the file in UTF-8. None if it can be read as it is. To a draft that Burnish knew
    /// before, this is a change by another program, and is merged with any unsaved typing.
    pub fn convert(&self, id: DraftId, label: &str) -> Result<Option<Conversion>, Error> {
        self.drafts.store.check_writing()?;
        let path = self.drafts.catalog.path(id)?;
        let bytes = self.drafts.catalog.folder.read_existing(&path)?;
        if codec::decode(&bytes).is_some() {
            return Ok(None);
        }
        let Decoded { text, damaged_lines, .. } = decode(&path, &bytes, Some(label))?;
        let original = replace_original(&self.drafts, id, &bytes, &text, text.as_bytes())?;
        self.drafts.with(id, |draft| {
            // A conflict is the writer's to resolve, and the conversion is done all the same.
            _ = draft.save();
            Ok(Some(Conversion { original, damaged_lines }))
        })
    }
}

/// Writes `text` over the file if that is not UTF-8, with the line endings that it has.
pub fn write_over_undecodable(drafts: &Drafts, id: DraftId, text: &str) -> Result<(), Error> {
    let Some(bytes) = read_if_undecodable(drafts, id)? else { return Ok(()) };
    let read = likeliest_text(&bytes);
    let (old, format) = codec::decode(read.as_bytes()).unwrap_or_default();
    let (new, _) = format.encode(&old.into(), text);
    replace_original(drafts, id, &bytes, &read, &new).map(drop)
}

/// Puts back the very bytes that the file had before it was converted or written over.
pub fn restore_original(drafts: &Drafts, id: DraftId, original: &[u8]) -> Result<(), Error> {
    match read_if_undecodable(drafts, id)? {
        Some(bytes) => _ = replace_original(drafts, id, &bytes, &likeliest_text(&bytes), original)?,
        None => drafts.with(id, |draft| {
            draft.save()?;
            if draft.disk.present {
                draft.keep(Cause::Restore)?;
            }
            let is_done = draft.replace_file(original)?;
            is_done.then_some(()).ok_or_else(|| changed_meanwhile(&draft.path))
        })?,
    }
    // A page that shows the draft hears from this that its file can no longer be read.
    drafts.if_open(id, |draft| draft.refresh());
    Ok(())
}

fn read_if_undecodable(drafts: &Drafts, id: DraftId) -> Result<Option<Vec<u8>>, Error> {
    let bytes = drafts.catalog.folder.read(drafts.catalog.path(id)?)?;
    Ok(bytes.filter(|bytes| codec::decode(bytes).is_none()))
}

/// Keeps the `old` bytes, which read as `text`, as a version, and puts `new` in their place.
fn replace_original(
    drafts: &Drafts,
    id: DraftId,
    old: &[u8],
    text: &str,
    new: &[u8],
) -> Result<VersionId, Error> {
    let (folder, slot) = (&drafts.catalog.folder, drafts.slot(id));
    let mut slot = slot.lock();
    let path = drafts.catalog.path(id)?;
    folder.check_writable(&path)?;
    check_size(&path, new.len())?;
    if let Some(draft) = &mut slot.draft {
        // It would not know of the version that is added here.
        draft.versioning = Default::default();
    }
    let version = drafts.store.versions(id).add_original(old, &with_lf(text), path.syntax())?;
    let is_done = folder.replace(&path, new, Some(Fingerprint::of(old)))?;
    is_done.then_some(version).ok_or_else(|| changed_meanwhile(&path))
}

fn changed_meanwhile(path: &DraftPath) -> Error {
    Error::unwritable(path, "another program has just changed it")
}
