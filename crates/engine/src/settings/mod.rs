//! The writer's settings, providers and keys.

mod error;
pub mod wire;

pub use error::Error;
