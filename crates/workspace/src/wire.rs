//! What a workspace tells the window about its drafts.

use burnish_draft::wire::{Splice, SuggestionView};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Error;

/// Stable for the life of a draft; its path is only an attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct DraftId(pub u32);

/// One row of the draft list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct DraftEntry {
    pub id: DraftId,
    /// Relative to the workspace, with `/` between its parts.
    pub path: String,
    pub pending: usize,
    /// False for a suggested draft, which has no file until it is accepted.
    pub on_disk: bool,
}

/// An open draft at one version.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Snapshot {
    pub id: DraftId,
    pub path: String,
    pub markdown: bool,
    pub version: u32,
    pub text: String,
    /// The pending and the stale ones, in text order.
    pub suggestions: Vec<SuggestionView>,
    pub words: usize,
    pub save: SaveState,
}

/// What takes a draft from `version - 1` to `version`. Each pushed step makes exactly one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Update {
    pub version: u32,
    /// The editor that pushed it; none when it began in Rust.
    pub client: Option<String>,
    pub splices: Vec<Splice>,
    /// Each suggestion that was made, changed state, was named by an effect, or was touched by a
    /// splice, as it stands afterwards. The others only moved with the text, or are decided
    /// and were typed over before.
    pub suggestions: Vec<SuggestionView>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SaveState {
    Saved,
    Unsaved,
    /// The text is safe in the journal, and saving is tried again.
    Failed {
        problem: Error,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum DraftEvent {
    /// The whole list, in natural order, whenever a row of it changes.
    Listed {
        drafts: Vec<DraftEntry>,
    },
    /// Sent in version order.
    Updated {
        draft: DraftId,
        update: Update,
    },
    SaveState {
        draft: DraftId,
        save: SaveState,
    },
    /// Follows a change to the text, a little later.
    Counted {
        draft: DraftId,
        words: usize,
    },
}
