//! A part of the package that holds text: its XML, and the links and pictures that it refers to.

use std::collections::HashMap;

use super::xml::Xml;
use crate::flow::{Revision, Tracked};

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

#[derive(Default)]
pub(super) struct Part {
    pub xml: Xml,
    pub relationships: Xml,
    targets: HashMap<String, String>,
}

impl Part {
    /// The id by which the part refers to a link's address.
    pub fn link(&mut self, address: &str) -> String {
        self.relate("hyperlink", address, "External")
    }

    pub fn picture(&mut self, path: &str) -> String {
        self.relate("image", path, "Internal")
    }

    fn relate(&mut self, kind: &str, target: &str, mode: &str) -> String {
        let next = self.targets.len();
        let id = self.targets.entry(target.to_owned()).or_insert_with(|| {
            let (id, kind) = (format!("{kind}{next}"), format!("{RELATIONSHIPS}/{kind}"));
            let attributes =
                [("Id", id.as_str()), ("Type", &kind), ("Target", target), ("TargetMode", mode)];
            self.relationships.empty("Relationship", &attributes);
            id
        });
        id.clone()
    }
}

/// Numbers the document's tracked changes and drawings.
pub(super) struct Ids(usize);

impl Ids {
    /// Comments draw on the same numbers, and count from 0.
    pub fn after(comments: usize) -> Self {
        Self(comments)
    }

    pub fn next(&mut self) -> String {
        self.0 += 1;
        self.0.to_string()
    }

    pub fn open(&mut self, xml: &mut Xml, name: &'static str, by: &Revision) {
        xml.open(name, &[("w:id", &self.next()), ("w:author", &by.author), ("w:date", &by.date)]);
    }

    /// Marks a row, or the end of a paragraph.
    pub fn mark(&mut self, xml: &mut Xml, tracked: &Tracked) {
        for (name, by) in changes(tracked) {
            xml.empty(
                name,
                &[("w:id", &self.next()), ("w:author", &by.author), ("w:date", &by.date)],
            );
        }
    }
}

/// Each with its element's name, the outer first.
pub(super) fn changes(
    tracked: &Tracked,
) -> impl DoubleEndedIterator<Item = (&'static str, &Revision)> {
    [("w:ins", &tracked.inserted), ("w:del", &tracked.deleted)]
        .into_iter()
        .filter_map(|(name, by)| Some((name, by.as_ref()?)))
}
