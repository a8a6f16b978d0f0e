//! Gives everything in a flow a place on one line, by which it is found again in the Markdown.

use std::collections::HashMap;
use std::ops::Range;

use crate::flow::{Content, Flow, Paragraph, Revision, Tracked};
use crate::markdown::write::Markdown;

#[derive(Default)]
pub(super) struct Places {
    next: usize,
    /// Who changed each stretch. In order, and any two stretches are the same or disjoint.
    authors: Vec<(Range<usize>, String)>,
    comments: HashMap<usize, Range<usize>>,
    /// Where each paragraph ends.
    ends: Vec<usize>,
    /// The changes to the mark of each footnote, which are changes to its definition too.
    citations: HashMap<usize, Vec<Revision>>,
}

impl Places {
    /// Sets every `source` in `flow`, as the writer's spots count them.
    pub fn assign(flow: &mut Flow) -> Self {
        let mut places = Self::default();
        flow.paragraphs.iter_mut().for_each(|paragraph| places.paragraph(paragraph));
        for (index, note) in flow.footnotes.iter_mut().enumerate() {
            let citations = places.citations.remove(&index).unwrap_or_default();
            places.take(1, &citations);
            note.paragraphs.iter_mut().for_each(|paragraph| places.paragraph(paragraph));
        }
        places
    }

    fn paragraph(&mut self, paragraph: &mut Paragraph) {
        let row = paragraph.table_cell().into_iter().flat_map(|cell| revisions(&cell.tracked));
        let start =
            self.take(1, row.chain(paragraph.reshaped.as_ref().map(|before| &before.by))).start;
        for run in &mut paragraph.runs {
            let length = match &run.content {
                Content::Text(text) => text.len(),
                Content::Break => 1,
                Content::Image { .. } => 2,
                Content::Footnote(index) => {
                    self.citations
                        .entry(*index)
                        .or_default()
                        .extend(revisions(&run.tracked).cloned());
                    2
                }
                Content::CommentStart(index) | Content::CommentEnd(index) => {
                    self.comments.entry(*index).or_insert(self.next..self.next).end = self.next;
                    0
                }
            };
            let restyled = run.restyled.as_ref().map(|before| &before.0);
            run.source = self.take(length, revisions(&run.tracked).chain(restyled));
        }
        paragraph.source = start..self.take(1, revisions(&paragraph.end)).end;
        self.ends.push(self.next);
    }

    fn take<'a>(
        &mut self,
        length: usize,
        changes: impl IntoIterator<Item = &'a Revision>,
    ) -> Range<usize> {
        let range = self.next..self.next + length;
        self.next = range.end;
        self.authors
            .extend(changes.into_iter().map(|change| (range.clone(), change.author.clone())));
        range
    }

    pub fn has_changes(&self) -> bool {
        !self.authors.is_empty()
    }

    /// Those who changed anything in `range`, once for each change.
    pub fn authors(&self, range: Range<usize>) -> impl Iterator<Item = &str> {
        let first = self.authors.partition_point(|(changed, _)| changed.end <= range.start);
        let within =
            self.authors[first..].iter().take_while(move |(changed, _)| changed.start < range.end);
        within.map(|(_, author)| author.as_str())
    }

    /// Which paragraph a place is in.
    pub fn paragraph_at(&self, place: usize) -> usize {
        self.ends.partition_point(|&end| end <= place)
    }

    /// The words of a comment's passage that stand in `markdown`, or else the point where they would.
    pub fn passage(&self, comment: usize, markdown: &Markdown) -> Range<usize> {
        let (range, spots) =
            (self.comments.get(&comment).cloned().unwrap_or(0..0), &markdown.spots);
        let first = spots.partition_point(|spot| spot.source.end <= range.start);
        let past = spots.partition_point(|spot| spot.source.start < range.end);
        let at = |index: usize, place: usize| {
            let spot = &spots[index];
            spot.at + place.clamp(spot.source.start, spot.source.end) - spot.source.start
        };
        if first >= past {
            let point = if first < spots.len() {
                at(first, range.start)
            } else {
                markdown.text.trim_end().len()
            };
            return point..point;
        }
        let (start, end) = (at(first, range.start), at(past - 1, range.end));
        let end = start + markdown.text[start..end].trim_end().len();
        end - markdown.text[start..end].trim_start().len()..end
    }
}

fn revisions(tracked: &Tracked) -> impl Iterator<Item = &Revision> {
    tracked.inserted.iter().chain(&tracked.deleted)
}
