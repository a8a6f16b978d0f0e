//! A draft as a `Flow`, with each run's place in the source.

mod builder;
mod events;
mod plain;
mod raw_html;
mod shifts;
mod verbatim;

use std::ops::Range;

use burnish_draft::markdown::Source;
use burnish_draft::prose::{Syntax, front_matter};
use pulldown_cmark::Event;

use crate::flow::Flow;
use crate::{Chapter, Loss};

type Events<'a> = Vec<(Event<'a>, Range<usize>)>;

pub fn read_draft(text: &str, syntax: Syntax) -> Flow {
    match syntax {
        Syntax::Markdown => events::read(text, &verbatim::find(text)).0,
        Syntax::Plain | Syntax::Tex => plain::read(text, syntax),
    }
}

/// What a Markdown draft is parsed as, for the ranges: the words of math and citations are masked.
/// The start and the end of a `Superscript` or `Subscript` have the ranges of its two delimiters.
pub(crate) fn events(text: &str) -> Events<'static> {
    let masked = masked(text);
    let source = Source::new(&masked);
    let events = source.events().map(|(event, range)| (event.into_static(), range));
    shifts::with_shifts(&masked, events.collect())
}

/// The text that the parser is given. Every byte keeps its place.
fn masked(text: &str) -> String {
    verbatim::mask(text, &verbatim::find(text))
}

/// The chapter's accepted text, and what an export of it leaves out or keeps as source.
pub(crate) fn read_chapter(chapter: &Chapter) -> (Flow, Vec<Loss>) {
    let (text, draft) = (chapter.text.as_str(), || chapter.name.clone());
    if chapter.syntax != Syntax::Markdown {
        let source = (chapter.syntax == Syntax::Tex).then(|| Loss::TexSource { draft: draft() });
        return (plain::read(text, chapter.syntax), source.into_iter().collect());
    }
    let spans = verbatim::find(text);
    let (flow, tags) = events::read(text, &spans);
    let (formulas, citations) = verbatim::count(text, &spans);
    let sources = flow.paragraphs.iter().map(|paragraph| &text[paragraph.source.clone()]);
    let grids = sources.filter(|source| events::is_grid_table(source)).count();
    let losses = [
        front_matter(text).map(|_| Loss::FrontMatter { draft: draft() }),
        (!tags.is_empty()).then(|| Loss::HtmlTags { draft: draft(), tags: Vec::from_iter(tags) }),
        (formulas > 0).then(|| Loss::MathSource { draft: draft(), count: formulas }),
        (citations > 0).then(|| Loss::CitationSource { draft: draft(), count: citations }),
        (grids > 0).then(|| Loss::GridTableSource { draft: draft(), count: grids }),
    ];
    (flow, losses.into_iter().flatten().collect())
}

/// A one-line field of the front matter, such as `title`.
pub(crate) fn front_matter_field<'a>(chapter: &'a Chapter, name: &str) -> Option<&'a str> {
    let block = front_matter(&chapter.text).filter(|_| chapter.syntax == Syntax::Markdown)?;
    let value = chapter.text[block]
        .lines()
        .find_map(|line| line.strip_prefix(name)?.trim_start().strip_prefix([':', '=']))?
        .trim();
    let unquoted =
        ['"', '\''].iter().find_map(|&mark| value.strip_prefix(mark)?.strip_suffix(mark));
    unquoted
        .or((!value.starts_with(['>', '|', '[', '{'])).then_some(value))
        .filter(|it| !it.is_empty())
}
