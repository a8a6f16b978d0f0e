//! A model, where it is served, and how its provider likes to be asked.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A wire format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Api {
    Anthropic,
    OpenaiChat,
}

/// How hard the model is asked to think.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Medium,
    High,
}
