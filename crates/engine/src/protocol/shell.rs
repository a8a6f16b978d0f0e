//! Requests that the window program answers itself.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What only a window can do.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ShellRequest {
    /// Shows the system's folder picker.
    PickFolder,
    /// Opens an http, https or mailto address in the system's own program.
    OpenLink { url: String },
    /// Answers `Closing`: saves everything and exits.
    Quit,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum ShellReply {
    PickFolder(Option<String>),
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ShellEvent {
    /// The writer asked to quit. The page pushes what it still holds, then sends `Quit`.
    Closing,
}
