//! Where a draft's emphasis, raised text, code spans and links open and close.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::look::{Address, Mark};
use crate::flow::Shift;
use crate::markdown::read::events;

#[derive(Default)]
pub struct Markup {
    /// In the order in which they open.
    elements: Vec<Element>,
    /// Both ends of every element, in order.
    delimiters: Vec<Range<usize>>,
}

pub struct Element {
    kind: ElementKind,
    pub open: Range<usize>,
    pub close: Range<usize>,
    parent: Option<usize>,
}

enum ElementKind {
    Link(String),
    Other(Mark<'static>),
}

impl Element {
    pub fn mark(&self) -> Mark<'_> {
        match &self.kind {
            ElementKind::Link(address) => Mark::Link(Address(address)),
            ElementKind::Other(mark) => *mark,
        }
    }

    /// The words of a link that has no label but them.
    pub fn own_label<'a>(&self, text: &'a str) -> Option<&'a str> {
        matches!(&text[self.close.clone()], "]" | "][]")
            .then(|| &text[self.open.end..self.close.start])
    }
}

impl Markup {
    pub fn of(text: &str) -> Self {
        let (mut elements, mut innermost) = (Vec::<Element>::new(), None::<usize>);
        let mut read_to = 0;
        for (event, range) in events(text) {
            let repeats = |c| text[range.clone()].bytes().take_while(|&byte| byte == c).count();
            let opened = match &event {
                Event::Start(Tag::Emphasis) => Some((ElementKind::Other(Mark::Italic), 1)),
                Event::Start(Tag::Strong) => Some((ElementKind::Other(Mark::Bold), 2)),
                Event::Start(Tag::Strikethrough) => {
                    Some((ElementKind::Other(Mark::Strike), repeats(b'~').min(2)))
                }
                Event::Start(Tag::Link { link_type: LinkType::Email, dest_url, .. }) => {
                    Some((ElementKind::Link(format!("mailto:{dest_url}")), 1))
                }
                Event::Start(Tag::Link { dest_url, .. }) => {
                    Some((ElementKind::Link(dest_url.to_string()), 1))
                }
                Event::Start(tag @ (Tag::Superscript | Tag::Subscript)) => {
                    let shift =
                        if *tag == Tag::Superscript { Shift::Raised } else { Shift::Lowered };
                    Some((ElementKind::Other(Mark::Shift(shift)), range.len()))
                }
                Event::Code(_) => Some((ElementKind::Other(Mark::Code), repeats(b'`'))),
                _ => None,
            };
            if let Some((kind, width)) = opened {
                let (open, close) =
                    (range.start..range.start + width, range.end - width..range.end);
                elements.push(Element { kind, open, close, parent: innermost });
                if !matches!(event, Event::Code(_)) {
                    (innermost, read_to) = (Some(elements.len() - 1), range.start + width);
                    continue;
                }
            }
            if let Event::End(
                end @ (TagEnd::Emphasis
                | TagEnd::Strong
                | TagEnd::Strikethrough
                | TagEnd::Link
                | TagEnd::Superscript
                | TagEnd::Subscript),
            ) = event
                && let Some(element) = innermost.map(|index| &mut elements[index])
            {
                if matches!(end, TagEnd::Superscript | TagEnd::Subscript) {
                    element.close = range;
                } else if end == TagEnd::Link {
                    // The parser leaves the empty brackets of `[name][]` out of the link.
                    let is_collapsed =
                        &text[read_to..range.end] == "]" && text[range.end..].starts_with("[]");
                    element.close = read_to..range.end + if is_collapsed { "[]".len() } else { 0 };
                }
                (innermost, read_to) = (element.parent, element.close.end);
                continue;
            }
            read_to = range.end;
        }
        let ends = elements.iter().flat_map(|it| [it.open.clone(), it.close.clone()]);
        let mut delimiters: Vec<_> = ends.collect();
        delimiters.sort_by_key(|range| range.start);
        Self { elements, delimiters }
    }

    /// The elements around a place, outermost first.
    pub fn around(&self, at: usize) -> Vec<&Element> {
        let last = self.elements.partition_point(|it| it.open.end <= at).checked_sub(1);
        let chain = std::iter::successors(last, |&index| self.elements[index].parent);
        let mut around: Vec<_> = chain.map(|index| &self.elements[index]).collect();
        around.retain(|element| at <= element.close.start);
        around.reverse();
        around
    }

    pub fn delimiters_in(&self, range: &Range<usize>) -> &[Range<usize>] {
        let from = |at| self.delimiters.partition_point(|it| it.start < at);
        &self.delimiters[from(range.start)..from(range.end)]
    }
}
