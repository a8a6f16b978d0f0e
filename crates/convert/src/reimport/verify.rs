//! Reads the drafts as they would be with every change accepted. Markdown has too many rules for a
//! small edit always to read as meant, so where one does not, the words are written afresh.

use std::collections::BTreeSet;
use std::ops::Range;

use burnish_draft::prose::{Stretch, Syntax};

use super::Sent;
use super::compare::{Comparison, Difference, DifferenceKind};
use super::flat::{Flat, Span};
use super::look::Look;
use super::patch::{Patch, all_patched};
use super::shown;
use super::writer::Writer;

/// The patches for each draft, and the changes that the drafts would still lack with all of them.
pub fn patches(
    drafts: &[Sent],
    writers: &[Writer],
    comparison: &Comparison,
) -> (Vec<Vec<Patch>>, Vec<Difference>) {
    let mut changes = vec![Vec::new(); drafts.len()];
    comparison.changes.iter().for_each(|change| changes[change.chapter].push(change));
    let write = |afresh: &BTreeSet<usize>| -> Vec<Vec<Patch>> {
        writers
            .iter()
            .zip(&changes)
            .map(|(writer, changes)| writer.patches(changes, afresh))
            .collect()
    };
    let lacking = |patches: &[Vec<Patch>]| {
        let is_read = |chapter: usize| {
            drafts[chapter].syntax == Syntax::Markdown && !changes[chapter].is_empty()
        };
        if !(0..drafts.len()).any(is_read) {
            return Vec::new();
        }
        let text = |(writer, patches): (&Writer, &Vec<Patch>)| {
            all_patched(writer.text, patches.iter().flat_map(|patch| &patch.pieces))
        };
        let texts: Vec<_> = writers.iter().zip(patches).map(text).collect();
        let mut lacking = differences(drafts, &texts, comparison.new);
        lacking.retain(|change| is_read(change.chapter));
        lacking
    };
    let blocks = |changes: &[Difference]| -> BTreeSet<usize> {
        let at = |at| comparison.new.block_at(at);
        let blocks = |it: &Difference| {
            at(it.at.new.start)..=at(it.at.new.end.saturating_sub(1).max(it.at.new.start))
        };
        changes.iter().flat_map(blocks).collect()
    };

    let mut patches = write(&BTreeSet::new());
    let mut missed = lacking(&patches);
    if !missed.is_empty() {
        let afresh = blocks(&missed);
        let mended = &afresh - &blocks(&lacking(&write(&afresh)));
        if !mended.is_empty() {
            patches = write(&mended);
            missed = lacking(&patches);
        }
    }
    let plain =
        comparison.changes.iter().filter(|it| drafts[it.chapter].syntax != Syntax::Markdown);
    missed.extend(plain.filter(|change| !is_plain(comparison, change)).cloned());
    (patches, missed)
}

/// What leads to `new` from drafts that have these texts.
pub fn differences(drafts: &[Sent], texts: &[String], new: &Flat) -> Vec<Difference> {
    let flows = shown::drafts(drafts, texts, new.is_first_release);
    Comparison::of(&Flat::of_drafts(drafts, texts, &flows), new).changes
}

/// Whether plain text can hold a change: it has no styles, pictures, footnotes or lists.
fn is_plain(Comparison { old, new, .. }: &Comparison, change: &Difference) -> bool {
    let is_bare = |(span, part): (&Span, Range<usize>)| {
        new.trimmed(part).is_empty()
            || (span.run.is_some_and(|run| run.text().is_some())
                && span.look().with_shift(None) == Look::default())
    };
    let has_plain_blocks = match &change.kind {
        DifferenceKind::Blocks(Stretch { old: from, new: to }) => {
            let is_restyled = from.len() == to.len()
                && old.text[change.at.old.clone()] == new.text[change.at.new.clone()];
            !is_restyled
                && new.blocks[to.clone()].iter().all(|it| it.shape().containers().is_empty())
        }
        DifferenceKind::Words | DifferenceKind::Marker(_) | DifferenceKind::Note { .. } => true,
    };
    has_plain_blocks && new.spans_in(change.at.new.clone()).all(is_bare)
}
