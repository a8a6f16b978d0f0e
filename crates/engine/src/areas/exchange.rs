//! Routes exports and imports.

use std::path::{Path, PathBuf};

use burnish_workspace::Error::Exists;

use crate::exchange::{self, Export, Format, Phrases, Target};
use crate::protocol::{ExchangeReply, ExchangeRequest, Reply};
use crate::{Engine, Problem};

impl Engine {
    pub(crate) async fn handle_exchange(&self, request: ExchangeRequest) -> Result<Reply, Problem> {
        let workspace = self.workspace()?;
        self.blocking(move |_| {
            Ok(Reply::Exchange(match request {
                ExchangeRequest::Manifest { path, tracked } => {
                    ExchangeReply::Manifest(exchange::manifest(&workspace, &path, tracked)?.0)
                }
                ExchangeRequest::Tick { folder, drafts, goes } => {
                    workspace.roles.tick(&folder, &drafts, goes)?;
                    return Ok(Reply::Done);
                }
                ExchangeRequest::Export { path, out, format, tracked, since, chinese } => {
                    let out = &with_ending(out, format)?;
                    let asked = Export { path: &path, out, format, tracked, since };
                    ExchangeReply::Export(exchange::export(
                        &workspace,
                        &asked,
                        Phrases::of(chinese),
                    )?)
                }
                ExchangeRequest::Import { file, folder, chinese } => {
                    let (file, phrases) = (Path::new(&file), Phrases::of(chinese));
                    ExchangeReply::Import(exchange::import_into(
                        &workspace, file, &folder, phrases,
                    )?)
                }
                ExchangeRequest::Reimport { file, into, anywhere, chinese } => {
                    let (file, phrases) = (Path::new(&file), Phrases::of(chinese));
                    let target = Target { path: &into, anywhere };
                    let report = exchange::reimport(&workspace, file, None, &target, phrases)?;
                    ExchangeReply::Reimport(report)
                }
            }))
        })
        .await
    }
}

/// GTK's picker adds no ending, and has asked about replacing only the name that was typed.
fn with_ending(out: String, format: Format) -> Result<PathBuf, Problem> {
    if Format::of(Path::new(&out)).is_some_and(|named| named.ending() == format.ending()) {
        return Ok(out.into());
    }
    let path = format!("{out}.{}", format.ending());
    if Path::new(&path).exists() { Err(Exists { path }.into()) } else { Ok(path.into()) }
}
