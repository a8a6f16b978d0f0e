//! A draft as a reader meets it, a paragraph at a time: wrapped lines joined, emphasis gone, and
//! each character tied to the bytes that it came from.

use std::ops::Range;

use burnish_draft::Found;
use burnish_draft::prose::{body, opens_block, stands_alone};
use burnish_draft::reading::{Part, Span};
use burnish_draft::script::{is_invisible, is_wide, joins_tightly};

use crate::rules::Reason;

/// Stands for code, math or anything else that is spared.
pub const SPARED: char = '\u{FFFC}';

/// A longer paragraph is cut at the end of a sentence, so that work and memory stay in step with
/// the draft, and a check can stop soon.
const LONG: usize = 1_000;

/// A correction to a paragraph, whose range is in characters.
pub struct Fix {
    pub range: Range<usize>,
    /// The likeliest first.
    pub wordings: Vec<String>,
    pub reason: &'static Reason,
    /// No reading of the sentence makes the old text right, or the new one wrong.
    pub is_certain: bool,
}

impl Fix {
    /// With one wording, and no doubt.
    pub fn certain(range: Range<usize>, new: impl Into<String>, reason: &'static Reason) -> Self {
        Self { range, wordings: vec![new.into()], reason, is_certain: true }
    }
}

pub struct Paragraph<'a> {
    draft: &'a str,
    pub chars: Vec<char>,
    sources: Vec<Range<usize>>,
}

impl Paragraph<'_> {
    /// A line break past either end.
    pub fn get(&self, index: usize) -> char {
        self.chars.get(index).copied().unwrap_or('\n')
    }

    pub fn before(&self, index: usize) -> char {
        self.get(index.wrapping_sub(1))
    }

    pub fn text(&self, range: Range<usize>) -> String {
        self.chars[range].iter().collect()
    }

    /// Where the paragraph ends in the draft.
    pub fn end(&self) -> usize {
        self.sources.last().map_or(0, |source| source.end)
    }

    /// Whether the draft has just these characters there, with no markup or line break among them.
    pub fn is_as_typed(&self, range: Range<usize>) -> bool {
        self.source(range.clone())
            .is_some_and(|source| self.draft[source].chars().eq(self.chars[range].iter().copied()))
    }

    /// None for a fix that would disturb markup.
    pub fn finding(&self, fix: Fix, chinese: bool) -> Option<Found> {
        let mut range = fix.range;
        // To drop the first word of a line, take the space after it and not the break before it.
        let is_wrap = |at| self.get(at) == ' ' && !self.is_as_typed(at..at + 1);
        if fix.wordings == [""] && is_wrap(range.start) && self.get(range.end) == ' ' {
            range = range.start + 1..range.end + 1;
        }
        let mut wordings = fix.wordings.into_iter();
        Some(Found {
            range: self.source(range)?,
            new: wordings.next()?,
            alternatives: wordings.collect(),
            reason: fix.reason.text(chinese).into(),
            spelling: fix.reason.is_spelling,
            guess: !fix.is_certain,
        })
    }

    fn source(&self, range: Range<usize>) -> Option<Range<usize>> {
        let sources = self.sources.get(range.clone())?;
        let unbroken = sources.windows(2).all(|pair| pair[0].end == pair[1].start);
        let whole = sources.first()?.start..sources.last()?.end;
        (unbroken && !self.chars[range].contains(&SPARED)).then_some(whole)
    }

    fn push(&mut self, character: char, source: Range<usize>) {
        self.chars.push(character);
        self.sources.push(source);
    }

    fn is_full(&self) -> bool {
        match self.chars[..] {
            _ if self.chars.len() < LONG => false,
            [.., '.' | '!' | '?', ' '] | [.., '。'] => true,
            [.., last] if last == ' ' || is_wide(last) => self.chars.len() > 2 * LONG,
            _ => self.chars.len() > 3 * LONG,
        }
    }
}

pub struct Paragraphs<'a> {
    draft: &'a str,
    /// Those that end after `at`.
    spared: &'a [Span],
    at: usize,
}

impl<'a> Paragraphs<'a> {
    pub fn new(draft: &'a str, spared: &'a [Span]) -> Self {
        Self { draft, spared, at: 0 }
    }

    fn read(&mut self) -> Paragraph<'a> {
        let mut paragraph = Paragraph { draft: self.draft, chars: Vec::new(), sources: Vec::new() };
        let is_one_line = stands_alone(&self.draft[self.at..]);
        while let Some(character) = self.draft[self.at..].chars().next() {
            let start = self.at;
            if let Some(span) = self.span() {
                self.at = span.range.end;
                // A link's address or a footnote's mark is not read aloud with its sentence.
                if !matches!(span.part, Part::LinkTarget | Part::FootnoteMark) {
                    paragraph.push(SPARED, start..self.at);
                }
            } else if character == '\n' {
                let next = body(&self.draft[start..]);
                self.at = self.draft.len() - next.len();
                let gap = &self.draft[start + 1..self.at];
                if is_one_line || gap.contains(['\n', '\u{3000}']) || opens_block(next) {
                    break;
                }
                join_lines(&mut paragraph, start..self.at, next);
            } else {
                self.at += character.len_utf8();
                if !self.is_silent(character, &paragraph) {
                    paragraph.push(character, start..self.at);
                }
            }
            if paragraph.is_full() {
                break;
            }
        }
        paragraph
    }

    fn span(&mut self) -> Option<&'a Span> {
        while self.spared.first().is_some_and(|span| span.range.end <= self.at) {
            self.spared = &self.spared[1..];
        }
        self.spared.first().filter(|span| span.range.start <= self.at)
    }

    /// Whether the character just read is emphasis, a bracket or otherwise no part of the words.
    fn is_silent(&self, character: char, paragraph: &Paragraph) -> bool {
        match character {
            '*' | '[' | ']' => true,
            '_' => {
                !paragraph.chars.last().is_some_and(char::is_ascii_alphanumeric)
                    || !self.draft[self.at..].starts_with(|next: char| next.is_ascii_alphanumeric())
            }
            _ => is_invisible(character),
        }
    }
}

/// A line break reads as a space, or as nothing between Chinese characters.
fn join_lines(paragraph: &mut Paragraph, mut gap: Range<usize>, next: &str) {
    while paragraph.chars.pop_if(|last| matches!(last, ' ' | '\r')).is_some() {
        let source = paragraph.sources.pop().filter(|source| source.end == gap.start);
        gap.start = source.map_or(gap.start, |source| source.start);
    }
    if let Some((&before, after)) = paragraph.chars.last().zip(next.chars().next())
        && !joins_tightly(before, after)
    {
        paragraph.push(' ', gap);
    }
}

impl<'a> Iterator for Paragraphs<'a> {
    type Item = Paragraph<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| (self.at < self.draft.len()).then(|| self.read()))
            .find(|paragraph| !paragraph.chars.is_empty())
    }
}
