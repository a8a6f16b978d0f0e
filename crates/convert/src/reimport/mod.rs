//! Places what editors did to a Word file on the drafts that it was made from.
//!
//! The drafts and the file are laid `flat`. What is `kept` between them comes from a comparison up
//! to the editors' `tracked` changes, and from those changes on. The rest is `compare`d into changes,
//! each written as a `patch` to the source, read again to `verify` it, and `gather`ed into suggestions.

mod blocks;
mod captions;
mod comments;
mod compare;
mod dismissed;
mod flat;
mod gather;
mod inline;
mod inline_notes;
mod kept;
mod known;
mod look;
mod margin;
mod markers;
mod markup;
mod patch;
mod pictures;
mod sent;
mod shown;
mod tex;
mod tracked;
mod unsent;
mod verify;
mod widen;
mod writer;

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use burnish_draft::Picture;
use burnish_draft::markdown::is_safe_link;
use burnish_draft::prose::Stretch;

use self::compare::Comparison;
use self::flat::{Flat, Part, is_picture};
use self::gather::Signed;
use self::known::{Known, Occupied};
use self::pictures::{Pictures, SwapDetector};
pub use self::sent::{Returned, Sent};
use self::tracked::{Authors, Readings, kept_after, names, place_of};
use self::writer::Writer;
use crate::feature::Tally;
use crate::flow::Flow;
use crate::loss::excerpt;
use crate::{Error, Loss, Marks, Stamp, WordFile};

/// In bytes. A draft as short as this may have been rewritten from end to end.
const SHORT: usize = 200;

/// A draft that the file evidently does not hold is left alone. If it holds none, it is refused.
/// `load` is given a draft's index and the address of a picture as that draft has it.
pub fn reimport(
    file: &WordFile,
    drafts: &[Sent],
    mut load: impl FnMut(usize, &str) -> Option<Picture>,
) -> Result<Returned, Error> {
    let is_first_release = file.stamp.as_ref().is_some_and(|stamp| stamp.is_first_release);
    let texts: Vec<_> = drafts.iter().map(|sent| &sent.text).collect();
    let flows = shown::drafts(drafts, &texts, is_first_release);
    let mut readings = Readings::of(shown::file(&file.flow, &flows), file.stamp.as_ref());
    for reading in [&mut readings.before, &mut readings.after] {
        captions::fold(reading, file, &flows);
    }
    let before = Flat::of_word(&readings.before);
    let after = Flat { is_first_release, ..Flat::of_word(&readings.after) };
    let nothing = Flow::default();
    let lay_out = |absent: &[usize]| {
        let part = |(chapter, sent): (usize, &'_ Sent)| {
            let flow = if absent.contains(&chapter) { &nothing } else { &flows[chapter] };
            Part { flow, text: &drafts[chapter].text, syntax: sent.syntax }
        };
        let old = Flat::of(&drafts.iter().enumerate().map(part).collect::<Vec<_>>());
        let untracked = kept::shared(&old.text, &before.text, &kept::whole(&old, &before));
        (old, untracked)
    };
    let (mut old, mut untracked) = lay_out(&[]);
    let absent = absent(file.stamp.as_ref(), drafts, &old, &before, &untracked);
    if !absent.is_empty() {
        (old, untracked) = lay_out(&absent);
    }
    if drafts.is_empty() || (!absent.is_empty() && old.body.is_empty()) {
        return Err(Error::OtherManuscript);
    }

    let flats = [&old, &before, &after];
    let body =
        kept_after(flats, &untracked, &kept::whole(&old, &after), before.extent(&before.body));
    let in_note = |within: &Stretch, note: usize| {
        let middle = before.extent(&before.notes[note].blocks);
        let same = kept::shared(
            &old.text,
            &before.text,
            &Stretch { old: within.old.clone(), new: middle.clone() },
        );
        untracked.extend_from_slice(&same);
        kept_after(flats, &same, within, middle)
    };
    let pictures = Pictures::of(file, &flows);
    let mut swaps = SwapDetector::new(&pictures, &mut load);
    let comparison = Comparison::from_kept(&old, &after, body, in_note, |kept| {
        swaps.without_swaps(&old, &after, kept)
    });
    let all = Stretch { old: 0..old.text.len(), new: 0..before.text.len() };
    let authors = Authors::of(&readings.edits, &after, |source| {
        let range = place_of(&before, source);
        if range.is_empty() { 0..0 } else { kept::earlier(&untracked, &all, &range) }
    });

    let mut returned = suggest(file, drafts, &comparison, &authors, &swaps);
    let absent = absent.into_iter().map(|it| Loss::AbsentDraft { draft: drafts[it].name.clone() });
    let dismissed = dismissed::losses(file, drafts, &flows);
    let earlier =
        [file.losses.clone(), uncarried(file, &flows), readings.losses.clone(), dismissed];
    returned
        .losses
        .splice(..0, earlier.into_iter().flatten().chain(absent).chain(swaps.doubts(drafts)));
    Ok(returned)
}

