//! What the engine, command-line and window tests share.

pub mod files;
mod scratch;
pub mod scripted;
pub mod window;
pub mod word;

pub use burnish_llm::Api;
pub use scratch::Scratch;
pub mod writer;
