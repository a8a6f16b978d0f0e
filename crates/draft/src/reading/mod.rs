//! The one reading of a draft: which of its bytes are prose, and which are markup, verbatim or
//! private. Editing, counting, proofreading, warnings and export all ask here.
//!
//! A draft is read in layers. What encloses other text comes first, since a comment can hold a
//! fence and a fence a comment. What lies between is then read for links, math and names.

mod enclosures;
mod front_matter;
mod html;
mod inline;
#[cfg(test)]
mod tests;
mod tex;
mod tex_comments;
mod tex_names;

use std::borrow::Cow;
use std::ops::Range;

pub use self::front_matter::front_matter;
pub(crate) use self::front_matter::is_metadata;
pub use self::html::tag_name;
pub(crate) use self::tex_comments::{braced_name as tex_braced_name, command as tex_command};
use crate::prose::Syntax;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    // Private: the writer's own. It is not counted, and no export or copy holds it.
    /// `<!-- -->`, `%% %%`, `{>> <<}`, and what LaTeX passes over.
    Comment,
    /// An HTML element that no browser shows.
    Hidden,
    FrontMatter,

    // Verbatim: shown, but each mark in it means exactly itself.
    Code,
    Math,
    /// A web or mail address.
    Address,
    /// `[@key]`, `@key` or `\cite{key}`.
    Citation,
    WikiLink,
    Hashtag,
    /// An entry of a bibliography, whose marks are set by its style.
    Reference,
    /// A file's name, a call, initials or the like.
    Identifier,
    /// The body of a LaTeX table.
    Table,

    // Markup: not read aloud, as it shapes the text or points elsewhere.
    /// `](address)`, `][label]`, a link's definition, or the `![` of an image.
    LinkTarget,
    FootnoteMark,
    /// An HTML tag, a template, attributes or an alert.
    Tag,
    /// An entity, an escaped mark or a LaTeX accent with its letter.
    Escape,
    /// A rule, the line under a heading or a table's head, or a list's number.
    Rule,
    /// A LaTeX command, with those of its arguments that are not prose.
    Command,
    Preamble,
}

impl Part {
    pub fn is_private(self) -> bool {
        matches!(self, Self::Comment | Self::Hidden | Self::FrontMatter)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub range: Range<usize>,
    pub part: Part,
}

/// Everything in a draft that is not prose.
pub struct Reading(Vec<Span>);

impl Reading {
    pub fn of(text: &str, syntax: Syntax) -> Self {
        Self::of_excerpt(text, syntax, true)
    }

    /// For whole paragraphs of a draft that cut through none of its [`blocks`].
    pub fn of_excerpt(text: &str, syntax: Syntax, starts_draft: bool) -> Self {
        let mut spans = enclosed(text, syntax, starts_draft);
        if syntax == Syntax::Tex {
            let commands = tex::spans(text, &spans);
            spans = overlay(spans, commands);
        }
        let between = inline::spans(text, syntax, &spans);
        Self(overlay(overlay(spans, between), inline::references(text)))
    }

    /// In order, and disjoint.
    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    /// The span that holds the character at `offset`.
    pub fn at(&self, offset: usize) -> Option<&Span> {
        let next = self.0.get(self.0.partition_point(|span| span.range.end <= offset));
        next.filter(|span| span.range.start <= offset)
    }

    /// What the character at `offset` is part of, if not prose.
    pub fn part(&self, offset: usize) -> Option<Part> {
        self.at(offset).map(|span| span.part)
    }

    pub fn is_prose(&self, offset: usize) -> bool {
        self.at(offset).is_none()
    }

    /// Whether the characters on both sides of a gap belong to one span.
    pub fn surrounds(&self, gap: Range<usize>) -> bool {
        self.at(gap.end).is_some_and(|span| span.range.start < gap.start)
    }
}

/// The private spans of [`Reading::of`], for far less work.
pub fn private(text: &str, syntax: Syntax) -> Vec<Span> {
    enclosed(text, syntax, true).into_iter().filter(|span| span.part.is_private()).collect()
}

pub fn without_private(text: &str, syntax: Syntax) -> Cow<'_, str> {
    let private = private(text, syntax);
    if private.is_empty() {
        return text.into();
    }
    gaps(&private, text.len()).map(|gap| &text[gap]).collect::<String>().into()
}

/// The text with spaces for what is private, apart from its line breaks. Every byte keeps its place.
pub fn blank_private(text: &str, syntax: Syntax) -> Cow<'_, str> {
    let mut shown = Cow::from(text);
    for Span { range, .. } in private(text, syntax) {
        let blank = text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        shown.to_mut().replace_range(range, &blank.collect::<String>());
    }
    shown
}

/// What runs over several lines and cannot be read in part: front matter, blocks of code or math,
/// long comments and LaTeX's preamble. In order, disjoint, and each without its last line break.
pub fn blocks(text: &str, syntax: Syntax) -> Vec<Range<usize>> {
    let mut spans = enclosed(text, syntax, true);
    if syntax == Syntax::Tex {
        let commands = tex::spans(text, &spans);
        spans = overlay(commands, spans);
    }
    let as_block = |span: Span| {
        let range = span.range.clone();
        let start = text[..range.start].trim_end_matches([' ', '\t', '>']).len();
        let after = text[range.end..].trim_start_matches([' ', '\t', '\r']);
        let fills_lines = (start == 0 || text[..start].ends_with('\n'))
            && (after.is_empty() || after.starts_with('\n'));
        let is_block =
            text[range.clone()].contains('\n') && (fills_lines || span.part.is_private());
        is_block.then_some(if fills_lines { start..range.end } else { range })
    };
    spans.into_iter().filter_map(as_block).collect()
}

fn enclosed(text: &str, syntax: Syntax, starts_draft: bool) -> Vec<Span> {
    match syntax {
        Syntax::Tex => tex_comments::spans(text),
        Syntax::Markdown | Syntax::Plain => enclosures::spans(text, syntax, starts_draft),
    }
}

/// What lies before, between and after the spans.
fn gaps(spans: &[Span], length: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = std::iter::once(0).chain(spans.iter().map(|span| span.range.end));
    let ends = spans.iter().map(|span| span.range.start).chain([length]);
    starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty())
}

/// All of `top`, and what shows of `under` around it.
fn overlay(top: Vec<Span>, under: Vec<Span>) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::with_capacity(top.len() + under.len());
    let mut top = top.into_iter().peekable();
    for Span { range, part } in under {
        let mut at = spans.last().map_or(0, |last| last.range.end).max(range.start);
        while let Some(over) = top.next_if(|over| over.range.start < range.end) {
            if at < over.range.start {
                spans.push(Span { range: at..over.range.start, part });
            }
            at = at.max(over.range.end);
            spans.push(over);
        }
        if at < range.end {
            spans.push(Span { range: at..range.end, part });
        }
    }
    spans.extend(top);
    spans
}
