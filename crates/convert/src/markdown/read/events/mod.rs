//! Turns the Markdown parser's nested events into flat paragraphs.

mod inline;
mod lines;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

use burnish_draft::prose::{LineRule, is_scene_break};
use pulldown_cmark::{Alignment, Event, LinkType, Tag, TagEnd};

use super::Events;
use super::builder::Runs;
use super::findings::{Finding, Findings};
use super::raw_html::RawHtml;
use crate::flow::{
    Align, Cell, Container, Content, Flow, Footnote, Item, Paragraph, Role, Shift, Style, words,
};

/// Each paragraph holds a copy of its containers, so deeper ones are not told apart.
const DEEPEST: usize = 32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Rules {
    #[default]
    Present,
    /// Those of the first release.
    First,
}

/// `events` are those of `masked`, which is `text` with the marks in `verbatim` hidden.
pub(super) fn read(
    text: &str,
    masked: &str,
    verbatim: &[Range<usize>],
    events: Events,
    rules: Rules,
) -> (Flow, Findings) {
    let mut reader = Reader {
        text,
        masked,
        verbatim,
        rules,
        runs: Runs::new(text),
        html: RawHtml::new(rules),
        ..Reader::default()
    };
    let mut events = events.into_iter();
    while let Some((event, range)) = events.next() {
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                let description = reader.description(&mut events);
                reader.inline(&range);
                let image = Content::Image { address: dest_url.into_string(), description };
                reader.runs.push(image, &reader.style, range);
            }
            Event::Start(Tag::Paragraph) if is_grid_table(&text[range.clone()]) => {
                reader.close();
                reader.findings.push((range.clone(), Finding::GridTable));
                reader.open = Some((Role::Code, range.clone()));
                reader.code(&masked[range.clone()], range);
                events.find(|(event, _)| *event == Event::End(TagEnd::Paragraph));
                reader.close();
            }
            Event::Start(Tag::FootnoteDefinition(label)) if label.is_empty() => {
                reader.start_inline_note(range)
            }
            Event::End(TagEnd::FootnoteDefinition) if reader.interrupted.is_some() => {
                reader.end_inline_note(range)
            }
            Event::Start(tag) => reader.start(tag, range),
            Event::End(tag) => reader.end(tag, range),
            event => reader.leaf(event, range),
        }
    }
    reader.findings.append(&mut reader.html.tags);
    (reader.flow, reader.findings)
}

/// Pandoc's table of ruled lines. The parser takes it for a paragraph, whose lines would be joined.
pub(super) fn is_grid_table(source: &str) -> bool {
    ["+--", "+:-", "+==", "+:="].iter().any(|rule| source.starts_with(rule))
        && source.lines().count() > 2
        && source.lines().all(|line| line.starts_with(['+', '|']))
}

