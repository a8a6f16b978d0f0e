//! Everything that a request can fail with. Each has a `code` that the window translates.

use burnish_agent::Failure;
use serde::Serialize;
use tokio::task::JoinError;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, TS)]
#[serde(untagged)]
pub enum Problem {
    #[error(transparent)]
    Workspace(#[from] burnish_workspace::Error),
    #[error(transparent)]
    Model(#[from] burnish_llm::Error),
    #[error(transparent)]
    Session(#[from] burnish_agent::Error),
    #[error(transparent)]
    Settings(#[from] crate::settings::Error),
    #[error(transparent)]
    Convert(#[from] burnish_convert::Error),
    #[error(transparent)]
    Exchange(#[from] crate::exchange::Error),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Model(error) => error.into(),
            Failure::Session(error) => error.into(),
        }
    }
}

impl From<JoinError> for Problem {
    fn from(error: JoinError) -> Self {
        EngineError::Internal { detail: error.to_string() }.into()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, TS)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum EngineError {
    #[error("no folder is open")]
    NoWorkspace,
    #[error("the link could not be opened: {detail}")]
    BadLink { detail: String },
    #[error("the clipboard could not be used: {detail}")]
    Clipboard { detail: String },
    #[error("something went wrong inside Burnish: {detail}")]
    Internal { detail: String },
}
