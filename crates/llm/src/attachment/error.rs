//! Why a file cannot go with a prompt.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize, TS)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum AttachmentError {
    #[error("{name} cannot be attached: it is not a JPEG, PNG, GIF or WebP image, or a PDF")]
    NotAttachable { name: String },
    #[error("{name} cannot be attached: it is damaged or incomplete")]
    DamagedAttachment { name: String },
    #[error("{name} needs a password; attach a copy that has none")]
    LockedPdf { name: String },
    #[error("{name} is over the limit of {limit_mb} MB; attach a smaller copy")]
    AttachmentTooLarge { name: String, limit_mb: usize },
    #[error("{name} is over the limit of {limit} pixels a side; attach a smaller copy")]
    TooManyPixels { name: String, limit: usize },
    #[error("one prompt takes at most {limit} files, and {limit_mb} MB in all")]
    TooManyAttachments { limit: usize, limit_mb: usize },
    #[error("{model} cannot see images; leave out {name}, or choose another model")]
    TakesNoImages { model: String, name: String },
    #[error("{model} cannot read PDFs; leave out {name}, or choose another model")]
    TakesNoPdfs { model: String, name: String },
    #[error(
        "{provider} did not accept an attached image or PDF; the session can go on without it, or you can attach it again for another model ({detail})"
    )]
    AttachmentRejected { provider: String, detail: String },
}
