//! The archive that a Word file is: its parts, how they refer to each other, and its limit.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::io::{Cursor, Read};

use percent_encoding::percent_decode_str;
use zip::ZipArchive;
use zip::result::ZipError;

use super::xml::Xml;
use crate::Error;

/// The most that a Word file may hold, packed or unpacked.
pub const MAX_DOCX_MB: u32 = 200;
const MAX_BYTES: u64 = MAX_DOCX_MB as u64 * 1024 * 1024;
const TOO_LARGE: Error = Error::WordFileTooLarge { limit_mb: MAX_DOCX_MB };

const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
/// The size of an entry in a compound file's directory, which opens with a name in UTF-16.
const COMPOUND_ENTRY: usize = 128;

pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// By name in lower case, since the names of parts ignore case.
    entries: HashMap<String, usize>,
    /// How many more bytes may be unpacked.
    allowance: u64,
}

pub(super) struct Relation {
    /// The last word of its type, which is the same in strict files.
    pub kind: String,
    /// A part's name in the archive, or an address outside it.
    pub target: String,
    pub is_external: bool,
}

/// By id.
#[derive(Default)]
pub(super) struct Relations(pub BTreeMap<String, Relation>);

impl Relations {
    pub fn parts(&self, kind: &str) -> impl Iterator<Item = &str> {
        let found = self.0.values().filter(move |relation| relation.kind == kind);
        found.filter(|relation| !relation.is_external).map(|relation| relation.target.as_str())
    }
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(TOO_LARGE);
        }
        if bytes.starts_with(COMPOUND_FILE) {
            return Err(compound_file(bytes));
        }
        if !bytes.starts_with(b"PK") {
            return Err(Error::NotWordFile);
        }
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if archive.decompressed_size().is_some_and(|declared| declared > MAX_BYTES.into()) {
            return Err(TOO_LARGE);
        }
        let entry = |index| Some((normal_name("", archive.name_for_index(index)?), index));
        let entries = (0..archive.len()).filter_map(entry).collect();
        Ok(Self { archive, entries, allowance: MAX_BYTES })
    }

    /// What a part unpacks to is counted as it comes, whatever size the archive declares.
    pub fn bytes(&mut self, part: &str) -> Result<Option<Vec<u8>>, Error> {
        let Some(&index) = self.entries.get(part) else { return Ok(None) };
        let entry = self.archive.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Error::EncryptedWordFile,
            error => damaged(error),
        })?;
        let mut bytes = Vec::new();
        entry.take(self.allowance + 1).read_to_end(&mut bytes).map_err(damaged)?;
        self.allowance = self.allowance.checked_sub(bytes.len() as u64).ok_or(TOO_LARGE)?;
        Ok(Some(bytes))
    }

    /// An XML part is in UTF-8, or in UTF-16 with a byte order mark.
    pub fn text(&mut self, part: &str) -> Result<Option<String>, Error> {
        let Some(bytes) = self.bytes(part)? else { return Ok(None) };
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(Some(text.into_owned())),
            _ => Err(damaged(format!("{} is not valid text", crate::loss::excerpt(part)))),
        }
    }

    /// Those of the package itself, if `part` is empty.
    pub fn relations(&mut self, part: &str) -> Result<Relations, Error> {
        let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
        let name = normal_name(folder, &format!("_rels/{file}.rels"));
        let mut relations = Relations::default();
        let Some(text) = self.text(&name)? else { return Ok(relations) };
        let (mut xml, root) = Xml::open(&text, &name)?;
        while let Some(element) = xml.child(&root)? {
            let [Some(id), Some(kind), Some(target)] =
                ["Id", "Type", "Target"].map(|name| element.get(name))
            else {
                continue;
            };
            let kind = kind.rsplit('/').next().unwrap_or_default().to_owned();
            let is_external =
                kind == "hyperlink" || element.get("TargetMode").as_deref() == Some("External");
            let target = if is_external { target } else { normal_name(folder, &target) };
            relations.0.insert(id, Relation { kind, target, is_external });
        }
        Ok(relations)
    }
}

fn normal_name(folder: &str, target: &str) -> String {
    let target = percent_decode_str(target).decode_utf8_lossy().to_lowercase().replace('\\', "/");
    let folder = if target.starts_with('/') { "" } else { folder };
    let mut steps = Vec::new();
    for step in folder.split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            step => steps.push(step),
        }
    }
    steps.join("/")
}

/// Word keeps both its old format and an encrypted new one in a compound file.
fn compound_file(bytes: &[u8]) -> Error {
    let has_stream = |name: &str| {
        let name: Vec<u8> = name.encode_utf16().flat_map(u16::to_le_bytes).collect();
        bytes.chunks(COMPOUND_ENTRY).any(|entry| entry.starts_with(&name))
    };
    if has_stream("EncryptedPackage") {
        Error::EncryptedWordFile
    } else if has_stream("Workbook") && !has_stream("WordDocument") {
        Error::NotWordFile
    } else {
        Error::OldWordFile
    }
}

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::DamagedWordFile { detail: cause.to_string() }
}
