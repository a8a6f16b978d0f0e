//! What can be wrong with the settings.

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, TS)]
#[serde(tag = "code", rename_all = "snake_case")]
#[ts(rename = "SettingsError")]
pub enum Error {
    #[error("no model is set up: connect one in the window's Settings, or set ANTHROPIC_API_KEY")]
    NotSetUp,
    #[error(
        "there is no key for {provider}: enter one in the window's Settings, or set BURNISH_API_KEY"
    )]
    NoKey { provider: String },
    #[error(
        "no model is named for {provider}: name one in the window's Settings, or set BURNISH_LIGHT_MODEL"
    )]
    NoModelNamed { provider: String },
    #[error("{name} is not valid: {detail}")]
    BadSetting { name: String, detail: String },
    #[error("{path} could not be saved: {detail}")]
    SettingsUnwritable { path: String, detail: String },
}

impl Error {
    pub(super) fn bad(name: impl ToString, detail: impl ToString) -> Self {
        Self::BadSetting { name: name.to_string(), detail: detail.to_string() }
    }
}
