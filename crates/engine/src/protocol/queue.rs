//! Requests about the prompts that wait for a round to end.

use burnish_agent::Tier;
use burnish_agent::transcript::SessionId;
use burnish_llm::Attachment;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Ask;
pub use crate::queue::{QueueState, QueuedPrompt};

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum QueueRequest {
    /// `quote` is the opening of the selected words.
    Add { session: SessionId, ask: Ask, quote: Option<String> },
    /// A prompt does not go while `editing`, and one that is left empty is removed.
    Edit { id: u32, prompt: String, editing: bool },
    /// Has a prompt mean the whole draft.
    ClearSelection { id: u32 },
    /// Lets a held prompt go, at once if no round is in its way.
    Release { id: u32, tier: Tier },
    /// Drops a prompt unsent.
    Remove { id: u32 },
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum QueueEvent {
    /// The prompts of every session, oldest first, whenever one of them changes.
    Listed { prompts: Vec<QueuedPrompt> },
    /// Its session is gone, so it goes back to the writer.
    Returned { prompt: String, attachments: Vec<Attachment> },
}
