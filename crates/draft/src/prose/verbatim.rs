//! The spans of a reading, for the exports.

use std::ops::Range;

use super::Syntax;
use crate::reading::Reading;

pub struct Verbatim(Reading);

impl Verbatim {
    pub fn of(text: &str, syntax: Syntax, starts_draft: bool) -> Self {
        Self(Reading::of_excerpt(text, syntax, starts_draft))
    }

    pub fn into_spans(self) -> Vec<Range<usize>> {
        self.0.spans().iter().map(|span| span.range.clone()).collect()
    }
}
