//! Lays the flows of two texts over each other as one tracked flow.
//!
//! Each piece of either flow is written once, in its own order, as kept, deleted or inserted. So
//! rejecting every change gives the old flow and accepting gives the new, however well they were
//! aligned. Restyled words are deleted and inserted again: unlike a tracked change of formatting,
//! every reader can undo that, and it covers links.

use std::collections::HashMap;

use super::edits::{Edits, Side};
use super::lists::SameLists;
use super::pieces::{Piece, PieceKind, Pieces, overlap};
use super::tables;
use crate::flow::{
    Content, Flow, Footnote, Paragraph, ParagraphKind, Reshaped, Revision, Run, Tracked,
};

/// The tracked flow, whose sources count in the new text, and whether each change shows in it.
/// `old` may be tracked already.
pub(super) fn merge(
    mut old: Flow,
    mut new: Flow,
    edits: &Edits,
    changes: &[Revision],
) -> (Flow, Vec<bool>) {
    SameLists::prepare(&mut old, &mut new);
    let mut merge = Merge {
        old: &old,
        new: &new,
        edits,
        changes,
        shown: vec![false; changes.len()],
        blamed: None,
        lists: SameLists::default(),
        footnotes: Vec::new(),
        merged_notes: HashMap::new(),
    };
    let paragraphs = merge.story(&old.paragraphs, &new.paragraphs);
    let mut flow = Flow { paragraphs, footnotes: merge.footnotes };
    merge.lists.unite(&mut flow);
    (flow, merge.shown)
}

pub(super) struct Merge<'a> {
    old: &'a Flow,
    new: &'a Flow,
    pub edits: &'a Edits<'a>,
    changes: &'a [Revision],
    shown: Vec<bool>,
    /// Inside a note that comes or goes with its mark: the change that does that.
    blamed: Option<usize>,
    lists: SameLists,
    footnotes: Vec<Footnote>,
    /// By the old note, the new note and the change that is blamed.
    merged_notes: HashMap<[Option<usize>; 3], usize>,
}

/// Finished paragraphs, and the runs that wait for a mark to end them.
#[derive(Default)]
struct Merged {
    paragraphs: Vec<Paragraph>,
    runs: Vec<Run>,
    /// Whether the old text has a part in those runs, and whether the new has.
    has_begun: [bool; 2],
}

impl Merged {
    fn end_paragraph(&mut self) -> Vec<Run> {
        self.has_begun = [false; 2];
        std::mem::take(&mut self.runs)
    }
}

impl<'a> Merge<'a> {
    fn story(&mut self, old: &'a [Paragraph], new: &'a [Paragraph]) -> Vec<Paragraph> {
        let old = Pieces::of_paragraphs(old, self.edits, Side::Old);
        self.align(old, Pieces::of_paragraphs(new, self.edits, Side::New)).paragraphs
    }

    pub fn runs(&mut self, old: &'a [Run], new: &'a [Run]) -> Vec<Run> {
        let old = Pieces::of_runs(old, self.edits, Side::Old);
        self.align(old, Pieces::of_runs(new, self.edits, Side::New)).runs
    }

    /// Marks something that only one of the texts holds.
    pub fn mark(&mut self, tracked: &Tracked, side: Side, place: usize) -> Tracked {
        let mut tracked = tracked.clone();
        let mark = if side == Side::Old { &mut tracked.deleted } else { &mut tracked.inserted };
        mark.get_or_insert_with(|| self.revision(place));
        tracked
    }

    fn revision(&mut self, place: usize) -> Revision {
        let change = self.change(place);
        self.shown[change] = true;
        self.changes[change].clone()
    }

    fn change(&self, place: usize) -> usize {
        self.blamed.unwrap_or_else(|| self.edits.nearest_change(place))
    }

    fn align(&mut self, mut old: Pieces<'a>, mut new: Pieces<'a>) -> Merged {
        let mut merged = Merged::default();
        loop {
            let (side, until) = match (old.first(), new.first()) {
                (None, None) => return merged,
                (None, Some(_)) => (Side::New, 0),
                (Some(_), None) => (Side::Old, 0),
                (Some(first), _) if first.is_gone() => (Side::Old, 0),
                (Some(first), Some(second)) if self.is_kept(first, second) => {
                    let is_aligned =
                        first.place.start == second.place.start && first.text() != second.text();
                    let until = if is_aligned { first.place.end.min(second.place.end) } else { 0 };
                    if let Some((first, second)) = old.take(until).zip(new.take(until)) {
                        self.keep(first, second, &mut merged);
                    }
                    continue;
                }
                _ if merged.has_begun[Side::New as usize] && old.can_wait_for(&new) => {
                    (Side::New, 0)
                }
                _ if merged.has_begun[Side::Old as usize] && new.can_wait_for(&old) => {
                    (Side::Old, 0)
                }
                (Some(first), Some(second)) if second.place.start < first.place.start => {
                    (Side::New, first.place.start)
                }
                (Some(first), Some(second)) if second.place.start == first.place.start => {
                    (Side::Old, second.place.end)
                }
                (Some(_), Some(second)) => (Side::Old, second.place.start),
            };
            let pieces = if side == Side::Old { &mut old } else { &mut new };
            if let Some(piece) = pieces.take(until) {
                self.change_one(piece, side, &mut merged);
            }
        }
    }

