//! Finds pandoc's notes that stand in the text: `^[a note]`.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::Events;
use super::edges::{with_edges, with_parents};

/// `events` with each as a `FootnoteDefinition` that has no label. The start and the end of one have
/// the ranges of its two delimiters.
pub(super) fn with_inline_notes<'a>(text: &str, events: Events<'a>) -> Events<'a> {
    if !text.contains("^[") {
        return events;
    }
    // The brackets that are open, each with the element that holds it.
    let (mut open, mut notes, mut in_note) = (Vec::new(), Vec::new(), false);
    for (event, range, parent) in with_parents(&events) {
        match event {
            Event::Start(Tag::FootnoteDefinition(_)) => in_note = true,
            Event::End(TagEnd::FootnoteDefinition) => in_note = false,
            Event::End(_) => while open.pop_if(|(_, holder)| *holder == parent).is_some() {},
            Event::Text(words) if !in_note && text[range.clone()] == **words => {
                for (at, bracket) in words.match_indices(['[', ']']) {
                    let at = range.start + at;
                    if text[..at].ends_with('\\') {
                        continue;
                    } else if bracket == "[" {
                        open.push((at, parent));
                    } else if let Some((start, _)) = open.pop_if(|(_, holder)| *holder == parent)
                        && opens_note(&text[..start], &text[start + 1..at], &text[at + 1..])
                    {
                        // Word has no note inside a note.
                        while notes.pop_if(|(inner, _)| *inner > start).is_some() {}
                        notes.push((start, at));
                    }
                }
            }
            _ => {}
        }
    }
    let edges = notes.into_iter().flat_map(|(start, end)| {
        let opening = (Event::Start(Tag::FootnoteDefinition("".into())), start - 1..start + 1);
        [opening, (Event::End(TagEnd::FootnoteDefinition), end..end + 1)]
    });
    with_edges(text, events, edges.collect())
}

/// `^[1]^` is a raised number in brackets, as Chinese papers cite their sources.
fn opens_note(before: &str, inner: &str, after: &str) -> bool {
    let is_raised = after.starts_with('^') && !after.starts_with("^[");
    before.ends_with('^') && !before.ends_with("\\^") && !inner.trim().is_empty() && !is_raised
}
