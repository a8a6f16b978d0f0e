//! What an attachment is and how much it holds, told from its bytes and never from its name.

use base64::{Engine, prelude::BASE64_STANDARD};
use hayro_syntax::{LoadPdfError, Pdf};
use imagesize::ImageType;

use super::{Attachment, AttachmentError};

/// Enough base64 for a kilobyte, anywhere in which a PDF may begin.
const HEAD: usize = 1368;

const PIXELS_A_TOKEN: usize = 750;
/// Some providers charge a flat rate for an image, however small.
const LEAST_IMAGE_TOKENS: usize = 1_200;
/// Providers scale down an image that would take more.
pub const MOST_IMAGE_TOKENS: usize = 4_800;
/// A page is sent both as its text and as a picture.
const PAGE_TOKENS: usize = 3_000;

#[derive(Clone, Copy, PartialEq)]
pub enum FileType {
    /// With its media type.
    Image(&'static str),
    Pdf,
}

#[derive(Clone, Copy)]
pub enum Extent {
    Pixels(usize, usize),
    Pages(usize),
}

impl FileType {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Image(media_type) => media_type,
            Self::Pdf => "application/pdf",
        }
    }
}

impl Extent {
    pub fn tokens(self) -> usize {
        match self {
            Self::Pixels(x, y) => (x.saturating_mul(y).div_ceil(PIXELS_A_TOKEN))
                .clamp(LEAST_IMAGE_TOKENS, MOST_IMAGE_TOKENS),
            Self::Pages(pages) => pages * PAGE_TOKENS,
        }
    }
}

impl Attachment {
    pub(super) fn file_type(&self) -> Result<FileType, AttachmentError> {
        let head = self.decode(self.data.get(..HEAD).unwrap_or(&self.data))?;
        match imagesize::image_type(&head) {
            Ok(ImageType::Jpeg) => Ok(FileType::Image("image/jpeg")),
            Ok(ImageType::Png) => Ok(FileType::Image("image/png")),
            Ok(ImageType::Gif) => Ok(FileType::Image("image/gif")),
            Ok(ImageType::Webp) => Ok(FileType::Image("image/webp")),
            _ if head.windows(5).any(|bytes| bytes == b"%PDF-") => Ok(FileType::Pdf),
            _ => Err(AttachmentError::NotAttachable { name: self.name.clone() }),
        }
    }

    pub(super) fn extent(&self) -> Result<Extent, AttachmentError> {
        let bytes = self.decode(&self.data)?;
        match self.file_type()? {
            FileType::Image(_) => imagesize::blob_size(&bytes)
                .map(|size| Extent::Pixels(size.width, size.height))
                .map_err(|_| self.damaged()),
            FileType::Pdf => match Pdf::new(bytes).map(|pdf| pdf.pages().len()) {
                Ok(0) | Err(LoadPdfError::Invalid) => Err(self.damaged()),
                Ok(pages) => Ok(Extent::Pages(pages)),
                Err(LoadPdfError::Decryption(_)) => {
                    Err(AttachmentError::LockedPdf { name: self.name.clone() })
                }
            },
        }
    }

    fn decode(&self, data: &str) -> Result<Vec<u8>, AttachmentError> {
        BASE64_STANDARD.decode(data).map_err(|_| self.damaged())
    }

    fn damaged(&self) -> AttachmentError {
        AttachmentError::DamagedAttachment { name: self.name.clone() }
    }
}
