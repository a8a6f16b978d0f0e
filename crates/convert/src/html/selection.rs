//! Cuts a flow down to a selection. The whole draft was read, so notes and links defined elsewhere
//! are known, and a selection that starts inside emphasis keeps it.

use std::ops::Range;

use crate::flow::{Container, Content, Flow, Paragraph, Role, Run};

pub(super) fn cut(flow: &mut Flow, text: &str, range: &Range<usize>) {
    let within = |paragraph: &Paragraph| part(paragraph, text, range);
    let mut kept: Vec<_> = flow.paragraphs.iter().filter_map(within).collect();
    if kept.is_empty() {
        kept.extend(flow.footnotes.iter().flat_map(|note| &note.paragraphs).filter_map(within));
    }
    // A few words from a cell or an item are not a table or a list.
    if let [only] = &mut kept[..]
        && (range.start > only.source.start
            || matches!(only.within.last(), Some(Container::Cell(_))))
    {
        only.within.clear();
    }
    flow.paragraphs = kept;
}

fn part(paragraph: &Paragraph, text: &str, range: &Range<usize>) -> Option<Paragraph> {
    if paragraph.source.end <= range.start || range.end <= paragraph.source.start {
        return None;
    }
    let runs: Vec<_> = paragraph.runs.iter().filter_map(|run| clip(run, text, range)).collect();
    let shows = !runs.is_empty() || paragraph.runs.is_empty() || paragraph.role == Role::Rule;
    shows.then(|| Paragraph { runs, ..paragraph.clone() })
}

fn clip(run: &Run, text: &str, range: &Range<usize>) -> Option<Run> {
    let source = run.source.start.max(range.start)..run.source.end.min(range.end);
    if source.is_empty() {
        return None;
    }
    let content = match &run.content {
        Content::Text(words) if text[run.source.clone()] == *words => {
            Content::Text(text[source.clone()].to_owned())
        }
        whole => whole.clone(),
    };
    Some(Run { content, source, ..run.clone() })
}
