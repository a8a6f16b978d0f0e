//! Gives each list a numbering of its own, so that it starts where the draft says.

use std::collections::HashMap;

use super::xml::Xml;
use crate::flow::{Container, Flow, Item, Paragraph};

/// Word has nine levels.
pub(super) const DEEPEST_LEVEL: usize = 8;
/// The ids of the two definitions in numbering.xml.
const BULLETS: &str = "0";
const NUMBERS: &str = "1";

#[derive(Default)]
pub(super) struct Numbering {
    /// By chapter, list and level.
    ids: HashMap<(usize, u32, usize), usize>,
    pub xml: Xml,
}

impl Numbering {
    /// The first item that is asked for gives the list its start.
    pub fn id(&mut self, chapter: usize, item: &Item, level: usize) -> usize {
        let next = self.ids.len() + 1;
        *self.ids.entry((chapter, item.list, level)).or_insert_with(|| {
            let xml = self.xml.open("w:num", &[("w:numId", &next.to_string())]);
            xml.value("w:abstractNumId", if item.number.is_some() { NUMBERS } else { BULLETS });
            if let Some(start) = item.number {
                xml.open("w:lvlOverride", &[("w:ilvl", &level.to_string())]);
                xml.value("w:startOverride", &start.to_string()).close("w:lvlOverride");
            }
            xml.close("w:num");
            next
        })
    }
}

/// A paragraph has one bullet, so an item that opens with a list or a table gets a line for its own.
pub(super) fn with_bullet_lines(mut flow: Flow) -> Flow {
    let notes = flow.footnotes.iter_mut().map(|note| &mut note.paragraphs);
    for paragraphs in notes.chain([&mut flow.paragraphs]) {
        for mut paragraph in std::mem::take(paragraphs) {
            let keeper =
                paragraph.within.iter().rposition(|it| *it != Container::Quote).unwrap_or(0);
            for depth in 0..keeper {
                let Container::Item(item @ Item { opens: true, .. }) = paragraph.within[depth]
                else {
                    continue;
                };
                let (within, at) = (paragraph.within[..=depth].to_vec(), paragraph.source.start);
                paragraphs.push(Paragraph { within, source: at..at, ..Paragraph::default() });
                paragraph.within[depth] = Container::Item(Item { opens: false, ..item });
            }
            paragraphs.push(paragraph);
        }
    }
    flow
}
