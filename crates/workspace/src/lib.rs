//! Files, open drafts, saving and watching. Knows no model.

mod error;
pub mod wire;

pub use error::Error;
