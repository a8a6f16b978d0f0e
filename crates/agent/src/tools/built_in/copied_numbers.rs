//! Tells the paragraph numbers that a model has copied from a Read from those that a draft has of
//! its own, which must not be lost.

use burnish_workspace::DraftPath;

use crate::context::page::{NUMBER, has_numbers, strip_numbers};
use crate::tools::{Answer, Output, Scope};

/// Whether the numbers in what a model sent for the draft at `path` are copied from a Read.
pub fn are_in(scope: &Scope, path: &DraftPath, sent: &[&str]) -> bool {
    let Some(first) = sent.iter().find(|text| has_numbers(text)) else { return false };
    // The draft came to have its own after that Read.
    let is_doubled = |text: &&str| has_numbers(&strip_numbers(text));
    sent.iter().any(is_doubled)
        || match scope.workspace.texts.proposed(path) {
            Ok(draft) if !draft.trim().is_empty() => !has_numbers(&draft),
            // A new draft may be made from another's first page on.
            _ => NUMBER.find(first).is_some_and(|mark| mark.as_str().starts_with("[¶1]")),
        }
}

/// Adds that the numbers were left out, if they were.
pub fn report(answer: Answer, were_stripped: bool) -> Answer {
    let note =
        " The [¶] numbers are Read's, and were left out. To add one, do so in an Edit of its own.";
    let note = if were_stripped { note } else { "" };
    answer.map(|output| Output { text: output.text + note, ..output })
}
