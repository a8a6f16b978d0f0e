//! OpenAI-style Chat Completions. A reply's `raw` is its assistant message.

mod calls;
mod request;
mod turn;

pub use request::{body, headers};
pub use turn::Turn;
