//! What an export is made from, and what it gives.

use burnish_draft::Comment;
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

/// An exported file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Written {
    pub bytes: Vec<u8>,
    pub losses: Vec<Loss>,
}
