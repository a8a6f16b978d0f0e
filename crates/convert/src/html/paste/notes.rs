//! Footnotes. Word processors and web pages all write one as a short link to a note that links back.

use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::mem::{replace, take};

use htmd::node::Node;

use super::walk::{Inherited, Reader, words_in};
use crate::flow::{Content, Footnote, Style};

/// In characters.
const LONGEST_MARK: usize = 10;
/// How many elements may stand between a note and its link back.
const NEAR: usize = 6;
const HOLDERS: [&str; 5] = ["p", "li", "div", "aside", "dd"];
/// How Word and LibreOffice begin the id of the element around all of a note's paragraphs.
const WRAPPERS: [&str; 4] = ["ftn", "edn", "sdfootnote", "sdendnote"];
/// How word processors name a mark and its note, where `#` is the number.
const ENDS: [(&str, &str); 5] = [
    ("_ftnref#", "_ftn#"),
    ("_ednref#", "_edn#"),
    ("sdfootnote#anc", "sdfootnote#sym"),
    ("sdendnote#anc", "sdendnote#sym"),
    ("ftnt_ref#", "ftnt#"),
];

/// The notes that the copy holds both the mark and the words of.
#[derive(Clone, Default)]
pub(super) struct Notes {
    pub all: Vec<Footnote>,
    /// An index into those, by the name that its marks link to.
    indices: HashMap<String, usize>,
    /// The names of those marks.
    marks: HashSet<String>,
}

impl Notes {
    pub fn of(root: &Node<'_>) -> Self {
        let (mut notes, mut short_links) = (Self::default(), HashMap::<String, String>::new());
        root.find(|link| {
            let Some(target) = target(link) else { return false };
            if let Some(note) = short_links.get(&target).filter(|note| stands_in(link, note)) {
                let next = notes.indices.len();
                notes.indices.entry(note.clone()).or_insert(next);
                notes.marks.insert(target);
            } else if words_in(link).chars().count() <= LONGEST_MARK {
                let around = link.parent().filter(|it| it.tag_name() == Some("sup"));
                let own = names(link).into_iter().chain(around.iter().flat_map(names));
                short_links.extend(own.map(|name| (name, target.clone())));
            }
            false
        });
        Self { all: vec![Footnote::default(); notes.indices.len()], ..notes }
    }

    /// The note whose words are in `node`.
    fn held_by(&self, node: &Node<'_>) -> Option<usize> {
        let index =
            |node: &Node<'_>| names(node).iter().find_map(|it| self.indices.get(it)).copied();
        let tag = node.tag_name().filter(|tag| HOLDERS.contains(tag))?;
        let is_wrapper = |id: &String| WRAPPERS.iter().any(|start| id.starts_with(start));
        let has_own_link = tag == "p" || names(node).iter().any(is_wrapper);
        let first_link = || node.find(|it| it.tag_name() == Some("a"));
        index(node).or_else(|| index(&has_own_link.then(first_link)??))
    }
}

impl Reader {
    /// Reads `node` if it is a note, a note's mark, or the link back to one.
    pub fn note_part(&mut self, node: &Node<'_>, inherited: &Inherited) -> bool {
        if self.notes.all.is_empty() {
            return false;
        }
        if let Some(target) = target(node) {
            let Some(&index) = self.notes.indices.get(&target) else {
                return self.notes.marks.contains(&target);
            };
            self.out.object(Content::Footnote(index), &Style::default());
            return true;
        }
        let Some(index) = self.notes.held_by(node).filter(|_| !inherited.is_in_note) else {
            return false;
        };
        let (text, mut inherited) = (take(&mut self.out), inherited.clone());
        inherited.is_in_note = true;
        self.block(node, &inherited);
        self.notes.all[index].paragraphs.extend(replace(&mut self.out, text).paragraphs);
        true
    }
}

/// The name that a link leads to. A browser puts the page's own address before it.
fn target(link: &Node<'_>) -> Option<String> {
    link.tag_name().filter(|tag| *tag == "a")?;
    match link.attr("href") {
        Some(address) => Some(address.split_once('#')?.1.to_owned()),
        None => names(link).iter().find_map(|name| other_end(name)),
    }
}

/// WebKit strips the address from a link within the copy, and then only its own name tells.
fn other_end(name: &str) -> Option<String> {
    let number = name.trim_matches(|c: char| !c.is_ascii_digit());
    let form = name.replacen(number, "#", 1);
    let mut ends = ENDS.into_iter().flat_map(|(mark, note)| [(mark, note), (note, mark)]);
    Some(ends.find(|(own, _)| *own == form)?.1.replace('#', number))
}

fn names(node: &Node<'_>) -> Vec<String> {
    ["id", "name"].iter().filter_map(|name| Some(node.attr(name)?.to_string())).collect()
}

/// Whether `link` is in the note of this name, or bears the name for its paragraph.
fn stands_in(link: &Node<'_>, note: &String) -> bool {
    let mut around = successors(link.parent(), Node::parent).take(NEAR);
    around.any(|it| match it.tag_name() {
        Some("p") if names(link).contains(note) => true,
        tag => tag.is_some_and(|tag| HOLDERS.contains(&tag)) && names(&it).contains(note),
    })
}
