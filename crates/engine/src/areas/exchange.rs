//! Routes exports and imports.

use std::path::{Path, PathBuf};

use burnish_workspace::{Error::Exists, Workspace};

use super::{Answered, done};
use crate::Problem;
use crate::exchange::{self, Export, Format, Phrases, Target};
use crate::protocol::{ExchangeReply, ExchangeRequest};

pub fn answer(workspace: &Workspace, request: ExchangeRequest) -> Answered<ExchangeReply> {
    use {ExchangeReply as Answer, ExchangeRequest as Asked};
    Ok(Some(match request {
        Asked::Manifest { path, tracked } => {
            Answer::Manifest(exchange::manifest(workspace, &path, tracked)?.0)
        }
        Asked::Tick { folder, drafts, goes } => {
            return done(workspace.roles.tick(&folder, &drafts, goes));
        }
        Asked::Export { path, out, format, tracked, since, chinese } => {
            let out = &with_ending(out, format)?;
            let asked = Export { path: &path, out, format, tracked, since };
            Answer::Export(exchange::export(workspace, &asked, Phrases::of(chinese))?)
        }
        Asked::Import { file, folder, chinese } => {
            let (file, phrases) = (Path::new(&file), Phrases::of(chinese));
            Answer::Import(exchange::import_into(workspace, file, &folder, phrases)?)
        }
        Asked::Reimport { file, into, anywhere, chinese } => {
            let (file, phrases) = (Path::new(&file), Phrases::of(chinese));
            let target = Target { path: &into, anywhere };
            let report = exchange::reimport(workspace, file, None, &target, phrases)?;
            Answer::Reimport(report)
        }
    }))
}

/// GTK's picker adds no ending, and has asked about replacing only the name that was typed.
fn with_ending(out: String, format: Format) -> Result<PathBuf, Problem> {
    if Format::of(Path::new(&out)).is_some_and(|named| named.ending() == format.ending()) {
        return Ok(out.into());
    }
    let path = format!("{out}.{}", format.ending());
    if Path::new(&path).exists() { Err(Exists { path }.into()) } else { Ok(path.into()) }
}
