//! HTML: out as a page or as rich text for the clipboard, and in from a paste.

mod anchors;
mod blocks;
mod inline;
mod markup;
mod notes;
mod page;
mod paste;
mod plain;
mod rich;
mod selection;

pub use page::write_html;
pub use paste::{MAX_PASTE_MB, Pasted, from_html};
pub use rich::{Destination, Rich, rich_text};
