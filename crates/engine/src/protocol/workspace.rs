//! Requests that open a workspace.

use burnish_agent::transcript::{SessionEntry, SessionId};
use burnish_workspace::wire::{DraftEntry, DraftId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Problem;

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WorkspaceRequest {
    /// The page's first request. Opens the path given at launch, or the last workspace, or on a
    /// first run a copy of the sample drafts. `chinese` picks the sample that is shown first.
    Start { chinese: bool },
    /// Opens a folder in place of the open one.
    Open { path: String },
    /// Keeps what the page needs to come back to this workspace as it was left.
    SaveLayout { json: String },
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum WorkspaceReply {
    Start(WorkspaceView),
    Open(WorkspaceView),
}

#[derive(Debug, Serialize, TS)]
pub struct WorkspaceView {
    pub path: String,
    pub name: String,
    pub drafts: Vec<DraftEntry>,
    /// The path of every folder, the empty ones too.
    pub folders: Vec<String>,
    pub sessions: Vec<SessionEntry>,
    /// The draft and the session to show first: those that were open last time.
    pub draft: Option<DraftId>,
    pub session: Option<SessionId>,
    /// As `SaveLayout` last gave it.
    pub layout: Option<String>,
    /// What the writer should know about how it opened.
    pub notices: Vec<Problem>,
}
