//! Why a file could not be read or written at all.

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, TS)]
#[serde(tag = "code", rename_all = "snake_case")]
#[ts(rename = "ConvertError")]
pub enum Error {
    #[error("this is an old Word file (.doc or .wps); open it and save it as .docx first")]
    OldWordFile,
    #[error("this Word file is encrypted; open it and save a copy without a password first")]
    EncryptedWordFile,
    #[error("this is not a Word file; save it as .docx in the program that made it")]
    NotWordFile,
    #[error("this Word file is damaged: {detail}")]
    DamagedWordFile { detail: String },
    #[error("this Word file holds more than {limit_mb} MB, packed or unpacked")]
    WordFileTooLarge { limit_mb: u32 },
    #[error(
        "this Word file shares next to none of its words with the manuscript; import it as a new draft, or choose the draft that it was made from"
    )]
    OtherManuscript,
    #[error("the Word file could not be made: {detail}")]
    WordFileNotPacked { detail: String },
}
