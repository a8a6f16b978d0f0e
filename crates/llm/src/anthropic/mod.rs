//! Anthropic's Messages format. A reply's `raw` is its array of content blocks.

mod request;
mod turn;

pub use request::{body, headers};
pub use turn::Turn;
