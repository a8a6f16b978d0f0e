//! A draft as a `Flow`, with each run's place in the source.
//!
//! Its `private` text is cut first, and then the marks of `pandoc` that the parser would print. What
//! is left is parsed, and the runs are given their places in the whole draft again.

mod abridged;
mod builder;
mod captions;
mod edges;
mod events;
mod findings;
mod first_release;
mod inline_notes;
mod pandoc;
mod plain;
mod private;
mod raw_html;
mod shifts;
mod spaced_paths;
mod tables;
mod title_block;
mod verbatim;

use std::ops::Range;

use burnish_draft::markdown::Source;
use burnish_draft::prose::Syntax;
use burnish_draft::reading::Reading;
use pulldown_cmark::Event;

use self::abridged::Abridged;
use self::findings::Findings;
pub(crate) use self::first_release::read_as_first_released;
pub(crate) use self::private::{is_withheld, withheld};
pub(crate) use self::title_block::{Field, Form, TitleBlock};
use crate::flow::{Flow, Paragraph, ParagraphKind, words};
use crate::{Chapter, Loss};

type Events<'a> = Vec<(Event<'a>, Range<usize>)>;

/// A chapter's accepted text, as a document holds it.
pub(crate) struct Read {
    pub flow: Flow,
    /// What an export of it leaves out, keeps as source or guesses at.
    pub losses: Vec<Loss>,
    /// From its front matter.
    pub title: Option<String>,
    pub authors: Vec<String>,
}

pub fn read_draft(text: &str, syntax: Syntax) -> Flow {
    Draft::of(text, syntax, Vec::new()).into_flow()
}

/// An earlier or a proposed text, less whatever the chapter now keeps private.
pub(crate) fn read_beside(text: &str, chapter: &Chapter) -> Flow {
    let exposed = private::exposed(text, &chapter.text, chapter.syntax);
    Draft::of(text, chapter.syntax, exposed).into_flow()
}

pub(crate) fn read_chapter(chapter: &Chapter) -> Read {
    let draft = Draft::of(&chapter.text, chapter.syntax, Vec::new());
    let field = |kind| {
        draft.titles.iter().filter(move |it| it.kind == Some(kind)).map(|it| words(&it.runs))
    };
    let (title, authors) =
        (field(ParagraphKind::Title).next(), field(ParagraphKind::Author).collect());
    let (name, fields) = (chapter.name.clone(), draft.block.others.clone());
    let left_out = match draft.titles.iter().any(|it| it.kind != Some(ParagraphKind::Author)) {
        true => (!fields.is_empty()).then_some(Loss::FrontMatterFields { draft: name, fields }),
        false => (!draft.block.range.is_empty()).then_some(Loss::FrontMatter { draft: name }),
    };
    let losses = left_out.into_iter().chain(losses(chapter, &draft.findings)).collect();
    Read { flow: draft.into_flow(), losses, title, authors }
}

/// The text without its title block, and what a copy of `range` loses.
pub(crate) fn read_for_copy(chapter: &Chapter, range: &Range<usize>) -> (Flow, Vec<Loss>) {
    let mut draft = Draft::of(&chapter.text, chapter.syntax, Vec::new());
    draft.findings.retain(|(place, _)| place.start < range.end && range.start < place.end);
    let left_out = (range.start < draft.block.range.end)
        .then(|| Loss::FrontMatter { draft: chapter.name.clone() });
    let losses = left_out.into_iter().chain(losses(chapter, &draft.findings)).collect();
    (draft.body, losses)
}

/// What a Markdown draft is parsed as, for the ranges: the words of math and citations are masked.
/// The start and the end of a `Superscript` or `Subscript` have the ranges of its two delimiters.
pub(crate) fn events(text: &str) -> Events<'static> {
    let block = TitleBlock::of(text, Syntax::Markdown);
    let public = public(text, Syntax::Markdown, &block, Vec::new());
    let (common, verbatim) = common_markdown(&public.text);
    let mut events = parse(&verbatim::mask(&common.text, &verbatim));
    events.iter_mut().for_each(|(_, range)| *range = public.source(&common.source(range)));
    events
}

struct Draft {
    block: TitleBlock,
    /// The paragraphs of the title block.
    titles: Vec<Paragraph>,
    body: Flow,
    findings: Findings,
}

impl Draft {
    /// `hidden` is left out as if it were private.
    fn of(text: &str, syntax: Syntax, hidden: Vec<Range<usize>>) -> Self {
        let block = TitleBlock::of(text, syntax);
        let public = public(text, syntax, &block, hidden);
        let (mut body, mut findings) = match syntax {
            Syntax::Markdown => read_markdown(&public.text),
            Syntax::Plain | Syntax::Tex => (plain::read(&public.text, syntax, syntax), Vec::new()),
        };
        public.restore(&mut body);
        findings.iter_mut().for_each(|(place, _)| *place = public.source(place));
        Self { titles: block.take(&mut body), block, body, findings }
    }

    fn into_flow(mut self) -> Flow {
        title_block::put_first(self.titles, &mut self.body);
        self.body
    }
}

fn losses(chapter: &Chapter, findings: &Findings) -> impl Iterator<Item = Loss> {
    let source =
        (chapter.syntax == Syntax::Tex).then(|| Loss::TexSource { draft: chapter.name.clone() });
    source.into_iter().chain(findings::losses(&chapter.name, &chapter.text, findings))
}

fn public(text: &str, syntax: Syntax, block: &TitleBlock, hidden: Vec<Range<usize>>) -> Abridged {
    Abridged::of(
        text,
        [block.as_markdown(text), private::cuts(text, syntax, block, hidden)].concat(),
    )
}

fn read_markdown(public: &str) -> (Flow, Findings) {
    let (common, verbatim) = common_markdown(public);
    let masked = verbatim::mask(&common.text, &verbatim);
    let (mut flow, mut findings) =
        events::read(&common.text, &masked, &verbatim, parse(&masked), events::Rules::Present);
    captions::mark(&mut flow, &common.text);
    private::shorten_descriptions(&mut flow);
    findings.extend(verbatim::findings(&common.text, &verbatim));
    common.restore(&mut flow);
    findings.iter_mut().for_each(|(place, _)| *place = common.source(place));
    (flow, findings)
}

/// The text in the Markdown that the parser knows, and where its math and citations are.
fn common_markdown(public: &str) -> (Abridged, Vec<Range<usize>>) {
    let reading = Reading::of_excerpt(public, Syntax::Markdown, false);
    let verbatim = verbatim::find(public, &reading);
    let repairs = tables::repairs(&verbatim::mask(public, &verbatim));
    let gaps = raw_html::gaps_after_images(public, &reading);
    let paths = spaced_paths::repairs(public, &reading);
    let common =
        Abridged::of(public, [pandoc::cuts(public, &reading), repairs, gaps, paths].concat());
    if common.text == public {
        return (common, verbatim);
    }
    let reading = Reading::of_excerpt(&common.text, Syntax::Markdown, false);
    let verbatim = verbatim::find(&common.text, &reading);
    (common, verbatim)
}

fn parse(masked: &str) -> Events<'static> {
    let events =
        Source::new(masked).events().map(|(event, range)| (event.into_static(), range)).collect();
    shifts::with_shifts(masked, inline_notes::with_inline_notes(masked, events))
}
