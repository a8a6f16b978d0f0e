//! Writes a table, with columns as wide as their words need and a head that repeats on each page.

use burnish_draft::script::columns;

use super::TEXT_WIDTH;
use super::story::{Story, indent};
use crate::flow::{Paragraph, Run, Tracked};

/// A column's share of the width follows its longest cell, within these bounds.
const NARROWEST: usize = 8;
const WIDEST: usize = 40;
/// Left and right together, in twips, as in styles.xml.
const CELL_MARGINS: usize = 216;

impl Story<'_, '_> {
    pub(super) fn table(&mut self, cells: &[Paragraph]) {
        let left = indent(&cells[0].within);
        let widths = widths(cells, TEXT_WIDTH - left);
        self.shared.tables.insert(widths.clone());
        let xml = self.part.xml.fixed("<w:tbl><w:tblPr>").value("w:tblStyle", "Table");
        xml.empty("w:tblW", &[("w:w", &(TEXT_WIDTH - left).to_string()), ("w:type", "dxa")]);
        xml.empty("w:tblInd", &[("w:w", &left.to_string()), ("w:type", "dxa")]);
        xml.fixed(r#"<w:tblLook w:val="0620" w:firstRow="1" w:noHBand="1" w:noVBand="1"/></w:tblPr><w:tblGrid>"#);
        for width in &widths {
            xml.empty("w:gridCol", &[("w:w", &width.to_string())]);
        }
        xml.fixed("</w:tblGrid>");
        for row in cells.chunk_by(Paragraph::shares_row) {
            let Some(first) = row[0].table_cell() else { continue };
            let xml = self.part.xml.fixed("<w:tr><w:trPr>");
            if first.row == 0 {
                xml.fixed("<w:cantSplit/><w:tblHeader/>");
            }
            self.shared.ids.mark(xml, &first.tracked);
            xml.fixed("</w:trPr>");
            for (cell, width) in row.iter().zip(&widths) {
                let xml = self.part.xml.fixed("<w:tc><w:tcPr>");
                xml.empty("w:tcW", &[("w:w", &width.to_string()), ("w:type", "dxa")])
                    .value("w:vAlign", "center")
                    .fixed("</w:tcPr>");
                self.paragraph(cell, width.saturating_sub(CELL_MARGINS));
                self.part.xml.fixed("</w:tc>");
            }
            self.part.xml.fixed("</w:tr>");
        }
        self.part.xml.fixed("</w:tbl>");
    }
}

/// What is tracked of the table as a whole.
pub(super) fn table_mark(cells: &[Paragraph]) -> Tracked {
    let rows = || cells.iter().filter_map(Paragraph::table_cell).map(|cell| &cell.tracked);
    Tracked {
        inserted: rows().map(|row| row.inserted.as_ref()).reduce(Option::and).flatten().cloned(),
        deleted: rows().map(|row| row.deleted.as_ref()).reduce(Option::and).flatten().cloned(),
    }
}

fn widths(cells: &[Paragraph], room: usize) -> Vec<usize> {
    let mut shares = Vec::new();
    for row in cells.chunk_by(Paragraph::shares_row) {
        shares.resize(shares.len().max(row.len()), NARROWEST);
        for (share, cell) in shares.iter_mut().zip(row) {
            let length: usize = cell.runs.iter().filter_map(Run::text).map(columns).sum();
            *share = length.clamp(*share, WIDEST);
        }
    }
    let total: usize = shares.iter().sum();
    shares.iter().map(|share| room * share / total).collect()
}
