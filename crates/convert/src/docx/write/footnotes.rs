//! What Markdown allows in footnotes and Word does not.

use crate::flow::{Content, Flow, Paragraph};

/// Word has no note inside a note, so such a mark is shown as its source.
pub(crate) fn without_nested_notes(mut flow: Flow) -> Flow {
    let labels: Vec<_> = flow.footnotes.iter().map(|note| note.label.clone()).collect();
    let paragraphs = flow.footnotes.iter_mut().flat_map(|note| &mut note.paragraphs);
    for run in paragraphs.flat_map(|paragraph| &mut paragraph.runs) {
        if let Content::Footnote(note) = run.content {
            run.content = Content::Text(format!("[^{}]", labels[note]));
            run.style.verbatim = true;
        }
    }
    flow
}

/// A note's number needs a paragraph to stand in.
pub(super) fn with_opening_lines(mut flow: Flow) -> Flow {
    for note in &mut flow.footnotes {
        if note.paragraphs.first().is_none_or(|first| first.table_cell().is_some()) {
            let at = note.source.start;
            note.paragraphs.insert(0, Paragraph { source: at..at, ..Paragraph::default() });
        }
    }
    flow
}
