//! The folder that a command works in: paths from it, and opening and closing it as a workspace.

use std::path::{Path, PathBuf};

use burnish_engine::settings::Settings;
use burnish_engine::workspace::Access;
use burnish_engine::{Engine, Host};

use crate::console::Console;
use crate::failure::{Failure, Result, Status};

/// A relative path starts from the folder.
pub fn within(folder: &Path, path: &Path) -> PathBuf {
    if folder == Path::new(".") { path.into() } else { folder.join(path) }
}

/// For a command that hears no events.
pub async fn open(folder: &Path, access: Access) -> Result<Engine> {
    let engine = Engine::new(Settings::from_environment()?, Host::Terminal, drop);
    engine.open(folder, access).await?;
    Ok(engine)
}

/// Saves and frees the folder, whatever the command's `status`.
pub async fn close(
    engine: &Engine,
    status: Result<Status, Failure>,
    console: &Console,
) -> Result<Status> {
    // Only now, because a draft that cannot be read comes to light when it is first needed.
    for notice in engine.workspace()?.notices() {
        console.warn(&Failure::from(notice).message);
    }
    let closed = engine.close().await;
    let status = status?;
    closed?;
    Ok(status)
}
