//! Changes to markup that stands for no words: a column's alignment, and the number at which a list
//! starts.

use std::ops::Range;

use burnish_draft::prose::{Replacement, Stretch};

use super::flat::{CELL, END, Flat};
use super::margin::lines;
use super::writer::Writer;
use crate::flow::{Align, Container, Item};

/// `block` is in the old text.
#[derive(Debug, Clone, Copy)]
pub enum Marker {
    /// Of a column under the head `block`.
    Alignment { block: usize, column: usize, align: Align },
    /// Of the `nth` numbered item that `block` opens.
    Number { block: usize, nth: usize, number: u64 },
}

/// Between two rows. Each change stands at the end of its column's head.
pub fn alignments(old: &Flat, new: &Flat, pair: (usize, usize)) -> Vec<(Stretch, Marker)> {
    let heads = |flat: &Flat, block: usize| -> Vec<(Range<usize>, Align)> {
        let block = &flat.blocks[block];
        let cells = block.paragraphs.chunk_by(|a, b| a.cell_place() == b.cell_place());
        let cells = cells.filter_map(|it| it[0].table_cell().filter(|cell| cell.row == 0));
        let ends = flat.text[block.at.clone()].match_indices(CELL).map(|it| block.at.start + it.0);
        cells.zip(ends).map(|(it, at)| (at..at + CELL.len_utf8(), Align::shown(it.align))).collect()
    };
    let columns = heads(old, pair.0).into_iter().zip(heads(new, pair.1)).enumerate();
    let change = |(column, ((old, was), (new, align)))| {
        let marker = Marker::Alignment { block: pair.0, column, align };
        (was != align).then_some((Stretch { old, new }, marker))
    };
    columns.filter_map(change).collect()
}

/// Between two blocks of `story`. Each change stands at the end of its paragraph. An item that
/// `is_displaced` by new blocks above it counts on from them without being told.
pub fn numbers(
    [old, new]: [&Flat; 2],
    story: &Stretch,
    pair: (usize, usize),
    is_displaced: bool,
) -> Vec<(Stretch, Marker)> {
    let end = |flat: &Flat, block: usize| {
        let at = flat.blocks[block].at.end;
        at..at + END.len_utf8()
    };
    let items = opened(old, &story.old, pair.0).zip(opened(new, &story.new, pair.1));
    let changes = items.enumerate().filter_map(|(nth, ((was, started), (number, starts)))| {
        let is_changed = match starts {
            true => !started || was != number,
            false => started && was != number && !is_displaced,
        };
        let at = Stretch { old: end(old, pair.0), new: end(new, pair.1) };
        is_changed.then_some((at, Marker::Number { block: pair.0, nth, number }))
    });
    changes.collect()
}

/// The number of each item that a block opens, and whether a count starts there.
fn opened<'a>(
    flat: &'a Flat,
    story: &Range<usize>,
    block: usize,
) -> impl Iterator<Item = (u64, bool)> + use<'a> {
    let containers = |block: usize| flat.blocks[block].shape().containers();
    let mut above = if block > story.start { containers(block - 1) } else { &[] };
    containers(block).iter().enumerate().filter_map(move |(depth, container)| {
        let &Container::Item(Item { number, opens: true, .. }) = container else { return None };
        let last = match std::mem::take(&mut above).get(depth) {
            Some(Container::Item(item)) => item.number,
            _ => None,
        };
        number.map(|number| (number, last.is_none_or(|last| last + 1 != number)))
    })
}

impl Writer<'_> {
    /// None if the draft is written so already.
    pub fn mark(&self, marker: Marker) -> Option<Replacement> {
        let line = |at: usize| lines(self.text, at..at);
        match marker {
            Marker::Alignment { block, column, align } => {
                let head = line(self.old.blocks[block].source().start);
                let dashes = line((head.end + 1).min(self.text.len()));
                let range = self.nth_run(dashes, column, |c| matches!(c, b':' | b'-'))?;
                let (left, right) = match align {
                    Align::Left => (":", ""),
                    Align::Centre => (":", ":"),
                    Align::Right => ("", ":"),
                };
                let width = range.len().saturating_sub(left.len() + right.len()).max(1);
                Some(Replacement { range, text: [left, &"-".repeat(width), right].concat() })
            }
            Marker::Number { block, nth, number } => {
                let first = line(self.old.blocks[block].source().start);
                let range = self.nth_run(first, nth, |c| c.is_ascii_digit())?;
                Some(Replacement { range, text: number.to_string() })
                    .filter(|it| self.text[it.range.clone()] != it.text)
            }
        }
    }

    fn nth_run(
        &self,
        line: Range<usize>,
        nth: usize,
        is_in: fn(u8) -> bool,
    ) -> Option<Range<usize>> {
        let mut end = line.start;
        let runs = self.text.as_bytes()[line].chunk_by(|a, b| is_in(*a) == is_in(*b));
        let mut runs = runs.filter_map(|run| {
            end += run.len();
            is_in(run[0]).then_some(end - run.len()..end)
        });
        runs.nth(nth)
    }
}
