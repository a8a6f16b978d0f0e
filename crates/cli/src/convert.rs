//! `convert`: a draft in an older encoding, or a damaged one, is rewritten in UTF-8 where it is.

use burnish_engine::workspace::{Error, Workspace};
use serde_json::json;

use crate::console::{Console, PLAIN, QUIET, Text};
use crate::failure::{Failure, Result, Status};

pub fn run(
    workspace: &Workspace,
    file: &str,
    encoding: Option<&str>,
    console: &mut Console,
) -> Result<Status> {
    let path = workspace.catalog.resolve(file)?;
    let draft = workspace.catalog.id(&path)?;
    let converted = match encoding {
        Some(label) => workspace.encodings.convert(draft, label),
        None => workspace.texts.accepted(&path).map(|_| None),
    };
    let converted = converted.map_err(|error| match error {
        Error::Undecodable { .. } | Error::WrongEncoding { .. } => {
            Failure::from(error).offering(workspace.encodings.candidates(draft).unwrap_or_default())
        }
        _ => error.into(),
    })?;
    let damaged_lines = converted.as_ref().map_or(&[][..], |it| &it.damaged_lines);
    warn_of_damage(damaged_lines, console);
    // The version that holds the old bytes.
    let original = converted.as_ref().map(|it| it.original.0.to_string());
    let mut text = Text::default();
    match &original {
        Some(version) => text
            .push(PLAIN, &format!("Converted {path} to UTF-8."))
            .push(QUIET, &format!(" Restoring version {version} brings back the old bytes."))
            .end_line(),
        None => text.push(PLAIN, &format!("{path} can be read as it is.\n")),
    };
    let json =
        json!({ "draft": path.as_str(), "original": original, "damaged_lines": damaged_lines });
    console.report(&text, json);
    Ok(Status::Done)
}

pub fn warn_of_damage(lines: &[usize], console: &Console) {
    if !lines.is_empty() {
        let lines: Vec<_> = lines.iter().map(|line| format!("line {line}")).collect();
        console.warn(&format!("damaged bytes are marked with \u{fffd} on {}", lines.join(", ")));
    }
}
