//! Word and HTML, in and out. Text and bytes go in and come out: it knows no files and no clock.

mod address;
mod chapter;
mod docx;
mod error;
mod feature;
pub mod flow;
mod html;
mod import;
mod loss;
mod markdown;
mod numerals;
mod picture_stamp;
mod reimport;
mod stamp;
mod superscripts;
mod symbols;
mod word;

pub use chapter::{Chapter, Proposal, Written};
pub use docx::read::{MAX_DOCX_MB, read_docx};
pub use docx::write::{DocxOptions, write_docx};
pub use error::Error;
pub use feature::Feature;
pub use html::{Destination, MAX_PASTE_MB, Pasted, Rich, from_html, rich_text, write_html};
pub use import::to_draft;
pub use loss::Loss;
pub use markdown::read::read_draft;
pub use markdown::write::write_markdown;
pub use picture_stamp::PictureStamp;
pub use reimport::{Returned, Sent, reimport};
pub use stamp::Stamp;
pub use word::{Marks, NewDraft, WordComment, WordFile};
