//! Lists: those of HTML, and Word's, which are paragraphs that hang from a typed mark. A label
//! that Markdown has no list for is kept as text.

use std::iter::successors;
use std::mem::take;

use htmd::node::Node;

use super::css::Css;
use super::walk::{Inherited, Reader, css_of, face, words_in};
use crate::flow::{Container, Item};
use crate::numerals::{numeral, with_gap};
use crate::symbols::SymbolFont;

/// As many as Word has.
const DEEPEST_LEVEL: usize = 9;
/// The letters that Word's symbol fonts draw as bullets.
const BULLET_LETTERS: &str = "lnopuvØü";

pub(super) struct TypedItem<'a> {
    mark: Node<'a>,
    number: Option<u64>,
    /// Unless it is a bullet, or a number as Markdown has it.
    label: Option<String>,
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
        let is_symbol = |node: &Node<'_>| {
            face(node, &css_of(node)).is_some_and(|it| SymbolFont::named(&it).is_some())
        };
        let is_bullet = match words.chars().collect::<Vec<_>>()[..] {
            [only] => {
                !only.is_alphanumeric()
                    || BULLET_LETTERS.contains(only)
                    || mark.find(is_symbol).is_some()
            }
            _ => false,
        };
        let looks_like_one =
            is_bullet || (words.chars().count() <= 5 && words.ends_with(['.', ')', '、', '）']));
        let is_named = mark.find(|node| css_of(node).get("mso-list") == Some("ignore")).is_some();
        let has_words = children.any(|child| !words_in(&child).is_empty());
        let indent = level.or_else(|| css.left_margin()).unwrap_or(0);
        let number = words.strip_suffix('.').and_then(|it| it.parse::<u16>().ok()).map(u64::from);
        let label = (!is_bullet && number.is_none()).then(|| with_gap(&words));
        ((is_named || looks_like_one) && has_words).then_some(Self { mark, number, label, indent })
    }
}

impl Reader {
    /// A list that stands straight in another, as Google Docs has it, belongs to the item before.
    pub fn list(&mut self, node: &Node<'_>, inherited: &Inherited) {
        let start = node.attr("start").and_then(|start| start.parse::<u16>().ok());
        let number = (node.tag_name() == Some("ol")).then_some(start.map_or(1, u64::from));
        self.out.end_paragraph();
        if let Some((start, format)) = number.zip(numerals(node)) {
            return self.labelled_list(node, start, format, inherited);
        }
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

    fn labelled_list(
        &mut self,
        list: &Node<'_>,
        mut next: u64,
        format: &str,
        inherited: &Inherited,
    ) {
        self.outdoes_text = true;
        let stop = if format.starts_with("chinese") || format.starts_with("ideograph") {
            "、"
        } else {
            "."
        };
        for child in &list.children() {
            if child.tag_name() == Some("li") {
                let number = value(&child).unwrap_or(next);
                self.out.label = numeral(number, format).map(|it| with_gap(&(it + stop)));
                next = number + 1;
            }
            self.node(&child, inherited);
            self.out.label = None;
        }
    }

    pub fn item(&mut self, node: &Node<'_>, inherited: &Inherited) {
        self.out.end_paragraph();
        if self.out.label.is_some() {
            return self.block(node, inherited);
        }
        match self.out.within.last_mut() {
            Some(Container::Item(item)) => {
                advance(item);
                if let Some(number) =
                    value(node).filter(|&it| item.number.is_some_and(|own| own != it))
                {
                    self.containers += 1;
                    *item = Item { list: self.containers, number: Some(number), opens: true };
                }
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
        let TypedItem { mark, number, label, indent } = typed;
        self.out.end_paragraph();
        let mut items = take(&mut self.typed_items);
        let last = self.out.paragraphs.last().and_then(|last| last.within.last());
        let goes_on = matches!(last, Some(Container::Item(_)));
        items.retain(|&(outer, _)| goes_on && outer <= indent);
        items.truncate(DEEPEST_LEVEL);
        let item = match items.pop_if(|(outer, _)| *outer == indent) {
            _ if label.is_some() => None,
            Some((_, mut item)) if item.number.map(|last| last + 1) == number => {
                advance(&mut item);
                Some(item)
            }
            _ => Some(self.first_item(number)),
        };
        let outside = self.out.within.len();
        let outer = items.iter().map(|&(_, outer)| outer);
        self.out.within.extend(outer.chain(item).map(Container::Item));
        self.out.label = label;
        for words in successors(mark.next_sibling(), Node::next_sibling) {
            self.node(&words, inherited);
        }
        self.out.end_paragraph();
        self.out.within.truncate(outside);
        items.extend(item.map(|item| (indent, Item { opens: false, ..item })));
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

/// The number that an item is given, whatever its place.
fn value(item: &Node<'_>) -> Option<u64> {
    item.attr("value")?.parse::<u16>().ok().map(u64::from)
}

/// How a list is numbered, unless in figures. Google Docs says it on each item.
fn numerals(list: &Node<'_>) -> Option<&'static str> {
    let first = list
        .find(|node| node.tag_name() == Some("li"))
        .filter(|it| it.parent().as_ref() == Some(list));
    let styled = first.iter().chain([list]).find_map(|node| css_of(node).numerals());
    let typed = match list.attr("type").as_deref() {
        Some("a") => "lowerLetter",
        Some("A") => "upperLetter",
        Some("i") => "lowerRoman",
        Some("I") => "upperRoman",
        _ => "decimal",
    };
    Some(styled.unwrap_or(typed)).filter(|format| *format != "decimal")
}
