//! The stretches of a draft that an Edit touches, before and after it.

use std::ops::Range;

use super::{Warning, WarningKind};
use crate::prose::Replacement;
use crate::prose::align::Change;
use crate::prose::diff::differing;

/// How many bytes of its paragraph are read on each side of a change.
const REACH: usize = 2000;
/// A longer fact is shown as an excerpt.
const SHOWN: usize = 160;
const MARGIN: usize = 30;

pub struct Passage<'a> {
    pub old: &'a str,
    pub new: String,
    pub starts_draft: bool,
    /// The index in the Edit of the first of `changes`.
    first: usize,
    changes: Vec<Change>,
}

/// Something to warn of, as ranges in the old and the new text of a passage.
pub struct Finding {
    pub kind: WarningKind,
    pub old: Option<Range<usize>>,
    pub new: Option<Range<usize>>,
}

pub fn passages<'a>(text: &'a str, changes: &[Replacement]) -> Vec<Passage<'a>> {
    let mut passages = Vec::new();
    let mut next = 0;
    while let Some(opening) = changes.get(next) {
        let (first, start) = (next, paragraph_start(text, opening.range.start));
        let (mut new, mut placed, mut at, mut end) =
            (String::new(), Vec::new(), start, opening.range.end);
        while let Some(change) =
            changes.get(next).filter(|change| paragraph_start(text, change.range.start) <= end)
        {
            new.push_str(&text[at..change.range.start]);
            let old = change.range.start - start..change.range.end - start;
            placed.push(Change { old, new: new.len()..new.len() + change.text.len() });
            new.push_str(&change.text);
            (at, end, next) = (change.range.end, paragraph_end(text, change.range.end), next + 1);
        }
        new.push_str(&text[at..end]);
        passages.push(Passage {
            old: &text[start..end],
            new,
            starts_draft: start == 0,
            first,
            changes: placed,
        });
    }
    passages
}

/// Failing a blank line within reach, the start of the furthest line.
fn paragraph_start(text: &str, at: usize) -> usize {
    let from = text.ceil_char_boundary(at.saturating_sub(REACH));
    let near = &text[from..at];
    let blank = near
        .rmatch_indices('\n')
        .map(|(end, _)| end)
        .find(|&end| near[..end].trim_end_matches(' ').ends_with('\n'));
    from + blank.or(near.find('\n').filter(|_| from > 0)).map_or(0, |end| end + 1)
}

fn paragraph_end(text: &str, at: usize) -> usize {
    let near = &text[at..text.floor_char_boundary(at + REACH)];
    let is_blank = |&end: &usize| near[end + 1..].trim_start_matches(' ').starts_with('\n');
    at + near.match_indices('\n').map(|(end, _)| end).find(is_blank).unwrap_or(near.len())
}

impl Passage<'_> {
    /// Puts the warning on every change that touches the finding, or else on the nearest one.
    pub fn report(&self, finding: &Finding, warnings: &mut [Vec<Warning>]) {
        let old = finding.old.as_ref().map(|range| self.touching(range, |change| &change.old));
        let new = finding.new.as_ref().map(|range| self.touching(range, |change| &change.new));
        let runs = [old, new].into_iter().flatten();
        let mut culprits: Vec<usize> = runs.clone().flatten().collect();
        if culprits.is_empty() {
            culprits.extend(runs.take(1).map(|run| run.start.min(self.changes.len() - 1)));
        }
        culprits.sort_unstable();
        culprits.dedup();
        for index in culprits {
            let change = &self.changes[index];
            let old = finding.old.as_ref().map_or("", |range| near(self.old, range, &change.old));
            let new = finding.new.as_ref().map_or("", |range| near(&self.new, range, &change.new));
            let differs = differing(old, new);
            let (old, new) = (excerpt(old, differs.old.start), excerpt(new, differs.new.start));
            warnings[self.first + index].push(Warning { kind: finding.kind, old, new });
        }
    }

    fn touching(&self, range: &Range<usize>, side: fn(&Change) -> &Range<usize>) -> Range<usize> {
        let start = self.changes.partition_point(|change| side(change).end < range.start);
        start..self.changes.partition_point(|change| side(change).start <= range.end).max(start)
    }
}

/// A long fact is narrowed to the surroundings of the change, if that is inside it.
fn near<'a>(text: &'a str, fact: &Range<usize>, change: &Range<usize>) -> &'a str {
    if fact.len() <= SHOWN {
        return &text[fact.clone()];
    }
    let start =
        text.floor_char_boundary(change.start.saturating_sub(MARGIN)).clamp(fact.start, fact.end);
    let end = text.ceil_char_boundary(change.end + MARGIN).clamp(start, fact.end);
    &text[start..end]
}

/// One short line that shows `text` from about `focus`.
fn excerpt(text: &str, focus: usize) -> String {
    let start =
        if text.len() > SHOWN { text.floor_char_boundary(focus.saturating_sub(MARGIN)) } else { 0 };
    let end = text.floor_char_boundary(start + SHOWN);
    let words: Vec<_> = text[start..end].split_whitespace().collect();
    [if start > 0 { "…" } else { "" }, &words.join(" "), if end < text.len() { "…" } else { "" }]
        .concat()
}
