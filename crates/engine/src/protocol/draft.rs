//! Requests about one draft.

use burnish_draft::wire::Step;
use burnish_workspace::wire::{DraftId, Snapshot};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum DraftRequest {
    /// Sent each time a draft is brought to the page. Updates at or below the snapshot's
    /// version are already in it.
    Open { draft: DraftId },
    /// Makes an empty draft. A name with no draft's ending gets `.md`.
    Create { name: String },
    /// Taken only when `version` is the draft's own.
    Push { draft: DraftId, version: u32, client: String, steps: Vec<Step> },
    /// Writes every unsaved draft now.
    Save,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum DraftReply {
    Open(Snapshot),
    Create(DraftId),
    /// The draft's version afterwards. Whether the steps were taken shows in the updates up to
    /// that version, which may arrive before or after this reply.
    Push(u32),
}
