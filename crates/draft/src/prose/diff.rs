//! Lossless differences between two texts: tight ones, and ones that read well as tracked changes.

use std::ops::Range;

use super::Replacement;
use super::align::{Stretch, align};
use super::fold::is_grapheme_boundary;
use super::sentence;
use super::token::Tokens;
use crate::script::is_wide;

/// Two texts and the bytes in which they differ, by whole words.
pub struct Comparison<'a> {
    pub old: Tokens<'a>,
    pub new: Tokens<'a>,
    pub changes: Vec<Stretch>,
}

impl<'a> Comparison<'a> {
    pub fn of(old: &'a str, new: &'a str) -> Self {
        let (old, new) = (Tokens::with_percentages(old), Tokens::with_percentages(new));
        let mut runs =
            align(&old, &old.exact_keys(), &new, &new.exact_keys()).into_iter().peekable();
        let mut changes = Vec::new();
        let (mut from, mut to) = (0, 0);
        while from <= old.len() {
            let empty = Stretch { old: from..from, new: to..to };
            let run = runs.next_if(|run| run.old.start == from).unwrap_or(empty);
            let mut change = Stretch {
                old: old.gap_start(from)..old.start(run.old.end),
                new: new.gap_start(to)..new.start(run.new.end),
            };
            if old.text[change.old.clone()] != new.text[change.new.clone()] {
                if old.gap(from) == new.gap(to) {
                    (change.old.start, change.new.start) = (old.start(from), new.start(to));
                }
                let last = old.gap(run.old.end);
                if last == new.gap(run.new.end)
                    && last.len() <= change.old.len().min(change.new.len())
                {
                    (change.old.end, change.new.end) =
                        (change.old.end - last.len(), change.new.end - last.len());
                }
                changes.push(change);
            }
            (from, to) = (run.old.end + 1, run.new.end + 1);
        }
        Comparison { old, new, changes }
    }

    /// The changes, grouped by sentence. A group ends only where both texts start a sentence.
    pub fn sentences(&self) -> Vec<Sentence> {
        let (old_starts, new_starts) = (starts_among(&self.old), starts_among(&self.new));
        let mut groups = Vec::new();
        let starting = |old, new| Sentence {
            whole: Stretch { old: old..old, new: new..new },
            changes: Vec::new(),
        };
        let mut open = starting(0, 0);
        let mut cut = |open: &mut Sentence, old: usize, new: usize| {
            (open.whole.old.end, open.whole.new.end) = (old, new);
            let closed = std::mem::replace(open, starting(old, new));
            groups.extend((!closed.changes.is_empty()).then_some(closed));
        };
        let (old_end, new_end) = (self.old.text.len(), self.new.text.len());
        let mut kept = (0, 0);
        for change in self.changes.iter().map(Some).chain([None]) {
            let until = change.map_or(old_end, |change| change.old.start);
            for &old in within(&old_starts, kept.0..until + 1) {
                let new = old - kept.0 + kept.1;
                if new_starts.binary_search(&new).is_ok() {
                    cut(&mut open, old, new);
                }
            }
            let Some(change) = change else { break };
            let mut rest = change.clone();
            let old_inside = within(&old_starts, change.old.start + 1..change.old.end);
            let new_inside = within(&new_starts, change.new.start + 1..change.new.end);
            if old_inside.len() == new_inside.len() {
                for (&old, &new) in old_inside.iter().zip(new_inside) {
                    let part = Stretch { old: rest.old.start..old, new: rest.new.start..new };
                    open.changes.push(self.without_last_gap(part));
                    cut(&mut open, old, new);
                    (rest.old.start, rest.new.start) = (old, new);
                }
            }
            open.changes.push(rest);
            kept = (change.old.end, change.new.end);
        }
        cut(&mut open, old_end, new_end);
        groups
    }

    fn without_last_gap(&self, change: Stretch) -> Stretch {
        let (old, new) = self.texts(&change);
        let gap = &old[old.trim_end().len()..];
        let length = if gap == &new[new.trim_end().len()..] { gap.len() } else { 0 };
        Stretch {
            old: change.old.start..change.old.end - length,
            new: change.new.start..change.new.end - length,
        }
    }

    pub fn texts(&self, change: &Stretch) -> (&'a str, &'a str) {
        (&self.old.text[change.old.clone()], &self.new.text[change.new.clone()])
    }

    pub fn replacement(&self, change: Stretch) -> Replacement {
        Replacement { range: change.old, text: self.new.text[change.new].to_owned() }
    }
}

/// One or more whole sentences on each side, and at least one change within them.
pub struct Sentence {
    pub whole: Stretch,
    pub changes: Vec<Stretch>,
}

