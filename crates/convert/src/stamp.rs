//! The stamp by which a returned Word file is known again, and the file's properties that keep it.

use std::collections::{BTreeMap, BTreeSet};

use crate::Chapter;

/// Opens the name of each property.
const PREFIX: &str = "Burnish ";
/// Word cuts a property's value at 255 characters.
const FINGERPRINTS_TO_A_PROPERTY: usize = 12;

/// It holds none of the draft's words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stamp {
    /// The fingerprint of each chapter's accepted text, in order.
    pub chapters: Vec<String>,
    /// The `w:date` of every tracked change and comment that the export wrote.
    pub date: String,
    /// The name under which the changes since an earlier text were tracked.
    pub since: Option<String>,
    /// A short fingerprint of each name under which the export wrote anything.
    pub authors: BTreeSet<String>,
}

impl Stamp {
    pub fn fingerprint(text: &str) -> String {
        blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
    }

    pub(crate) fn of(chapters: &[Chapter], date: String) -> Self {
        let authors = chapters.iter().flat_map(|chapter| {
            let proposers = chapter.proposals.iter().map(|it| &it.author);
            let commenters = chapter.comments.iter().map(|it| &it.author);
            proposers.chain(commenters).chain(chapter.since.iter().map(|it| &it.1))
        });
        Self {
            chapters: chapters.iter().map(|chapter| Self::fingerprint(&chapter.text)).collect(),
            date,
            since: chapters.iter().find_map(|chapter| Some(chapter.since.as_ref()?.1.clone())),
            authors: authors.map(|author| signature(author)).collect(),
        }
    }

    /// Whether the export wrote a change or a comment. An editor may work in the same minute.
    pub(crate) fn wrote(&self, author: &str, date: &str) -> bool {
        date == self.date && self.authors.contains(&signature(author))
    }

    /// Each one's name and value.
    pub(crate) fn properties(&self) -> impl Iterator<Item = (String, String)> {
        let groups = (1..).zip(self.chapters.chunks(FINGERPRINTS_TO_A_PROPERTY));
        let authors = self.authors.iter().cloned().reduce(|all, next| all + " " + &next);
        let others = [
            ("date", Some(self.date.clone())),
            ("authors", authors),
            ("since", self.since.clone()),
        ];
        let others = others.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        let groups = groups.map(|(number, group)| (format!("{number}"), group.join(" ")));
        groups.chain(others).map(|(name, value)| (format!("{PREFIX}{name}"), value))
    }

    /// None if no chapter is named among them.
    pub(crate) fn from_properties(properties: Vec<(String, String)>) -> Option<Self> {
        let (mut groups, mut date, mut since) = (BTreeMap::new(), String::new(), None);
        let mut authors = BTreeSet::new();
        for (name, value) in properties {
            match name.strip_prefix(PREFIX) {
                Some("date") => date = value,
                Some("authors") => authors = value.split_whitespace().map(str::to_owned).collect(),
                Some("since") => since = Some(value),
                Some(other) => groups.extend(other.parse::<u32>().ok().zip(Some(value))),
                None => {}
            }
        }
        let chapters = groups.values().flat_map(|it| it.split_whitespace()).map(str::to_owned);
        (!groups.is_empty()).then(|| Self { chapters: chapters.collect(), date, since, authors })
    }
}

/// Short enough for fifty to fit one property.
fn signature(author: &str) -> String {
    let opening: String = author.chars().filter(|c| c.is_alphanumeric()).take(20).collect();
    Stamp::fingerprint(&opening)[..4].to_owned()
}
