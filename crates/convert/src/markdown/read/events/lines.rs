//! Gives the lone line breaks of a paragraph the meaning that the draft's rule finds for them.

use std::ops::Range;

use burnish_draft::prose::{LineEnd, LineRule, Syntax};

use super::{Finding, Reader, Rules};
use crate::flow::{Content, Paragraph, Role, Style};

impl Reader<'_> {
    /// Makes breaks of those that are no wraps. Returns the end of each that parts two paragraphs.
    pub(super) fn break_lines(&mut self, role: Role, range: &Range<usize>) -> Vec<usize> {
        let lone = std::mem::take(&mut self.line_ends);
        if lone.is_empty() || role != Role::Body || self.rules == Rules::First {
            return Vec::new();
        }
        let text = self.text;
        let start = text[..range.start].rfind('\n').map_or(0, |end| end + 1);
        let block = start..start + text[start..range.end].trim_end().len();
        let rule = self.line_rule.get_or_init(|| LineRule::of(text, Syntax::Markdown));
        let found = rule.ends(block.clone());
        let places = text[block].match_indices('\n').map(|(at, _)| start + at + 1);
        let kept = places
            .zip(found.ends)
            .filter(|(at, end)| *end != LineEnd::Wrap && lone.binary_search(at).is_ok());
        let kept: Vec<_> = kept.collect();
        self.runs.keep_breaks(|source| kept.binary_search_by_key(&source.end, |it| it.0).is_ok());
        if found.is_guess {
            let are_kept = !kept.is_empty();
            self.findings.push((range.clone(), Finding::LineBreaks { are_kept }));
        }
        kept.into_iter().filter(|it| it.1 == LineEnd::Paragraph).map(|it| it.0).collect()
    }
}

/// In a list or a quotation, or inside emphasis, the lines stay in one paragraph.
pub(super) fn parted(mut whole: Paragraph, ends: &[usize]) -> Vec<Paragraph> {
    if ends.is_empty() || !whole.within.is_empty() {
        return vec![whole];
    }
    let mut parts = Vec::new();
    for run in std::mem::take(&mut whole.runs) {
        let is_end = run.content == Content::Break
            && run.style == Style::default()
            && ends.binary_search(&run.source.end).is_ok();
        if is_end {
            let (runs, source) =
                (std::mem::take(&mut whole.runs), whole.source.start..run.source.start);
            parts.push(Paragraph { runs, source, ..Paragraph::default() });
            whole.source.start = run.source.end;
        } else {
            whole.runs.push(run);
        }
    }
    parts.push(whole);
    parts
}
