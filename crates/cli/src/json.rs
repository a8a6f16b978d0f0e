//! What several commands print with `--json`. Other programs rely on these shapes, as on those that
//! a command writes out itself, so fields are only ever added.

use burnish_engine::draft::warnings::{self, MoveHalf};
use burnish_engine::draft::{Origin, SuggestionId};
use burnish_engine::workspace::PendingSuggestion;
use serde::Serialize;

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

pub fn ids<'a>(ids: impl IntoIterator<Item = &'a SuggestionId>) -> Vec<String> {
    ids.into_iter().map(|id| id.0.to_string()).collect()
}
