//! `history` and `restore`.

use burnish_engine::workspace::Workspace;
use burnish_engine::workspace::wire::{Cause, Version, VersionId};
use serde_json::{Value, json};

use crate::console::{Console, PLAIN, QUIET, STRONG, Text, counted};
use crate::failure::{Code, Failure, Result, Status};
use crate::time;

pub fn list(workspace: &Workspace, file: &str, console: &mut Console) -> Result<Status> {
    let path = workspace.catalog.resolve(file)?;
    let versions = workspace.history.versions(workspace.catalog.id_even_if_deleted(&path)?)?;
    if console.wants_json {
        console.json(&versions.iter().map(to_json).collect::<Vec<_>>());
    } else if versions.is_empty() {
        console.print(&Text::new(PLAIN, &format!("{path} has no earlier versions yet.\n")));
    } else {
        console.print(&table(&versions));
    }
    Ok(Status::Done)
}

pub fn restore(
    workspace: &Workspace,
    file: &str,
    version: &str,
    console: &mut Console,
) -> Result<Status> {
    let path = workspace.catalog.resolve(file)?;
    let draft = workspace.catalog.id_even_if_deleted(&path)?;
    let was_deleted = workspace.catalog.id(&path).is_err();
    let unknown = |_| Failure::new(Code::NotFound, format!("{path} has no version {version}"));
    workspace.history.restore(draft, VersionId(version.parse().map_err(unknown)?))?;
    let mut text = Text::new(PLAIN, &format!("Restored version {version} of {path}."));
    if !was_deleted {
        text.push(QUIET, " The text that it replaced is in the history.");
    }
    console.report(text.end_line(), json!({ "draft": path.as_str(), "restored": version }));
    Ok(Status::Done)
}

fn to_json(Version { id, time, cause, words }: &Version) -> Value {
    let cause = &json!(cause)["type"];
    json!({ "id": id.0.to_string(), "time": time::utc(*time), "cause": cause, "words": words })
}

fn table(versions: &[Version]) -> Text {
    let width = versions.iter().map(|version| version.id.0.to_string().len()).max().unwrap_or(0);
    let mut text = Text::default();
    for Version { id, time, cause, words } in versions {
        text.push(STRONG, &format!("{:>width$}", id.0));
        text.push(QUIET, &format!("  {}  {:>12}  ", time::local(*time), counted(*words, "word")));
        text.push(PLAIN, &occasion(*cause)).end_line();
    }
    text
}

fn occasion(cause: Cause) -> String {
    match cause {
        Cause::Start => "Before your changes".into(),
        Cause::Pause => "At a pause in typing".into(),
        Cause::Round { round: 0, .. } => "Before a round that was rewound".into(),
        Cause::Round { session, round } => format!("Before round {round} of session {session}"),
        Cause::Undo { session, round } => {
            format!("Before undoing round {round} of session {session}")
        }
        Cause::Reload => "Before another program changed it".into(),
        Cause::Mine => "Your side of a conflict".into(),
        Cause::Theirs => "Another program's side of a conflict".into(),
        Cause::Restore => "Before a restore".into(),
        Cause::Replace => "Before words or links were replaced".into(),
        Cause::Review => "Before accepted corrections".into(),
        Cause::Deleted => "When the file was deleted".into(),
        Cause::Original => "The file in its old encoding".into(),
        Cause::Export => "Exported".into(),
    }
}
