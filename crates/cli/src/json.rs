//! What `--json` prints. Other programs rely on these shapes, so fields are only ever added, and
//! none of the engine's own types appears here.

use burnish_engine::agent::transcript::SessionEntry;
use burnish_engine::draft::SuggestionId;
use burnish_engine::workspace::Listed;
use serde::Serialize;

use crate::failure::Failure;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event<'a> {
    RoundStarted {
        session: String,
        round: u32,
    },
    TurnStarted {
        turn: u32,
    },
    ThinkingDelta {
        text: &'a str,
    },
    Thinking {
        text: &'a str,
    },
    ReplyDelta {
        text: &'a str,
    },
    Reply {
        text: &'a str,
        plan: Vec<PlanStep<'a>>,
    },
    Tool {
        name: &'a str,
        target: &'a str,
        ok: bool,
        detail: &'a str,
        suggestions: Vec<String>,
    },
    Suggestion(Suggestion<'a>),
    RoundFinished {
        round: u32,
        turns: u32,
        outcome: &'static str,
        session: String,
        suggestions: Vec<String>,
        accepted: Vec<String>,
        explanation: Option<&'a str>,
        error: Option<&'a Failure>,
    },
    Error(&'a Failure),
}

#[derive(Serialize)]
pub struct PlanStep<'a> {
    pub title: &'a str,
    pub detail: &'a str,
}

#[derive(Serialize)]
pub struct Suggestion<'a> {
    id: String,
    draft: &'a str,
    line: usize,
    old: &'a str,
    new: &'a str,
    reason: &'a str,
    warnings: [&'a str; 0],
}

impl<'a> From<&'a Listed> for Suggestion<'a> {
    fn from(Listed { draft, line, suggestion, .. }: &'a Listed) -> Self {
        Self {
            id: suggestion.id.0.to_string(),
            draft,
            line: *line,
            old: &suggestion.old,
            new: &suggestion.new,
            reason: &suggestion.reason,
            warnings: [],
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Decided {
    Accepted(Vec<String>),
    Rejected(Vec<String>),
}

#[derive(Serialize)]
pub struct Session<'a> {
    id: String,
    title: &'a str,
    rounds: u32,
    updated: String,
}

impl<'a> From<&'a SessionEntry> for Session<'a> {
    fn from(entry: &'a SessionEntry) -> Self {
        let updated = format!("{:.0}", crate::sessions::updated(entry));
        Self { id: entry.id.0.to_string(), title: &entry.title, rounds: entry.rounds, updated }
    }
}

pub fn ids(ids: impl IntoIterator<Item = SuggestionId>) -> Vec<String> {
    ids.into_iter().map(|id| id.0.to_string()).collect()
}
