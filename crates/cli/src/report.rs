//! What an export or an import has to say, for people and for programs.

use burnish_engine::convert::Loss;
use burnish_engine::exchange::wire::{
    Contribution, Exported, ImportReport, NewComment, Unplaced, UnplacedReason,
};
use serde::Serialize;

use crate::console::{ADDED, Console, PLAIN, QUIET, REMOVED, STRONG, Text, WARNING, counted};
use crate::failure::Status;
use crate::json;
use crate::manifest::ManifestJson;

pub fn losses(text: &mut Text, losses: &[Loss]) {
    for loss in losses {
        text.push_inline(WARNING, &format!("  ! {loss}")).end_line();
    }
}

pub fn arrivals(text: &mut Text, arrived: &ImportReport) {
    let ImportReport { people, unplaced, as_it_stands, suggestions, .. } = arrived;
    for Contribution { name, suggestions, comments } in people {
        let counts = [(*suggestions, "suggestion"), (*comments, "comment")];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let counts: Vec<_> = counts.map(|&(count, noun)| counted(count, noun)).collect();
        text.push_inline(STRONG, name).push(PLAIN, &format!(": {}\n", counts.join(", ")));
    }
    for NewComment { draft, author, quote, text: comment } in &arrived.comments {
        text.push_inline(QUIET, &format!("  {draft}: a comment from {author}")).end_line();
        text.push_indented(PLAIN, &remark(quote, comment));
    }
    for Unplaced { draft, author, why, old, new, comment } in unplaced {
        let heading = format!("  ! {draft}: not placed, from {author}: {}", in_words(*why));
        text.push_inline(WARNING, &heading).end_line();
        if let Some(comment) = comment {
            text.push_indented(PLAIN, &remark(old, comment));
            continue;
        }
        if !old.is_empty() {
            text.push_indented(REMOVED, &format!("[-{old}-]"));
        }
        if !new.is_empty() {
            text.push_indented(ADDED, &format!("{{+{new}+}}"));
        }
    }
    losses(text, &arrived.losses);
    if !as_it_stands.is_empty() {
        let drafts = as_it_stands.join(", ");
        let doubt = format!(
            "Compared with the text as it stands, since what went out is not known: {drafts}"
        );
        text.push_inline(QUIET, &doubt).end_line();
    }
    if !suggestions.is_empty() {
        text.push(QUIET, "`burnish suggestions` shows the changes.").end_line();
    }
}

fn remark(quote: &str, comment: &str) -> String {
    if quote.is_empty() { comment.to_owned() } else { format!("“{quote}”: {comment}") }
}

/// Prints `text`, or the same as JSON.
pub fn show(imported: &str, arrived: &ImportReport, text: &Text, console: &mut Console) -> Status {
    if console.wants_json {
        console.json(&ImportReportJson::of(imported, arrived));
    } else {
        console.print(text);
    }
    Status::Done
}

fn in_words(why: UnplacedReason) -> &'static str {
    match why {
        UnplacedReason::Rewritten => "you have changed these words since, so it is in the margin",
        UnplacedReason::Pending => "another suggestion waits there, so it is in the margin",
        UnplacedReason::Locked => "the words are locked, so it is in the margin",
        UnplacedReason::Rejected => "you have rejected it before",
        UnplacedReason::Elsewhere => "that draft is gone, or was not named",
        UnplacedReason::Outside => "the draft is outside the workspace",
    }
}

// As in `json`, fields are only ever added to these, and to the engine's types that they hold.

#[derive(Serialize)]
pub struct ExportedJson<'a> {
    exported: &'a str,
    #[serde(flatten)]
    manifest: ManifestJson<'a>,
    version_kept: bool,
    losses: Vec<LossJson>,
}

impl<'a> From<&'a Exported> for ExportedJson<'a> {
    fn from(Exported { file, manifest, kept, losses }: &'a Exported) -> Self {
        let losses = losses.iter().map(LossJson::from).collect();
        Self { exported: file, manifest: manifest.into(), version_kept: *kept, losses }
    }
}

#[derive(Serialize)]
struct ImportReportJson<'a> {
    imported: &'a str,
    suggestions: Vec<String>,
    comments: &'a [NewComment],
    people: &'a [Contribution],
    as_it_stands: &'a [String],
    unplaced: &'a [Unplaced],
    losses: Vec<LossJson>,
}

#[derive(Serialize)]
struct LossJson {
    message: String,
}

impl From<&Loss> for LossJson {
    fn from(loss: &Loss) -> Self {
        Self { message: loss.to_string() }
    }
}

impl<'a> ImportReportJson<'a> {
    fn of(imported: &'a str, arrived: &'a ImportReport) -> Self {
        Self {
            imported,
            suggestions: json::ids(arrived.suggestions.iter().copied()),
            comments: &arrived.comments,
            people: &arrived.people,
            as_it_stands: &arrived.as_it_stands,
            unplaced: &arrived.unplaced,
            losses: arrived.losses.iter().map(LossJson::from).collect(),
        }
    }
}
