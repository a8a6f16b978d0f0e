//! A text with parts cut or replaced, and the way from its places back to those of the whole.

use std::cmp::Reverse;
use std::ops::Range;

use burnish_draft::prose::Replacement;

use crate::flow::{Flow, Run};

pub(super) struct Abridged {
    pub text: String,
    /// In order.
    splices: Vec<Splice>,
}

struct Splice {
    shown: Range<usize>,
    source: Range<usize>,
}

pub(super) fn cut(range: Range<usize>) -> Replacement {
    Replacement { range, text: String::new() }
}

impl Abridged {
    /// A replacement that starts inside another only makes that one longer.
    pub fn of(whole: &str, mut replacements: Vec<Replacement>) -> Self {
        replacements
            .sort_by_key(|it| (it.range.start, !it.range.is_empty(), Reverse(it.range.end)));
        let (mut text, mut splices) = (String::with_capacity(whole.len()), Vec::<Splice>::new());
        for Replacement { range, text: new } in replacements {
            match splices.last_mut() {
                Some(last) if range.start < last.source.end => {
                    last.source.end = last.source.end.max(range.end);
                }
                last => {
                    text.push_str(&whole[last.map_or(0, |it| it.source.end)..range.start]);
                    splices
                        .push(Splice { shown: text.len()..text.len() + new.len(), source: range });
                    text.push_str(&new);
                }
            }
        }
        text.push_str(&whole[splices.last().map_or(0, |it| it.source.end)..]);
        Self { text, splices }
    }

    /// Where a range of this text stands in the whole. What was cut at its two ends is left outside.
    pub fn source(&self, range: &Range<usize>) -> Range<usize> {
        let past =
            |splice: &Splice, at: usize| splice.source.end + at.saturating_sub(splice.shown.end);
        let next = self.splices.partition_point(|it| it.shown.end <= range.start);
        let start = match (self.splices[..next].last(), self.splices.get(next)) {
            (_, Some(around)) if around.shown.start <= range.start => around.source.start,
            (before, _) => before.map_or(range.start, |it| past(it, range.start)),
        };
        let begun = self.splices.partition_point(|it| it.shown.start < range.end);
        let end = self.splices[..begun].last().map_or(range.end, |it| past(it, range.end));
        if range.is_empty() { start..start } else { start..end.max(start) }
    }

    /// Gives a flow that was read from this text its places in the whole.
    pub fn restore(&self, flow: &mut Flow) {
        if self.splices.is_empty() {
            return;
        }
        for note in flow.footnotes.iter_mut().filter(|note| !note.source.is_empty()) {
            note.source = self.source(&note.source);
        }
        for paragraph in flow.all_paragraphs_mut() {
            paragraph.source = self.source(&paragraph.source);
            for run in std::mem::take(&mut paragraph.runs) {
                self.restore_run(run, &mut paragraph.runs);
            }
        }
    }

    /// Words that read as their source does are parted at each splice, so that they still do.
    fn restore_run(&self, run: Run, runs: &mut Vec<Run>) {
        let Range { start, end } = run.source;
        if run.text() != Some(&self.text[start..end]) {
            return runs.push(Run { source: self.source(&run.source), ..run });
        }
        let ahead = &self.splices[self.splices.partition_point(|it| it.shown.end <= start)..];
        let edges = ahead.iter().flat_map(|it| [it.shown.start, it.shown.end]);
        let mut at = start;
        for edge in edges.take_while(|&edge| edge < end).chain([end]) {
            if at < edge {
                runs.push(run.part(&self.text[at..edge], self.source(&(at..edge))));
                at = edge;
            }
        }
    }
}
