//! Routes exports and imports.

use std::path::{Path, PathBuf};

use burnish_workspace::Error::Exists;

use crate::exchange::wire::Format;
use crate::exchange::{self, Export, Target, Words};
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
                    workspace.tick(&folder, &drafts, goes)?;
                    return Ok(Reply::Done);
                }
                ExchangeRequest::Export { path, out, format, tracked, since, chinese } => {
                    let out = &with_ending(out, format)?;
                    let asked = Export { path: &path, out, format, tracked, since };
                    ExchangeReply::Export(exchange::export(&workspace, &asked, Words::of(chinese))?)
                }
                ExchangeRequest::Import { file, folder, chinese } => {
                    let (file, words) = (Path::new(&file), Words::of(chinese));
                    ExchangeReply::Import(exchange::import_into(&workspace, file, &folder, words)?)
                }
                ExchangeRequest::BringBack { file, into, anywhere, chinese } => {
                    let (file, words) = (Path::new(&file), Words::of(chinese));
                    let target = Target { path: &into, anywhere };
                    let brought = exchange::bring_back(&workspace, file, None, &target, words)?;
                    ExchangeReply::BringBack(brought)
                }
            }))
        })
        .await
    }
}

/// GTK's picker adds no ending, and has asked about replacing only the name that was typed.
fn with_ending(out: String, format: Format) -> Result<PathBuf, Problem> {
    if Format::of(Path::new(&out)) == Some(format) {
        return Ok(out.into());
    }
    let path = format!("{out}.{}", format.extension());
    if Path::new(&path).exists() { Err(Exists { path }.into()) } else { Ok(path.into()) }
}
