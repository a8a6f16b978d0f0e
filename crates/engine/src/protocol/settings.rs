//! Requests about settings.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::settings::wire::{Connect, Preferences, SettingsView};

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SettingsRequest {
    Get,
    Prefer {
        preferences: Preferences,
    },
    /// Tests the connection, and stores it only if it works.
    Connect(Connect),
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum SettingsReply {
    Get(SettingsView),
    Connect(SettingsView),
}
