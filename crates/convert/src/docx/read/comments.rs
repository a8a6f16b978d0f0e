//! Comments: their authors, their threads, and one start and one end for each in the flow.

use std::collections::HashMap;

use super::properties::revision;
use super::xml::{Element, Xml};
use crate::flow::{Content, Flow, Paragraph, Revision, Run};
use crate::{Error, WordComment};

#[derive(Default)]
pub(super) struct Comments {
    pub all: Vec<WordComment>,
    pub by_id: HashMap<String, usize>,
    /// Threads name a comment by the id of its last paragraph.
    by_paragraph: HashMap<String, usize>,
    /// The comment that each reply answers.
    parents: HashMap<usize, usize>,
}

impl Comments {
    pub fn read(xml: &mut Xml, root: &Element) -> Result<Self, Error> {
        let mut comments = Self::default();
        while let Some(comment) = xml.child(root)? {
            let index = comments.all.len();
            while let Some(element) = xml.descendant(&comment)? {
                if element.word() == "p" {
                    comments.by_paragraph.extend(element.get("paraId").map(|id| (id, index)));
                }
            }
            let Revision { author, date } = revision(&comment);
            comments.by_id.extend(comment.get("id").map(|id| (id, index)));
            comments.all.push(WordComment { author, date, text: String::new(), resolved: false });
        }
        Ok(comments)
    }

    pub fn read_threads(&mut self, xml: &mut Xml, root: &Element) -> Result<(), Error> {
        while let Some(element) = xml.child(root)? {
            let comment = |name| self.by_paragraph.get(&element.get(name)?).copied();
            let (Some(index), parent) = (comment("paraId"), comment("paraIdParent")) else {
                continue;
            };
            let is_thread_resolved = parent.is_some_and(|parent| self.all[parent].resolved);
            self.all[index].resolved = element.has_on("done") || is_thread_resolved;
            self.parents.extend(parent.map(|parent| (index, parent)));
        }
        Ok(())
    }

    /// A comment with no range is a point, a reply with no place shares that of its thread, and
    /// any other stands at the start.
    pub fn complete_ranges(&self, flow: &mut Flow) {
        if self.all.is_empty() {
            return;
        }
        if flow.paragraphs.is_empty() {
            flow.paragraphs.push(Paragraph::default());
        }
        // The first start and the last end, counted in edges.
        let mut places = vec![(None, None); self.all.len()];
        let edges = flow.all_runs().filter(|run| run.is_comment_edge());
        for (count, run) in edges.enumerate() {
            match run.content {
                Content::CommentStart(index) => places[index].0 = places[index].0.or(Some(count)),
                Content::CommentEnd(index) => places[index].1 = Some(count),
                _ => {}
            }
        }
        let mut wanted: HashMap<Option<usize>, Vec<Run>> = HashMap::new();
        for (index, &own) in places.iter().enumerate() {
            let parent =
                self.parents.get(&index).filter(|_| own.0.is_none()).map(|&parent| places[parent]);
            let (start, end) = parent.filter(|parent| *parent != (None, None)).unwrap_or(own);
            let start = start.or(end);
            wanted.entry(start).or_default().push(Run::plain(Content::CommentStart(index)));
            wanted.entry(end.max(start)).or_default().push(Run::plain(Content::CommentEnd(index)));
        }
        let mut count = 0;
        for paragraph in flow
            .all_paragraphs_mut()
            .filter(|paragraph| paragraph.runs.iter().any(Run::is_comment_edge))
        {
            for run in std::mem::take(&mut paragraph.runs) {
                if run.is_comment_edge() {
                    paragraph.runs.extend(wanted.remove(&Some(count)).unwrap_or_default());
                    count += 1;
                } else {
                    paragraph.runs.push(run);
                }
            }
        }
        flow.paragraphs[0].runs.splice(..0, wanted.remove(&None).unwrap_or_default());
    }
}
