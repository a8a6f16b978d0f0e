//! Word aligns each cell, and Markdown a whole column.

use std::collections::BTreeMap;

use crate::Feature;
use crate::feature::Tally;
use crate::flow::{Align, Container, Paragraph, Reshaped, Revision, words};

/// How one cell is aligned, and how it was before a tracked change.
struct Vote<'a> {
    cell: &'a Paragraph,
    is_head: bool,
    now: Option<Align>,
    before: Option<Align>,
}

struct Column {
    now: Option<Align>,
    before: Option<(Revision, Option<Align>)>,
}

/// Gives every cell of a table its column's alignment, and counts those that had another.
pub(super) fn align(table: &mut [Paragraph], is_ours: bool, tally: &mut Tally) {
    let mut votes: BTreeMap<usize, Vec<Vote>> = BTreeMap::new();
    for paragraph in &*table {
        let Some(cell) = paragraph.table_cell() else { continue };
        let before = match paragraph.reshaped.as_ref().and_then(|it| it.within.last()) {
            Some(Container::Cell(before)) => before.align,
            _ => cell.align,
        };
        let [now, before] =
            [cell.align, before].map(|it| it.filter(|it| is_ours || *it != Align::Left));
        let vote = Vote { cell: paragraph, is_head: cell.row == 0, now, before };
        votes.entry(cell.column).or_default().push(vote);
    }
    let column = |(&index, votes): (&usize, &Vec<Vote>)| {
        let (now, before) = (elect(votes, |it| it.now), elect(votes, |it| it.before));
        // Elsewhere a head is often centred as a matter of course.
        let seen = votes.iter().filter(|it| !it.cell.is_blank() && (is_ours || !it.is_head));
        for vote in seen.filter(|it| Align::shown(it.now) != Align::shown(now)) {
            tally.add(Feature::Alignment, || words(&vote.cell.runs));
        }
        let by = votes.iter().find_map(|it| Some(it.cell.reshaped.as_ref()?.by.clone()));
        (index, Column { now, before: by.filter(|_| before != now).map(|by| (by, before)) })
    };
    let columns: BTreeMap<_, _> = votes.iter().map(column).collect();
    for paragraph in table {
        let Some(column) = paragraph.table_cell().map(|it| &columns[&it.column]) else { continue };
        let aligned = |align| {
            let mut within = paragraph.within.clone();
            if let Some(Container::Cell(cell)) = within.last_mut() {
                cell.align = align;
            }
            within
        };
        let before = |(by, align)| Reshaped { by, role: paragraph.role, within: aligned(align) };
        let (within, before) = (aligned(column.now), column.before.clone().map(before));
        (paragraph.within, paragraph.reshaped) = (within, before.map(Box::new));
    }
}

/// What most cells of the body have, or else the head. Empty cells count only if all are.
fn elect(votes: &[Vote], choice: fn(&Vote) -> Option<Align>) -> Option<Align> {
    let rank = |vote: &Vote| (!vote.cell.is_blank(), vote.cell.is_blank() == vote.is_head);
    let best = votes.iter().map(rank).max();
    let choices: Vec<_> = votes.iter().filter(|it| Some(rank(it)) == best).map(choice).collect();
    let count = |align| choices.iter().filter(|it| Align::shown(**it) == align).count();
    let most = [Align::Right, Align::Centre, Align::Left].into_iter().max_by_key(|it| count(*it));
    choices.iter().copied().find(|it| Some(Align::shown(*it)) == most).flatten()
}
