//! Turns what two texts share into the changes between them, to words, blocks and footnotes.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use burnish_draft::prose::Stretch;

use super::flat::{Block, CELL, Flat};
use super::kept::{between, gaps_before, inside, shared, whole};
use super::markers::{Marker, alignments, numbers};
use crate::flow::Role;

#[derive(Debug, Clone)]
pub struct Difference {
    pub at: Stretch,
    pub chapter: usize,
    pub kind: DifferenceKind,
}

#[derive(Debug, Clone)]
pub enum DifferenceKind {
    /// Words or their look. It may split a paragraph, or join two.
    Words,
    /// These blocks give way to those.
    Blocks(Stretch),
    Marker(Marker),
    /// The footnotes with these indices differ in their paragraphs.
    Note {
        old: usize,
        new: usize,
    },
}

impl Difference {
    /// Whether it replaces the blocks just above one of the old text's.
    pub fn ends_before(&self, block: usize) -> bool {
        matches!(&self.kind, DifferenceKind::Blocks(blocks) if blocks.old.end == block)
    }
}

pub struct Comparison<'a> {
    pub old: &'a Flat<'a>,
    pub new: &'a Flat<'a>,
    /// In the order of the new text. It takes in blocks that were moved.
    pub kept: Vec<Stretch>,
    /// The body's, in order, then the footnotes'.
    pub changes: Vec<Difference>,
    /// The old footnote that a new one is.
    pub notes: BTreeMap<usize, usize>,
}

/// Blocks that share words, and those words.
struct Group {
    blocks: Stretch,
    kept: Vec<Stretch>,
}

impl<'a> Comparison<'a> {
    pub fn of(old: &'a Flat, new: &'a Flat) -> Self {
        let body = shared(&old.text, &new.text, &whole(old, new));
        Self::from_kept(
            old,
            new,
            body,
            |within, _| shared(&old.text, &new.text, within),
            |kept| kept,
        )
    }

    /// `kept_in_note` is given the two texts of a footnote, and its new index. `without_swaps` takes out
    /// of what reads alike whatever is not the same.
    pub fn from_kept(
        old: &'a Flat,
        new: &'a Flat,
        kept: Vec<Stretch>,
        mut kept_in_note: impl FnMut(&Stretch, usize) -> Vec<Stretch>,
        mut without_swaps: impl FnMut(Vec<Stretch>) -> Vec<Stretch>,
    ) -> Self {
        let kept = without_swaps(kept);
        let mut this = Self { old, new, kept, changes: Vec::new(), notes: BTreeMap::new() };
        this.story(&Stretch { old: old.body.clone(), new: new.body.clone() });
        this.kept.extend(without_swaps(this.moves()));
        this.kept.sort_by_key(|kept| kept.new.start);
        for &(at, note) in new.citations_in(&new.extent(&new.body)) {
            let kept = inside(&this.kept, at..at + 1).next();
            let was = kept.and_then(|kept| old.citations_in(&kept.old).first());
            this.notes.extend(was.map(|&(_, was)| (note, was)));
        }
        // A footnote that is cited twice is in Word twice, and only one of the two can be followed.
        let mut changed = HashSet::new();
        for (index, was) in this.notes.clone() {
            let blocks = Stretch {
                old: old.notes[was].blocks.clone(),
                new: new.notes[index].blocks.clone(),
            };
            let at = Stretch { old: old.extent(&blocks.old), new: new.extent(&blocks.new) };
            let first = this.changes.len();
            this.kept.extend(without_swaps(kept_in_note(&at, index)));
            this.story(&blocks);
            let is_whole = blocks.old.len() != blocks.new.len()
                || this.changes[first..]
                    .iter()
                    .any(|change| !matches!(change.kind, DifferenceKind::Words));
            if is_whole {
                let kind = DifferenceKind::Note { old: was, new: index };
                this.changes.truncate(first);
                this.changes.push(Difference { at, chapter: old.notes[was].chapter, kind });
            }
            if this.changes.len() > first && !changed.insert(was) {
                this.changes.truncate(first);
            }
        }
        this
    }

