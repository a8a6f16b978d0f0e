//! Reads a table as a plain grid. Merged cells are parted, and a table in a cell gives its words.

use super::columns;
use super::properties::{is_shading, track};
use super::story::{Scope, Story};
use super::xml::{Element, Xml};
use crate::flow::{Cell, Container, Paragraph, Tracked, words};
use crate::{Error, Feature};

/// No table in Word is wider.
const WIDEST: usize = 63;

impl Story<'_, '_> {
    pub fn table(&mut self, xml: &mut Xml, table: &Element, scope: &Scope) -> Result<(), Error> {
        let is_nested = self.cell.is_some();
        let first = self.paragraphs.len();
        self.shared.tables += 1;
        let (id, mut rows, mut indent) = (self.shared.tables, 0, 0);
        while let Some(element) = xml.descendant(table)? {
            match element.word() {
                "tblInd" => {
                    indent = element.get("w").and_then(|width| width.parse().ok()).unwrap_or(0)
                }
                "tblBorders" if !is_nested => self.design.read_borders(xml, &element)?,
                "tr" => {
                    let cell = Cell { table: id, row: rows, ..Cell::default() };
                    self.row(xml, &element, cell, scope)?;
                    rows += 1;
                }
                "commentRangeStart" | "commentRangeEnd" | "tblPrChange" => {
                    self.element(xml, &element, scope)?
                }
                _ => {}
            }
        }
        if is_nested {
            self.lose(Feature::NestedTable);
        } else {
            let outer = self.shared.shapes.table(indent);
            for paragraph in &mut self.paragraphs[first..] {
                paragraph.within.splice(..0, outer.iter().cloned());
            }
            let design = std::mem::take(&mut self.design);
            if self.shared.stamp.as_ref().is_some_and(|stamp| design.differs_from(stamp)) {
                let head = self.paragraphs.get(first).map_or(&[][..], |cell| &cell.runs);
                self.shared.tally.add(Feature::TableDesign, || words(head));
            }
            let is_ours = self.shared.stamp.is_some();
            columns::align(&mut self.paragraphs[first..], is_ours, &mut self.shared.tally);
        }
        Ok(())
    }

    /// `next` is the row's first cell.
    fn row(
        &mut self,
        xml: &mut Xml,
        row: &Element,
        mut next: Cell,
        scope: &Scope,
    ) -> Result<(), Error> {
        let is_nested = self.cell.is_some();
        while let Some(element) = xml.descendant(row)? {
            match element.word() {
                "ins" | "del" => track(&mut next.tracked, &element),
                "gridBefore" if !is_nested => {
                    self.empty_cells(element.number().unwrap_or(0), &mut next)
                }
                "tc" if is_nested => {
                    let Tracked { inserted, deleted } = next.tracked.clone();
                    let inserted = inserted.or(scope.tracked.inserted.clone());
                    let tracked =
                        Tracked { inserted, deleted: deleted.or(scope.tracked.deleted.clone()) };
                    self.contents(xml, &element, &Scope { tracked, ..scope.clone() })?;
                }
                "tc" => self.grid_cell(xml, &element, &mut next, scope)?,
                "commentRangeStart" | "commentRangeEnd" | "trPrChange" => {
                    self.element(xml, &element, scope)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn grid_cell(
        &mut self,
        xml: &mut Xml,
        cell: &Element,
        next: &mut Cell,
        scope: &Scope,
    ) -> Result<(), Error> {
        let (mut span, mut is_merged, mut is_shaded) = (1_usize, false, false);
        self.cell = Some(next.clone());
        while let Some(element) = xml.child(cell)? {
            if element.word() != "tcPr" {
                self.element(xml, &element, scope)?;
                continue;
            }
            while let Some(property) = xml.child(&element)? {
                match property.word() {
                    "shd" => is_shaded = is_shading(&property),
                    "tcW" if next.row == 0 && property.get("type").as_deref() == Some("dxa") => {
                        self.design
                            .widths
                            .extend(property.get("w").and_then(|it| it.parse::<usize>().ok()))
                    }
                    "tcBorders" => self.design.read_borders(xml, &property)?,
                    "gridSpan" => span = property.number().unwrap_or(1),
                    "vMerge" | "hMerge" => {
                        is_merged |= property.value().as_deref() == Some("restart")
                    }
                    "tcPrChange" | "cellIns" | "cellDel" | "cellMerge" => {
                        self.lose(Feature::TrackedLook)
                    }
                    _ => {}
                }
            }
        }
        if self.previous().is_none() {
            self.paragraphs.extend(self.cell.clone().map(empty));
        }
        if let Some(last) = self.paragraphs.last_mut() {
            last.runs.append(&mut self.runs);
        }
        if is_merged || span > 1 {
            self.lose(Feature::MergedCells);
        }
        if is_shaded {
            self.lose(Feature::Highlight);
        }
        self.cell = None;
        next.column += 1;
        self.empty_cells(span.saturating_sub(1), next);
        Ok(())
    }

    fn empty_cells(&mut self, count: usize, next: &mut Cell) {
        for _ in 0..count.min(WIDEST.saturating_sub(next.column)) {
            self.paragraphs.push(empty(next.clone()));
            next.column += 1;
        }
    }
}

fn empty(cell: Cell) -> Paragraph {
    Paragraph { within: vec![Container::Cell(cell)], ..Paragraph::default() }
}
