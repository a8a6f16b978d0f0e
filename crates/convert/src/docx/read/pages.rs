//! What belongs to the page and not to the text: sections, their setup, headers and footers.

use super::package::Relations;
use super::story::Shared;
use super::xml::{Element, Xml};
use crate::docx::write::{MARGIN, PAGE};
use crate::{Error, Feature};

/// In twips. A program that measures in other units rounds by less.
pub(super) const ROUNDING: usize = 20;

#[derive(Clone, Default)]
pub(super) struct Section {
    /// Its paper, margins or columns are not those of an export.
    is_set_up: bool,
    /// Its setup has a tracked change.
    is_revised: bool,
    /// It ends where an export ends a chapter: in a spacer, or with the document.
    pub is_chapter: bool,
}

impl Section {
    pub fn read(xml: &mut Xml, parent: &Element) -> Result<Self, Error> {
        let mut section = Self::default();
        while let Some(element) = xml.child(parent)? {
            let number = |name| element.get(name)?.parse::<usize>().ok();
            let differs =
                |name, usual| number(name).is_some_and(|it| it.abs_diff(usual) > ROUNDING);
            section.is_revised |= element.word() == "sectPrChange";
            section.is_set_up |= match element.word() {
                "pgSz" => differs("w", PAGE.0) || differs("h", PAGE.1),
                "pgMar" => ["top", "bottom", "left", "right"].iter().any(|it| differs(it, MARGIN)),
                "cols" => number("num").is_some_and(|count| count > 1),
                "lnNumType" | "pgBorders" => true,
                _ => false,
            };
        }
        Ok(section)
    }
}

pub(super) fn count_sections(shared: &mut Shared) {
    let mut ends = std::mem::take(&mut shared.sections);
    for (section, words) in &ends {
        if section.is_revised {
            shared.tally.add(Feature::TrackedLook, || words.clone());
        } else if section.is_set_up && shared.stamp.is_some() {
            shared.tally.add(Feature::PageSetup, || words.clone());
        }
    }
    // An export has one for each chapter.
    let expected = shared.stamp.as_ref().map_or(1, |stamp| stamp.chapters.len());
    ends.sort_by_key(|(section, _)| section.is_chapter);
    ends.truncate(ends.len().saturating_sub(expected));
    ends.into_iter().for_each(|(_, words)| shared.tally.add(Feature::PageBreak, || words));
}

/// Headers and footers are left out, which is worth saying if they hold more than a page number.
pub(super) fn count_headers(shared: &mut Shared, relations: &Relations) -> Result<(), Error> {
    const PAGING: [&str; 7] = ["page", "of", "第", "页", "頁", "共", "页共"];
    for part in relations.parts("header").chain(relations.parts("footer")) {
        let Some(text) = shared.package.text(part)? else { continue };
        let (mut xml, root) = Xml::open(&text, part)?;
        let (mut text, mut has_picture) = (String::new(), false);
        while let Some(element) = xml.descendant(&root)? {
            match (element.word(), element.name().1) {
                ("t", _) => text.push_str(&xml.text(&element)?),
                ("p" | "tab" | "ptab" | "fldChar", _) if !text.ends_with(' ') => text.push(' '),
                // A watermark.
                (_, "textpath") => text.extend(element.get("string")),
                (_, "blip") => has_picture = true,
                _ => {}
            }
        }
        let is_paging =
            |word: &str| PAGING.contains(&word) || word.chars().all(|c| "ivx".contains(c));
        if !text.to_lowercase().split(|c: char| !c.is_alphabetic()).all(is_paging) {
            shared.tally.add(Feature::HeaderOrFooter, || text);
        } else if has_picture {
            shared.tally.add(Feature::HeaderOrFooter, || "▣".into());
        }
    }
    Ok(())
}
