//! The headings of a draft, whatever it is written in.

mod chapters;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag};
use regex::Regex;

pub(crate) use self::chapters::is_chapter_title;
use crate::markdown::{Attributes, Source, top_level, words};
use crate::pattern::pattern;
use crate::prose::Syntax;
use crate::prose::layout::{is_scene_break, lines, on_one_line};
use crate::ranges::holding;
use crate::reading::{blank_private, blocks, is_metadata};

/// LaTeX's headings, the outermost first.
const COMMANDS: [&str; 5] = ["part", "chapter", "section", "subsection", "subsubsection"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Heading {
    /// 1 is the outermost.
    pub level: u8,
    /// As it reads, on one line.
    pub title: String,
    /// The byte at which its line starts.
    pub at: usize,
}

/// In text order. A Markdown draft with no marked heading is read as a plain one.
pub fn outline(text: &str, syntax: Syntax) -> Vec<Heading> {
    let marked = match syntax {
        Syntax::Markdown => in_markdown(text),
        Syntax::Tex => return ranked(in_tex(text)),
        Syntax::Plain => Vec::new(),
    };
    if marked.is_empty() { ranked(chapters::find(text, syntax)) } else { marked }
}

/// A heading inside a quotation or a list is not one of the draft's own.
fn in_markdown(text: &str) -> Vec<Heading> {
    let shown = blank_private(text, Syntax::Markdown);
    let source = Source::new(&shown);
    let headings = top_level(&source).filter_map(|(events, range)| {
        let Event::Start(Tag::Heading { level, .. }) = events.first()? else { return None };
        let shown = events.iter().filter(|event| !matches!(event, Event::InlineHtml(_)));
        let title = on_one_line(&shown.filter_map(words).collect::<String>());
        let title = Attributes::trim_end(&title).to_owned();
        let at = text[..range.start].trim_end_matches(' ').len();
        let is_heading = !is_scene_break(&title) && !is_metadata(text, range.start);
        is_heading.then_some(Heading { level: *level as u8, title, at })
    });
    headings.collect()
}

fn in_tex(text: &str) -> Vec<Heading> {
    static HEADING: LazyLock<Regex> = LazyLock::new(|| {
        let title = r"(?:[^{}\\]|\\.|\{(?:[^{}]|\{[^{}]*\})*\})*";
        let names = COMMANDS.join("|");
        pattern(&format!(r"(?m)^[ \t]*\\({names})\*?\s*(?:\[[^\[\]]*\])?\{{({title})\}}"))
    });
    static MARKUP: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\\(?:label|footnote)\{[^{}]*\}|\\[a-z]+\{|\\([&%$#_])|[{}]"));
    let starts: Vec<_> = prose_lines(text, Syntax::Tex).map(|(at, _)| at).collect();
    let headings = HEADING.captures_iter(text).filter_map(|heading| {
        let at = heading.get_match().start();
        starts.binary_search(&at).ok()?;
        let level = COMMANDS.iter().position(|name| *name == &heading[1])? as u8;
        let title = on_one_line(&MARKUP.replace_all(&heading[2], "$1").replace('~', " "));
        Some(Heading { level, title, at })
    });
    headings.collect()
}

/// The lines outside code and front matter, each with its start.
fn prose_lines(text: &str, syntax: Syntax) -> impl Iterator<Item = (usize, &str)> {
    let blocks = blocks(text, syntax);
    lines(text).filter(move |&(at, _)| holding(&blocks, at).is_none())
}

/// Numbers the levels that are used from 1, so that a book with no parts starts at its chapters.
fn ranked(mut headings: Vec<Heading>) -> Vec<Heading> {
    let mut used: Vec<_> = headings.iter().map(|heading| heading.level).collect();
    used.sort_unstable();
    used.dedup();
    for heading in &mut headings {
        heading.level = used.partition_point(|&level| level <= heading.level) as u8;
    }
    headings
}
