//! One enum in and one out, both nested by area. A reply has the `area` and `type` of its
//! request; a request with nothing to say is answered with `Done`.

use burnish_agent::transcript::{ItemView, PlanStep, SessionEntry, SessionEvent, SessionId};
use burnish_agent::{Mode, Tier};
use burnish_draft::wire::Step;
use burnish_workspace::wire::{DraftEntry, DraftEvent, DraftId, Snapshot};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Problem;
use crate::settings::wire::{Connect, Preferences, SettingsView};

#[derive(Deserialize, TS)]
#[serde(tag = "area", rename_all = "snake_case")]
pub enum Request {
    Shell(ShellRequest),
    Workspace(WorkspaceRequest),
    Draft(DraftRequest),
    Session(SessionRequest),
    Settings(SettingsRequest),
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "area", rename_all = "snake_case")]
pub enum Reply {
    Done,
    Shell(ShellReply),
    Workspace(WorkspaceReply),
    Draft(DraftReply),
    Session(SessionReply),
    Settings(SettingsReply),
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "area", rename_all = "snake_case")]
pub enum Event {
    Shell(ShellEvent),
    Draft(DraftEvent),
    Session(SessionEvent),
}

/// What only a window can do.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ShellRequest {
    /// Shows the system's folder picker.
    PickFolder,
    /// Opens an http, https or mailto address in the system's own program.
    OpenLink { url: String },
    /// Answers `Closing`: saves everything and exits.
    Quit,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum ShellReply {
    PickFolder(Option<String>),
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ShellEvent {
    /// The writer asked to quit. The page pushes what it still holds, then sends `Quit`.
    Closing,
}

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WorkspaceRequest {
    /// The page's first request. Opens the path given at launch, or the last workspace, or on a
    /// first run a copy of the sample drafts. `chinese` picks the sample that is shown first.
    Start { chinese: bool },
    /// Opens a folder in place of the open one.
    Open { path: String },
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
    pub sessions: Vec<SessionEntry>,
    /// The draft and the session to show first: those that were open last time.
    pub draft: Option<DraftId>,
    pub session: Option<SessionId>,
    /// What the writer should know about how it opened.
    pub notices: Vec<Problem>,
}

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

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SessionRequest {
    /// Starts a round and returns at once. If this fails, nothing was stored.
    Ask(Ask),
    /// Continue, or Retry: goes on with the last round, and adds none.
    Resume {
        session: SessionId,
        tier: Tier,
    },
    Stop {
        session: SessionId,
    },
    Open {
        session: SessionId,
    },
    Rename {
        session: SessionId,
        title: String,
    },
    Delete {
        session: SessionId,
    },
}

#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct Ask {
    /// None starts a new session.
    pub session: Option<SessionId>,
    pub prompt: String,
    pub mode: Mode,
    pub tier: Tier,
    /// The draft on the page.
    pub draft: Option<DraftId>,
    pub selection: Option<Selection>,
    /// The steps to carry out, as the writer left them; empty for an ordinary prompt.
    pub plan: Vec<PlanStep>,
    #[serde(skip)]
    pub max_turns: Option<u32>,
}

/// A range of the open draft, after the page has pushed all its typing.
#[derive(Debug, Clone, Copy, Deserialize, TS)]
pub struct Selection {
    pub from: burnish_draft::Utf16,
    pub to: burnish_draft::Utf16,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum SessionReply {
    /// The round's first events may arrive before this reply.
    Ask(SessionId),
    /// The finished items.
    Open(Vec<ItemView>),
}

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SettingsRequest {
    Get,
    Prefer {
        preferences: Preferences,
    },
    /// Tests the connection, and stores it only if it works.
    Connect(Connect),
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum SettingsReply {
    Get(SettingsView),
    Connect(SettingsView),
}
