//! Joins a workspace, which knows no Word, to the conversions, which know no files.

mod export;
mod exported_texts;
mod formats;
mod import;
mod manifest;
mod phrases;
mod placing;
mod reimport;
pub mod wire;

use serde::Serialize;
use ts_rs::TS;

pub(crate) use self::export::picture;
pub use self::export::{Export, export};
pub use self::formats::{FORMATS, Format};
pub use self::import::{Import, import_into, is_document};
pub(crate) use self::manifest::manifest;
pub use self::phrases::Phrases;
pub use self::reimport::{Target, reimport};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, TS)]
#[serde(tag = "code", rename_all = "snake_case")]
#[ts(rename = "ExchangeError")]
pub enum Error {
    #[error("{path} holds no accepted text")]
    NoText { path: String },
    #[error("every draft of {path} is left out; name one of them, or tick it in the window")]
    AllLeftOut { path: String },
    #[error("only a Word file can show tracked changes; export to a name that ends in .docx")]
    UntrackedFormat,
    #[error("{path} is a folder, and each of its drafts has versions of its own; name one draft")]
    SinceOfFolder { path: String },
    #[error("{path} is a folder, and a text file can be compared with one draft only")]
    TextIntoFolder { path: String },
}
