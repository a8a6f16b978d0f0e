//! Finds places of the flat texts in a draft's source, and gives new runs their footnotes' labels
//! and their pictures' paths.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use burnish_draft::Picture;
use burnish_draft::prose::Syntax;

use super::Sent;
use super::compare::Comparison;
use super::flat::{CELL, END, Flat, Span};
use super::kept::inside;
use super::margin::{Level, margins};
use super::markup::Markup;
use super::pictures::Pictures;
use crate::flow::{Content, Footnote, Paragraph, Run};
use crate::markdown::read::TitleBlock;

/// In bytes.
const LONGEST_LABEL: usize = 18;

/// Writes changes into one draft.
pub struct Writer<'a> {
    pub chapter: usize,
    pub text: &'a str,
    pub syntax: Syntax,
    pub markup: Markup,
    pub front_matter: TitleBlock,
    pub comparison: &'a Comparison<'a>,
    pub old: &'a Flat<'a>,
    pub new: &'a Flat<'a>,
    /// For each of the returned file's footnotes, one that holds its label in the draft.
    pub labels: &'a [Footnote],
    /// The draft's blocks in the old text's body, and what stands before each.
    pub blocks: Range<usize>,
    pub margins: Vec<Vec<Level>>,
    /// The places in the new text that LaTeX needs a backslash before.
    pub signs: &'a [usize],
    picture_folder: &'a str,
    pictures: &'a Pictures<'a>,
}

