//! Gives each list a numbering of its own, so that it starts where the draft says.

use std::collections::HashMap;

use super::xml::Xml;
use crate::flow::Item;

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
