//! Lists: those of HTML, and Word's, which are paragraphs with a level and a typed mark.

use htmd::node::Node;

use super::walk::{Inherited, Reader, css_of, words_in};
use crate::flow::{Container, Item};

impl Reader {
    /// A list that stands straight in another, as Google Docs has it, belongs to the item before.
    pub fn list(&mut self, node: &Node<'_>, inherited: &Inherited) {
        let start = node.attr("start").and_then(|start| start.parse::<u16>().ok());
        let number = (node.tag_name() == Some("ol")).then_some(start.map_or(1, u64::from));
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

    pub fn word_item(&mut self, node: &Node<'_>, list: &str, level: usize, inherited: &Inherited) {
        self.out.end_paragraph();
        let mark = node.find(|node| css_of(node).get("mso-list") == Some("ignore"));
        let number = mark.and_then(|mark| number_in(&words_in(&mark)));
        let follows = (self.out.paragraphs.last())
            .is_some_and(|last| matches!(last.within.last(), Some(Container::Item(_))));
        let mut items = match self.word_list.take() {
            Some((name, items)) if follows && (name == list || level > 1) => items,
            _ => Vec::new(),
        };
        items.truncate(level);
        let is_next = items.len() == level;
        match items.last_mut() {
            Some(item) if is_next && item.number.is_some() == number.is_some() => advance(item),
            _ => {
                items.truncate(level - 1);
                items.push(self.first_item(number));
            }
        }
        let outside = self.out.within.len();
        self.out.within.extend(items.iter().copied().map(Container::Item));
        self.block(node, inherited);
        self.out.within.truncate(outside);
        for item in &mut items {
            item.opens = false;
        }
        self.word_list = Some((list.to_owned(), items));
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

/// Word's bullets are single characters of a symbol font, `o` and `l` among them. Letters and
/// Chinese numerals come with a stop or a bracket, and count from 1.
fn number_in(mark: &str) -> Option<u64> {
    let digits = mark.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    match digits.and_then(|digits| digits.parse::<u16>().ok()) {
        Some(number) => Some(number.into()),
        None => (mark.chars().count() > 1).then_some(1),
    }
}
