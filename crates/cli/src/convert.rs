//! `convert`: a draft in an older encoding, or a damaged one, is rewritten in UTF-8 where it is.

use burnish_engine::workspace::wire::Conversion;
use burnish_engine::workspace::{Error, Workspace};
use serde::Serialize;

use crate::console::{Console, PLAIN, QUIET, Text};
use crate::failure::{Failure, Status};

#[derive(Serialize)]
struct Json<'a> {
    draft: &'a str,
    /// The version that holds the old bytes. None if there was nothing to convert.
    original: Option<String>,
    damaged_lines: &'a [usize],
}

pub fn run(
    workspace: &Workspace,
    file: &str,
    encoding: Option<&str>,
    console: &mut Console,
) -> Result<Status, Failure> {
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
    if console.wants_json {
        let original = converted.as_ref().map(|it| it.original.0.to_string());
        console.json(&Json { draft: path.as_str(), original, damaged_lines });
    } else if let Some(Conversion { original, .. }) = converted {
        let mut text = Text::new(PLAIN, &format!("Converted {path} to UTF-8."));
        let way_back = format!(" Restoring version {} brings back the old bytes.", original.0);
        console.print(text.push(QUIET, &way_back).end_line());
    } else {
        console.print(&Text::new(PLAIN, &format!("{path} can be read as it is.\n")));
    }
    Ok(Status::Done)
}

pub fn warn_of_damage(lines: &[usize], console: &Console) {
    if !lines.is_empty() {
        let lines: Vec<_> = lines.iter().map(|line| format!("line {line}")).collect();
        console.warn(&format!("damaged bytes are marked with \u{fffd} on {}", lines.join(", ")));
    }
}
