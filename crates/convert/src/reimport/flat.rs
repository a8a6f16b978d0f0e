//! Flows laid end to end as one text, with only what both Word and a draft can hold. Everything
//! else in this module counts in such a text until it writes to the draft.

use std::ops::Range;

use burnish_draft::prose::Syntax;

use super::Sent;
use super::look::{Look, Shape};
use crate::address::name_in_path;
use crate::flow::{Content, Flow, Footnote, Paragraph, ParagraphKind, Role, Run};

/// Ends each block.
pub const END: char = '\u{2029}';
/// Ends each cell of a row.
pub const CELL: char = '\u{FFF9}';
const NOTE: char = '\u{FFFA}';
const RULE: char = '\u{FFFB}';
/// Pictures stand as characters of the last private plane.
const FIRST_PICTURE: u32 = 0x10_0000;

#[derive(Default)]
pub struct Flat<'a> {
    pub text: String,
    /// They cover the text.
    pub spans: Vec<Span<'a>>,
    /// The body's, then the footnotes'.
    pub blocks: Vec<Block<'a>>,
    pub body: Range<usize>,
    pub notes: Vec<Note<'a>>,
    /// Each footnote's mark: its place, and its index in `notes`.
    pub citations: Vec<(usize, usize)>,
    /// Each end of a comment's passage: the comment's index, and the place.
    pub comments: Vec<(usize, usize)>,
    /// Whether it is of a file that the first release exported.
    pub is_first_release: bool,
}

pub struct Span<'a> {
    pub at: Range<usize>,
    pub source: Range<usize>,
    /// None for the end of a paragraph.
    pub run: Option<&'a Run>,
}

/// A paragraph, or a table's row.
pub struct Block<'a> {
    /// Without its `END`.
    pub at: Range<usize>,
    pub paragraphs: &'a [Paragraph],
    pub chapter: usize,
    /// No tag or definition stands between its words and those of the block before, and neither is
    /// a caption or part of a title block.
    pub follows_closely: bool,
}

pub struct Note<'a> {
    pub footnote: &'a Footnote,
    pub blocks: Range<usize>,
    pub chapter: usize,
}

/// A flow, and the text that it was read from, which is empty for a Word file.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub flow: &'a Flow,
    pub text: &'a str,
    pub syntax: Syntax,
}

impl<'a> Span<'a> {
    /// Whether it maps to its source byte for byte.
    pub fn is_exact(&self) -> bool {
        self.at.len() == self.source.len() && self.run.and_then(Run::text).is_some()
    }

    pub fn look(&self) -> Look<'a> {
        self.run.map(Look::of).unwrap_or_default()
    }

    pub fn source_of(&self, part: Range<usize>) -> Range<usize> {
        let place = |at: usize| self.source.start + at - self.at.start;
        if self.is_exact() { place(part.start)..place(part.end) } else { self.source.clone() }
    }
}

impl<'a> Block<'a> {
    pub fn shape(&self) -> Shape<'a> {
        Shape(self.paragraphs)
    }

    pub fn source(&self) -> Range<usize> {
        self.paragraphs[0].source.start..self.paragraphs[self.paragraphs.len() - 1].source.end
    }
}

