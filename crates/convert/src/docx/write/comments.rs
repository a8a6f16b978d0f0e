//! Puts the two ends of each comment's passage among a flow's runs.

use std::collections::HashMap;
use std::ops::Range;

use burnish_draft::Comment;

use crate::flow::{Content, Flow, Paragraph, Run};

/// Sorts by position, and a start before an end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    at: usize,
    is_end: bool,
    comment: usize,
}

impl Edge {
    /// Deleted words have an empty source. A passage takes in those at both its ends.
    fn precedes(&self, source: &Range<usize>) -> bool {
        self.at < source.start || (self.at == source.start && !(self.is_end && source.is_empty()))
    }

    fn run(self) -> Run {
        let edge = if self.is_end { Content::CommentEnd } else { Content::CommentStart };
        Run { source: self.at..self.at, ..Run::plain(edge(self.comment)) }
    }
}

/// `first` is the index of the first of them among the document's comments.
pub(super) fn anchor(flow: &mut Flow, comments: &[Comment], first: usize) {
    if comments.is_empty() {
        return;
    }
    let mut edges = edges(flow, comments, first).into_iter().peekable();
    // The last paragraph that has any runs.
    let mut last = 0;
    for index in 0..flow.paragraphs.len() {
        let mut runs = Vec::new();
        for run in std::mem::take(&mut flow.paragraphs[index].runs) {
            // A passage that ends between two paragraphs ends with the first.
            while let Some(end) =
                edges.next_if(|edge| runs.is_empty() && edge.is_end && edge.precedes(&run.source))
            {
                flow.paragraphs[last].runs.push(end.run());
            }
            while let Some(edge) = edges.next_if(|edge| edge.precedes(&run.source)) {
                runs.push(edge.run());
            }
            let Range { start, end } = run.source;
            let Some(text) = run.text().filter(|text| text.len() == end - start) else {
                while let Some(edge) = edges.next_if(|edge| edge.at < end && !edge.is_end) {
                    runs.push(edge.run());
                }
                runs.push(run);
                continue;
            };
            let mut done = 0;
            while let Some(edge) = edges.next_if(|edge| edge.at < end) {
                let cut = text.floor_char_boundary(edge.at - start);
                runs.extend([run.part(&text[done..cut], start + done..start + cut), edge.run()]);
                done = cut;
            }
            runs.push(run.part(&text[done..], start + done..end));
        }
        last = if runs.is_empty() { last } else { index };
        keep_links_whole(&mut runs);
        flow.paragraphs[index].runs = runs;
    }
    if flow.paragraphs.is_empty() {
        flow.paragraphs.push(Paragraph::default());
    }
    flow.paragraphs[last].runs.extend(edges.map(Edge::run));
}

/// An edge between two parts of one link goes inside it.
fn keep_links_whole(runs: &mut [Run]) {
    let mut before: Option<usize> = None;
    for index in 0..runs.len() {
        if !runs[index].is_comment_edge() {
            let link = runs[index].style.link.clone();
            if let Some(before) = before.replace(index).filter(|&it| runs[it].style.link == link) {
                runs[before + 1..index]
                    .iter_mut()
                    .for_each(|edge| edge.style.link.clone_from(&link));
            }
        }
    }
}

/// LibreOffice shows no comment inside a footnote, so such a comment goes on the note's mark.
fn edges(flow: &Flow, comments: &[Comment], first: usize) -> Vec<Edge> {
    let mut marks = HashMap::new();
    for run in flow.paragraphs.iter().flat_map(|paragraph| &paragraph.runs) {
        if let Content::Footnote(note) = run.content {
            marks.entry(&flow.footnotes[note].source).or_insert(&run.source);
        }
    }
    let mut notes = Vec::from_iter(marks);
    notes.sort_by_key(|(note, _)| note.end);
    let mut edges = Vec::new();
    for (comment, Comment { range, .. }) in (first..).zip(comments) {
        let note = notes.get(notes.partition_point(|(note, _)| note.end < range.start));
        let note = note.filter(|(note, _)| !note.is_empty() && note.start <= range.start);
        let range = note.map_or(range, |(_, mark)| mark);
        edges.push(Edge { at: range.start, is_end: false, comment });
        edges.push(Edge { at: range.end, is_end: true, comment });
    }
    edges.sort_unstable();
    edges
}
