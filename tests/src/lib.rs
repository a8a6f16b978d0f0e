//! What the engine, command-line and window tests share.

mod scratch;
pub mod scripted;

pub use burnish_llm::Api;
pub use scratch::Scratch;
