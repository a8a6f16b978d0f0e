//! Word and HTML, in and out. Text and bytes go in and come out: it knows no files and no clock.

mod chapter;
pub mod flow;

pub use chapter::{Chapter, Comment, Picture, Proposal, Stamp};
