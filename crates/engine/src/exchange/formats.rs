//! The formats that an export can write. The command line and the window's dialog follow this list.

use std::path::Path;

use burnish_convert::{Chapter, DocxOptions, Error, Written, write_docx, write_html};
use burnish_draft::Picture;
use serde::{Deserialize, Deserializer};

/// In the order in which they are offered.
pub const FORMATS: &[Format] = &[
    Format {
        name: "Word",
        endings: &["docx"],
        tracks_changes: true,
        write: |chapters, title, pictures| {
            let options = DocxOptions { title: title.into(), time: jiff::Timestamp::now() };
            write_docx(chapters, &options, pictures)
        },
    },
    Format {
        name: "HTML",
        endings: &["html", "htm"],
        tracks_changes: false,
        write: |chapters, title, pictures| Ok(write_html(chapters, title, pictures)),
    },
];

/// Finds a picture by its chapter's index, and its address as that chapter has it.
type Pictures<'a> = &'a dyn Fn(usize, &str) -> Option<Picture>;

#[derive(Clone, Copy)]
pub struct Format {
    /// For the command line's help.
    pub name: &'static str,
    /// In lower case. The first is the usual one, by which the window names the format.
    pub endings: &'static [&'static str],
    /// It can show suggestions and comments, and so can come back from an editor.
    pub tracks_changes: bool,
    /// Is given the chapters and the title.
    pub(super) write: fn(&[Chapter], &str, Pictures) -> Result<Written, Error>,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(file: &Path) -> Option<Self> {
        Self::with_ending(&file.extension()?.to_str()?.to_ascii_lowercase())
    }

    pub fn with_ending(ending: &str) -> Option<Self> {
        FORMATS.iter().find(|format| format.endings.contains(&ending)).copied()
    }

    pub fn ending(self) -> &'static str {
        self.endings[0]
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let format = Self::with_ending(&String::deserialize(from)?);
        format.ok_or_else(|| serde::de::Error::custom("no format has this ending"))
    }
}
