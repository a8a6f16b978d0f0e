//! The loop, its tools, its context and the sessions that keep them. Start with `run.rs`.

mod claims;
mod context;
mod error;
mod fuse;
mod listen;
mod notes;
mod policy;
mod recorder;
mod recovery;
mod render;
mod run;
mod sessions;
mod store;
mod system_prompt;
mod tokens;
mod tools;
pub mod transcript;

pub use error::{Error, Failure};
pub use notes::Prompt;
pub use policy::{Mode, Tier};
pub use sessions::{Choice, Sessions};
pub use store::SCHEMA_1;