impl<'a> Flat<'a> {
    pub fn of(parts: &[Part<'a>]) -> Self {
        let mut flat = Self::default();
        let mut first_notes = vec![0];
        for (chapter, part) in parts.iter().enumerate() {
            flat.add(&part.flow.paragraphs, part, chapter, first_notes[chapter]);
            first_notes.push(first_notes[chapter] + part.flow.footnotes.len());
        }
        flat.body = 0..flat.blocks.len();
        for (chapter, part) in parts.iter().enumerate() {
            for footnote in &part.flow.footnotes {
                let first = flat.blocks.len();
                flat.add(&footnote.paragraphs, part, chapter, first_notes[chapter]);
                flat.notes.push(Note { footnote, blocks: first..flat.blocks.len(), chapter });
            }
        }
        flat
    }

    /// `flows` are those of `texts`, each of which stands for one of `drafts`.
    pub fn of_drafts(
        drafts: &[Sent],
        texts: impl IntoIterator<Item = &'a String>,
        flows: &'a [Flow],
    ) -> Self {
        let parts = drafts.iter().zip(texts).zip(flows);
        let parts = parts.map(|((sent, text), flow)| Part { flow, text, syntax: sent.syntax });
        Self::of(&parts.collect::<Vec<_>>())
    }

    pub fn of_word(flow: &'a Flow) -> Self {
        Self::of(&[Part { flow, text: "", syntax: Syntax::Markdown }])
    }

    /// The text of some blocks, each with its `END`.
    pub fn extent(&self, blocks: &Range<usize>) -> Range<usize> {
        let start =
            |index| self.blocks.get(index).map_or(self.text.len(), |it: &Block| it.at.start);
        start(blocks.start)..start(blocks.end)
    }

    /// The block that holds `at`, or ends there.
    pub fn block_at(&self, at: usize) -> usize {
        self.blocks.partition_point(|block| block.at.start <= at).saturating_sub(1)
    }

    pub fn span_at(&self, at: usize) -> usize {
        self.spans.partition_point(|span| span.at.end <= at)
    }

    /// Each span in `range`, and its part of that.
    pub fn spans_in(&self, range: Range<usize>) -> impl Iterator<Item = (&Span<'a>, Range<usize>)> {
        let spans = self.spans[self.span_at(range.start)..].iter();
        let parts =
            spans.map(move |it| (it, it.at.start.max(range.start)..it.at.end.min(range.end)));
        parts.take_while(|(_, part)| !part.is_empty())
    }

    pub fn citations_in(&self, range: &Range<usize>) -> &[(usize, usize)] {
        let from = |at| self.citations.partition_point(|citation| citation.0 < at);
        &self.citations[from(range.start)..from(range.end)]
    }

    pub fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        let rest = self.text[range.clone()].trim_start();
        let start = range.end - rest.len();
        start..start + rest.trim_end().len()
    }

    /// For a person to read.
    pub fn words(&self, range: Range<usize>) -> String {
        let shown = |c| match c {
            c if is_picture(c) => '▣',
            c if is_stand_in(c) => ' ',
            c => c,
        };
        self.text[range].chars().map(shown).collect()
    }

    fn add(&mut self, paragraphs: &'a [Paragraph], part: &Part, chapter: usize, first_note: usize) {
        let row = |paragraph: &Paragraph| paragraph.table_cell().map(|cell| (cell.table, cell.row));
        for paragraphs in paragraphs.chunk_by(|a, b| row(a).is_some() && row(a) == row(b)) {
            let (start, first_span) = (self.text.len(), self.spans.len());
            let mark = |it: &Paragraph| it.source.end.saturating_sub(1)..it.source.end;
            let is_row = row(&paragraphs[0]).is_some();
            for cell in paragraphs.chunk_by(|a, b| a.cell_place() == b.cell_place()) {
                let floor = self.text.len();
                let is_code = cell[0].role == Role::Code && !is_row;
                for paragraph in cell {
                    for run in &paragraph.runs {
                        self.add_run(run, floor, is_code, first_note);
                    }
                    self.add_break(mark(paragraph), None, floor, is_code);
                }
                self.trim(floor, char::is_whitespace);
                if is_row || cell[0].role == Role::Rule {
                    let c = if is_row { CELL } else { RULE };
                    self.push(&c.to_string(), mark(&cell[cell.len() - 1]), None);
                }
            }
            if self.text.len() > start {
                let last_words = first_span.checked_sub(2).map(|last| self.spans[last].source.end);
                let between = last_words
                    .and_then(|end| part.text.get(end..self.spans[first_span].source.start));
                let is_clear = |it: &str| {
                    part.syntax != Syntax::Markdown
                        || !["<", "]:", "%%", ":::"].iter().any(|mark| it.contains(mark))
                };
                let pair =
                    self.blocks.last().map(|it| it.paragraphs).into_iter().chain([paragraphs]);
                let are_text = pair
                    .map(|it| it[0].kind)
                    .all(|kind| kind.is_none_or(|it| it == ParagraphKind::Figure));
                let follows_closely = are_text && between.is_none_or(is_clear);
                let at = start..self.text.len();
                self.blocks.push(Block { at, paragraphs, chapter, follows_closely });
                self.push(&END.to_string(), mark(&paragraphs[paragraphs.len() - 1]), None);
            }
        }
    }

