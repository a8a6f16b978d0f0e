//! A proposed change to a draft: inert data until the writer accepts it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Unique in a workspace, and never used twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct SuggestionId(pub u32);

/// Who proposed a suggestion.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Origin {
    /// One tool call, named by its item in the session's transcript.
    Tool { session: u32, round: u32, item: u32 },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Pending,
    /// The writer typed over words that it changes. It revives when they read as before.
    Stale,
    Accepted,
    Rejected,
    /// A later Edit took it into a new suggestion, or undid it.
    Merged,
}
