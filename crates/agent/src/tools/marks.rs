//! The paragraph numbers that Read puts in a draft's text, and their removal from what a model
//! copies back. A draft that has such numbers of its own gets none, and so loses none.

use std::borrow::Cow;
use std::sync::LazyLock;

use burnish_workspace::DraftPath;
use regex::Regex;

use super::scope::Scope;
use super::tool::{Answer, Output};

static MARK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\[¶[0-9]+\] ?").expect("the pattern is valid"));

pub fn paragraph(number: usize) -> String {
    format!("[¶{number}] ")
}

pub fn are_in(text: &str) -> bool {
    text.contains("[¶") && MARK.is_match(text)
}

pub fn strip(text: &str) -> Cow<'_, str> {
    if are_in(text) { MARK.replace_all(text, "") } else { text.into() }
}

/// Whether the numbers in what a model sent for the draft at `path` are copied from a Read.
pub fn are_copied(scope: &Scope, path: &DraftPath, sent: &[&str]) -> bool {
    let Some(first) = sent.iter().find(|text| are_in(text)) else { return false };
    // The draft came to have its own after that Read.
    let is_doubled = |text: &&str| are_in(&strip(text));
    sent.iter().any(is_doubled)
        || match scope.workspace.texts.proposed(path) {
            Ok(draft) if !draft.trim().is_empty() => !are_in(&draft),
            // A new draft may be made from another's first page on.
            _ => MARK.find(first).is_some_and(|mark| mark.as_str().starts_with("[¶1]")),
        }
}

/// Adds that the numbers were left out, if they were.
pub fn told(answer: Answer, were_stripped: bool) -> Answer {
    let note =
        " The [¶] numbers are Read's, and were left out. To add one, do so in an Edit of its own.";
    let note = if were_stripped { note } else { "" };
    answer.map(|output| Output { text: output.text + note, ..output })
}
