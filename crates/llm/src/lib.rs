//! Messages, and one adapter for each wire format. Knows no drafts.

mod address;
mod anthropic;
mod chat;
mod client;
mod decode;
mod error;
mod failure;
mod message;
mod model;
#[cfg(test)]
mod tests;

pub use address::{base_url, host, is_loopback};
pub use client::Client;
pub use error::Error;
pub use message::{
    Block, Delta, Message, Reply, Request, Stop, ToolCall, ToolResult, ToolSpec, Usage,
};
pub use model::{Api, Dialect, Effort, Key, Model};
