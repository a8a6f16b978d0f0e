//! Sets a chapter's flat paragraphs as nested elements, and its notes after them.

use std::collections::HashSet;

use burnish_draft::Picture;

use super::anchors::Anchors;
use super::markup::{Markup, Medium, is_forbidden};
use super::notes::Numbering;
use super::page::language;
use crate::Loss;
use crate::flow::{
    Align, Container, Content, Flow, Item, Paragraph, ParagraphKind, Role, Run, Script,
};

const HEADINGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];

pub(super) struct HtmlWriter<'a> {
    pub out: &'a mut Markup,
    pub pictures: &'a mut dyn FnMut(&str) -> Option<Picture>,
    pub draft: &'a str,
    pub numbering: &'a Numbering,
    /// Only a page has these.
    pub place: Option<Place<'a>>,
    pub seen: Seen,
}

/// What has come up so far.
#[derive(Default)]
pub(super) struct Seen {
    /// The notes whose first mark has been set, which is where their way back leads.
    pub notes: HashSet<usize>,
    pub dead_links: Vec<String>,
    pub losses: Vec<Loss>,
}

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub anchors: &'a Anchors,
    pub chapter: usize,
    pub language: &'static str,
}

impl HtmlWriter<'_> {
    /// Returns what could not be carried.
    pub fn set(mut self, flow: &Flow) -> Vec<Loss> {
        self.blocks(&flow.paragraphs, 0);
        self.notes(flow);
        let Seen { dead_links, mut losses, .. } = self.seen;
        losses.extend(Loss::dead_links(self.draft, &dead_links));
        losses.extend(Loss::control_characters(self.draft, flow, is_forbidden));
        losses
    }

    fn notes(&mut self, flow: &Flow) {
        let notes = self.numbering.order.iter();
        let notes = notes.map(|&(index, number)| (&flow.footnotes[index].paragraphs[..], number));
        match self.numbering.order.first() {
            Some(&(_, first)) if self.out.is_page() => {
                self.out.open_as("section", "notes", &[("role", "doc-endnotes")]);
                self.out.open_as("ol", "ol", &[("start", &first.to_string())]);
                notes.for_each(|(paragraphs, number)| self.linked_note(paragraphs, number));
                self.out.close("ol");
                self.out.close_block("section");
            }
            Some(_) => {
                self.out.open("hr");
                notes.for_each(|(paragraphs, number)| self.listed_note(paragraphs, number));
            }
            None => {}
        }
    }

    fn linked_note(&mut self, paragraphs: &[Paragraph], number: usize) {
        self.out.open_as("li", "li", &[("id", &format!("note:{number}"))]);
        let (before, last) = match paragraphs {
            [before @ .., last] if is_bare(last) => (before, &last.runs[..]),
            all => (all, &[][..]),
        };
        self.blocks(before, 0);
        self.out.open("p");
        self.runs(last);
        self.out.text("\u{A0}");
        let back = format!("#mark:{number}");
        self.out.open_as("a", "back", &[("href", &back), ("role", "doc-backlink")]);
        self.out.text("↩\u{FE0E}");
        self.out.close("a");
        self.out.close("p");
        self.out.close_block("li");
    }

    fn listed_note(&mut self, paragraphs: &[Paragraph], number: usize) {
        let (first, after) = match paragraphs {
            [first, after @ ..] if is_bare(first) => (&first.runs[..], after),
            all => (&[][..], all),
        };
        self.out.open_as("p", "note", &[]);
        self.out.text(&format!("[{number}] "));
        self.runs(first);
        self.out.close("p");
        self.blocks_as("note", after, 0);
    }

    fn blocks(&mut self, paragraphs: &[Paragraph], depth: usize) {
        self.blocks_as("p", paragraphs, depth);
    }

    /// All the paragraphs share their first `depth` containers.
    fn blocks_as(&mut self, look: &str, paragraphs: &[Paragraph], depth: usize) {
        for group in paragraphs.chunk_by(|a, b| together(a.within.get(depth), b.within.get(depth)))
        {
            match group[0].within.get(depth) {
                None => self.paragraph(&group[0], look),
                Some(Container::Quote) => {
                    self.out.open("blockquote");
                    self.blocks(group, depth + 1);
                    self.out.close_block("blockquote");
                }
                Some(Container::Item(first)) => self.list(first, group, depth, look == "item"),
                Some(Container::Cell(_)) => self.table(group),
            }
        }
    }

    fn list(&mut self, first: &Item, paragraphs: &[Paragraph], depth: usize, nested: bool) {
        let (tag, inner) =
            if first.number.is_some() { ("ol", "inner-ol") } else { ("ul", "inner-ul") };
        let start = first.number.filter(|&number| number != 1).map(|number| number.to_string());
        let look = if nested && !self.out.is_page() { inner } else { tag };
        self.out.open_as(tag, look, &[("start", &start.unwrap_or_default())]);
        let opens =
            |it: &Paragraph| matches!(it.within[depth], Container::Item(item) if item.opens);
        for item in paragraphs.chunk_by(|_, next| !opens(next)) {
            let has_box = tag == "ul" && item[0].within.len() == depth + 1 && is_task(&item[0]);
            self.out.open_as("li", if has_box { "task" } else { "li" }, &[]);
            // WeChat breaks the line after an item's bold words unless a paragraph holds them.
            self.blocks_as(if self.out.is_page() { "p" } else { "item" }, item, depth + 1);
            self.out.close_block("li");
        }
        self.out.close_block(tag);
    }

    fn table(&mut self, paragraphs: &[Paragraph]) {
        let cells = Vec::from_iter(paragraphs.iter().filter_map(|it| Some((it.table_cell()?, it))));
        // Left to itself, a word processor squeezes the columns.
        let width = if self.out.is_page() { "" } else { "100%" };
        self.out.open_as("table", "table", &[("width", width)]);
        for row in cells.chunk_by(|a, b| a.0.row == b.0.row) {
            let (first, _) = row[0];
            let tag = if first.row == 0 { "th" } else { "td" };
            if first.row == 0 {
                self.out.open("thead");
            }
            self.out.open("tr");
            // A selection may start in the middle of a row.
            for _ in 0..first.column {
                self.out.open(tag);
                self.out.close(tag);
            }
            for (cell, paragraph) in row {
                let align = match cell.align {
                    Some(Align::Centre) => "text-align:center",
                    Some(Align::Right) => "text-align:right",
                    Some(Align::Left) | None => "text-align:left",
                };
                self.out.open_as(tag, tag, &[("style", align)]);
                self.runs(&paragraph.runs);
                self.out.close(tag);
            }
            self.out.close_block("tr");
            if first.row == 0 {
                self.out.close("thead");
            }
        }
        self.out.close_block("table");
    }

    fn paragraph(&mut self, paragraph: &Paragraph, look: &str) {
        let own_look = match paragraph.kind {
            Some(ParagraphKind::Title) => Some("title"),
            Some(ParagraphKind::Subtitle) => Some("subtitle"),
            Some(ParagraphKind::Author) => Some("author"),
            Some(ParagraphKind::Abstract) => Some("abstract"),
            Some(ParagraphKind::TableCaption | ParagraphKind::FigureCaption) => Some("caption"),
            Some(ParagraphKind::Figure) | None => None,
        };
        match (paragraph.role, &paragraph.runs[..]) {
            (Role::Rule, _) => self.out.open("hr"),
            (Role::Code, runs) => self.code(runs),
            (Role::Heading(level), runs) => {
                let tag = HEADINGS[usize::from(level) - 1];
                let at = paragraph.source.start;
                let id = self.place.map_or("", |place| place.anchors.heading(place.chapter, at));
                self.out.open_as(tag, own_look.unwrap_or(tag), &[("id", id)]);
                self.runs(runs);
                self.out.close_block(tag);
            }
            (Role::Body, runs @ [Run { content: Content::Image { description, .. }, .. }]) => {
                self.out.open_as("p", "figure", &[]);
                let start = self.out.html.len();
                self.runs(runs);
                let is_shown = self.out.html[start..].contains("<img");
                self.out.close_block("p");
                if is_shown && paragraph.kind == Some(ParagraphKind::Figure) {
                    self.out.open_as("p", "caption", &[]);
                    self.out.text(description);
                    self.out.close_block("p");
                }
            }
            (Role::Body, runs) => {
                // A name or a term alone does not change the face of its line, and nor do
                // characters that both scripts share.
                let own = self.place.and_then(|place| {
                    language(Script::of([paragraph]), 5)
                        .filter(|&own| !place.language.starts_with(own))
                });
                self.out.open_as(
                    "p",
                    own_look.unwrap_or(look),
                    &[("lang", own.unwrap_or_default())],
                );
                self.runs(runs);
                self.out.close_block("p");
            }
        }
    }

    fn code(&mut self, runs: &[Run]) {
        self.out.open("pre");
        if self.out.is_page() {
            self.out.open("code");
        }
        for run in runs {
            match (&run.content, self.out.medium) {
                (Content::Text(line), Medium::WeChat) => {
                    let (indent, rest) = line.split_at(line.len() - line.trim_ascii_start().len());
                    self.out.text(&(indent.replace('\t', "    ").replace(' ', "\u{A0}") + rest));
                }
                (Content::Text(line), _) => self.out.text(line),
                (_, Medium::Page) => self.out.text("\n"),
                _ => self.out.open("br"),
            }
        }
        if self.out.is_page() {
            self.out.close("code");
        }
        self.out.close_block("pre");
    }
}

/// Whether two neighbours are in one quotation, list or table.
fn together(a: Option<&Container>, b: Option<&Container>) -> bool {
    match a.zip(b) {
        Some((Container::Quote, Container::Quote)) => true,
        Some((Container::Item(a), Container::Item(b))) => a.list == b.list,
        Some((Container::Cell(a), Container::Cell(b))) => a.table == b.table,
        _ => false,
    }
}

pub(super) fn is_bare(paragraph: &Paragraph) -> bool {
    paragraph.role == Role::Body && paragraph.within.is_empty()
}

pub(super) fn is_task(paragraph: &Paragraph) -> bool {
    let first = paragraph.runs.first().map(|run| &run.content);
    matches!(first, Some(Content::Text(text)) if text.starts_with(['☐', '☑']))
}
