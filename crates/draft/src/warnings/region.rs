//! The regions of a draft that an Edit touches, before and after it.

use std::ops::Range;

use super::fact::Fact;
use super::safe_breaks::safe_breaks;
use super::{Warning, WarningKind};
use crate::prose::Replacement;
use crate::prose::align::Stretch;
use crate::prose::diff::differing;
use crate::prose::layout::on_one_line;

/// How many bytes of its paragraph are read on each side of a change.
const REACH: usize = 2000;
/// A longer fact is shown as an excerpt.
const SHOWN: usize = 160;
const MARGIN: usize = 30;

pub struct Region<'a> {
    pub old: &'a str,
    pub new: String,
    pub draft: &'a str,
    /// Where `old` starts in the draft.
    pub start: usize,
    /// The index in the Edit of the first of `changes`.
    first: usize,
    changes: Vec<Stretch>,
}

/// Something to warn of, as ranges in the old and the new text of a region.
pub struct Finding {
    pub kind: WarningKind,
    pub old: Option<Range<usize>>,
    pub new: Option<Range<usize>>,
}

impl Finding {
    pub fn of_facts(kind: WarningKind, old: Option<&Fact>, new: Option<&Fact>) -> Self {
        let [old, new] = [old, new].map(|fact| Some(fact?.range.clone()));
        Self { kind, old, new }
    }
}

pub fn regions<'a>(text: &'a str, changes: &[Replacement]) -> Vec<Region<'a>> {
    let paragraph =
        |range: &Range<usize>| paragraph_start(text, range.start)..paragraph_end(text, range.end);
    let mut regions = Vec::new();
    let mut first = 0;
    for (whole, within) in stretches(changes, paragraph) {
        // Other changes may open a quotation or move a sentence, and so reach across a safe break.
        let words_only = |words: &str| words.chars().all(|c| c.is_alphanumeric() || c == ' ');
        let is_swap =
            |it: &Replacement| words_only(&it.text) && words_only(&text[it.range.clone()]);
        let starts_line = whole.start == 0 || text[..whole.start].ends_with('\n');
        let may_narrow = starts_line && within.iter().all(is_swap);
        let breaks = if may_narrow { safe_breaks(&text[whole.clone()]) } else { Vec::new() };
        let sentences = |range: &Range<usize>| {
            let before = breaks.partition_point(|at| whole.start + at < range.start);
            let after = breaks.partition_point(|at| whole.start + at <= range.end);
            whole.start + breaks[..before].last().unwrap_or(&0)
                ..breaks.get(after).map_or(whole.end, |at| whole.start + at)
        };
        for (range, within) in stretches(within, sentences) {
            regions.push(Region::of(text, range, within, first));
            first += within.len();
        }
    }
    regions
}

/// The ranges that are read `around` the changes, joined where they meet, each with its changes.
fn stretches(
    mut changes: &[Replacement],
    around: impl Fn(&Range<usize>) -> Range<usize>,
) -> Vec<(Range<usize>, &[Replacement])> {
    let mut ranges = changes.iter().map(|change| around(&change.range)).peekable();
    let mut stretches = Vec::new();
    while let Some(mut range) = ranges.next() {
        let mut count = 1;
        while let Some(next) = ranges.next_if(|next| next.start <= range.end) {
            (range.end, count) = (next.end, count + 1);
        }
        let (within, rest) = changes.split_at(count);
        stretches.push((range, within));
        changes = rest;
    }
    stretches
}

/// Failing a blank line within reach, the start of the furthest line.
fn paragraph_start(text: &str, at: usize) -> usize {
    let from = text.ceil_char_boundary(at.saturating_sub(REACH));
    let near = &text[from..at];
    let mut line_ends = near.rmatch_indices('\n').map(|(end, _)| end);
    let blank = line_ends.find(|&end| near[..end].trim_end_matches(' ').ends_with('\n'));
    from + blank.or(near.find('\n').filter(|_| from > 0)).map_or(0, |end| end + 1)
}

fn paragraph_end(text: &str, at: usize) -> usize {
    let near = &text[at..text.floor_char_boundary(at + REACH)];
    let is_blank = |&end: &usize| near[end + 1..].trim_start_matches(' ').starts_with('\n');
    at + near.match_indices('\n').map(|(end, _)| end).find(is_blank).unwrap_or(near.len())
}

impl<'a> Region<'a> {
    fn of(text: &'a str, range: Range<usize>, changes: &[Replacement], first: usize) -> Self {
        let (mut new, mut placed, mut at) = (String::new(), Vec::new(), range.start);
        for change in changes {
            new.push_str(&text[at..change.range.start]);
            let old = change.range.start - range.start..change.range.end - range.start;
            placed.push(Stretch { old, new: new.len()..new.len() + change.text.len() });
            new.push_str(&change.text);
            at = change.range.end;
        }
        new.push_str(&text[at..range.end]);
        Self { draft: text, start: range.start, old: &text[range], new, first, changes: placed }
    }

    /// The indexes in the Edit of the changes within a range of `old`, or else of the nearest one.
    pub fn changes_in(&self, range: &Range<usize>) -> Range<usize> {
        // A change that only meets the range belongs to the sentence before, or the one after.
        let ends_before =
            |change: &Stretch| change.old.end <= range.start && change.old.start < range.start;
        let start = self.changes.partition_point(ends_before).min(self.changes.len() - 1);
        let end = self.changes.partition_point(|change| change.old.start < range.end);
        self.first + start..self.first + end.max(start + 1)
    }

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

    fn touching(&self, range: &Range<usize>, side: fn(&Stretch) -> &Range<usize>) -> Range<usize> {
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
pub fn excerpt(text: &str, focus: usize) -> String {
    let start =
        if text.len() > SHOWN { text.floor_char_boundary(focus.saturating_sub(MARGIN)) } else { 0 };
    let end = text.floor_char_boundary(start + SHOWN);
    let dots = |is_cut| if is_cut { "…" } else { "" };
    [dots(start > 0), &on_one_line(&text[start..end]), dots(end < text.len())].concat()
}

#[cfg(test)]
mod tests {
    use burnish_test_support::corpus;

    use super::*;

    #[test]
    fn a_name_changed_throughout_a_novel_leaves_most_of_it_unread() {
        let Some(text) = corpus::draft("zh/hongloumeng.txt") else { return };
        let swap = |(at, name): (usize, &str)| Replacement {
            range: at..at + name.len(),
            text: "宝石".into(),
        };
        let changes: Vec<_> = text.match_indices("宝玉").map(swap).collect();
        let read: usize = regions(&text, &changes).iter().map(|region| region.old.len()).sum();
        println!("{} changes: read {read} bytes of {}", changes.len(), text.len());
        assert!(read < text.len() / 2);
    }
}
