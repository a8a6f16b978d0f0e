//! A flow as the Markdown that a person would type. Tracked changes are not looked at: resolve
//! them first.

mod address;
mod atom;
mod blocks;
mod escape;
mod inline;

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Range;

use crate::flow::{Flow, Footnote, Paragraph, Run};

/// What stands on each side of some runs, on their lines. None is the start of a line, after any
/// marks of its block, or the end of the paragraph.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Around {
    pub before: Option<char>,
    pub after: Option<char>,
    pub setting: Setting,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Setting {
    #[default]
    Body,
    Heading,
    Cell,
}

#[derive(Debug, Default)]
pub(crate) struct Markdown {
    pub text: String,
    /// In the order of the text.
    pub spots: Vec<Spot>,
    /// Passages whose emphasis Markdown cannot say, and which were given less of it.
    pub simplified: Vec<String>,
}

/// Where a stretch of the flow was written, byte for byte. Text counts from the start of its run's
/// `source`. A break takes one place, an image or a footnote's mark two (its first character and
/// its last), and the end of a paragraph takes the last place of that paragraph.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Spot {
    pub source: Range<usize>,
    pub at: usize,
    /// Equal for two spots inside the same open markup.
    pub shape: u64,
}

/// The whole draft, with the footnotes that it refers to at the end.
pub fn write_markdown(flow: &Flow) -> String {
    Markdown::with_notes(flow, &BTreeSet::from_iter(flow.cited())).text
}

/// Part of a paragraph. `footnotes` give the labels. A break is followed by no indent.
pub(crate) fn write_runs(runs: &[Run], footnotes: &[Footnote], around: Around) -> String {
    let mut markdown = Markdown::default();
    markdown.runs(runs, footnotes, around, "");
    markdown.text
}

/// Whole paragraphs, with the marks of their containers, and no line break after the last.
pub(crate) fn write_paragraphs(paragraphs: &[Paragraph], footnotes: &[Footnote]) -> String {
    let mut markdown = Markdown::default();
    markdown.blocks(paragraphs, footnotes, None);
    markdown.text.pop();
    markdown.text
}

/// A footnote's definition, with no line break after it.
pub(crate) fn write_footnote(footnote: &Footnote, footnotes: &[Footnote]) -> String {
    let mut markdown = Markdown::default();
    markdown.blocks(&footnote.paragraphs, footnotes, Some(&footnote.label));
    markdown.text.pop();
    markdown.text
}

impl Markdown {
    /// The text, and after it the definitions of `notes`.
    pub(crate) fn with_notes(flow: &Flow, notes: &BTreeSet<usize>) -> Self {
        let mut markdown = Self::default();
        markdown.blocks(&flow.paragraphs, &flow.footnotes, None);
        for footnote in notes.iter().filter_map(|&index| flow.footnotes.get(index)) {
            markdown.text.push('\n');
            markdown.blocks(&footnote.paragraphs, &flow.footnotes, Some(&footnote.label));
        }
        markdown
    }

    /// Writes a character that stands for the one at `source`.
    fn put(&mut self, c: char, source: usize, shape: u64) {
        let (at, end) = (self.text.len(), source + c.len_utf8());
        self.text.push(c);
        match self.spots.last_mut() {
            Some(last)
                if (last.source.end, last.at + last.source.len(), last.shape)
                    == (source, at, shape) =>
            {
                last.source.end = end;
            }
            _ => self.spots.push(Spot { source: source..end, at, shape }),
        }
    }
}

/// The shape of what stands inside `markup`, where that stands in the shape `outer`.
fn inside(outer: u64, markup: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((outer, markup))
}

/// A row of backticks that is longer than any in `text`.
fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}
