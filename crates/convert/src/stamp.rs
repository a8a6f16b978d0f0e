//! The stamp by which a returned Word file is known again, and the file's properties that keep it.

use std::collections::{BTreeMap, BTreeSet};

use burnish_draft::Comment;
use burnish_draft::prose::Replacement;

use crate::{Chapter, PictureStamp};

/// Opens the name of each property.
const PREFIX: &str = "Burnish ";
/// Word cuts a property's value at 255 characters, so a list is spread over numbered properties.
const LONGEST_VALUE: usize = 210;
/// What stands before the number in the names of each list's properties.
const CHAPTERS: &str = "";
const PICTURES: &str = "pictures ";
const COMMENTS: &str = "comments ";
const SUGGESTIONS: &str = "suggestions ";
const TABLES: &str = "tables ";

/// It holds none of the draft's words.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stamp {
    /// The fingerprint of each chapter's accepted text, in order.
    pub chapters: Vec<String>,
    /// The `w:date` of every tracked change and comment that the export wrote.
    pub date: String,
    /// The name under which the changes since an earlier text were tracked.
    pub since: Option<String>,
    /// A short fingerprint of each name under which the export wrote anything.
    pub authors: BTreeSet<String>,
    /// The first release kept none.
    pub pictures: BTreeSet<PictureStamp>,
    /// A short fingerprint of what each comment said. The first release kept none.
    pub comments: BTreeSet<String>,
    /// A short fingerprint of each suggestion's place and words.
    pub suggestions: BTreeSet<String>,
    /// The widths of each table's columns, in twips.
    pub tables: BTreeSet<Vec<usize>>,
    /// That release read drafts by other rules, and did not number them.
    pub is_first_release: bool,
}

impl Stamp {
    pub fn fingerprint(text: &str) -> String {
        blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
    }

    pub(crate) fn of(
        chapters: &[Chapter],
        comments: &[Comment],
        pictures: BTreeSet<PictureStamp>,
        tables: BTreeSet<Vec<usize>>,
        date: String,
    ) -> Self {
        let authors = chapters.iter().flat_map(|chapter| {
            let proposers = chapter.proposals.iter().map(|it| &it.author);
            let commenters = chapter.comments.iter().map(|it| &it.author);
            proposers.chain(commenters).chain(chapter.since.iter().map(|it| &it.1))
        });
        let proposals = chapters.iter().flat_map(|chapter| &chapter.proposals);
        Self {
            chapters: chapters.iter().map(|chapter| Self::fingerprint(&chapter.text)).collect(),
            date,
            since: chapters.iter().find_map(|chapter| Some(chapter.since.as_ref()?.1.clone())),
            authors: authors.map(|author| signature(author)).collect(),
            pictures,
            comments: comments.iter().map(|comment| gist(&comment.text)).collect(),
            suggestions: proposals.map(|proposal| offer(&proposal.hunks)).collect(),
            tables,
            is_first_release: false,
        }
    }

    /// Whether the export wrote a change or a comment. An editor may work in the same minute.
    pub(crate) fn wrote(&self, author: &str, date: &str) -> bool {
        date == self.date && self.authors.contains(&signature(author))
    }

    /// Whether one of the export's comments still reads as it did, as far as is known.
    pub(crate) fn said(&self, text: &str) -> bool {
        self.comments.is_empty() || self.comments.contains(&gist(text))
    }

    /// Whether a suggestion went out with the file. Its ranges count in the text that did.
    pub(crate) fn offered(&self, hunks: &[Replacement]) -> bool {
        self.suggestions.contains(&offer(hunks))
    }

    /// Each one's name and value.
    pub(crate) fn properties(&self) -> impl Iterator<Item = (String, String)> {
        let authors = self.authors.iter().cloned().reduce(|all, next| all + " " + &next);
        let others = [
            ("date", Some(self.date.clone())),
            ("authors", authors),
            ("since", self.since.clone()),
            ("rules", (!self.is_first_release).then(|| "2".into())),
        ];
        let others = others.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        let widths =
            |table: &Vec<usize>| Vec::from_iter(table.iter().map(usize::to_string)).join("-");
        let lists = [
            spread(CHAPTERS, &self.chapters),
            spread(PICTURES, &self.pictures),
            spread(COMMENTS, &self.comments),
            spread(SUGGESTIONS, &self.suggestions),
            spread(TABLES, self.tables.iter().map(widths)),
        ];
        lists
            .into_iter()
            .flatten()
            .chain(others)
            .map(|(name, value)| (format!("{PREFIX}{name}"), value))
    }

    /// None if no chapter is named among them.
    pub(crate) fn from_properties(properties: Vec<(String, String)>) -> Option<Self> {
        let own = |(name, value): (String, _)| Some((name.strip_prefix(PREFIX)?.to_owned(), value));
        let mut own: BTreeMap<_, _> = properties.into_iter().filter_map(own).collect();
        let authors = own.remove("authors").unwrap_or_default();
        let widths = |table: &str| table.split('-').map(|width| width.parse().ok()).collect();
        let stamp = Self {
            date: own.remove("date").unwrap_or_default(),
            since: own.remove("since"),
            is_first_release: !own.contains_key("rules"),
            authors: authors.split_whitespace().map(str::to_owned).collect(),
            chapters: gather(CHAPTERS, &own).map(str::to_owned).collect(),
            pictures: gather(PICTURES, &own).filter_map(PictureStamp::parse).collect(),
            comments: gather(COMMENTS, &own).map(str::to_owned).collect(),
            suggestions: gather(SUGGESTIONS, &own).map(str::to_owned).collect(),
            tables: gather(TABLES, &own).filter_map(widths).collect(),
        };
        (!stamp.chapters.is_empty()).then_some(stamp)
    }
}

fn spread(list: &str, words: impl IntoIterator<Item = impl ToString>) -> Vec<(String, String)> {
    let mut properties: Vec<(String, String)> = Vec::new();
    for word in words.into_iter().map(|word| word.to_string()) {
        match properties.last_mut().filter(|last| last.1.len() + word.len() < LONGEST_VALUE) {
            Some((_, value)) => value.extend([" ", &word]),
            None => properties.push((format!("{list}{}", properties.len() + 1), word)),
        }
    }
    properties
}

fn gather<'a>(
    list: &str,
    properties: &'a BTreeMap<String, String>,
) -> impl Iterator<Item = &'a str> {
    let numbered = properties
        .iter()
        .filter_map(|(name, value)| Some((name.strip_prefix(list)?.parse::<u32>().ok()?, value)));
    BTreeMap::from_iter(numbered).into_values().flat_map(|value| value.split_whitespace())
}

/// Eight hexadecimal digits.
pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> String {
    blake3::hash(bytes.as_ref()).to_hex()[..8].to_owned()
}

/// A word processor may space a comment in its own way.
pub(crate) fn unspaced(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || c.is_control(), "")
}

fn gist(text: &str) -> String {
    digest(unspaced(text))
}

fn offer(hunks: &[Replacement]) -> String {
    digest(String::from_iter(hunks.iter().map(|it| format!("{} {}", it.range.start, it.text))))
}

/// Short enough for fifty to fit one property.
fn signature(author: &str) -> String {
    let opening: String = author.chars().filter(|c| c.is_alphanumeric()).take(20).collect();
    Stamp::fingerprint(&opening)[..4].to_owned()
}
