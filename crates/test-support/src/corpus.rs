//! Real novels, articles and Word files, which lie outside the project. Each function gives None,
//! and counts the test as skipped, if its file is absent.

use std::fs;
use std::path::PathBuf;

pub fn path(name: &str) -> Option<PathBuf> {
    crate::shared("corpus", name)
}

pub fn bytes(name: &str) -> Option<Vec<u8>> {
    Some(fs::read(path(name)?).expect("the corpus can be read"))
}

/// With the line endings that its file has.
pub fn text(name: &str) -> Option<String> {
    Some(String::from_utf8(bytes(name)?).expect("the corpus is UTF-8"))
}

/// As an open draft holds it, with no carriage returns.
pub fn draft(name: &str) -> Option<String> {
    Some(text(name)?.replace("\r\n", "\n"))
}
