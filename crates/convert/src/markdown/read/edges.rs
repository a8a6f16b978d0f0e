//! Adds elements that the parser does not know to its events.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::Events;

/// Each event that stands outside any block of code, with the index of the event that starts the
/// element around it.
pub(super) fn with_parents<'e, 'a>(
    events: &'e Events<'a>,
) -> impl Iterator<Item = (&'e Event<'a>, &'e Range<usize>, Option<usize>)> {
    let mut open: Vec<usize> = Vec::new();
    events.iter().enumerate().filter_map(move |(index, (event, range))| {
        let parent = open.last().copied();
        match event {
            Event::Start(_) => open.push(index),
            Event::End(_) => drop(open.pop()),
            _ => {}
        }
        let is_code =
            parent.is_some_and(|it| matches!(events[it].0, Event::Start(Tag::CodeBlock(_))));
        (!is_code).then_some((event, range, parent))
    })
}

/// `events` with each of `edges` in place of the words or the tag in its range. They are in order.
pub(super) fn with_edges<'a>(text: &str, events: Events<'a>, edges: Events<'a>) -> Events<'a> {
    if edges.is_empty() {
        return events;
    }
    let words = |range: Range<usize>| (Event::Text(text[range.clone()].to_owned().into()), range);
    let (mut all, mut edges, mut done) = (Vec::new(), edges.into_iter().peekable(), 0);
    for (event, range) in events {
        if !matches!(event, Event::Text(_) | Event::InlineHtml(_)) {
            all.push((event, range));
            continue;
        }
        let mut at = range.start.max(done);
        while let Some(edge) = edges.next_if(|(_, edge)| range.contains(&edge.start)) {
            all.extend((at < edge.1.start).then(|| words(at..edge.1.start)));
            (at, done) = (edge.1.end, edge.1.end);
            all.push(edge);
        }
        if at == range.start {
            all.push((event, range));
        } else if at < range.end {
            all.push(words(at..range.end));
        }
    }
    all
}
