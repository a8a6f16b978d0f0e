//! Turns the Markdown parser's nested events into flat paragraphs.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use burnish_draft::markdown::Source;
use pulldown_cmark::{Alignment, Event, LinkType, Tag, TagEnd};

use super::builder::Runs;
use super::raw_html::RawHtml;
use super::verbatim::mask;
use crate::flow::{
    Align, Cell, Container, Content, Flow, Footnote, Item, Paragraph, Role, Style, Tracked,
};

/// Each paragraph holds a copy of its containers, so deeper ones are not told apart.
const DEEPEST: usize = 32;

/// The flow, and the names of the HTML tags that it leaves out.
pub(super) fn read(text: &str, verbatim: &[Range<usize>]) -> (Flow, BTreeSet<String>) {
    let masked = mask(text, verbatim);
    let mut reader = Reader {
        text,
        masked: &masked,
        verbatim,
        runs: Runs::new(text),
        flow: Flow::default(),
        html: RawHtml::default(),
        open: None,
        opened: None,
        place: Place::default(),
        outside: Vec::new(),
        style: Style::default(),
        styles: Vec::new(),
        lists: Vec::new(),
        columns: Vec::new(),
        cell: (0, 0),
        last_id: 0,
        labels: HashMap::new(),
        read_to: 0,
    };
    let source = Source::new(&masked);
    let mut events = source.events();
    while let Some((event, range)) = events.next() {
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                let description = reader.description(&mut events);
                reader.inline(&range);
                let image = Content::Image { address: dest_url.into_string(), description };
                reader.runs.push(image, &reader.style, range);
            }
            Event::Start(tag) => reader.start(tag, range),
            Event::End(tag) => reader.end(tag),
            event => reader.leaf(event, range),
        }
    }
    (reader.flow, reader.html.tags)
}

/// Where paragraphs go.
#[derive(Default)]
struct Place {
    footnote: Option<usize>,
    within: Vec<Container>,
}

struct Reader<'a> {
    text: &'a str,
    masked: &'a str,
    verbatim: &'a [Range<usize>],
    flow: Flow,
    runs: Runs<'a>,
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
                let cell =
                    Cell { table: self.last_id, row, column, align, tracked: Tracked::default() };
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

    fn end(&mut self, tag: TagEnd) {
        match tag {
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

    fn leaf(&mut self, event: Event, range: Range<usize>) {
        if event == Event::Rule {
            self.close();
            self.open = Some((Role::Rule, range));
            return self.close();
        }
        self.inline(&range);
        let style = self.style.clone();
        match event {
            Event::Text(code) if matches!(self.open, Some((Role::Code, _))) => {
                self.code(&code, range.clone())
            }
            Event::Text(words) => self.words(&words, range.clone()),
            Event::Code(code) => {
                let style = Style { code: true, ..style };
                let ticks =
                    self.text[range.clone()].bytes().take_while(|&byte| byte == b'`').count();
                let inner = range.start + ticks..range.end - ticks;
                match self.masked[inner.clone()].find(&*code).map(|at| inner.start + at) {
                    Some(start) => self.runs.copy(start..start + code.len(), &style),
                    None => self.runs.push(Content::Text(code.into_string()), &style, inner),
                }
            }
            Event::Html(_) | Event::InlineHtml(_) => {
                self.html.read(self.text, range.clone(), &style, &mut self.runs);
                if matches!(event, Event::InlineHtml(_)) {
                    self.html.end_block();
                }
            }
            Event::FootnoteReference(label) => {
                let index = self.footnote(&label);
                self.runs.push(Content::Footnote(index), &style, range.clone());
            }
            Event::SoftBreak | Event::HardBreak => match self.verbatim_from(range.end) {
                Some(span) if span.start < range.start => {
                    self.runs.line_break(range.clone(), &Style { verbatim: true, ..style });
                }
                _ if event == Event::HardBreak => self.runs.line_break(range.clone(), &style),
                _ => self.runs.wrap(range.clone(), &style),
            },
            Event::TaskListMarker(done) => {
                let end = range.end + usize::from(self.text[range.end..].starts_with(' '));
                self.inline(&(range.start..end));
                let mark = Content::Text(if done { "☑ " } else { "☐ " }.into());
                self.runs.push(mark, &style, range.start..end);
            }
            _ => {}
        }
        self.read_to = range.end;
    }

    fn words(&mut self, words: &str, mut range: Range<usize>) {
        if self.masked[range.clone()] != *words {
            let words = Content::Text(words.replace(['\n', '\r'], " "));
            return self.runs.push(words, &self.style, range);
        }
        let escaped = self.read_to < range.start && self.text[..range.start].ends_with('\\');
        if escaped && words.starts_with(|c: char| c.is_ascii_punctuation()) {
            let mark = Content::Text(self.text[range.start..][..1].to_owned());
            self.runs.push(mark, &self.style, range.start - 1..range.start + 1);
            range.start += 1;
        }
        while let Some(span) = self.verbatim_from(range.start).filter(|span| span.start < range.end)
        {
            let span = span.start.max(range.start)..span.end.min(range.end);
            self.runs.copy(range.start..span.start, &self.style);
            self.runs.copy(span.clone(), &Style { verbatim: true, ..self.style.clone() });
            range.start = span.end;
            if range.is_empty() {
                break;
            }
        }
        self.runs.copy(range, &self.style);
    }

    fn code(&mut self, code: &str, range: Range<usize>) {
        // The parser makes up spaces for a tab that is partly indentation.
        let exact = self.masked[range.clone()] == *code;
        let mut at = range.start;
        for line in code.split_inclusive('\n') {
            let words = line.trim_end_matches(['\n', '\r']);
            let (end, next) =
                if exact { (at + words.len(), at + line.len()) } else { (range.end, range.end) };
            if exact {
                self.runs.copy(at..end, &self.style);
            } else {
                self.runs.push(Content::Text(words.to_owned()), &self.style, at..end);
            }
            if line.ends_with('\n') {
                self.runs.line_break(end..next, &self.style);
            }
            at = next;
        }
    }

    /// The words of the image that has just started.
    fn description<'e>(&self, events: impl Iterator<Item = (Event<'e>, Range<usize>)>) -> String {
        let (mut description, mut depth) = (String::new(), 0);
        for (event, range) in events {
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) if depth == 0 => break,
                Event::End(_) => depth -= 1,
                Event::Text(words) if self.masked[range.clone()] == *words => {
                    description += &self.text[range]
                }
                Event::Text(words) | Event::Code(words) => description += &words,
                Event::SoftBreak | Event::HardBreak => description.push(' '),
                _ => {}
            }
        }
        description
    }

    /// The first verbatim span that ends after `at`.
    fn verbatim_from(&self, at: usize) -> Option<Range<usize>> {
        self.verbatim.get(self.verbatim.partition_point(|span| span.end <= at)).cloned()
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
        let Some((role, range)) = self.open.take() else { return };
        self.html.end_block();
        let mut runs = self.runs.take();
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
            None => self.flow.paragraphs.push(paragraph),
        }
    }
}