    fn story(&mut self, story: &Stretch) {
        let mut groups = self.groups(story);
        // Rows are paired only under a head that is.
        let mut tables = None;
        groups.retain(|Group { blocks, .. }| {
            let (old, new) =
                (&self.old.blocks[blocks.old.start], &self.new.blocks[blocks.new.start]);
            let rows = old.shape().row().zip(new.shape().row());
            let is_same = old.shape().matches(new.shape());
            if let Some((old, new)) = rows.filter(|(old, _)| is_same && old.row == 0) {
                tables = Some((old.table, new.table));
            }
            is_same && rows.is_none_or(|(old, new)| tables == Some((old.table, new.table)))
        });
        let paired: Vec<_> = groups.iter().map(|group| group.blocks.clone()).collect();
        for (rest, group) in between(story, &paired).zip(groups.iter().map(Some).chain([None])) {
            self.unpaired(rest, story);
            if let Some(group) = group {
                self.paired(&group.blocks, &group.kept, story);
            }
        }
    }

    fn groups(&self, story: &Stretch) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        for kept in inside(&self.kept, self.new.extent(&story.new)) {
            let (old, new) = (self.old.block_at(kept.old.start), self.new.block_at(kept.new.start));
            let link = Stretch { old: old..old + 1, new: new..new + 1 };
            match groups.last_mut() {
                Some(Group { blocks, kept: all })
                    if old < blocks.old.end || new < blocks.new.end =>
                {
                    let (joined, split) = (blocks.old.end - 1..=old, blocks.new.end - 1..=new);
                    if run_on(&self.old.blocks[joined]) && run_on(&self.new.blocks[split]) {
                        blocks.extend_to(&link);
                        all.push(kept);
                    }
                }
                _ => groups.push(Group { blocks: link, kept: vec![kept] }),
            }
        }
        groups
    }

    fn paired(&mut self, blocks: &Stretch, kept: &[Stretch], story: &Stretch) {
        let (old, new) = (self.old, self.new);
        let hull = |flat: &Flat, blocks: &Range<usize>| {
            flat.blocks[blocks.start].at.start..flat.blocks[blocks.end - 1].at.end
        };
        let all = Stretch { old: hull(old, &blocks.old), new: hull(new, &blocks.new) };
        let mut places: Vec<Stretch> = Vec::new();
        for (gap, kept) in gaps_before(&all, kept) {
            let is_same = gap.old.is_empty() && gap.new.is_empty();
            let restyled = kept.into_iter().flat_map(|kept| self.restyled(kept));
            for place in (!is_same).then_some(gap).into_iter().chain(restyled) {
                match places.last_mut() {
                    Some(last) if last.old.end == place.old.start => last.extend_to(&place),
                    _ => places.push(place),
                }
            }
        }
        let crosses_cells = |it: &Stretch| {
            old.text[it.old.clone()].contains(CELL) || new.text[it.new.clone()].contains(CELL)
        };
        let chapter = old.blocks[blocks.old.start].chapter;
        if places.iter().any(crosses_cells) {
            return self.replace(blocks.clone(), chapter);
        }
        let pair = (blocks.old.start, blocks.new.start);
        let is_displaced = self.changes.last().is_some_and(|it| it.ends_before(pair.0));
        let markers = [numbers([old, new], story, pair, is_displaced), alignments(old, new, pair)];
        let markers =
            markers.into_iter().flatten().map(|(at, it)| (at, DifferenceKind::Marker(it)));
        let changes = markers.chain(places.into_iter().map(|at| (at, DifferenceKind::Words)));
        self.changes.extend(changes.map(|(at, kind)| Difference { at, chapter, kind }));
    }

    /// The words in `kept` that look different. Spaces and footnotes' marks have no look.
    fn restyled(&self, kept: &Stretch) -> Vec<Stretch> {
        let mut places = Vec::new();
        for (old, part) in self.old.spans_in(kept.old.clone()) {
            let start = kept.new.start + part.start - kept.old.start;
            for (new, part) in self.new.spans_in(start..start + part.len()) {
                let has_look = new.run.is_some_and(|run| run.text().or(run.image()).is_some());
                if has_look && old.look() != new.look() {
                    places.extend(inside(std::slice::from_ref(kept), self.new.trimmed(part)));
                }
            }
        }
        places
    }

    /// Blocks between two groups.
    fn unpaired(&mut self, rest: Stretch, story: &Stretch) {
        let (from, to) = (&self.old.blocks[rest.old.clone()], &self.new.blocks[rest.new.clone()]);
        let is_retyped = |(old, new): (&Block, &Block)| {
            old.shape().is_prose() && old.shape().matches(new.shape())
        };
        if from.len() == to.len() && from.iter().zip(to).all(is_retyped) {
            for (old, new) in rest.old.zip(rest.new) {
                self.paired(&Stretch { old: old..old + 1, new: new..new + 1 }, &[], story);
            }
            return;
        }
        let around =
            rest.old.start.max(story.old.start + 1) - 1..story.old.end.min(rest.old.end + 1);
        let around = &self.old.blocks[around];
        let (first, last) = match around {
            [] => (0, 0),
            [first, ..] => (first.chapter, around[around.len() - 1].chapter),
        };
        let start_of = |chapter| rest.old.start + from.partition_point(|it| it.chapter < chapter);
        let opening = start_of(last);
        let cut = rest.new.start + self.opening(opening..rest.old.end, to, first == last);
        for chapter in first..=last {
            let start = if chapter == first { rest.new.start } else { cut };
            let new = start..if chapter == last { rest.new.end } else { cut };
            self.replace(Stretch { old: start_of(chapter)..start_of(chapter + 1), new }, chapter);
        }
    }

    /// Where a chapter starts among new blocks that stand between it and an earlier one. `old` is
    /// what they replace of it.
    fn opening(&self, old: Range<usize>, new: &[Block], is_one_chapter: bool) -> usize {
        let is_heading = |block: &Block| matches!(block.shape().role(), Role::Heading(_));
        let keeps_its_title =
            old.is_empty() && self.old.blocks.get(old.end).is_some_and(is_heading);
        match new.iter().rposition(is_heading) {
            _ if is_one_chapter => 0,
            Some(title) if !keeps_its_title || title + 1 == new.len() => title,
            _ => new.len().saturating_sub(old.len()),
        }
    }

    fn replace(&mut self, blocks: Stretch, chapter: usize) {
        if !blocks.old.is_empty() || !blocks.new.is_empty() {
            let at =
                Stretch { old: self.old.extent(&blocks.old), new: self.new.extent(&blocks.new) };
            self.changes.push(Difference { at, chapter, kind: DifferenceKind::Blocks(blocks) });
        }
    }

    /// A block that was moved within its chapter keeps its markup, pictures and footnotes.
    fn moves(&self) -> Vec<Stretch> {
        let (old, new) = (self.old, self.new);
        let replaced = || {
            self.changes.iter().filter_map(|change| match &change.kind {
                DifferenceKind::Blocks(blocks) => Some((change.chapter, blocks)),
                _ => None,
            })
        };
        let mut gone = HashMap::new();
        for (chapter, blocks) in replaced() {
            for block in &old.blocks[blocks.old.clone()] {
                gone.insert((chapter, &old.text[block.at.clone()]), block.at.clone());
            }
        }
        let mut moved = Vec::new();
        for (chapter, blocks) in replaced() {
            for Block { at, .. } in &new.blocks[blocks.new.clone()] {
                if inside(&self.kept, at.clone()).next().is_none()
                    && let Some(was) = gone.get(&(chapter, &new.text[at.clone()]))
                {
                    moved.push(Stretch { old: was.clone(), new: at.clone() });
                }
            }
        }
        moved
    }
}

/// Whether these are one block, or paragraphs that could be one.
fn run_on(blocks: &[Block]) -> bool {
    blocks.windows(2).all(|pair| {
        let (first, second) = (pair[0].shape(), pair[1].shape());
        first.is_paragraph()
            && second.is_paragraph()
            && first.is_beside(second)
            && pair[1].follows_closely
            && pair[0].chapter == pair[1].chapter
    })
}
