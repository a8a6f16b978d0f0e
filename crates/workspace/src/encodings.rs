//! A way in for a file in an older encoding: the writer says which, and gets a UTF-8 copy.

use std::fmt::Display;
use std::path::Path;

use encoding_rs::{
    BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252,
};

use crate::codec::{is_full_of_nuls, with_lf};
use crate::folder::read_whole;
use crate::foreign::{NewFiles, open_file};
use crate::wire::{Candidate, DraftId};
use crate::{DraftPath, Error, Workspace};

const OFFERED: [&Encoding; 5] = [GBK, BIG5, WINDOWS_1252, SHIFT_JIS, EUC_KR];
/// In characters: how much a preview shows, and how far before the first telling one it starts.
const PREVIEW: usize = 240;
const LEAD: usize = 40;

impl Workspace {
    /// The encodings in which the file decodes cleanly. Only a reader can tell which is right.
    pub fn encodings(&self, id: DraftId) -> Result<Vec<Candidate>, Error> {
        Ok(candidates(&self.file_of(id)?.1))
    }

    /// Makes a UTF-8 copy beside the file, which stays as it is.
    pub fn convert(&self, id: DraftId, label: &str) -> Result<DraftId, Error> {
        self.check_writing()?;
        let (path, bytes) = self.file_of(id)?;
        self.put_beside(&path, "UTF-8", decode(&path, &bytes, Some(label))?.as_bytes())
    }

    fn file_of(&self, id: DraftId) -> Result<(DraftPath, Vec<u8>), Error> {
        let path = self.path(id)?;
        let bytes =
            self.folder.read(&path)?.ok_or_else(|| Error::NotFound { path: path.to_string() })?;
        Ok((path, bytes))
    }
}

/// As [`Workspace::encodings`], for a file that need not be in a workspace.
pub fn encodings_of(file: &Path) -> Result<Vec<Candidate>, Error> {
    Ok(candidates(&read(file)?))
}

/// The text of a file that need not be in a workspace, read as a draft is.
pub fn read_text(file: &Path) -> Result<String, Error> {
    read_text_as(file, None)
}

/// As [`read_text`], in the encoding that `label` names.
pub fn read_text_as(file: &Path, label: Option<&str>) -> Result<String, Error> {
    decode(&file.display(), &read(file)?, label).map(|text| with_lf(&text))
}

/// Writes the text of `file` to `out`, a new file, in UTF-8. With no label it is read as a draft is.
pub fn import_text(file: &Path, label: Option<&str>, out: &Path) -> Result<(), Error> {
    let text = decode(&file.display(), &read(file)?, label)?;
    NewFiles::write(out, &text, []).map(NewFiles::keep)
}

fn read(file: &Path) -> Result<Vec<u8>, Error> {
    let (open, size) = open_file(file)?;
    read_whole(&file.display(), size, open)
}

fn candidates(bytes: &[u8]) -> Vec<Candidate> {
    let candidate = |encoding: &'static Encoding| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
        // Windows-1252 takes any byte, but makes control codes of those it has no letter for.
        let is_clean =
            !text.contains(|c: char| c.is_control() && !c.is_ascii()) && !is_full_of_nuls(&text);
        is_clean.then(|| Candidate { label: encoding.name().to_owned(), preview: preview(&text) })
    };
    // Almost any bytes decode as UTF-16, but real text in it has a NUL in each space and line break.
    let wide = bytes.contains(&0).then_some([UTF_16LE, UTF_16BE]);
    OFFERED.into_iter().chain(wide.into_iter().flatten()).filter_map(candidate).collect()
}

/// A byte order mark outranks the label.
fn decode(path: &impl Display, bytes: &[u8], label: Option<&str>) -> Result<String, Error> {
    let named = |label: &str| {
        Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| Error::UnknownEncoding { label: label.to_owned() })
    };
    let (text, _, malformed) = label.map_or(Ok(UTF_8), named)?.decode(bytes);
    match label {
        _ if !malformed && !is_full_of_nuls(&text) => Ok(text.into_owned()),
        Some(label) => {
            Err(Error::WrongEncoding { path: path.to_string(), label: label.to_owned() })
        }
        None => Err(Error::Undecodable { path: path.to_string() }),
    }
}

/// From just before the first character that is not ASCII, where encodings begin to differ.
fn preview(text: &str) -> String {
    let telling = text.find(|c: char| !c.is_ascii()).unwrap_or(0);
    let line = text[..telling].rfind('\n').map_or(0, |at| at + 1);
    let shown = text[line.max(telling.saturating_sub(LEAD))..].chars();
    shown.filter(|&c| c != '\r').take(PREVIEW).collect()
}
