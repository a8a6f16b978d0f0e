//! What `--json` prints. Other programs rely on these shapes, so fields are only ever added, and
//! none of the engine's own types appears here.

use burnish_engine::agent::transcript::SessionEntry;
use burnish_engine::draft::warnings::{self, MoveHalf};
use burnish_engine::draft::{Origin, SuggestionId};
use burnish_engine::workspace::PendingSuggestion;
use burnish_engine::workspace::wire::{self, Cause};
use serde::Serialize;

use crate::ask::Comment;
use crate::failure::Failure;
use crate::time;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event<'a> {
    Estimate {
        sections: u32,
        tokens: u64,
        usd: Option<f64>,
    },
    RoundStarted {
        session: String,
        round: u32,
    },
    TurnStarted {
        turn: u32,
    },
    Retrying {
        attempt: u32,
        of: u32,
        wait_ms: u64,
        message: String,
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
    Brief {
        before: &'a str,
        after: &'a str,
    },
    Compaction {
        how: &'static str,
        summary: Option<&'a str>,
    },
    Pass {
        sections: u32,
        done: u32,
    },
    Section {
        number: u32,
        done: u32,
        sections: u32,
        draft: &'a str,
        title: &'a str,
        text: &'a str,
        outcome: &'static str,
    },
    Suggestion(Suggestion<'a>),
    Comment(&'a Comment),
    RoundFinished {
        round: u32,
        turns: u32,
        outcome: &'static str,
        session: String,
        suggestions: Vec<String>,
        accepted: Vec<String>,
        left: Vec<String>,
        explanation: Option<&'a str>,
        error: Option<&'a Failure>,
    },
    Notice {
        message: &'a str,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<&'a str>,
    warnings: Vec<Warning<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    alternatives: &'a [String],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    guess: bool,
}

impl<'a> From<&'a PendingSuggestion> for Suggestion<'a> {
    fn from(
        PendingSuggestion { draft, line, suggestion, is_guess, halves, .. }: &'a PendingSuggestion,
    ) -> Self {
        let facts = suggestion.warnings.iter().chain(halves.iter().flat_map(|half| &half.warnings));
        Self {
            id: suggestion.id.0.to_string(),
            draft,
            line: *line,
            old: &suggestion.old,
            new: &suggestion.new,
            reason: &suggestion.reason,
            author: match &suggestion.origin {
                Origin::Person { name } => Some(name),
                _ => None,
            },
            warnings: facts.map(Warning::from).chain(halves.iter().map(Warning::from)).collect(),
            alternatives: &suggestion.alternatives,
            guess: *is_guess,
        }
    }
}

#[derive(Serialize)]
struct Warning<'a> {
    kind: String,
    old: &'a str,
    new: &'a str,
    message: String,
}

impl<'a> From<&'a warnings::Warning> for Warning<'a> {
    fn from(warning: &'a warnings::Warning) -> Self {
        let warnings::Warning { kind, old, new } = warning;
        Self { kind: kind.to_string(), old, new, message: warning.to_string() }
    }
}

impl<'a> From<&'a MoveHalf> for Warning<'a> {
    fn from(half: &'a MoveHalf) -> Self {
        let (old, new) =
            if half.cuts { (half.words.as_str(), "") } else { ("", half.words.as_str()) };
        Self { kind: "move".into(), old, new, message: half.to_string() }
    }
}

#[derive(Serialize)]
pub struct Accepted {
    pub accepted: Vec<String>,
    pub left: Vec<String>,
}

#[derive(Serialize)]
pub struct Rejected {
    pub rejected: Vec<String>,
}

#[derive(Serialize)]
pub struct Version {
    id: String,
    time: String,
    cause: &'static str,
    words: usize,
}

impl From<&wire::Version> for Version {
    fn from(version: &wire::Version) -> Self {
        let cause = match version.cause {
            Cause::Start => "start",
            Cause::Pause => "pause",
            Cause::Round { .. } => "round",
            Cause::Undo { .. } => "undo",
            Cause::Reload => "reload",
            Cause::Mine => "mine",
            Cause::Theirs => "theirs",
            Cause::Restore => "restore",
            Cause::Replace => "replace",
            Cause::Review => "review",
            Cause::Deleted => "deleted",
            Cause::Export => "export",
            Cause::Original => "original",
        };
        Self {
            id: version.id.0.to_string(),
            time: time::utc(version.time),
            cause,
            words: version.words,
        }
    }
}

#[derive(Serialize)]
pub struct Restored<'a> {
    pub draft: &'a str,
    pub restored: &'a str,
}

#[derive(Serialize)]
pub struct Imported<'a> {
    pub imported: &'a str,
}

#[derive(Serialize)]
pub struct Candidate {
    pub label: String,
    pub preview: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub damaged_lines: Vec<usize>,
}

impl From<wire::EncodingCandidate> for Candidate {
    fn from(
        wire::EncodingCandidate { label, preview, damaged_lines }: wire::EncodingCandidate,
    ) -> Self {
        Self { label, preview, damaged_lines }
    }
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
        let updated = time::utc(entry.updated);
        Self { id: entry.id.0.to_string(), title: &entry.title, rounds: entry.rounds, updated }
    }
}

#[derive(Serialize)]
pub struct Exported<'a> {
    pub session: &'a str,
    pub markdown: &'a str,
}

#[derive(Serialize)]
pub struct Brief<'a> {
    pub session: Option<String>,
    pub text: &'a str,
}

#[derive(Serialize)]
pub struct Count<'a> {
    pub draft: &'a str,
    pub words: usize,
    pub words_if_accepted: usize,
}

pub fn ids(ids: impl IntoIterator<Item = SuggestionId>) -> Vec<String> {
    ids.into_iter().map(|id| id.0.to_string()).collect()
}
