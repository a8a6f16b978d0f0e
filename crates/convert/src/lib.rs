//! Word and HTML, in and out. Text and bytes go in and come out: it knows no files and no clock.

mod chapter;
mod error;
pub mod flow;
mod html;
mod loss;
mod markdown;
mod resolve;
mod word;

pub use chapter::{Chapter, Comment, Picture, Proposal, Stamp, Written};
pub use error::Error;
pub use html::{Destination, MAX_PASTE_MB, Pasted, Rich, from_html, rich_text, write_html};
pub use loss::Loss;
pub use markdown::read::read_draft;
pub use markdown::write::write_markdown;
pub use word::{Marks, NewDraft, WordComment, WordFile};
