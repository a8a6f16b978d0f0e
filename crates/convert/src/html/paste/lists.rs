//! Lists: those of HTML, and Word's, which are paragraphs that hang from a typed mark.

use std::iter::successors;
use std::mem::take;

use htmd::node::Node;

use super::css::Css;
use super::walk::{Inherited, Reader, css_of, words_in};
use crate::flow::{Container, Item};

/// As many as Word has.
const DEEPEST_LEVEL: usize = 9;
/// The letters that Word's symbol fonts draw as bullets.
const BULLET_LETTERS: &str = "lnopuvØü";

pub(super) struct TypedItem<'a> {
    mark: Node<'a>,
    number: Option<u64>,
    /// Greater for a deeper item.
    indent: u32,
}

impl<'a> TypedItem<'a> {
    /// WebKitGTK strips Word's own properties from a paste, and then only the look tells.
    pub fn of(paragraph: &Node<'a>, css: &Css) -> Option<Self> {
        let level = css.list_level();
        if level.is_none() && !css.hangs() {
            return None;
        }
        let mut children = successors(paragraph.first_child(), Node::next_sibling);
        let mark = children.find(|child| !words_in(child).is_empty())?;
        let words = words_in(&mark);
        let looks_like_one = match words.chars().collect::<Vec<_>>()[..] {
            [only] => !only.is_alphanumeric() || BULLET_LETTERS.contains(only),
            [.., last] => words.chars().count() <= 5 && ".)、）".contains(last),
            [] => false,
        };
        let is_named = mark.find(|node| css_of(node).get("mso-list") == Some("ignore")).is_some();
        let has_words = children.any(|child| !words_in(&child).is_empty());
        let indent = level.or_else(|| css.left_margin()).unwrap_or(0);
        ((is_named || looks_like_one) && has_words).then(|| Self {
            mark,
            number: number_in(&words),
            indent,
        })
    }
}

impl Reader {
    /// A list that stands straight in another, as Google Docs has it, belongs to the item before.
    pub fn list(&mut self, node: &Node<'_>, inherited: &Inherited) {
        let start = node.attr("start").and_then(|start| start.parse::<u16>().ok());
        let number = (node.tag_name() == Some("ol")).then_some(start.map_or(1, u64::from));
        self.out.end_paragraph();
        let in_list = node.parent().is_some_and(|it| matches!(it.tag_name(), Some("ul" | "ol")));
        if in_list && matches!(self.out.within.last(), Some(Container::Item(item)) if item.opens) {
            // LibreOffice may open a list only to hold a deeper one.
            let depth = self.out.within.len() - 1;
            if let Some(&Container::Item(before)) =
                self.out.paragraphs.last().and_then(|last| last.within.get(depth))
            {
                self.out.within[depth] = Container::Item(Item { opens: false, ..before });
            } else {
                self.out.within[depth] = Container::Item(self.first_item(number));
                return self.children(node, inherited);
            }
        }
        let item = self.first_item(number);
        self.inside(Container::Item(item), |reader| reader.children(node, inherited));
    }

    pub fn item(&mut self, node: &Node<'_>, inherited: &Inherited) {
        self.out.end_paragraph();
        match self.out.within.last_mut() {
            Some(Container::Item(item)) => {
                advance(item);
                self.block(node, inherited);
            }
            // A copy can begin inside a list, and leave the list's own tag behind.
            _ => {
                let item = Item { list: 0, number: None, opens: true };
                self.inside(Container::Item(item), |reader| reader.children(node, inherited));
            }
        }
    }

    pub fn typed_item(&mut self, typed: TypedItem<'_>, inherited: &Inherited) {
        let TypedItem { mark, number, indent } = typed;
        self.out.end_paragraph();
        let mut items = take(&mut self.typed_items);
        let last = self.out.paragraphs.last().and_then(|last| last.within.last());
        let goes_on = matches!(last, Some(Container::Item(_)));
        items.retain(|&(outer, _)| goes_on && outer <= indent);
        items.truncate(DEEPEST_LEVEL);
        let item = match items.pop_if(|(outer, _)| *outer == indent) {
            Some((_, mut item)) if item.number.is_some() == number.is_some() => {
                advance(&mut item);
                item
            }
            _ => self.first_item(number),
        };
        let outside = self.out.within.len();
        let outer = items.iter().map(|&(_, outer)| outer);
        self.out.within.extend(outer.chain([item]).map(Container::Item));
        for words in successors(mark.next_sibling(), Node::next_sibling) {
            self.node(&words, inherited);
        }
        self.out.end_paragraph();
        self.out.within.truncate(outside);
        items.push((indent, Item { opens: false, ..item }));
        self.typed_items = items;
    }

    fn first_item(&mut self, number: Option<u64>) -> Item {
        self.containers += 1;
        Item { list: self.containers, number, opens: true }
    }
}

/// An item that has had no paragraph yet keeps its number for the next.
fn advance(item: &mut Item) {
    item.number = item.number.map(|number| number + u64::from(!item.opens));
    item.opens = true;
}

/// A bullet is one character. Letters and Chinese numerals come with a stop, and count from 1.
fn number_in(mark: &str) -> Option<u64> {
    let digits = mark.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    match digits.and_then(|digits| digits.parse::<u16>().ok()) {
        Some(number) => Some(number.into()),
        None => (mark.chars().count() > 1).then_some(1),
    }
}
