//! An image or a PDF that goes with a prompt: its limits, and what a model gets in its place.

mod content;
mod error;

use std::borrow::Cow;

use base64::{Engine, prelude::BASE64_STANDARD};
use burnish_picture::base64_without_metadata;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::content::FileType;
use self::content::{Extent, MOST_IMAGE_TOKENS};
pub use self::error::AttachmentError;
use crate::Model;

const MEGABYTE: usize = 1_000_000;
// The tightest of the providers' own limits, so that a session can move between them.
const IMAGE_MB: usize = 5;
const IMAGE_SIDE: usize = 8_000;
const PROMPT_MB: usize = 20;
const PROMPT_FILES: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Attachment {
    pub name: String,
    /// Base64.
    pub data: String,
}

/// What a model reads beside text. A server that nobody knows is offered all, and may refuse.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Takes {
    TextOnly,
    Images,
    #[default]
    ImagesAndPdfs,
}

/// An attachment that its model takes.
pub(crate) struct File<'a> {
    pub file_type: FileType,
    pub name: &'a str,
    /// Base64, without the metadata.
    pub data: String,
}

impl Attachment {
    /// How much of a file `Model::check` needs, to tell that it is too large.
    pub const ENOUGH_TO_REFUSE: u64 = (PROMPT_MB * MEGABYTE + 1) as u64;

    pub fn of(name: String, bytes: &[u8]) -> Self {
        Self { name, data: BASE64_STANDARD.encode(bytes) }
    }

    /// A guess that runs high, until the provider has counted.
    pub fn tokens(&self) -> usize {
        self.extent().map_or(MOST_IMAGE_TOKENS, Extent::tokens)
    }

    /// Ends `text` with a line that stands in for this file.
    pub(crate) fn leave_out_of(&self, text: &mut String) {
        let name = &self.name;
        text.push_str(&format!("\n\n[{name:?} was attached here, but you cannot see it now.]"));
    }

    fn bytes(&self) -> usize {
        self.data.trim_end_matches('=').len() * 3 / 4
    }
}

impl Takes {
    fn allows(self, file_type: FileType) -> bool {
        match file_type {
            FileType::Image(_) => self != Self::TextOnly,
            FileType::Pdf => self == Self::ImagesAndPdfs,
        }
    }
}

impl File<'_> {
    pub fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.file_type.media_type(), self.data)
    }

    /// For the formats that tell a document's kind from its name.
    pub fn pdf_name(&self) -> String {
        format!("{}.pdf", self.name.trim_end_matches(".pdf"))
    }
}

impl Model {
    /// Whether these can go with one prompt. Nothing is decoded until the sizes have passed.
    pub fn check(&self, attachments: &[Attachment]) -> Result<(), crate::Error> {
        attachments.iter().try_for_each(|file| self.check_type_and_size(file))?;
        let bytes: usize = attachments.iter().map(Attachment::bytes).sum();
        if attachments.len() > PROMPT_FILES || bytes > PROMPT_MB * MEGABYTE {
            let (limit, limit_mb) = (PROMPT_FILES, PROMPT_MB);
            return Err(AttachmentError::TooManyAttachments { limit, limit_mb }.into());
        }
        for file in attachments {
            if matches!(file.extent()?, Extent::Pixels(x, y) if x.max(y) > IMAGE_SIDE) {
                let name = file.name.clone();
                return Err(AttachmentError::TooManyPixels { name, limit: IMAGE_SIDE }.into());
            }
        }
        Ok(())
    }

    fn check_type_and_size(&self, file: &Attachment) -> Result<(), AttachmentError> {
        let (file_type, name, model) = (file.file_type()?, file.name.clone(), self.name.clone());
        let limit_mb = if file_type == FileType::Pdf { PROMPT_MB } else { IMAGE_MB };
        match (self.takes.allows(file_type), file_type) {
            (false, FileType::Pdf) => Err(AttachmentError::TakesNoPdfs { model, name }),
            (false, FileType::Image(_)) => Err(AttachmentError::TakesNoImages { model, name }),
            _ if file.bytes() > limit_mb * MEGABYTE => {
                Err(AttachmentError::AttachmentTooLarge { name, limit_mb })
            }
            _ => Ok(()),
        }
    }

    /// A prompt as this model gets it. It may have been written for another, which took more.
    pub(crate) fn prompt<'a>(
        &self,
        text: &'a str,
        attachments: &'a [Attachment],
    ) -> (Vec<File<'a>>, Cow<'a, str>) {
        let (mut files, mut text) = (Vec::new(), Cow::Borrowed(text));
        for file in attachments {
            match file.file_type().ok().filter(|&file_type| self.takes.allows(file_type)) {
                Some(file_type) => {
                    let data = base64_without_metadata(&file.data);
                    files.push(File { file_type, name: &file.name, data });
                }
                None => file.leave_out_of(text.to_mut()),
            }
        }
        (files, text)
    }
}
