//! Finds the stretches that two texts share: whole blocks first, then words in the blocks that
//! resemble each other.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use burnish_draft::prose::{Stretch, changed_keys, changed_words};

use super::flat::{CELL, END, Flat};

/// In bytes. Unrelated texts share shorter stretches by chance.
const TELLING: usize = 10;

pub fn whole(old: &Flat, new: &Flat) -> Stretch {
    Stretch { old: old.extent(&old.body), new: new.extent(&new.body) }
}

/// In order. None holds an `END`.
pub fn shared(old: &str, new: &str, within: &Stretch) -> Vec<Stretch> {
    let mut finder = Finder { old, new, kept: Vec::new() };
    let (from, to) = (pieces(old, &within.old, END), pieces(new, &within.new, END));
    let keys = |text: &str, pieces: &[Range<usize>]| -> Vec<u64> {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        pieces.iter().map(|piece| hasher.hash_one(&text[piece.clone()])).collect()
    };
    let changed = changed_keys(&keys(old, &from), &keys(new, &to));
    let all = Stretch { old: 0..from.len(), new: 0..to.len() };
    for (same, next) in gaps_before(&all, &changed) {
        finder.pairs(&from[same.old], &to[same.new]);
        if let Some(next) = next {
            finder.blocks(&from[next.old.clone()], &to[next.new.clone()]);
        }
    }
    // A row's cells are found one by one, and each alone may be too short to tell anything.
    finder.kept.dedup_by(|next, last| {
        let adjoins = (last.old.end, last.new.end) == (next.old.start, next.new.start);
        adjoins.then(|| last.extend_to(next)).is_some()
    });
    finder.kept
}

/// What lies before, between and after `parts`, though it may be empty.
pub fn between<'a>(
    whole: &Stretch,
    parts: &'a [Stretch],
) -> impl Iterator<Item = Stretch> + use<'a> {
    let ends = parts.iter().map(|part| (part.old.end, part.new.end));
    let starts = parts.iter().map(|part| (part.old.start, part.new.start));
    let froms = [(whole.old.start, whole.new.start)].into_iter().chain(ends);
    let gaps = froms.zip(starts.chain([(whole.old.end, whole.new.end)]));
    gaps.map(|(from, to)| Stretch { old: from.0..to.0, new: from.1..to.1 })
}

/// The same, each with the part that follows it.
pub fn gaps_before<'a>(
    whole: &Stretch,
    parts: &'a [Stretch],
) -> impl Iterator<Item = (Stretch, Option<&'a Stretch>)> + use<'a> {
    between(whole, parts).zip(parts.iter().map(Some).chain([None]))
}

/// What is kept by `first` and then by `second`.
pub fn through(first: &[Stretch], second: &[Stretch]) -> Vec<Stretch> {
    let of_one = |step: &Stretch| {
        let shift = |at| step.new.start + at - step.old.start;
        let parts = inside(first, step.old.clone());
        parts
            .map(|it| Stretch { new: shift(it.new.start)..shift(it.new.end), ..it })
            .collect::<Vec<_>>()
    };
    second.iter().flat_map(of_one).collect()
}

/// The parts of `kept` that lie in a range of the new text.
pub fn inside(kept: &[Stretch], range: Range<usize>) -> impl Iterator<Item = Stretch> {
    let rest = kept[kept.partition_point(|it| it.new.end <= range.start)..].iter();
    rest.map_while(move |it| {
        let new = it.new.start.max(range.start)..it.new.end.min(range.end);
        let start = it.old.start + new.start - it.new.start;
        (!new.is_empty()).then(|| Stretch { old: start..start + new.len(), new })
    })
}

/// What a range of the new text was in the old. An end that is not kept takes in all that was
/// replaced there.
pub fn earlier(kept: &[Stretch], whole: &Stretch, range: &Range<usize>) -> Range<usize> {
    let reach = usize::from(!range.is_empty());
    let begun = kept.partition_point(|it| it.new.start + 1 - reach <= range.start);
    let start = begun.checked_sub(1).map_or(whole.old.start, |last| {
        let last = &kept[last];
        (last.old.start + range.start - last.new.start).min(last.old.end)
    });
    let next = kept.get(kept.partition_point(|it| it.new.end + reach <= range.end));
    let end =
        next.map_or(whole.old.end, |it| it.old.start + range.end.saturating_sub(it.new.start));
    start..end.max(start)
}

/// How much of a stretch speaks for the likeness of two blocks, of which the shorter has `length`.
pub fn weight(kept: &Stretch, length: usize) -> usize {
    if kept.old.len() >= TELLING.min(length.div_ceil(2)) { kept.old.len() } else { 0 }
}

fn pieces(text: &str, range: &Range<usize>, separator: char) -> Vec<Range<usize>> {
    let mut start = range.start;
    let piece = |piece: &str| {
        let from = start;
        start += piece.len() + separator.len_utf8();
        from..from + piece.len()
    };
    text[range.clone()].split_terminator(separator).map(piece).collect()
}

struct Finder<'a> {
    old: &'a str,
    new: &'a str,
    kept: Vec<Stretch>,
}

