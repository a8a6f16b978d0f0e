//! Word tracks a table by whole rows, and the words inside the cells of a row that stays.

use super::edits::Side;
use super::merge::{Merge, with_runs};
use super::pieces::{is_in_deleted_row, overlap, place_of_cells};
use crate::flow::{Cell, Container, Paragraph, Tracked};

/// A table whose columns change is deleted, and a new one inserted.
pub(super) fn same_columns(old: &[Paragraph], new: &[Paragraph]) -> bool {
    let columns = |cells: &[Paragraph]| {
        let head = cells.chunk_by(Paragraph::shares_row).next().unwrap_or_default();
        let column =
            |cell: &Paragraph| (cell.within.len(), cell.table_cell().map(|cell| cell.align));
        head.iter().map(column).collect::<Vec<_>>()
    };
    columns(old) == columns(new)
}

/// Either table may be empty. Otherwise they have the same columns.
pub(super) fn merge<'a>(
    merge: &mut Merge<'a>,
    old: &'a [Paragraph],
    new: &'a [Paragraph],
) -> Vec<Paragraph> {
    let edits = merge.edits;
    let rows = |cells: &'a [Paragraph], side| {
        cells
            .chunk_by(Paragraph::shares_row)
            .map(move |row| (row, place_of_cells(row, edits, side)))
            .peekable()
    };
    let (mut old_rows, mut new_rows) = (rows(old, Side::Old), rows(new, Side::New));
    let mut cells = Vec::new();
    loop {
        let side = match (old_rows.peek(), new_rows.peek()) {
            (None, None) => break,
            (None, Some(_)) => Side::New,
            (Some(_), None) => Side::Old,
            (Some((row, _)), _) if is_in_deleted_row(&row[0]) => Side::Old,
            (Some((before, first)), Some((after, second))) => {
                let is_head =
                    |row: &[Paragraph]| row[0].table_cell().is_some_and(|cell| cell.row == 0);
                if overlap(first, second) && is_head(before) == is_head(after) {
                    for (before, after) in before.iter().zip(*after) {
                        let runs = merge.runs(&before.runs, &after.runs);
                        cells.push(in_row(
                            with_runs(after, runs, before.end.clone()),
                            row_mark(before),
                        ));
                    }
                    old_rows.next();
                    new_rows.next();
                    continue;
                }
                if second.start < first.start { Side::New } else { Side::Old }
            }
        };
        let rows = if side == Side::Old { &mut old_rows } else { &mut new_rows };
        let Some((row, place)) = rows.next() else { break };
        let tracked = merge.mark(&row_mark(&row[0]), side, place.start);
        for cell in row {
            let cell = match side {
                Side::New => with_runs(cell, merge.runs(&[], &cell.runs), tracked.clone()),
                Side::Old => {
                    let vacated = edits.in_new(place.start).start;
                    let cell = with_runs(cell, merge.runs(&cell.runs, &[]), tracked.clone());
                    Paragraph { source: vacated..vacated, ..cell }
                }
            };
            cells.push(in_row(cell, tracked.clone()));
        }
    }
    let table = old.iter().chain(new).find_map(Paragraph::table_cell).map_or(0, |cell| cell.table);
    cells.iter_mut().filter_map(cell_of).for_each(|cell| cell.table = table);
    cells
}

fn row_mark(cell: &Paragraph) -> Tracked {
    cell.table_cell().map(|cell| cell.tracked.clone()).unwrap_or_default()
}

fn in_row(mut paragraph: Paragraph, tracked: Tracked) -> Paragraph {
    if let Some(cell) = cell_of(&mut paragraph) {
        cell.tracked = tracked;
    }
    paragraph
}

fn cell_of(paragraph: &mut Paragraph) -> Option<&mut Cell> {
    match paragraph.within.last_mut() {
        Some(Container::Cell(cell)) => Some(cell),
        _ => None,
    }
}
