//! How a command ends: its exit status, and what it says when it fails.

use std::process::ExitCode;

use burnish_engine::{Problem, agent, settings, workspace};
use serde::Serialize;

#[derive(Clone, Copy)]
pub enum Status {
    Done = 0,
    Failed = 1,
    Usage = 2,
    /// A round ended by a limit or a refusal.
    Unfinished = 3,
    Interrupted = 130,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

#[derive(Serialize)]
pub struct Failure {
    code: Code,
    pub message: String,
}

/// Part of the public JSON, so coarser and steadier than the engine's own codes.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    Usage,
    Busy,
    NotFound,
    Ambiguous,
    Workspace,
    Settings,
    Model,
    Other,
}

impl Failure {
    pub fn new(code: Code, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        use workspace::Error::{Busy, NoFolder, NoSuggestion, NotFound};
        let code = match problem {
            Problem::Workspace(Busy { .. }) => Code::Busy,
            Problem::Workspace(NoFolder { .. } | NotFound { .. } | NoSuggestion { .. })
            | Problem::Session(agent::Error::NoSession { .. }) => Code::NotFound,
            Problem::Workspace(_) => Code::Workspace,
            Problem::Settings(_) => Code::Settings,
            Problem::Model(_) => Code::Model,
            Problem::Session(_) | Problem::Engine(_) => Code::Other,
        };
        Self::new(code, problem)
    }
}

impl From<workspace::Error> for Failure {
    fn from(error: workspace::Error) -> Self {
        Problem::from(error).into()
    }
}

impl From<settings::Error> for Failure {
    fn from(error: settings::Error) -> Self {
        Problem::from(error).into()
    }
}

impl From<agent::Failure> for Failure {
    fn from(failure: agent::Failure) -> Self {
        match failure {
            agent::Failure::Model(error) => Problem::from(error).into(),
            agent::Failure::Session(error) => Problem::from(error).into(),
        }
    }
}