impl Sentence {
    /// From the first change to the last.
    pub fn span(&self) -> Stretch {
        let (first, last) = (&self.changes[0], &self.changes[self.changes.len() - 1]);
        Stretch { old: first.old.start..last.old.end, new: first.new.start..last.new.end }
    }
}

/// The bytes in which two texts differ, by whole words.
pub fn changed_words(old: &str, new: &str) -> Vec<Stretch> {
    Comparison::of(old, new).changes
}

/// Where each sentence of a text starts.
pub fn sentence_starts(text: &str) -> Vec<usize> {
    starts_among(&Tokens::of(text))
}

fn starts_among(tokens: &Tokens) -> Vec<usize> {
    let starts = (0..tokens.len()).filter(|&index| sentence::starts_at(tokens, index));
    starts.map(|index| tokens.start(index)).collect()
}

fn within(sorted: &[usize], range: Range<usize>) -> &[usize] {
    let rest = &sorted[sorted.partition_point(|&at| at < range.start)..];
    &rest[..rest.partition_point(|&at| at < range.end)]
}

/// The changes from `old` to `new` as a reader wants to see them: by word, in Chinese by short
/// runs, and whole where most of a sentence changed. Ranges are in `old`.
pub fn hunks(old: &str, new: &str) -> Vec<Replacement> {
    let comparison = Comparison::of(old, new);
    let mut hunks: Vec<Stretch> = Vec::new();
    for sentence in comparison.sentences() {
        let mut runs: Vec<Stretch> = Vec::new();
        for change in &sentence.changes {
            match runs.last_mut() {
                Some(last) if reads_as_one(&comparison, last, change) => last.extend_to(change),
                _ => runs.push(change.clone()),
            }
        }
        let (before, after) = comparison.texts(&sentence.whole);
        let kept =
            letters(before) - runs.iter().map(|run| letters(&old[run.old.clone()])).sum::<usize>();
        // Words that were only added, or only cut, are easy to read however many they are.
        let mostly_changed = 5 * kept < 2 * letters(before).min(letters(after));
        hunks.extend(if mostly_changed { vec![sentence.span()] } else { runs });
    }
    hunks.into_iter().map(|hunk| comparison.replacement(hunk)).collect()
}

/// Whether the text between two changes is too slight to be worth showing as kept.
fn reads_as_one(comparison: &Comparison, first: &Stretch, second: &Stretch) -> bool {
    let between = comparison.old.text[first.old.end..second.old.start].trim();
    let size = |change| {
        let (old, new) = comparison.texts(change);
        old.trim().len().max(new.trim().len())
    };
    match between.chars().take(4).count() {
        0 => true,
        1 | 2 if between.chars().all(is_wide) => true,
        1..=3 => size(first).min(size(second)) > 3 * between.len(),
        _ => false,
    }
}

fn letters(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphanumeric()).count()
}

/// The changes from `old` to `new`, each as small as whole graphemes allow. Ranges are in `old`.
pub fn difference(old: &str, new: &str) -> Vec<Replacement> {
    let middle = differing(old, new);
    let comparison = Comparison::of(&old[middle.old.clone()], &new[middle.new]);
    let tighten = |change: &Stretch| {
        let (from, to) = comparison.texts(change);
        let tight = differing(from, to);
        let piece = Replacement { range: tight.old, text: to[tight.new].to_owned() };
        piece.offset_by(middle.old.start + change.old.start)
    };
    comparison.changes.iter().map(tighten).collect()
}

/// What is left of two texts without the graphemes that both start and end with.
pub fn differing(old: &str, new: &str) -> Stretch {
    let (old_bytes, new_bytes) = (old.as_bytes(), new.as_bytes());
    let mut head =
        shared_length(old.len().min(new.len()), |part| old_bytes[part.clone()] == new_bytes[part]);
    while !(is_grapheme_boundary(old, head) && is_grapheme_boundary(new, head)) {
        head -= 1;
    }
    let mut tail = shared_length(old.len().min(new.len()) - head, |Range { start, end }| {
        old_bytes[old.len() - end..old.len() - start]
            == new_bytes[new.len() - end..new.len() - start]
    });
    while !(is_grapheme_boundary(old, old.len() - tail)
        && is_grapheme_boundary(new, new.len() - tail))
    {
        tail -= 1;
    }
    Stretch { old: head..old.len() - tail, new: head..new.len() - tail }
}

/// How many bytes in a row are alike, up to `most`. A block is compared much faster than its bytes.
fn shared_length(most: usize, alike: impl Fn(Range<usize>) -> bool) -> usize {
    let mut length = 0;
    for step in [4096, 64, 1] {
        while length + step <= most && alike(length..length + step) {
            length += step;
        }
    }
    length
}
