//! What goes out with a draft's text, and comes back with it. The workspace and the conversions both
//! handle these, and neither knows the other.

use std::ops::Range;

/// `A` is the author's name, or an [`Author`](crate::Author) until one is chosen for it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Comment<A = String> {
    pub author: A,
    pub range: Range<usize>,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    pub media_type: &'static str,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}
