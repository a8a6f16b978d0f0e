//! A paragraph's role and containers. Word has no nesting, so that is inferred from its neighbours.

use std::collections::HashMap;

use super::labels::{Labelled, Labels};
use super::numbering::{Counts, Level, Marker, Numbering, Sequence};
use super::properties::ParagraphProperties;
use super::styles::{Purpose, Styles};
use crate::flow::{Container, Item, Role, Run};

/// In twips. Indents that differ by less are the same to the eye.
const NEAR: i32 = 120;
/// An export indents by this much for each quotation or list.
const STEP: i32 = 480;
const DEEPEST: i32 = 16;

pub(super) struct Shape {
    pub role: Role,
    pub within: Vec<Container>,
}

/// The file's lists with its tracked changes of style accepted, and with them rejected.
pub(super) struct Shapes {
    now: Lists,
    before: Lists,
    labels: Labels,
    context: Context,
}

struct Context {
    numbering: Numbering,
    is_ours: bool,
    /// How many have been read.
    paragraphs: usize,
    /// By the paragraph that opens the item around a list, and by its count. Word and LibreOffice
    /// start new lists of bullets unasked, so those are not told apart.
    ids: HashMap<(Option<usize>, Option<Sequence>), u32>,
}

#[derive(Default)]
struct Lists {
    counts: Counts,
    open: Vec<OpenItem>,
}

struct OpenItem {
    item: Item,
    paragraph: usize,
    list: u32,
    depth: usize,
    indent: i32,
}

impl OpenItem {
    /// Styles such as List Bullet 2 nest by their indent alone.
    fn holds(&self, other: &Self) -> bool {
        let is_indented =
            self.list != other.list && self.indent.saturating_add(NEAR) < other.indent;
        self.depth < other.depth || (self.depth == other.depth && is_indented)
    }
}

impl Shapes {
    pub fn new(numbering: Numbering, is_ours: bool) -> Self {
        let context = Context { numbering, is_ours, paragraphs: 0, ids: HashMap::new() };
        Self { now: Lists::default(), before: Lists::default(), labels: Labels::default(), context }
    }

    /// The next paragraph's shape, and the one that it had before any tracked change.
    pub fn next(&mut self, own: &ParagraphProperties, styles: &Styles) -> [Shape; 2] {
        let shapes = self.count(own, styles);
        self.now
            .open
            .iter_mut()
            .chain(&mut self.before.open)
            .for_each(|open| open.item.opens = false);
        shapes
    }

    /// The same, for a paragraph that is left out. An item that it opens waits for the next one.
    pub fn count(&mut self, own: &ParagraphProperties, styles: &Styles) -> [Shape; 2] {
        self.context.paragraphs += 1;
        let before = own.before.as_ref().map_or(own, |before| &before.1);
        [
            self.now.shape(own, styles, &mut self.context),
            self.before.shape(before, styles, &mut self.context),
        ]
    }

    /// Counts an empty item that is in no tracked change, in a file that Burnish did not export.
    pub fn skip(&mut self, own: &ParagraphProperties, styles: &Styles) {
        let Context { numbering, paragraphs, .. } = &mut self.context;
        *paragraphs += 1;
        let (list, depth) = numbering.place(own, styles);
        for lists in [&mut self.now, &mut self.before] {
            lists.counts.skip(numbering, list, depth, *paragraphs);
        }
    }

    /// The label of the next paragraph, empty or not, unless a list of Markdown's will show it.
    pub fn label(&mut self, paragraph: &Labelled) -> Vec<Run> {
        let Context { numbering, is_ours, .. } = &self.context;
        let is_text = |level: &Level, role| paragraph.is_in_cell || !is_item(level, role, *is_ours);
        self.labels.next(numbering, paragraph, is_text)
    }

    pub fn level(&self, own: &ParagraphProperties, styles: &Styles) -> Option<&Level> {
        let (list, depth) = self.context.numbering.place(own, styles);
        self.context.numbering.level(list, depth)
    }

    /// What holds a table that is indented so.
    pub fn table(&mut self, indent: i32) -> Vec<Container> {
        let indent =
            if self.context.is_ours { indent.saturating_add(STEP / 2) / STEP * STEP } else { 0 };
        self.before.close_beyond(indent);
        self.now.close_beyond(indent);
        self.now.by_indent(indent)
    }
}

