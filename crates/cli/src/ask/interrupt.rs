//! Ctrl-C stops a session's work, which then ends like any other. A second one does not wait.

use burnish_engine::Engine;
use burnish_engine::agent::transcript::SessionId;
use tokio::signal::ctrl_c;
use tokio::sync::oneshot;

use crate::failure::Status;

/// Listens from now on, for a session that may be named only once it has started.
pub fn watch(engine: &Engine) -> oneshot::Sender<SessionId> {
    let (engine, (started, session)) = (engine.clone(), oneshot::channel());
    tokio::spawn(async move {
        if ctrl_c().await.is_err() {
            return;
        }
        tokio::spawn(async move { session.await.map(|session| engine.stop(session)) });
        if ctrl_c().await.is_ok() {
            std::process::exit(Status::Interrupted as i32);
        }
    });
    started
}