/// What the file holds and the comparison does not see.
fn uncarried(file: &WordFile, drafts: &[Flow]) -> Vec<Loss> {
    let own = drafts.iter().flat_map(Flow::all_runs).filter_map(|run| run.style.link.as_deref());
    let (own, mut tally): (HashSet<_>, _) = (own.collect(), Tally::default());
    tally.add_links(&file.flow, |link| is_safe_link(link) || own.contains(link));
    let stamp = file.stamp.as_ref();
    tally.add_withdrawn(&file.flow, |by| stamp.is_some_and(|it| it.wrote(&by.author, &by.date)));
    tally.into_losses()
}

fn suggest(
    file: &WordFile,
    drafts: &[Sent],
    comparison: &Comparison,
    authors: &Authors,
    swaps: &SwapDetector,
) -> Returned {
    let (old, new) = (comparison.old, comparison.new);
    let (labels, signs) = (writer::labels(comparison), tex::signs(drafts, comparison));
    let writer = |draft| Writer::new(draft, comparison, &labels, &signs, swaps.pictures);
    let writers: Vec<_> = drafts.iter().enumerate().map(writer).collect();
    let (patches, missed) = verify::patches(drafts, &writers, comparison);
    let mut losses = Vec::new();
    for change in missed {
        let block =
            new.blocks.get(new.block_at(change.at.new.start)).map_or(0..0, |it| it.at.clone());
        let words =
            Some(new.trimmed(change.at.new.clone())).filter(|it| !it.is_empty()).unwrap_or(block);
        let (draft, excerpt) = (drafts[change.chapter].name.clone(), excerpt(&new.words(words)));
        losses.push(match names(authors.at(&Stretch { old: 0..0, new: change.at.new })) {
            Some(author) => Loss::InexactChange { draft, author, excerpt },
            None => Loss::InexactUntrackedChange { draft, excerpt },
        });
    }
    let comments = comments::comments(file, drafts, comparison, &mut losses);

    let known = LazyCell::new(|| Known::of(drafts, new));
    let (mut marks, mut pictures) = (Vec::new(), Vec::new());
    for ((writer, patches), comments) in writers.iter().zip(&patches).zip(comments) {
        let occupied = Occupied::of(&drafts[writer.chapter]);
        let mut signed: Vec<_> =
            patches.iter().map(|patch| (patch, authors.at(&patch.at))).collect();
        let is_known = |(patch, edits): &Signed| match &patch.at {
            _ if !occupied.meets(&writer.neighbourhood(patch)) => false,
            at if edits.is_empty() => !swaps.has_swap(at.new.clone()) && known.has(&at.new),
            // Two pictures read alike.
            at if old.text[at.old.clone()].contains(is_picture) && !at.new.is_empty() => false,
            at => known.awaits(&blocks_around(new, at.new.clone())),
        };
        signed.retain(|it| !is_known(it));
        let shown = signed.iter().filter(|_| writer.is_markdown());
        let shown = shown.flat_map(|(patch, _)| writer.new_pictures(patch.at.new.clone()));
        let shown: BTreeMap<_, _> = shown.collect();
        pictures.push(shown.into_iter().map(|(path, picture)| (path, picture.clone())).collect());
        let changes = gather::suggestions(writer.text, old, &signed, &occupied, &comments);
        let comments = comments.into_iter().map(|it| it.comment).collect();
        marks.push(Marks { changes, comments });
    }
    Returned { marks, pictures, losses }
}

/// The blocks that hold part of a text, or that a point is between. A comparison may find repeated
/// words anywhere in them.
fn blocks_around(flat: &Flat, part: Range<usize>) -> Range<usize> {
    let first = flat.block_at(part.start.saturating_sub(usize::from(part.is_empty())));
    let last = flat.block_at(part.end.saturating_sub(1).max(part.start));
    let blocks = flat.blocks.get(first).zip(flat.blocks.get(last));
    blocks.map_or(part.clone(), |(first, last)| first.at.start..last.at.end.max(part.start))
}

/// The drafts that the stamp does not name, and of which the file has next to nothing.
fn absent(
    stamp: Option<&Stamp>,
    drafts: &[Sent],
    old: &Flat,
    file: &Flat,
    kept: &[Stretch],
) -> Vec<usize> {
    let (mut lengths, mut found) = (vec![0; drafts.len()], vec![0; drafts.len()]);
    for block in &old.blocks[old.body.clone()] {
        lengths[block.chapter] += block.at.len();
    }
    for kept in kept {
        let block = &old.blocks[old.block_at(kept.old.start)];
        found[block.chapter] += kept::weight(kept, block.at.len());
    }
    let is_absent = |&chapter: &usize| {
        let (length, returned) = (lengths[chapter], file.extent(&file.body).len());
        let is_named =
            |stamp: &Stamp| stamp.chapters.contains(&Stamp::fingerprint(&drafts[chapter].text));
        4 * found[chapter] < length.min(returned.max(1))
            && (drafts.len() > 1 || length.max(returned) > SHORT)
            && !stamp.is_some_and(is_named)
    };
    (0..drafts.len()).filter(is_absent).collect()
}
