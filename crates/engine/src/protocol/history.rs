//! Requests about a draft's earlier versions.

use burnish_draft::compare::DiffBlock;
use burnish_workspace::wire::{DraftId, Version, VersionId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum HistoryRequest {
    /// Its versions, newest first.
    List { draft: DraftId },
    /// From that version to the draft as it stands: `del` is only in the version.
    Compare { draft: DraftId, version: VersionId },
    /// The draft's text is kept as a version first. The change arrives as an update.
    Restore { draft: DraftId, version: VersionId },
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum HistoryReply {
    /// Newest first.
    List(Vec<Version>),
    /// Empty if nothing differs.
    Compare(Vec<DiffBlock>),
}
