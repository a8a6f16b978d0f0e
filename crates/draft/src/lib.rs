//! Pure text: anchors, suggestions, matching, diff, Markdown and counts. No IO, async or clock.

pub mod count;
pub mod markdown;
mod offset;
pub mod prose;
mod suggestion;
pub mod wire;

pub use offset::Utf16;
pub use suggestion::{Origin, State, SuggestionId};
