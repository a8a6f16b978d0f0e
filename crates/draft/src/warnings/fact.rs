//! Something in a text that polishing should leave as it is.

use std::ops::Range;

use super::WarningKind;
use super::dialogue::Voice;

#[derive(Clone)]
pub struct Fact {
    pub kind: WarningKind,
    pub range: Range<usize>,
    /// The same for every way of writing the fact.
    pub key: String,
    /// A unit or the like, which may go unsaid: "10 to 15%" is "10% to 15%".
    pub detail: String,
    /// It may be a mere turn of phrase, as "one" often is, so it can come and go without a warning.
    pub loose: bool,
    /// Of a quotation.
    pub voice: Voice,
}

impl Fact {
    pub fn new(kind: WarningKind, range: Range<usize>, key: impl Into<String>) -> Self {
        let (key, detail) = (key.into(), String::new());
        Fact { kind, range, key, detail, loose: false, voice: Voice::Source }
    }

    pub fn with_detail(self, detail: &str) -> Self {
        Fact { detail: detail.to_owned(), ..self }
    }

    pub fn is_figure(&self) -> bool {
        matches!(self.kind, WarningKind::Number | WarningKind::Date)
    }

    /// Facts can be the same only if this is. "2000" may be read as a year and "2,000" as a number.
    pub fn identity(&self) -> (WarningKind, &str) {
        (if self.is_figure() { WarningKind::Number } else { self.kind }, &self.key)
    }
}
