//! `suggestions`, `accept` and `reject`.

use burnish_engine::draft::SuggestionId;
use burnish_engine::workspace::Workspace;

use crate::arguments::Choice;
use crate::console::{Console, PLAIN, QUIET, Text, counted};
use crate::failure::{Code, Failure, Status};
use crate::{diff, json};

#[derive(Clone, Copy)]
pub enum Verdict {
    Accept,
    Reject,
}

pub fn list(workspace: &Workspace, console: &mut Console) -> Result<Status, Failure> {
    let pending = workspace.pending()?;
    if console.wants_json {
        console.json(&pending.iter().map(json::Suggestion::from).collect::<Vec<_>>());
    } else {
        pending.iter().for_each(|listed| console.print(&diff::show(listed)));
        console.print(&waiting(pending.len()));
    }
    Ok(Status::Done)
}

pub fn decide(
    workspace: &Workspace,
    verdict: Verdict,
    choice: &Choice,
    console: &mut Console,
) -> Result<Status, Failure> {
    let ids = if choice.all { all(workspace)? } else { parse(&choice.ids)? };
    match verdict {
        Verdict::Accept => workspace.accept(&ids)?,
        Verdict::Reject => workspace.reject(&ids)?,
    }
    match (console.wants_json, verdict) {
        (true, Verdict::Accept) => console.json(&json::Decided::Accepted(json::ids(ids))),
        (true, Verdict::Reject) => console.json(&json::Decided::Rejected(json::ids(ids))),
        (false, _) => console.print(&decided(verdict, ids.len())),
    }
    Ok(Status::Done)
}

pub fn all(workspace: &Workspace) -> Result<Vec<SuggestionId>, Failure> {
    Ok(workspace.pending()?.iter().map(|listed| listed.suggestion.id).collect())
}

/// To other programs an id is any string, so one that is no number is unknown, not wrong usage.
fn parse(words: &[String]) -> Result<Vec<SuggestionId>, Failure> {
    let ids = words.iter().map(|word| {
        let unknown =
            |_| Failure::new(Code::NotFound, format!("there is no pending suggestion {word}"));
        word.parse().map(SuggestionId).map_err(unknown)
    });
    let mut ids = ids.collect::<Result<Vec<_>, _>>()?;
    ids.sort();
    ids.dedup();
    Ok(ids)
}

pub fn waiting(count: usize) -> Text {
    if count == 0 {
        return Text::new(PLAIN, "No suggestions are waiting.\n");
    }
    let mut text = Text::new(PLAIN, &format!("{} waiting. ", counted(count, "suggestion")));
    text.push(QUIET, "Use `burnish accept` or `burnish reject`, with ids or --all.").end_line();
    text
}

pub fn decided(verdict: Verdict, count: usize) -> Text {
    let verb = match verdict {
        _ if count == 0 => return waiting(0),
        Verdict::Accept => "Accepted",
        Verdict::Reject => "Rejected",
    };
    Text::new(PLAIN, &format!("{verb} {}.\n", counted(count, "suggestion")))
}
