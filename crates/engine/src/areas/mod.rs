//! Routes each area's requests to the crate that has its rules.

mod draft;
mod exchange;
mod history;
pub(crate) mod proofread;
mod publish;
mod queue;
mod session;
mod settings;
mod workspace;

/// The keys under which a workspace remembers what was open.
const LAST_DRAFT: &str = "draft";
const LAST_SESSION: &str = "session";