/// Where paragraphs go.
#[derive(Default)]
struct Place {
    footnote: Option<usize>,
    within: Vec<Container>,
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    masked: &'a str,
    verbatim: &'a [Range<usize>],
    rules: Rules,
    line_rule: OnceCell<LineRule<'a>>,
    flow: Flow,
    findings: Findings,
    runs: Runs<'a>,
    /// Just after each lone line break of the paragraph being read.
    line_ends: Vec<usize>,
    /// While a note that stands in the text is read: the runs and the style around it, and its start.
    interrupted: Option<(Runs<'a>, Style, usize)>,
    html: RawHtml,
    /// The paragraph being read.
    open: Option<(Role, Range<usize>)>,
    /// The source of the outermost container that has no paragraph yet.
    opened: Option<Range<usize>>,
    place: Place,
    outside: Vec<Place>,
    style: Style,
    styles: Vec<Style>,
    /// The next item of each open list.
    lists: Vec<Item>,
    columns: Vec<Alignment>,
    /// The next cell's row and column.
    cell: (usize, usize),
    /// Of the latest list or table.
    last_id: u32,
    labels: HashMap<String, usize>,
    /// Where the last piece of text ended.
    read_to: usize,
}

impl Reader<'_> {
    fn start(&mut self, tag: Tag, range: Range<usize>) {
        let mut style = self.style.clone();
        match tag {
            Tag::Emphasis => style.italic = true,
            Tag::Strong => style.bold = true,
            Tag::Strikethrough => style.strike = true,
            Tag::Superscript => style.shift = Some(Shift::Raised),
            Tag::Subscript => style.shift = Some(Shift::Lowered),
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                style.link = Some(format!("mailto:{dest_url}"));
            }
            Tag::Link { dest_url, .. } => style.link = Some(dest_url.into_string()),
            block => return self.start_block(block, range),
        }
        self.inline(&range);
        self.styles.push(std::mem::replace(&mut self.style, style));
    }

    fn start_block(&mut self, tag: Tag, range: Range<usize>) {
        // A task's box comes before the paragraph that it belongs to.
        let after_box = self.open.as_ref().is_some_and(|(_, open)| open.end >= range.start);
        if tag == Tag::Paragraph && after_box {
            return self.inline(&range);
        }
        self.close();
        match tag {
            Tag::Paragraph | Tag::HtmlBlock => self.open = Some((Role::Body, range)),
            Tag::Heading { level, .. } => self.open = Some((Role::Heading(level as u8), range)),
            Tag::CodeBlock(_) => self.open = Some((Role::Code, range)),
            Tag::BlockQuote(_) => self.enter(Container::Quote, range),
            Tag::List(number) => {
                self.last_id += 1;
                self.lists.push(Item { list: self.last_id, number, opens: true });
            }
            Tag::Item => {
                let Some(next) = self.lists.last_mut() else { return };
                let item = *next;
                next.number = item.number.map(|number| number + 1);
                self.enter(Container::Item(item), range);
            }
            Tag::Table(columns) => {
                self.last_id += 1;
                (self.columns, self.cell) = (columns, (0, 0));
            }
            Tag::TableRow => self.cell = (self.cell.0 + 1, 0),
            Tag::TableCell => {
                let (row, column) = self.cell;
                self.cell.1 += 1;
                let align = match self.columns.get(column) {
                    Some(Alignment::Left) => Some(Align::Left),
                    Some(Alignment::Center) => Some(Align::Centre),
                    Some(Alignment::Right) => Some(Align::Right),
                    Some(Alignment::None) | None => None,
                };
                let cell = Cell { table: self.last_id, row, column, align, ..Cell::default() };
                self.place.within.push(Container::Cell(cell));
                (self.open, self.opened) = (Some((Role::Body, range)), None);
            }
            Tag::FootnoteDefinition(label) => {
                let mut index = self.footnote(&label);
                // Only a label's first definition is cited.
                if !self.flow.footnotes[index].source.is_empty() {
                    index = self.flow.footnotes.len();
                    self.flow.footnotes.push(Footnote::default());
                }
                let note = &mut self.flow.footnotes[index];
                note.label = label.into_string();
                note.source = range.start..range.start + self.text[range].trim_end().len();
                let place = Place { footnote: Some(index), within: Vec::new() };
                self.outside.push(std::mem::replace(&mut self.place, place));
                self.opened = None;
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Superscript | TagEnd::Subscript => {
                self.inline(&range);
                self.style = self.styles.pop().unwrap_or_default();
            }
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link => {
                self.style = self.styles.pop().unwrap_or_default();
            }
            TagEnd::BlockQuote(_) | TagEnd::Item | TagEnd::TableCell => {
                if let (TagEnd::Item, None, Some(empty)) = (tag, &self.open, &self.opened) {
                    self.open = Some((Role::Body, empty.clone()));
                }
                self.close();
                self.place.within.pop();
                if self.place.within.is_empty() {
                    self.opened = None;
                }
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::FootnoteDefinition => {
                self.close();
                self.place = self.outside.pop().unwrap_or_default();
            }
            _ => self.close(),
        }
    }

    fn start_inline_note(&mut self, opening: Range<usize>) {
        self.inline(&opening);
        let runs = std::mem::replace(&mut self.runs, Runs::new(self.text));
        self.interrupted = Some((runs, std::mem::take(&mut self.style), opening.start));
    }

    fn end_inline_note(&mut self, closing: Range<usize>) {
        let Some((outer, style, start)) = self.interrupted.take() else { return };
        self.inline(&closing);
        let (runs, source) = (self.runs.take(), start + "^[".len()..closing.start);
        let paragraphs = vec![Paragraph { runs, source: source.clone(), ..Paragraph::default() }];
        (self.runs, self.style) = (outer, style);
        self.runs.push(
            Content::Footnote(self.flow.footnotes.len()),
            &self.style,
            start..closing.end,
        );
        self.flow.footnotes.push(Footnote { label: String::new(), paragraphs, source });
    }

    fn footnote(&mut self, label: &str) -> usize {
        *self.labels.entry(label.to_lowercase()).or_insert_with(|| {
            self.flow.footnotes.push(Footnote { label: label.to_owned(), ..Footnote::default() });
            self.flow.footnotes.len() - 1
        })
    }

    fn enter(&mut self, container: Container, range: Range<usize>) {
        self.place.within.push(container);
        self.opened.get_or_insert(range);
    }

    /// The items of a tight list hold their words with no paragraph around them.
    fn inline(&mut self, range: &Range<usize>) {
        let (_, open) = self.open.get_or_insert((Role::Body, range.clone()));
        open.end = open.end.max(range.end);
    }

    fn close(&mut self) {
        let Some((mut role, range)) = self.open.take() else { return };
        self.html.end_block();
        self.style.shift = None;
        let paragraph_ends = self.break_lines(role, &range);
        let mut runs = self.runs.take();
        let is_text = runs.iter().all(|run| run.text().is_some());
        if matches!(role, Role::Heading(_))
            && self.rules == Rules::Present
            && is_text
            && is_scene_break(&words(&runs))
        {
            (role, runs) = (Role::Rule, Vec::new());
        }
        runs.pop_if(|run| role == Role::Code && run.content == Content::Break);
        let is_cell = matches!(self.place.within.last(), Some(Container::Cell(_)));
        if runs.is_empty() && role == Role::Body && !is_cell && self.opened.is_none() {
            return;
        }
        let start = self.opened.take().map_or(range.start, |opened| opened.start);
        let end = start + self.text[start..range.end].trim_end_matches(['\n', '\r']).len();
        let within = &mut self.place.within;
        let kept = within[within.len().saturating_sub(DEEPEST)..].to_vec();
        for container in within.iter_mut().rev().take(DEEPEST) {
            if let Container::Item(item) = container {
                item.opens = false;
            }
        }
        let paragraph =
            Paragraph { role, within: kept, runs, source: start..end, ..Paragraph::default() };
        match self.place.footnote {
            Some(index) => self.flow.footnotes[index].paragraphs.push(paragraph),
            None => self.flow.paragraphs.extend(lines::parted(paragraph, &paragraph_ends)),
        }
    }
}
