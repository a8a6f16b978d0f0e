//! The paragraph numbers that Read puts in a draft's text, and their removal from what a model
//! copies back.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

pub fn paragraph(number: usize) -> String {
    format!("[¶{number}] ")
}

pub fn strip(text: &str) -> Cow<'_, str> {
    static MARK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^\[¶[0-9]+\] ?").expect("the pattern is valid"));
    if text.contains('¶') { MARK.replace_all(text, "") } else { text.into() }
}
