//! The log: what Burnish did and what went wrong, in a small file that a writer can pass on.
//!
//! An event has a constant message, and fields that are numbers, ids or fixed words. An error is
//! logged by its code, since its sentence may quote a key, a file's name or the writer's words.

use std::fs;
use std::io::{self, Write};
use std::panic::Location;
use std::path::{Path, PathBuf};

use burnish_workspace::{LOGS, append_privately};
use serde::Serialize;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;
use ts_rs::TS;

/// At this size the file takes the place of the older one, and a new one begins.
const MOST_BYTES: u64 = 512 << 10;
const SHOWN_LINES: usize = 500;

/// The window and any number of commands write at once, and any of them may start a new file. So
/// none holds the file open, as the usual appenders do.
#[derive(Clone)]
pub struct Log {
    newer: PathBuf,
    older: PathBuf,
}

#[derive(Debug, Serialize, TS)]
pub struct LogView {
    pub path: String,
    /// The latest lines, oldest first.
    pub text: String,
}

impl Log {
    pub fn in_folder(data: &Path) -> Self {
        let logs = data.join(LOGS);
        Self { newer: logs.join("burnish.log"), older: logs.join("burnish.old.log") }
    }

    /// Has this process's events and panics written from now on.
    pub fn start(self, program: &'static str) {
        // Libraries' own events hold addresses and headers.
        let ours = Targets::new().with_target("burnish", Level::INFO);
        // A log that cannot be written, as on a full disk, must disturb nothing.
        let lines = fmt::layer().with_target(false).log_internal_errors(false);
        let lines = lines.with_writer(move || self.clone());
        if tracing_subscriber::registry().with(ours).with(lines).try_init().is_err() {
            return;
        }
        let print = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            // Only a constant message is safe. Others quote values, such as the text that was cut.
            let reason = panic.payload().downcast_ref::<&'static str>();
            tracing::error!(at = panic.location().map(place_in_source), reason, "panic");
            print(panic);
        }));
        let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
        tracing::info!(program, version, system, "started");
    }

    pub fn view(&self) -> LogView {
        let both = [&self.older, &self.newer].map(|path| fs::read(path).unwrap_or_default());
        let both = both.concat();
        let text = String::from_utf8_lossy(&both);
        let start = text.rmatch_indices('\n').nth(SHOWN_LINES).map_or(0, |(end, _)| end + 1);
        LogView { path: self.newer.display().to_string(), text: text[start..].to_owned() }
    }
}

/// A library's whole path would begin with the name of whoever built the program.
fn place_in_source(location: &Location) -> String {
    let parts: Vec<_> = location.file().split(['/', '\\']).collect();
    format!("{}:{}", parts[parts.len().saturating_sub(4)..].join("/"), location.line())
}

impl Write for Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.newer.metadata().is_ok_and(|file| file.len() >= MOST_BYTES) {
            fs::rename(&self.newer, &self.older)?;
        }
        append_privately(&self.newer)?.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
