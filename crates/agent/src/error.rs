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
    #[error(
        "the brief and the house style take about {needed} tokens with Burnish's own instructions, and this model has room for {room}; shorten them, or choose a model with a larger window"
    )]
    NoRoom { needed: usize, room: usize },
    #[error(
        "the prompt and what came with it take about {needed} tokens, and this model has room for {room}; send less, or choose a model with a larger window"
    )]
    PromptTooLong { needed: usize, room: usize },
    #[error(
        "the model gave no summary of the conversation, which is kept as it was; retry, choose another model, or start a new session"
    )]
    NoSummary,
    #[error("the house style could not be read: {detail}")]
    BadStyle { detail: String },
    #[error("there is no command /{name}")]
    NoJob { name: String },
    #[error("the command in {path} could not be read: {detail}")]
    BadJob { path: String, detail: String },
    #[error("there is no text to go through")]
    NoSections,
    #[error(
        "going through a manuscript section by section takes no selection, attachment or plan mode"
    )]
    PassAlone,
    #[error("/compact takes no words; put what must be kept in the brief")]
    CompactAlone,
    #[error("/{name} has to be sent by itself, from the input box")]
    NoPrompt { name: String },
    #[error("that plan is no longer in the session")]
    NoPlan,
    #[error("the prompt is empty")]
    EmptyPrompt,
    #[error("the last round is finished, so there is nothing to continue")]
    NothingToContinue,
    #[error("something went wrong inside Burnish; the work so far is kept, so retry")]
    BrokeDown,
    #[error("the conversation could not be stored: {detail}")]
    SessionStorage { detail: String },
    #[error(transparent)]
    #[serde(untagged)]
    Workspace(#[from] burnish_workspace::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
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
