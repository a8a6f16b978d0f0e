//! The loop, its tools, its context and the sessions that keep them. Start with `run.rs`.

mod claims;
mod context;
pub mod cost;
mod error;
mod fuse;
mod listen;
mod notes;
mod policy;
mod recorder;
mod recovery;
mod render;
mod retry;
mod rounds;
mod run;
pub mod scenes;
mod sessions;
mod store;
mod stuck;
mod system_prompt;
mod tokens;
mod tools;
pub mod transcript;

pub use error::{Error, Failure};
pub use notes::{Prompt, Selection};
pub use policy::{Mode, Tier};
pub use rounds::Choice;
pub use sessions::Sessions;
pub use store::SCHEMA_1;