    /// `floor` is where its paragraph or cell starts.
    fn add_run(&mut self, run: &'a Run, floor: usize, is_code: bool, first_note: usize) {
        let source = run.source.clone();
        match &run.content {
            Content::Text(text) => {
                let mut end = 0;
                for piece in text.split_inclusive(is_unwritable) {
                    let mut words = piece.trim_end_matches(is_unwritable);
                    let words_end = source.start + end + words.len();
                    end += piece.len();
                    if !is_code && (self.text.len() == floor || self.text.ends_with('\n')) {
                        words = words.trim_start();
                    }
                    let exact = words_end - words.len()..words_end;
                    let source = if text.len() == source.len() { exact } else { source.clone() };
                    self.push(&words.replace(is_stand_in, "\u{FFFD}"), source, Some(run));
                }
            }
            Content::Break => self.add_break(source, Some(run), floor, is_code),
            Content::Image { description, .. } => {
                self.push(&picture(description).to_string(), source, Some(run));
            }
            Content::Footnote(index) => {
                self.citations.push((self.text.len(), first_note + index));
                self.push(&NOTE.to_string(), source, Some(run));
            }
            Content::CommentStart(index) | Content::CommentEnd(index) => {
                self.comments.push((*index, self.text.len()));
            }
        }
    }

    fn add_break(
        &mut self,
        source: Range<usize>,
        run: Option<&'a Run>,
        floor: usize,
        is_code: bool,
    ) {
        if !is_code {
            self.trim(floor, |c| c.is_whitespace() && c != '\n');
        }
        if self.text.len() > floor {
            self.push("\n", source, run);
        }
    }

    fn push(&mut self, text: &str, source: Range<usize>, run: Option<&'a Run>) {
        if !text.is_empty() {
            let start = self.text.len();
            self.text.push_str(text);
            self.spans.push(Span { at: start..self.text.len(), source, run });
        }
    }

    fn trim(&mut self, floor: usize, is_slack: impl Fn(char) -> bool) {
        let end = floor + self.text[floor..].trim_end_matches(is_slack).len();
        self.text.truncate(end);
        while self.spans.pop_if(|span| span.at.start >= end).is_some() {}
        if let Some(last) = self.spans.last_mut() {
            last.source = last.source_of(last.at.start..end);
            last.at.end = end;
        }
        let beyond = self.comments.iter_mut().rev().take_while(|edge| edge.1 > end);
        beyond.for_each(|edge| edge.1 = end);
    }
}

/// Word has a name of its own for a picture, so pictures are told apart by their descriptions.
fn picture(description: &str) -> char {
    let words =
        name_in_path(description).unwrap_or(description).chars().filter(|c| !c.is_whitespace());
    let hash = words.fold(0, |hash: u32, c| (hash * 31 + u32::from(c)) % 0xFFF1);
    char::from_u32(FIRST_PICTURE + hash).unwrap_or('\u{FFFC}')
}

pub fn is_picture(c: char) -> bool {
    u32::from(c) >= FIRST_PICTURE
}

fn is_stand_in(c: char) -> bool {
    matches!(c, END | CELL | NOTE | RULE)
}

/// XML has no way to write it.
fn is_unwritable(c: char) -> bool {
    (c.is_control() && c != '\t') || matches!(c, '\u{FFFE}' | '\u{FFFF}')
}
