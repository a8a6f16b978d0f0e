//! Everything that a conversion could not carry or place, or kept as source.

use std::collections::HashSet;

use serde::Serialize;
use ts_rs::TS;

use crate::Feature;
use crate::address::is_on_web;
use crate::flow::{Content, Flow};

/// In characters.
const EXCERPT: usize = 40;

/// `draft` is a path in the workspace.
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error, Serialize, TS)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum Loss {
    #[error("{draft}: the front matter is left out of the text")]
    FrontMatter { draft: String },
    #[error("{draft}: these fields of the front matter are left out: {}", fields.join(", "))]
    FrontMatterFields { draft: String, fields: Vec<String> },
    #[error(
        "{draft}: lines with no blank line between them are joined into paragraphs ({count}), the first at line {line}: “{excerpt}”"
    )]
    JoinedLines { draft: String, count: usize, line: usize, excerpt: String },
    #[error(
        "{draft}: lines that may be one paragraph are kept apart ({count}), the first at line {line}: “{excerpt}”"
    )]
    KeptLines { draft: String, count: usize, line: usize, excerpt: String },
    #[error("{draft}: HTML tags are left out, and their words kept: {}", tags.join(", "))]
    HtmlTags { draft: String, tags: Vec<String> },
    #[error("{draft}: math is kept as its source ({count})")]
    MathSource { draft: String, count: usize },
    #[error("{draft}: citation keys are kept as their source ({count})")]
    CitationSource { draft: String, count: usize },
    #[error("{draft}: grid tables are kept as their source ({count})")]
    GridTableSource { draft: String, count: usize },
    #[error("{draft}: LaTeX commands are kept as their source")]
    TexSource { draft: String },
    #[error("{draft}: the image {address} is on the web, and is not fetched")]
    RemoteImage { draft: String, address: String },
    #[error("{draft}: the image {address} is missing, or is not a kind that can be included")]
    MissingImage { draft: String, address: String },
    #[error(
        "{draft}: links that lead to no web or mail address keep only their words ({count}), the first to {address}"
    )]
    DeadLinks { draft: String, count: usize, address: String },
    #[error("{draft}: the footnote [^{label}] is not cited in the text, and is left out")]
    UncitedFootnote { draft: String, label: String },
    #[error("{draft}: control characters are left out, the first in “{excerpt}”")]
    ControlCharacters { draft: String, excerpt: String },
    #[error("{draft}: a change alters nothing that Word shows, and is left out: “{excerpt}”")]
    UnseenChange { draft: String, excerpt: String },
    #[error("{feature}{} at “{excerpt}”", first_of(*count))]
    WordFeature { feature: Feature, count: usize, excerpt: String },
    #[error("a comment by {author} was marked as done, and is left out: “{text}”")]
    ResolvedComment { author: String, text: String },
    #[error("a comment by {author} has no words to stand on, and is left out: “{text}”")]
    UnplacedComment { author: String, text: String },
    #[error(
        "{draft}: the draft cannot hold a change by {author} exactly as Word shows it: “{excerpt}”"
    )]
    InexactChange { draft: String, author: String, excerpt: String },
    #[error(
        "{draft}: the draft cannot hold an untracked change exactly as Word shows it: “{excerpt}”"
    )]
    InexactUntrackedChange { draft: String, excerpt: String },
    #[error("{author} cut words from a suggestion that went out with the file: “{excerpt}”")]
    CutFromSuggestion { author: String, excerpt: String },
    #[error(
        "{draft}: the file's picture differs from {address}, which is left as it is; it may have been swapped, or only saved again"
    )]
    OtherPicture { draft: String, address: String },
    #[error(
        "{draft}: a comment by {author} was deleted in the file, and stays in the draft: “{text}”"
    )]
    DeletedComment { draft: String, author: String, text: String },
    #[error(
        "{draft}: a suggestion was rejected in the file, and still waits in the draft: “{old}” → “{new}”"
    )]
    RejectedSuggestion { draft: String, old: String, new: String },
    #[error("{draft} is not in the file, and is left as it is")]
    AbsentDraft { draft: String },
}

fn first_of(count: usize) -> String {
    if count == 1 { ",".into() } else { format!(" ({count}), the first") }
}

impl Loss {
    /// For an image that an export does not hold.
    pub(crate) fn image(draft: &str, address: &str) -> Self {
        let (draft, address) = (draft.to_owned(), readable(address));
        match is_on_web(&address) {
            true => Self::RemoteImage { draft, address },
            false => Self::MissingImage { draft, address },
        }
    }

    pub(crate) fn other_picture(draft: &str, address: &str) -> Self {
        Self::OtherPicture { draft: draft.to_owned(), address: readable(address) }
    }

    /// For the first words that have a character which an export `leaves_out`.
    pub(crate) fn control_characters(
        draft: &str,
        flow: &Flow,
        leaves_out: fn(char) -> bool,
    ) -> Option<Self> {
        let mut texts = flow.all_runs().filter_map(|run| match &run.content {
            Content::Text(words) | Content::Image { description: words, .. } => Some(words),
            _ => None,
        });
        let text = texts.find(|text| text.contains(leaves_out))?;
        Some(Self::ControlCharacters { draft: draft.to_owned(), excerpt: excerpt(text) })
    }

    pub(crate) fn dead_links(draft: &str, addresses: &[impl AsRef<str>]) -> Option<Self> {
        let address = excerpt(addresses.first()?.as_ref());
        Some(Self::DeadLinks { draft: draft.to_owned(), count: addresses.len(), address })
    }

    pub(crate) fn uncited_notes(draft: &str, flow: &Flow) -> impl Iterator<Item = Self> {
        let cited = HashSet::<_>::from_iter(flow.cited());
        let uncited = flow.footnotes.iter().enumerate().filter(move |(at, _)| !cited.contains(at));
        uncited.map(move |(_, note)| Self::UncitedFootnote {
            draft: draft.to_owned(),
            label: note.label.clone(),
        })
    }
}

/// An address may hold a whole image.
fn readable(address: &str) -> String {
    if address.starts_with("data:") { excerpt(address) } else { address.to_owned() }
}

/// The opening of a passage, on one line.
pub(crate) fn excerpt(text: &str) -> String {
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut excerpt: String = characters.by_ref().take(EXCERPT).collect();
    excerpt.extend(characters.next().map(|_| '…'));
    excerpt
}
