//! What an export is made from, and the stamp by which a returned file is known again.

use std::collections::BTreeSet;
use std::ops::Range;

use burnish_draft::prose::{Replacement, Syntax};

use crate::Loss;

/// One draft of an export. Ranges count in `text`.
#[derive(Debug, Clone)]
pub struct Chapter {
    /// Its path in the workspace.
    pub name: String,
    pub syntax: Syntax,
    /// The accepted text.
    pub text: String,
    /// In order, and disjoint.
    pub proposals: Vec<Proposal>,
    pub comments: Vec<Comment>,
    /// An earlier text, and the name under which the changes since then are tracked.
    pub since: Option<(String, String)>,
}

/// A pending suggestion.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proposal {
    pub author: String,
    pub reason: String,
    /// In order, and at least one.
    pub hunks: Vec<Replacement>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Comment {
    pub author: String,
    pub range: Range<usize>,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    pub media_type: &'static str,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

/// An exported file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Written {
    pub bytes: Vec<u8>,
    pub losses: Vec<Loss>,
}

/// Kept in a Word file's properties. It holds none of the draft's words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stamp {
    /// The fingerprint of each chapter's accepted text, in order.
    pub chapters: Vec<String>,
    /// The `w:date` of every tracked change and comment that the export wrote.
    pub date: String,
    /// The name under which the changes since an earlier text were tracked.
    pub since: Option<String>,
    /// A short fingerprint of each name under which the export wrote anything.
    pub authors: BTreeSet<String>,
}

impl Stamp {
    /// Whether the export wrote a change or a comment. An editor may work in the same minute.
    pub(crate) fn wrote(&self, author: &str, date: &str) -> bool {
        date == self.date && self.authors.contains(&Self::signature(author))
    }

    /// Short enough for fifty to fit one property.
    pub(crate) fn signature(author: &str) -> String {
        let opening: String = author.chars().filter(|c| c.is_alphanumeric()).take(20).collect();
        Self::fingerprint(&opening)[..4].to_owned()
    }

    pub fn fingerprint(text: &str) -> String {
        blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
    }
}
