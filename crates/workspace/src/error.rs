//! What can go wrong with a workspace. The window translates each `code`; the terminal prints it.

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, TS)]
#[serde(tag = "code", rename_all = "snake_case")]
#[ts(rename = "WorkspaceError")]
pub enum Error {
    #[error("{path} is not a folder that can be opened: {detail}")]
    NoFolder { path: String, detail: String },
    #[error("{path} is open in another Burnish window or command; close that one first")]
    Busy { path: String },
    #[error("{path} is outside the workspace")]
    Outside { path: String },
    #[error("{path} is hidden, and hidden files are out of reach")]
    Hidden { path: String },
    #[error("{path} is not a draft: drafts end in .md, .markdown, .txt or .tex")]
    NotADraft { path: String },
    #[error("there is no {path} in the workspace")]
    NotFound { path: String },
    #[error("{path} already exists")]
    Exists { path: String },
    #[error(
        "{path} is not UTF-8 text; it may be in an older encoding such as GBK, Big5 or Windows-1252"
    )]
    Undecodable { path: String },
    #[error("{path} is larger than {limit_mb} MB, the most that a draft can be")]
    TooLarge { path: String, limit_mb: u32 },
    #[error("{path} holds more than {limit} drafts, the most that a workspace can hold")]
    TooManyDrafts { path: String, limit: u32 },
    #[error("{path} could not be read: {detail}")]
    Unreadable { path: String, detail: String },
    #[error("{path} could not be saved: {detail}")]
    Unwritable { path: String, detail: String },
    #[error("there is no pending suggestion {id}")]
    NoSuggestion { id: u32 },
    #[error("suggestion {id} cannot be accepted: the words that it changes have been rewritten")]
    StaleSuggestion { id: u32 },
    #[error("Burnish's own records could not be read or written: {detail}")]
    Storage { detail: String },
}