    fn is_kept(&self, old: &Piece, new: &Piece) -> bool {
        let meet = || {
            overlap(&old.place, &new.place)
                || self.edits.in_one_edit(old.place.start, new.place.start)
        };
        match (old.kind, new.kind) {
            // A change of style is tracked by role, so a caption is cut or added with its own mark.
            (PieceKind::End(first), PieceKind::End(second)) => {
                (first.kind == Some(ParagraphKind::FigureCaption))
                    == (second.kind == Some(ParagraphKind::FigureCaption))
            }
            (PieceKind::Table(first), PieceKind::Table(second)) => {
                overlap(&old.place, &new.place) && tables::same_columns(first, second)
            }
            (PieceKind::Words(first, ..), PieceKind::Words(second, ..))
                if old.place.start == new.place.start =>
            {
                first.style == second.style
            }
            (
                PieceKind::Words(first, ..) | PieceKind::Whole(first),
                PieceKind::Words(second, ..) | PieceKind::Whole(second),
            ) => {
                let same = match (&first.content, &second.content) {
                    (Content::Text(_), _) => old.text() == new.text(),
                    (Content::Footnote(_), Content::Footnote(_)) => overlap(&old.place, &new.place),
                    (first, second) => first == second,
                };
                same && first.style == second.style && meet()
            }
            _ => false,
        }
    }

    fn keep(&mut self, old: Piece<'a>, new: Piece<'a>, merged: &mut Merged) {
        match (old.kind, new.kind) {
            (PieceKind::End(before), PieceKind::End(after)) => {
                let same = self.lists.same_place(&before.within, &after.within)
                    && before.role == after.role;
                let reshaped = if same {
                    before.reshaped.clone()
                } else {
                    let by = self.revision(self.edits.place(Side::New, after.source.start));
                    let first = before.reshaped.as_ref().map(|first| (first.role, &first.within));
                    let (role, within) = first.unwrap_or((before.role, &before.within));
                    Some(Box::new(Reshaped { by, role, within: within.clone() }))
                };
                let runs = merged.end_paragraph();
                merged
                    .paragraphs
                    .push(Paragraph { reshaped, ..with_runs(after, runs, before.end.clone()) });
            }
            (PieceKind::Table(old), PieceKind::Table(new)) => {
                merged.paragraphs.extend(tables::merge(self, old, new))
            }
            (PieceKind::Words(before, ..) | PieceKind::Whole(before), _) => {
                let Some(mut run) = run_of(&new) else { return };
                if let (Content::Footnote(old), Content::Footnote(new)) =
                    (&before.content, &run.content)
                {
                    run.content = self.footnote([Some(*old), Some(*new), None]);
                }
                merged.runs.push(Run { tracked: before.tracked.clone(), ..run });
                merged.has_begun = [true; 2];
            }
            _ => {}
        }
    }

    fn change_one(&mut self, piece: Piece<'a>, side: Side, merged: &mut Merged) {
        let place = piece.place.start;
        let vacated = self.edits.in_new(place).start;
        match piece.kind {
            PieceKind::End(paragraph) => {
                let end = self.mark(&paragraph.end, side, place);
                let mut paragraph = with_runs(paragraph, merged.end_paragraph(), end);
                if side == Side::Old {
                    paragraph.source = vacated..vacated;
                }
                merged.paragraphs.push(paragraph);
            }
            // Any runs that wait belong to the other text, so the table may go before them.
            PieceKind::Table(cells) => merged.paragraphs.extend(match side {
                Side::Old => tables::merge(self, cells, &[]),
                Side::New => tables::merge(self, &[], cells),
            }),
            PieceKind::Words(..) | PieceKind::Whole(_) => {
                let Some(mut run) = run_of(&piece) else { return };
                run.tracked = self.mark(&run.tracked, side, place);
                if let Content::Footnote(note) = run.content {
                    let on = |wanted| (side == wanted).then_some(note);
                    run.content =
                        self.footnote([on(Side::Old), on(Side::New), Some(self.change(place))]);
                }
                if side == Side::Old {
                    run.source = vacated..vacated;
                }
                merged.has_begun[side as usize] = true;
                merged.runs.push(run);
            }
        }
    }

    fn footnote(&mut self, key: [Option<usize>; 3]) -> Content {
        if let Some(&index) = self.merged_notes.get(&key) {
            return Content::Footnote(index);
        }
        let [old, new, blamed] = key;
        let (old_notes, new_notes) = (&self.old.footnotes, &self.new.footnotes);
        let (old, new) = (old.map(|index| &old_notes[index]), new.map(|index| &new_notes[index]));
        let words = |note: Option<&'a Footnote>| note.map_or(&[][..], |note| &note.paragraphs);
        self.blamed = blamed;
        let paragraphs = self.story(words(old), words(new));
        self.blamed = None;
        let label = new.or(old).map(|note| note.label.clone()).unwrap_or_default();
        let source = new.map(|note| note.source.clone()).unwrap_or_default();
        self.merged_notes.insert(key, self.footnotes.len());
        self.footnotes.push(Footnote { label, paragraphs, source });
        Content::Footnote(self.footnotes.len() - 1)
    }
}

pub(super) fn with_runs(like: &Paragraph, runs: Vec<Run>, end: Tracked) -> Paragraph {
    let (within, reshaped) = (like.within.clone(), like.reshaped.clone());
    Paragraph {
        role: like.role,
        kind: like.kind,
        within,
        runs,
        end,
        reshaped,
        source: like.source.clone(),
    }
}

fn run_of(piece: &Piece) -> Option<Run> {
    match piece.kind {
        PieceKind::Words(run, text, at) => Some(run.part(text, at..at + text.len())),
        PieceKind::Whole(run) => Some(run.clone()),
        PieceKind::End(_) | PieceKind::Table(_) => None,
    }
}