impl<'a> Writer<'a> {
    pub fn new(
        (chapter, sent): (usize, &'a Sent),
        comparison: &'a Comparison,
        labels: &'a [Footnote],
        signs: &'a [usize],
        pictures: &'a Pictures,
    ) -> Self {
        let (old, new, text) = (comparison.old, comparison.new, sent.text.as_str());
        let first =
            |chapter| old.blocks[old.body.clone()].partition_point(|it| it.chapter < chapter);
        let blocks = first(chapter)..first(chapter + 1);
        let is_markdown = sent.syntax == Syntax::Markdown;
        Self {
            chapter,
            text,
            syntax: sent.syntax,
            markup: if is_markdown { Markup::of(text) } else { Markup::default() },
            front_matter: TitleBlock::of(text, sent.syntax),
            comparison,
            old,
            new,
            labels,
            margins: margins(text, &old.blocks[blocks.clone()]),
            blocks,
            signs,
            picture_folder: &sent.picture_folder,
            pictures,
        }
    }

    pub fn is_markdown(&self) -> bool {
        self.syntax == Syntax::Markdown
    }

    /// The source between the characters on the two sides of `at`. At the edge of a paragraph or
    /// cell it reaches to the outside of the markup there.
    pub fn seam(&self, at: usize) -> Range<usize> {
        let text = &self.old.text;
        let before = (at > 0 && !text[..at].ends_with([END, CELL])).then(|| self.end_before(at));
        let after = (!text[at..].starts_with([END, CELL])).then(|| {
            let span = &self.old.spans[self.old.span_at(at)];
            span.source_of(at..at).start
        });
        match (before, after) {
            (Some(before), Some(after)) => before.min(after)..after,
            (None, Some(after)) => self.outside(after).start..after,
            (Some(before), None) => before..self.outside(before).end,
            (None, None) => {
                let row = &self.old.blocks[self.old.block_at(at)];
                let cell = &row.paragraphs[text[row.at.start..at].matches(CELL).count()].source;
                let inside = cell.end.min(cell.start + 1);
                inside..inside
            }
        }
    }

    /// All of the markup around a place.
    pub fn outside(&self, at: usize) -> Range<usize> {
        self.markup.around(at).first().map_or(at..at, |it| it.open.start..it.close.end)
    }

    /// The end of a line takes in the margin of the next.
    fn end_before(&self, at: usize) -> usize {
        let index = self.old.span_at(at - 1);
        let span = &self.old.spans[index];
        let end = span.source_of(at..at).end;
        if at < span.at.end || !self.text[..end].ends_with('\n') {
            return end;
        }
        let between =
            self.text.get(end..self.old.spans[index + 1].source.start).unwrap_or_default();
        end + between.len() - between.trim_start_matches([' ', '\t', '>']).len()
    }

    /// Some source without its delimiters.
    pub fn undelimited(&self, range: Range<usize>) -> String {
        let (mut text, mut done) = (String::new(), range.start);
        for delimiter in self.markup.delimiters_in(&range) {
            text.push_str(&self.text[done..delimiter.start]);
            done = delimiter.end.min(range.end);
        }
        text + &self.text[done..range.end]
    }

    /// Part of the new text.
    pub fn runs(&self, range: Range<usize>) -> Vec<Run> {
        let spans = self
            .new
            .spans_in(range)
            .filter(|(_, part)| !self.new.text[part.clone()].starts_with([END, CELL]));
        let run = |(span, part): (&Span, Range<usize>)| {
            let at = part.start;
            let content = match span.run.map(|run| &run.content) {
                Some(Content::Text(_)) => {
                    Content::Text(self.typed(part, span.run.and_then(|run| run.style.shift)))
                }
                Some(Content::Image { address, description }) => Content::Image {
                    address: self.home(address, part).0,
                    description: description.clone(),
                },
                Some(other) => other.clone(),
                None => Content::Break,
            };
            let style = span.run.map(|run| run.style.clone()).unwrap_or_default();
            self.with_inline_note(Run { style, ..Run::plain(content) }, at)
        };
        spans.map(run).collect()
    }

    /// A new block, outside its quotations and lists.
    pub fn paragraphs(&self, block: usize) -> Vec<Paragraph> {
        let block = &self.new.blocks[block];
        let outside = block.shape().containers().len();
        let mut start = block.at.start;
        let cells = block.paragraphs.chunk_by(|a, b| a.cell_place() == b.cell_place());
        let paragraph = |(cell, text): (&[Paragraph], &str)| {
            start += text.len();
            let (runs, within) =
                (self.runs(start - text.len()..start), cell[0].within[outside..].to_vec());
            Paragraph { role: cell[0].role, within, runs, ..Paragraph::default() }
        };
        cells.zip(self.new.text[block.at.clone()].split_inclusive(CELL)).map(paragraph).collect()
    }

    /// The pictures in part of the new text that the draft does not have.
    pub fn new_pictures(&self, range: Range<usize>) -> Vec<(String, &'a Picture)> {
        let picture = |(span, part): (&Span, Range<usize>)| {
            let (path, picture) = self.home(span.run?.image()?, part);
            Some((path, picture?))
        };
        self.new.spans_in(range).filter_map(picture).collect()
    }

    /// The address in this draft of the picture at a place, and the picture if it is a new one.
    fn home(&self, name: &str, at: Range<usize>) -> (String, Option<&'a Picture>) {
        match self.old_image(at).and_then(Run::image) {
            Some(address) => (address.to_owned(), None),
            None => self.pictures.home(name, self.chapter, self.picture_folder),
        }
    }

    fn old_image(&self, at: Range<usize>) -> Option<&Run> {
        let kept = inside(&self.comparison.kept, at).next()?;
        let is_here = self.old.blocks[self.old.block_at(kept.old.start)].chapter == self.chapter;
        self.old.spans[self.old.span_at(kept.old.start)].run.filter(|_| is_here)
    }
}

/// A footnote of the draft keeps its label. A new one is named by its first words: a number could
/// be taken by another editor's, and would not be the same on a second import.
pub fn labels(Comparison { old, new, notes, .. }: &Comparison) -> Vec<Footnote> {
    let mut taken: HashSet<_> =
        old.notes.iter().map(|it| it.footnote.label.to_lowercase()).collect();
    let mut repeats: HashMap<String, usize> = HashMap::new();
    let mut label = |index: usize| {
        if let Some(&was) = notes.get(&index) {
            return old.notes[was].footnote.label.clone();
        }
        let text = &new.text[new.extent(&new.notes[index].blocks)];
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        let name = words.take(2).collect::<Vec<_>>().join("-").to_lowercase();
        let name = name[..name.floor_char_boundary(LONGEST_LABEL)].trim_end_matches('-');
        let name = if name.is_empty() { "note" } else { name };
        let count = repeats.entry(name.to_owned()).or_default();
        loop {
            *count += 1;
            let label = if *count == 1 { name.to_owned() } else { format!("{name}-{count}") };
            if taken.insert(label.clone()) {
                return label;
            }
        }
    };
    (0..new.notes.len())
        .map(|index| Footnote { label: label(index), ..Footnote::default() })
        .collect()
}
