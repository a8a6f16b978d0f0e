//! Every way out of the program: the page hands over its last keys, then the engine saves.

use std::cell::Cell;
use std::io;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use burnish_engine::Engine;
use burnish_engine::protocol::{Event, ShellEvent};
use tauri::async_runtime::{block_on, spawn};
use tauri::{App, AppHandle, Manager, RunEvent, WindowEvent};
use tokio::signal::unix::{SignalKind, signal};

use crate::bridge::Page;

/// How long a page that has hung or crashed can hold up quitting.
const PATIENCE: Duration = Duration::from_secs(3);

/// Tells the page, which answers with `Quit` once the engine has all its typing.
pub fn begin(app: &AppHandle) {
    app.state::<Page>().send(Event::Shell(ShellEvent::Closing));
    let app = app.clone();
    spawn(async move {
        tokio::time::sleep(PATIENCE).await;
        app.exit(0);
    });
}

/// Makes Ctrl-C, a closed terminal and a log-out quit as the close button does.
pub fn on_signals(app: &AppHandle) -> io::Result<()> {
    for kind in [SignalKind::interrupt(), SignalKind::hangup(), SignalKind::terminate()] {
        let mut signals = block_on(async { signal(kind) })?;
        let app = app.clone();
        spawn(async move {
            signals.recv().await;
            begin(&app);
        });
    }
    Ok(())
}

pub fn run_until_exit(app: App) -> ExitCode {
    let status = Rc::new(Cell::new(ExitCode::SUCCESS));
    let outcome = Rc::clone(&status);
    app.run_return(move |app, event| match event {
        RunEvent::WindowEvent { event: WindowEvent::CloseRequested { api, .. }, .. } => {
            api.prevent_close();
            begin(app);
        }
        // Saving is done here because Quit in the macOS Dock gives no other warning.
        RunEvent::Exit => {
            if let Err(problem) = block_on(app.state::<Engine>().close()) {
                eprintln!("burnish-desktop: {problem}");
                outcome.set(ExitCode::FAILURE);
            }
        }
        _ => {}
    });
    status.get()
}
