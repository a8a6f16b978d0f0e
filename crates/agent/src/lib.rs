//! The loop, its tools, its context and the sessions that keep them.

mod error;
mod policy;
pub mod transcript;

pub use error::Error;
pub use policy::{Mode, Tier};
