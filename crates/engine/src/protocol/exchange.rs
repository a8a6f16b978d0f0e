//! Requests that take drafts to Word or HTML, and bring Word files in.

use burnish_workspace::wire::VersionId;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::exchange::wire::{Brought, Exported, Format};

/// `chinese` picks the language of the names and notes that Burnish itself writes.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ExchangeRequest {
    /// `path` is a draft or a folder. `out` gets the format's ending if it lacks it.
    Export {
        path: String,
        out: String,
        format: Format,
        tracked: bool,
        since: Option<VersionId>,
        chinese: bool,
    },
    /// Makes a new draft in `folder`, named as the file is.
    Import { file: String, folder: String, chinese: bool },
    /// Lays a returned file on `into`, a draft or a folder. With `anywhere`, a file that names the
    /// drafts that it came from goes to those instead.
    BringBack { file: String, into: String, anywhere: bool, chinese: bool },
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum ExchangeReply {
    Export(Exported),
    Import(Brought),
    BringBack(Brought),
}
