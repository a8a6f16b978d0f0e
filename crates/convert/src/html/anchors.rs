//! Names the chapters and headings of a page, and finds where a link within it leads.

use std::collections::{HashMap, HashSet};

use burnish_draft::markdown::Attributes;
use percent_encoding::percent_decode_str;

use crate::Chapter;
use crate::flow::{Flow, Role, words};

/// A heading's id never holds a colon, and every other id does.
pub(super) fn chapter_id(chapter: usize) -> String {
    format!("chapter:{}", chapter + 1)
}

#[derive(Default)]
pub(super) struct Anchors {
    chapters: HashMap<String, usize>,
    /// By chapter, and by where the heading stands in it.
    ids: HashMap<(usize, usize), String>,
    /// By chapter and `key`. The first heading of a title has it.
    targets: HashMap<(usize, String), String>,
    /// By the `key` of a name that the writer gave, such as `{#sec:intro}`, which holds in all chapters.
    named: HashMap<String, String>,
}

impl Anchors {
    pub fn of(chapters: &[Chapter], flows: &[Flow]) -> Self {
        let mut anchors = Self::default();
        let (mut taken, mut uses) = (HashSet::new(), HashMap::<String, usize>::new());
        for (index, (chapter, flow)) in chapters.iter().zip(flows).enumerate() {
            anchors.chapters.insert(chapter.name.clone(), index);
            for heading in flow.paragraphs.iter().filter(|it| matches!(it.role, Role::Heading(_))) {
                let title = words(&heading.runs).to_lowercase();
                let parts = title.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
                let slug = parts.collect::<Vec<_>>().join("-");
                let count = uses.entry(slug.clone()).or_default();
                let mut id = slug.clone();
                while id.is_empty() || !taken.insert(id.clone()) {
                    *count += 1;
                    id = format!("{slug}-{count}");
                }
                anchors.targets.entry((index, key(&title))).or_insert_with(|| id.clone());
                let after = chapter.text[heading.source.end..].trim_start_matches(' ');
                if let Some(own) = Attributes::opening(after).and_then(|it| it.id) {
                    anchors.targets.insert((index, key(own)), id.clone());
                    anchors.named.insert(key(own), id.clone());
                }
                anchors.ids.insert((index, heading.source.start), id);
            }
        }
        anchors
    }

    pub fn heading(&self, chapter: usize, at: usize) -> &str {
        self.ids.get(&(chapter, at)).map_or("", String::as_str)
    }

    /// The id that `#title`, `other.md` or `other.md#title` means in the chapter of that name.
    pub fn target(&self, name: &str, address: &str) -> Option<String> {
        let (path, title) = address.split_once('#').unwrap_or((address, ""));
        let [path, title] = [path, title].map(|part| percent_decode_str(part).decode_utf8_lossy());
        let path = if path.is_empty() { name.to_owned() } else { beside(name, &path)? };
        let chapter = *self.chapters.get(&path)?;
        match self.targets.get(&(chapter, key(&title))).or(self.named.get(&key(&title))) {
            Some(id) if !title.is_empty() => Some(id.clone()),
            _ => (title.is_empty() || path != name).then(|| chapter_id(chapter)),
        }
    }
}

/// Every tool spells a heading's anchor in its own way, so only letters and digits count.
fn key(title: &str) -> String {
    title.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

fn beside(name: &str, path: &str) -> Option<String> {
    let mut parts: Vec<_> = name.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
