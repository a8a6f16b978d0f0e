//! `proofread`.

use burnish_engine::Engine;
use burnish_engine::draft::Origin;
use burnish_engine::protocol::{ProofreadRequest, Request};
use tokio::signal::ctrl_c;

use crate::console::{Console, PLAIN, Text, show_progress};
use crate::failure::{Result, Status};
use crate::review;

pub async fn run(engine: &Engine, file: &str, console: &mut Console) -> Result<Status> {
    let workspace = engine.workspace()?;
    let path = workspace.catalog.resolve(file)?;
    let progress = |done: usize, total: usize| {
        show_progress(&format!("Proofreading… {}%", done * 100 / total.max(1)));
    };
    let mut check = std::pin::pin!(engine.proofread(workspace.catalog.id(&path)?, false, progress));
    let status = tokio::select! {
        checked = &mut check => checked.map(|_| Status::Done),
        Ok(()) = ctrl_c() => {
            // The check has yet to make suggestions of what it found.
            let stop = engine.handle(Request::Proofread(ProofreadRequest::Stop));
            tokio::try_join!(check, stop).map(|_| Status::Interrupted)
        }
    };
    show_progress("");
    let status = status?;

    let mut found = workspace.review.pending()?;
    let waiting = found.len();
    found.retain(|it| it.draft == path.as_str() && it.suggestion.origin == Origin::Proofreader);
    let last_line = match status {
        Status::Done if found.is_empty() => {
            Text::new(PLAIN, &format!("Found nothing to correct in {path}.\n"))
        }
        _ => review::waiting(waiting),
    };
    review::show(&found, &last_line, console);
    Ok(status)
}