impl Finder<'_> {
    /// Blocks of which none is unchanged.
    fn blocks(&mut self, from: &[Range<usize>], to: &[Range<usize>]) {
        let groups = if from.len() * to.len() > 1 { self.alike(from, to) } else { Vec::new() };
        let all = Stretch { old: 0..from.len(), new: 0..to.len() };
        for (rest, next) in gaps_before(&all, &groups) {
            if rest.old.len() == rest.new.len() {
                self.pairs(&from[rest.old], &to[rest.new]);
            }
            match next.map(|next| (&from[next.old.clone()], &to[next.new.clone()])) {
                Some((from @ [_], to @ [_])) => self.pairs(from, to),
                Some((from, to)) => self.kept.extend(self.words(&hull(from, to))),
                None => {}
            }
        }
    }

    /// The blocks that belong together: one and one, or several where they were split or joined.
    fn alike(&self, from: &[Range<usize>], to: &[Range<usize>]) -> Vec<Stretch> {
        let index = |blocks: &[Range<usize>], at| blocks.partition_point(|it| it.start <= at) - 1;
        let blocks = |it: &Stretch| (index(from, it.old.start), index(to, it.new.start));
        let mut groups: Vec<Stretch> = Vec::new();
        for kept in self.words(&hull(from, to)).chunk_by(|a, b| blocks(a) == blocks(b)) {
            let (old, new) = blocks(&kept[0]);
            let length = from[old].len().min(to[new].len());
            let weight: usize = kept.iter().map(|it| weight(it, length)).sum();
            let link = Stretch { old: old..old + 1, new: new..new + 1 };
            match groups.last_mut().filter(|last| old < last.old.end || new < last.new.end) {
                Some(last) if 2 * weight > length => last.extend_to(&link),
                None if 3 * weight >= length => groups.push(link),
                _ => {}
            }
        }
        groups
    }

    fn pairs(&mut self, from: &[Range<usize>], to: &[Range<usize>]) {
        for (old, new) in from.iter().zip(to) {
            let cells = (pieces(self.old, old, CELL), pieces(self.new, new, CELL));
            let is_row =
                self.old[old.clone()].ends_with(CELL) && self.new[new.clone()].ends_with(CELL);
            if !is_row || cells.0.len() != cells.1.len() {
                self.kept.extend(self.words(&Stretch { old: old.clone(), new: new.clone() }));
                continue;
            }
            for (old, new) in cells.0.into_iter().zip(cells.1) {
                let bar = |end: usize| end..end + CELL.len_utf8();
                let bars = Stretch { old: bar(old.end), new: bar(new.end) };
                self.kept.extend(self.words(&Stretch { old, new }));
                self.kept.push(bars);
            }
        }
    }

    fn words(&self, within: &Stretch) -> Vec<Stretch> {
        let (old, new) = (&self.old[within.old.clone()], &self.new[within.new.clone()]);
        let changes = if old == new { Vec::new() } else { changed_words(old, new) };
        let mut kept = Vec::new();
        for same in between(&Stretch { old: 0..old.len(), new: 0..new.len() }, &changes) {
            for piece in pieces(old, &same.old, END).into_iter().filter(|it| !it.is_empty()) {
                let from = within.old.start + piece.start;
                let to = within.new.start + same.new.start + piece.start - same.old.start;
                kept.push(Stretch { old: from..from + piece.len(), new: to..to + piece.len() });
            }
        }
        kept
    }
}

fn hull(from: &[Range<usize>], to: &[Range<usize>]) -> Stretch {
    let hull = |pieces: &[Range<usize>]| pieces[0].start..pieces[pieces.len() - 1].end;
    Stretch { old: hull(from), new: hull(to) }
}
