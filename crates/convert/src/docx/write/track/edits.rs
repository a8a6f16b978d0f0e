//! Where two texts differ. Laid over each other, with what is cut before what is added, they give
//! every byte of either one a *place*, and a byte that is kept has the same place in both.

use std::ops::Range;

use burnish_draft::prose::Replacement;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Old,
    New,
}

struct Edit {
    old: Range<usize>,
    new: Range<usize>,
    place: Range<usize>,
    /// The index of the change that it is part of.
    change: usize,
}

impl Edit {
    fn on(&self, side: Side) -> &Range<usize> {
        if side == Side::Old { &self.old } else { &self.new }
    }
}

pub(super) struct Edits<'a> {
    old: &'a str,
    new: String,
    edits: Vec<Edit>,
}

impl<'a> Edits<'a> {
    /// The hunks are in order and disjoint, each with the index of its change.
    pub fn new<'h>(old: &'a str, hunks: impl Iterator<Item = (usize, &'h Replacement)>) -> Self {
        let (mut new, mut edits) = (String::with_capacity(old.len()), Vec::new());
        let (mut copied, mut all_cut) = (0, 0);
        for (change, hunk) in hunks {
            for (cut, added) in halves(old, hunk) {
                if cut.is_empty() && added.is_empty() {
                    continue;
                }
                new.push_str(&old[copied..cut.start]);
                let start = new.len();
                new.push_str(added);
                let place = start + all_cut..new.len() + all_cut + cut.len();
                (copied, all_cut) = (cut.end, all_cut + cut.len());
                edits.push(Edit { old: cut, new: start..new.len(), place, change });
            }
        }
        new.push_str(&old[copied..]);
        Self { old, new, edits }
    }

    pub fn text(&self, side: Side) -> &str {
        if side == Side::Old { self.old } else { &self.new }
    }

    pub fn place(&self, side: Side, at: usize) -> usize {
        let passed = self.edits.partition_point(|edit| match side {
            Side::Old => edit.old.end <= at,
            Side::New => edit.new.start <= at,
        });
        self.edits[..passed].last().map_or(at, |edit| at + edit.place.end - edit.on(side).end)
    }

    pub fn places(&self, side: Side, range: &Range<usize>) -> Range<usize> {
        let start = self.place(side, range.start);
        start..if range.is_empty() { start } else { self.place(side, range.end - 1) + 1 }
    }

    /// The first point after `at` where an edit starts or ends.
    pub fn next_edge(&self, side: Side, at: usize) -> Option<usize> {
        let next = self.edits.partition_point(|edit| edit.on(side).end <= at);
        let range = self.edits.get(next)?.on(side);
        Some(if range.start > at { range.start } else { range.end })
    }

    /// What stands at a place, as a range of the new text: all that its edit adds, or one byte.
    pub fn in_new(&self, place: usize) -> Range<usize> {
        let (before, after) = self.around(place);
        if let Some(edit) = after.filter(|edit| edit.place.start <= place) {
            return edit.new.clone();
        }
        let at = before.map_or(place, |edit| edit.new.end + place - edit.place.end);
        at..at + 1
    }

    /// A range of the old text, widened to the edits that it cuts into.
    pub fn carry(&self, range: &Range<usize>) -> Range<usize> {
        let places = self.places(Side::Old, range);
        let start = self.in_new(places.start).start;
        start..if places.is_empty() { start } else { self.in_new(places.end - 1).end }
    }

    /// Where each change stands in the new text.
    pub fn spans(&self, changes: usize) -> Vec<Option<Range<usize>>> {
        let mut spans = vec![None; changes];
        for edit in &self.edits {
            spans[edit.change].get_or_insert(edit.new.clone()).end = edit.new.end;
        }
        spans
    }

    /// The change to blame for a difference at a place. An asterisk restyles the words beside it.
    pub fn nearest_change(&self, place: usize) -> usize {
        let (before, after) = self.around(place);
        let before = before.map(|edit| (place + 1 - edit.place.end, edit.change));
        let after = after.map(|edit| (edit.place.start.saturating_sub(place), edit.change));
        before.into_iter().chain(after).min().map_or(0, |(_, change)| change)
    }

    pub fn in_one_edit(&self, first: usize, second: usize) -> bool {
        let edit = self.around(first).1;
        edit.is_some_and(|edit| edit.place.contains(&first) && edit.place.contains(&second))
    }

    /// The last edit that has ended by this place, and the one after it.
    fn around(&self, place: usize) -> (Option<&Edit>, Option<&Edit>) {
        let next = self.edits.partition_point(|edit| edit.place.end <= place);
        (self.edits[..next].last(), self.edits.get(next))
    }
}

/// Parts a hunk that spans lines, so that words stay beside the line that they belong to.
fn halves<'h>(text: &str, hunk: &'h Replacement) -> [(Range<usize>, &'h str); 2] {
    let Range { start, end } = hunk.range;
    let starts_line = start == 0 || text[..start].ends_with('\n');
    let ends_line = end == text.len() || text[end..].starts_with('\n');
    let middle = |words: &str| match (starts_line, ends_line) {
        (true, true) => words.len(),
        (true, false) => words.rfind('\n').map_or(0, |at| at + 1),
        (false, _) => words.find('\n').unwrap_or(words.len()),
    };
    let (first, second) = hunk.text.split_at(middle(&hunk.text));
    let cut = start + middle(&text[start..end]);
    [(start..cut, first), (cut..end, second)]
}
