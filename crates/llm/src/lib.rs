//! Messages, and one adapter for each wire format. Knows no drafts.

mod error;
mod message;
mod model;

pub use error::Error;
pub use message::{
    Block, Delta, Message, Reply, Request, Stop, ToolCall, ToolResult, ToolSpec, Usage,
};
pub use model::{Api, Effort};
