//! Edits that understand prose. Offsets are in bytes.
//!
//! An Edit is three steps: `find` the quotation, `fit` the new text to the draft so that only what
//! the model meant is changed, and `split` the result into pieces that can be accepted one by one.

mod align;
mod conventions;
mod diff;
mod find;
mod fit;
mod fold;
mod layout;
mod marks;
mod miss;
mod nearest;
mod paragraph;
mod reading;
mod revise;
mod script;
mod sentence;
mod split;
#[cfg(test)]
mod tests;
mod token;
mod verbatim;

use std::ops::Range;

pub use diff::{difference, hunks};
pub use find::{locate, search};
pub use miss::{Miss, Nearest, Place};
pub use paragraph::paragraphs;
pub use revise::{edit, rewrite};

/// The markup that a draft is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Markdown,
    Plain,
    Tex,
}

/// New text for a range of the old.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    pub range: Range<usize>,
    pub text: String,
}
