//! What a front end hears of sessions as they change.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::{Brief, ItemView, SessionId};

pub type Sink = Arc<dyn Fn(SessionEvent) + Send + Sync>;

/// One row of the session list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct SessionEntry {
    pub id: SessionId,
    pub title: String,
    pub rounds: u32,
    /// Milliseconds since the Unix epoch.
    pub updated: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SessionEvent {
    /// The whole list, newest first, whenever a row of it changes.
    Listed { sessions: Vec<SessionEntry> },
    /// The brief of a session, whoever changed it.
    Briefed { session: SessionId, brief: Brief },
    /// The model has been asked for this turn's reply. The round is live until its next ending.
    TurnStarted { session: SessionId, round: u32, turn: u32 },
    /// A request failed, and is sent again after the wait, as the same turn.
    Retrying {
        session: SessionId,
        attempt: u32,
        of: u32,
        wait_ms: u64,
        problem: burnish_llm::Error,
    },
    /// The request that was being sent again has been answered, or given up.
    Retried { session: SessionId },
    /// Thinking, a reply or a call has begun.
    ItemStarted { session: SessionId, item: ItemView },
    /// More thinking or reply: `text` follows the item's text, and `blocks` replace its blocks
    /// from `first_block` on.
    ItemDelta { session: SessionId, id: u32, text: String, first_block: usize, blocks: Vec<String> },
    /// The item as it is stored; it replaces what was shown. Prompts and endings come whole,
    /// with no start.
    ItemFinished { session: SessionId, item: ItemView },
}
