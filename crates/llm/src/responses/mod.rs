//! OpenAI's Responses format. A reply's `raw` is its array of output items.

mod request;
mod turn;

pub use request::body;
pub use turn::Turn;