/// Whether a paragraph on this level is an item in Markdown. Only an export has headings in lists.
fn is_item(level: &Level, role: Role, is_ours: bool) -> bool {
    match level.marker {
        Marker::Bullet => true,
        Marker::Number => is_ours || !matches!(role, Role::Heading(_)),
        Marker::None | Marker::Text => false,
    }
}

impl Lists {
    fn shape(
        &mut self,
        own: &ParagraphProperties,
        styles: &Styles,
        context: &mut Context,
    ) -> Shape {
        let Context { numbering, is_ours, paragraphs: paragraph, ids } = context;
        let style = styles.get(own.style.as_deref());
        let role = style.role(own);
        let (list, depth) = numbering.place(own, styles);
        let is_quote = style.purpose == Some(Purpose::Quote);
        let is_heading = matches!(role, Role::Heading(_));
        let own_indent = own.indent.filter(|indent| *is_ours && indent % STEP == 0);
        let mut indent = own_indent.or(style.paragraph.indent.filter(|_| is_quote)).unwrap_or(0);
        // An export has one style for a paragraph, and says the rest by its indent.
        let may_be_quoted =
            *is_ours && (is_quote || role != Role::Body || style.purpose == Some(Purpose::Rule));
        let mut shape = Shape { role, within: Vec::new() };
        let mut opens = false;
        match numbering.level(list, depth) {
            Some(level) if !is_item(level, role, *is_ours) => {
                self.counts.next(numbering, list, depth, *paragraph);
                // With no label it goes on with the item on its own level.
                let depth = depth + usize::from(level.marker == Marker::None);
                self.open.retain(|open| open.depth < depth && !is_heading)
            }
            Some(level) => {
                let count = self.counts.next(numbering, list, depth, *paragraph);
                let count = count.filter(|_| level.marker == Marker::Number);
                indent = own_indent.or(level.indent).or(style.paragraph.indent).unwrap_or(0);
                let item = Item { list: 0, number: count.map(|count| count.number), opens: true };
                let mut new = OpenItem { item, paragraph: *paragraph, list, depth, indent };
                let outer = self
                    .open
                    .iter()
                    .take(DEEPEST as usize)
                    .take_while(|open| open.holds(&new) && !(*is_ours && open.depth == depth));
                self.open.truncate(outer.count());
                let sequence = count.map(|count| count.sequence);
                let fresh = ids.len() as u32;
                new.item.list = *ids
                    .entry((self.open.last().map(|open| open.paragraph), sequence))
                    .or_insert(fresh);
                self.open.push(new);
                opens = true;
            }
            None if is_heading => self.open.clear(),
            None if may_be_quoted => {
                self.close_beyond(indent);
                // The quotation takes one step of the indent itself.
                if is_quote && !self.by_indent(indent).contains(&Container::Quote) {
                    self.open.pop();
                }
            }
            None if style.purpose == Some(Purpose::InItem) => {
                self.close_beyond(own.indent.or(style.paragraph.indent).unwrap_or(0))
            }
            None => self.open.clear(),
        }
        if may_be_quoted {
            shape.within = self.by_indent(indent);
        } else {
            shape.within.extend(self.open.iter().map(|open| Container::Item(open.item)));
        }
        if is_quote && !shape.within.contains(&Container::Quote) {
            shape.within.insert(if opens { 0 } else { shape.within.len() }, Container::Quote);
        }
        shape
    }

    fn close_beyond(&mut self, indent: i32) {
        self.open.retain(|open| indent > 0 && open.indent <= indent.saturating_add(NEAR));
    }

    /// The open items, and a quotation for each step of `indent` that they leave.
    fn by_indent(&self, indent: i32) -> Vec<Container> {
        let steps = |indent: i32| (indent / STEP).clamp(0, DEEPEST) as usize;
        let mut within = Vec::new();
        for open in &self.open {
            within.resize(within.len().max(steps(open.indent).saturating_sub(1)), Container::Quote);
            within.push(Container::Item(open.item));
        }
        within.resize(within.len().max(steps(indent)), Container::Quote);
        within
    }
}
