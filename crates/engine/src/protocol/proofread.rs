//! Proofreading with no model, and the writer's own dictionary.

use burnish_proofread::{Dictionary, Variety};
use burnish_workspace::wire::DraftId;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Problem;

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ProofreadRequest {
    /// Answered at once; events tell the rest. A check that is running is stopped first.
    /// `chinese` is the language of the reasons.
    Start { draft: DraftId, chinese: bool },
    /// What has been found so far is still suggested.
    Stop,
    /// The writer's own words, and their variety of English.
    Dictionary,
    /// Adds a word to the dictionary.
    Learn { word: String },
    /// Takes a word out of it.
    Forget { word: String },
    /// With none, each draft is held to its own.
    SetVariety { variety: Option<Variety> },
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum ProofreadReply {
    Dictionary(Dictionary),
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ProofreadEvent {
    /// In bytes of the draft. The first has `done` 0; there are a hundred or so at most.
    Progress { draft: DraftId, done: usize, total: usize },
    /// One for each `Start`, after its suggestions have arrived as updates.
    Finished { draft: DraftId, found: usize, stopped: bool, problem: Option<Problem> },
}
