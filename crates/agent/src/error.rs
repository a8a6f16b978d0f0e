//! Why a round could not start or go on.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize, TS)]
#[serde(tag = "code", rename_all = "snake_case")]
#[ts(rename = "SessionError")]
pub enum Error {
    #[error("there is no session {id}")]
    NoSession { id: u32 },
    #[error("this session has no round {round}")]
    NoRound { round: u32 },
    #[error("this session is still working; stop it or let it finish first")]
    Working,
    #[error("the prompt is empty")]
    EmptyPrompt,
    #[error("the last round is finished, so there is nothing to continue")]
    NothingToContinue,
    #[error("the conversation could not be stored: {detail}")]
    SessionStorage { detail: String },
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::SessionStorage { detail: error.to_string() }
    }
}

/// A session asks its workspace for nothing but stored records.
impl From<burnish_workspace::Error> for Error {
    fn from(error: burnish_workspace::Error) -> Self {
        Self::SessionStorage { detail: error.to_string() }
    }
}

/// Why a round ended as failed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Failure {
    #[error(transparent)]
    Model(#[from] burnish_llm::Error),
    #[error(transparent)]
    Session(#[from] Error),
}
