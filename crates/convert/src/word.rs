//! What a Word file holds, and what it leaves on a draft.

use std::collections::{BTreeMap, BTreeSet};

use burnish_draft::{Comment, Found, Picture};

use crate::flow::Flow;
use crate::{Loss, Stamp};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct WordFile {
    /// Every comment has one `CommentStart` in it, and after that one `CommentEnd`.
    pub flow: Flow,
    pub comments: Vec<WordComment>,
    /// By the address that the flow's images give. An image that is not here is a link to the web.
    pub pictures: BTreeMap<String, Picture>,
    pub stamp: Option<Stamp>,
    pub losses: Vec<Loss>,
}

/// A reply is a comment of its own, on the same passage.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WordComment {
    pub author: String,
    /// As Word stores it, or empty.
    pub date: String,
    /// Plain, with a line break between its paragraphs.
    pub text: String,
    /// It was marked as done.
    pub resolved: bool,
}

/// Changes and comments for one draft. Ranges count in its text.
#[derive(Debug, Clone, Default)]
pub struct Marks {
    /// In order and disjoint, each with its author, or none if it was not tracked.
    pub changes: Vec<(Option<String>, Found)>,
    pub comments: Vec<Comment>,
}

#[derive(Debug, Clone)]
pub struct NewDraft {
    /// Markdown, with every tracked change rejected.
    pub text: String,
    pub marks: Marks,
    /// Each with its path from the draft's folder.
    pub pictures: Vec<(String, Picture)>,
    /// Those of the file, and those of writing it as Markdown.
    pub losses: Vec<Loss>,
}

/// Changes that touch are one suggestion, under the names of all their authors.
pub(crate) fn names<'a>(authors: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut seen = BTreeSet::new();
    let names: Vec<_> = authors.filter(|name| !name.is_empty() && seen.insert(*name)).collect();
    (!names.is_empty()).then(|| names.join(", "))
}
