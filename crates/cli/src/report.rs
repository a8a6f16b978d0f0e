//! What an export or an import has to say, for people and for programs.

use burnish_engine::convert::Loss;
use burnish_engine::exchange::wire::{
    Contribution, Exported, ImportReport, NewComment, Spot, Unplaced, UnplacedReason,
};
use serde_json::{Value, json};

use crate::console::{ADDED, PLAIN, QUIET, REMOVED, STRONG, Text, WARNING, counted};
use crate::{json, manifest};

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

pub fn exported(Exported { file, manifest, kept, losses }: &Exported) -> Value {
    let left_out =
        manifest::left_out(manifest).map(|(draft, why)| json!({ "draft": draft, "why": why }));
    // What stays behind is not quoted, since a log of the command may be shared.
    let unquoted = |it: &Spot| json!({ "draft": it.path, "line": it.line, "kind": it.kind });
    let quoted =
        |it: &Spot| json!({ "draft": it.path, "line": it.line, "kind": it.kind, "text": it.text });
    json!({
        "exported": file,
        "drafts": manifest.going(),
        "left_out": Value::from_iter(left_out),
        "left_behind": Value::from_iter(manifest.left_behind.iter().map(unquoted)),
        "unfinished": Value::from_iter(manifest.unfinished.iter().map(quoted)),
        "version_kept": kept,
        "losses": messages(losses),
    })
}

pub fn imported(into: &str, arrived: &ImportReport) -> Value {
    json!({
        "imported": into,
        "suggestions": json::ids(&arrived.suggestions),
        "comments": arrived.comments,
        "people": arrived.people,
        "as_it_stands": arrived.as_it_stands,
        "unplaced": arrived.unplaced,
        "losses": messages(&arrived.losses),
    })
}

fn messages(losses: &[Loss]) -> Value {
    losses.iter().map(|loss| json!({ "message": loss.to_string() })).collect()
}
