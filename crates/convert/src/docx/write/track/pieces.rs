//! A flow as a line of pieces, none of which straddles the edge of an edit.

use std::collections::VecDeque;
use std::ops::Range;

use super::edits::{Edits, Side};
use crate::flow::{Content, Paragraph, Run};

pub(super) struct Piece<'a> {
    pub kind: PieceKind<'a>,
    pub place: Range<usize>,
    /// The place of the mark that ends its paragraph.
    ends: usize,
}

#[derive(Clone, Copy)]
pub(super) enum PieceKind<'a> {
    /// Part of a run that reads as its source does, and where that part starts in the source.
    Words(&'a Run, &'a str, usize),
    Whole(&'a Run),
    /// The mark that ends a paragraph.
    End(&'a Paragraph),
    Table(&'a [Paragraph]),
}

impl<'a> Piece<'a> {
    pub fn text(&self) -> Option<&'a str> {
        match self.kind {
            PieceKind::Words(_, text, _) => Some(text),
            PieceKind::Whole(run) => run.text(),
            _ => None,
        }
    }

    /// Whether an earlier change has deleted it, so that neither text holds it.
    pub fn is_gone(&self) -> bool {
        match self.kind {
            PieceKind::Words(run, ..) | PieceKind::Whole(run) => run.tracked.deleted.is_some(),
            PieceKind::End(paragraph) => paragraph.end.deleted.is_some(),
            PieceKind::Table(cells) => cells.iter().all(is_in_deleted_row),
        }
    }
}

pub(super) fn is_in_deleted_row(cell: &Paragraph) -> bool {
    cell.table_cell().is_some_and(|cell| cell.tracked.deleted.is_some())
}

#[derive(Default)]
pub(super) struct Pieces<'a> {
    left: VecDeque<Piece<'a>>,
    /// Where each table among them starts.
    tables: VecDeque<usize>,
}

impl<'a> Pieces<'a> {
    pub fn of_paragraphs(paragraphs: &'a [Paragraph], edits: &Edits, side: Side) -> Self {
        let mut pieces = Self::default();
        for block in paragraphs.chunk_by(Paragraph::shares_table) {
            let first = &block[0];
            if first.table_cell().is_some() {
                let place = place_of_cells(block, edits, side);
                pieces.tables.push_back(place.start);
                let (kind, ends) = (PieceKind::Table(block), place.end);
                pieces.left.push_back(Piece { kind, place, ends });
            } else {
                let ends = edits.place(side, first.source.end);
                let runs = Self::of_runs(&first.runs, edits, side).left.into_iter();
                pieces.left.extend(runs.map(|piece| Piece { ends, ..piece }));
                let kind = PieceKind::End(first);
                pieces.left.push_back(Piece { kind, place: ends..ends, ends });
            }
        }
        pieces
    }

    pub fn of_runs(runs: &'a [Run], edits: &Edits, side: Side) -> Self {
        let mut pieces = VecDeque::new();
        for run in runs {
            let Range { start, end } = run.source;
            match &run.content {
                Content::Text(text) if text.is_empty() => {}
                Content::Text(text) if edits.text(side).get(start..end) == Some(text) => {
                    let mut at = start;
                    while at < end {
                        let edge = edits.next_edge(side, at).map_or(end, |edge| edge.min(end));
                        let kind = PieceKind::Words(run, &text[at - start..edge - start], at);
                        let place = edits.places(side, &(at..edge));
                        pieces.push_back(Piece { kind, place, ends: 0 });
                        at = edge;
                    }
                }
                _ => {
                    let place = edits.places(side, &run.source);
                    pieces.push_back(Piece { kind: PieceKind::Whole(run), place, ends: 0 });
                }
            }
        }
        Self { left: pieces, ..Self::default() }
    }

    pub fn first(&self) -> Option<&Piece<'a>> {
        self.left.front()
    }

    /// Whether this paragraph has ended, and the other had better end with the same mark: it ends
    /// before this text goes on, or would run on across a table, which Word cannot do.
    pub fn can_wait_for(&self, other: &Self) -> bool {
        let (Some(Piece { kind: PieceKind::End(_), .. }), Some(other)) =
            (self.first(), other.first())
        else {
            return false;
        };
        let spans_table = self.tables.front().is_some_and(|&table| table <= other.ends);
        let ends_first = self.left.get(1).is_none_or(|next| other.ends <= next.place.start);
        matches!(other.kind, PieceKind::Words(..) | PieceKind::Whole(_))
            && (ends_first || spans_table)
    }

    /// Takes the first piece, or its words before `until` if that falls inside them.
    pub fn take(&mut self, until: usize) -> Option<Piece<'a>> {
        let Piece { kind, place, ends } = self.left.pop_front()?;
        if let PieceKind::Table(_) = kind {
            self.tables.pop_front();
        }
        if let PieceKind::Words(run, text, at) = kind
            && place.start < until
            && until < place.end
            && let Some((taken, left)) = text.split_at_checked(until - place.start)
        {
            let kind = PieceKind::Words(run, left, at + taken.len());
            self.left.push_front(Piece { kind, place: until..place.end, ends });
            let kind = PieceKind::Words(run, taken, at);
            return Some(Piece { kind, place: place.start..until, ends });
        }
        Some(Piece { kind, place, ends })
    }
}

pub(super) fn place_of_cells(cells: &[Paragraph], edits: &Edits, side: Side) -> Range<usize> {
    let start = cells.first().map_or(0, |cell| cell.source.start);
    let end = cells.last().map_or(0, |cell| cell.source.end);
    edits.places(side, &(start..end.max(start + 1)))
}

pub(super) fn overlap(first: &Range<usize>, second: &Range<usize>) -> bool {
    first.start < second.end && second.start < first.end
}
