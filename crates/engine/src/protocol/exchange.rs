//! Requests that take drafts to Word or HTML, and bring Word files in.

use burnish_workspace::wire::{DraftId, VersionId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::exchange::Format;
use crate::exchange::wire::{Exported, ImportReport, Manifest};

/// `chinese` picks the language of the names and notes that Burnish itself writes.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ExchangeRequest {
    /// What an export of a draft or a folder would take and leave.
    Manifest { path: String, tracked: bool },
    /// Has these drafts of a folder go with its exports from now on, or stay out of them.
    Tick { folder: String, drafts: Vec<DraftId>, goes: bool },
    /// `path` is a draft or a folder. `out` gets the format's ending if it lacks it.
    Export {
        path: String,
        out: String,
        #[ts(type = "keyof typeof EXPORT_FORMATS")]
        format: Format,
        tracked: bool,
        since: Option<VersionId>,
        chinese: bool,
    },
    /// Makes a new draft in `folder`, named as the file is.
    Import { file: String, folder: String, chinese: bool },
    /// Lays a returned file on `into`, a draft or a folder. With `anywhere`, a file that names the
    /// drafts that it came from goes to those instead.
    Reimport { file: String, into: String, anywhere: bool, chinese: bool },
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum ExchangeReply {
    Manifest(Manifest),
    Export(Exported),
    Import(ImportReport),
    Reimport(ImportReport),
}
