//! Reads a story, which is Word's name for the body, a note or a text box, into paragraphs.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use burnish_draft::Picture;

use super::census::{Census, TextClass};
use super::fields::{Fields, full_address, hyperlink, leads_within};
use super::package::{Package, Relations};
use super::pages::Section;
use super::properties::track;
use super::redesign::TableDesign;
use super::shape::Shapes;
use super::styles::Styles;
use super::xml::{Element, Space, Xml};
use crate::feature::Tally;
use crate::flow::{Cell, Content, Paragraph, Run, Tracked};
use crate::loss::excerpt;
use crate::{Error, Feature, Stamp};

/// In characters. More than a report quotes.
const OPENING: usize = 200;

/// What the stories of one file share.
pub(super) struct Shared<'a> {
    pub package: Package<'a>,
    pub styles: Styles,
    /// With one, Burnish wrote the file, so its formatting means just what it says.
    pub stamp: Option<Stamp>,
    /// The index of each comment, by its id.
    pub comments: HashMap<String, usize>,
    /// The index of each note that is cited, by its label.
    pub notes: HashMap<String, usize>,
    pub pictures: BTreeMap<String, Picture>,
    pub tally: Tally,
    pub census: Census,
    /// Each with its last words.
    pub sections: Vec<(Section, String)>,
    /// The size in pixels, and the width on the page, of each picture that an export showed.
    pub widths: BTreeSet<((u64, u64), u64)>,
    pub shapes: Shapes,
    pub tables: u32,
}

/// What an element hands down to everything in it.
#[derive(Clone, Default)]
pub(super) struct Scope {
    pub tracked: Tracked,
    pub link: Option<String>,
    /// Also for a link within the file, which has no address.
    pub is_link: bool,
    pub class: TextClass,
}

pub(super) struct Story<'s, 'a> {
    pub shared: &'s mut Shared<'a>,
    pub relations: &'s Relations,
    pub paragraphs: Vec<Paragraph>,
    /// Of the paragraph being read.
    pub runs: Vec<Run>,
    /// From the text boxes of the paragraph being read, which they will follow.
    pub boxed: Vec<Paragraph>,
    pub fields: Fields,
    pub cell: Option<Cell>,
    /// A page break, which parts two lines only if words follow it.
    pub page_break: Option<Run>,
    /// Something has been left out of the paragraph being read.
    pub has_loss: bool,
    /// Some of that paragraph's words are not moved off the line.
    pub has_line: bool,
    pub design: TableDesign,
}

impl<'s, 'a> Story<'s, 'a> {
    pub fn new(shared: &'s mut Shared<'a>, relations: &'s Relations) -> Self {
        let (paragraphs, runs, boxed, fields, cell, page_break, has_loss) = Default::default();
        let (has_line, design) = Default::default();
        Self {
            shared,
            relations,
            paragraphs,
            runs,
            boxed,
            fields,
            cell,
            page_break,
            has_loss,
            has_line,
            design,
        }
    }

    pub fn read(
        mut self,
        xml: &mut Xml,
        root: &Element,
        scope: &Scope,
    ) -> Result<Vec<Paragraph>, Error> {
        self.contents(xml, root, scope)?;
        match self.paragraphs.last_mut() {
            Some(last) => last.runs.append(&mut self.runs),
            None if self.runs.is_empty() => {}
            None => self.paragraphs.push(Paragraph { runs: self.runs, ..Paragraph::default() }),
        }
        Ok(self.paragraphs)
    }

    pub fn contents(
        &mut self,
        xml: &mut Xml,
        parent: &Element,
        scope: &Scope,
    ) -> Result<(), Error> {
        while let Some(element) = xml.child(parent)? {
            self.element(xml, &element, scope)?;
        }
        Ok(())
    }

    /// An element that is not known here, such as a content control, is read for what it holds.
    pub fn element(
        &mut self,
        xml: &mut Xml,
        element: &Element,
        scope: &Scope,
    ) -> Result<(), Error> {
        match element.name() {
            (Space::Word, "p") => self.paragraph(xml, element, scope)?,
            (Space::Word, "r") => self.run(xml, element, scope)?,
            (Space::Word, "tbl") => self.table(xml, element, scope)?,
            (Space::Word, "ins" | "del" | "moveTo" | "moveFrom") => {
                let mut scope = scope.clone();
                track(&mut scope.tracked, element);
                self.contents(xml, element, &scope)?;
            }
            (Space::Word, "hyperlink") => {
                let relation =
                    xml.relationship(element, "id").and_then(|id| self.relations.0.get(&id));
                let anchor = element.get("anchor");
                if let Some(tip) = element.get("tooltip").filter(|tip| !tip.trim().is_empty()) {
                    self.shared.tally.add(Feature::HiddenText, || tip);
                }
                let link =
                    relation.and_then(|relation| full_address(&relation.target, anchor.as_deref()));
                let leads_nowhere = link.is_none() && self.fields.link().is_none();
                self.contents(xml, element, &Scope { link, is_link: true, ..scope.clone() })?;
                if leads_nowhere {
                    self.lose(Feature::UnsafeLink);
                }
            }
            (Space::Word, "fldSimple") => {
                let instruction = element.get("instr").unwrap_or_default();
                let link = hyperlink(&instruction).or(scope.link.clone());
                self.contents(xml, element, &Scope { link, ..scope.clone() })?;
                if leads_within(&instruction) {
                    self.lose(Feature::UnsafeLink);
                }
            }
            (Space::Word, "commentRangeStart") => self.comment_edge(element, Content::CommentStart),
            (Space::Word, "commentRangeEnd") => self.comment_edge(element, Content::CommentEnd),
            (Space::Word, "altChunk" | "subDoc") => self.lose(Feature::EmbeddedObject),
            (Space::Word, "sectPr") => self.end_section(Section::read(xml, element)?, true),
            (Space::Word, "tblPrChange" | "tcPrChange" | "trPrChange") => {
                self.lose(Feature::TrackedLook)
            }
            (Space::Word, "sdtPr" | "sdtEndPr" | "background") => {}
            (Space::Math, _) => self.math(xml, element, scope)?,
            _ => self.contents(xml, element, scope)?,
        }
        Ok(())
    }

    pub fn comment_edge(&mut self, element: &Element, edge: fn(usize) -> Content) {
        let index = element.get("id").and_then(|id| self.shared.comments.get(&id));
        self.runs.extend(index.map(|&index| Run::plain(edge(index))));
    }

    /// Counts something that stands here and cannot be carried.
    pub fn lose(&mut self, feature: Feature) {
        self.has_loss = true;
        self.shared.tally.add(feature, || near(&self.runs, &self.paragraphs));
    }

    pub fn end_section(&mut self, mut section: Section, is_chapter: bool) {
        section.is_chapter = is_chapter;
        self.shared.sections.push((section, excerpt(&near(&self.runs, &self.paragraphs))));
    }

    /// The paragraph before this one, unless the edge of a cell lies between them.
    pub fn previous(&mut self) -> Option<&mut Paragraph> {
        let place = self.cell.as_ref().map(|cell| (cell.table, cell.row, cell.column));
        self.paragraphs.last_mut().filter(|last| last.cell_place() == place)
    }
}

/// The opening of the paragraph being read or, while it has no words, of the one before.
fn near(runs: &[Run], paragraphs: &[Paragraph]) -> String {
    let last = paragraphs.last().filter(|_| runs.iter().all(Run::is_blank));
    let runs = last.map_or(runs, |last| &last.runs).iter().take(OPENING);
    runs.flat_map(|run| run.characters().chars()).take(OPENING).collect()
}
