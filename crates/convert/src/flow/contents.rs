//! What a flow holds: its words, its notes and its tables' cells.

use std::collections::HashSet;
use std::ops::Range;

use super::{Cell, Container, Content, Flow, Paragraph, Role, Run, Style, Tracked};

impl Flow {
    /// Those of the text, then those of its notes.
    fn all_paragraphs(&self) -> impl Iterator<Item = &Paragraph> {
        self.paragraphs.iter().chain(self.footnotes.iter().flat_map(|note| &note.paragraphs))
    }

    pub(crate) fn all_paragraphs_mut(&mut self) -> impl Iterator<Item = &mut Paragraph> {
        let notes = self.footnotes.iter_mut().flat_map(|note| &mut note.paragraphs);
        self.paragraphs.iter_mut().chain(notes)
    }

    pub(crate) fn all_runs(&self) -> impl Iterator<Item = &Run> {
        self.all_paragraphs().flat_map(|paragraph| &paragraph.runs)
    }

    /// The address of each.
    pub(crate) fn images(&self) -> impl Iterator<Item = &str> {
        self.all_runs().filter_map(Run::image)
    }

    /// The indices of the notes that a reader can reach from the text, in the order of meeting them.
    pub(crate) fn cited(&self) -> Vec<usize> {
        let (mut cited, mut seen) = (Vec::new(), HashSet::new());
        let (mut paragraphs, mut read) = (&self.paragraphs, 0);
        loop {
            for run in paragraphs.iter().flat_map(|paragraph| &paragraph.runs) {
                if let Content::Footnote(index) = run.content
                    && index < self.footnotes.len()
                    && seen.insert(index)
                {
                    cited.push(index);
                }
            }
            let Some(&index) = cited.get(read) else { return cited };
            (paragraphs, read) = (&self.footnotes[index].paragraphs, read + 1);
        }
    }
}

impl Paragraph {
    /// Whether a reader would see nothing in it.
    pub(crate) fn is_blank(&self) -> bool {
        self.role != Role::Rule && self.runs.iter().all(Run::is_blank)
    }

    pub(crate) fn table_cell(&self) -> Option<&Cell> {
        self.within.iter().find_map(|container| match container {
            Container::Cell(cell) => Some(cell),
            _ => None,
        })
    }

    /// Its table, row and column.
    pub(crate) fn cell_place(&self) -> Option<(u32, usize, usize)> {
        self.table_cell().map(|cell| (cell.table, cell.row, cell.column))
    }

    pub(crate) fn shares_table(&self, next: &Self) -> bool {
        self.table_cell().zip(next.table_cell()).is_some_and(|(a, b)| a.table == b.table)
    }

    /// The quotations and items that hold it, or its table.
    pub(crate) fn quotes_and_items(&self) -> &[Container] {
        let outer = self.within.iter().take_while(|it| !matches!(it, Container::Cell(_)));
        &self.within[..outer.count()]
    }

    /// Rows from two texts may bear one number, so a row is told by its first column.
    pub(crate) fn shares_row(&self, next: &Self) -> bool {
        self.shares_table(next) && next.table_cell().is_some_and(|cell| cell.column > 0)
    }
}

impl Run {
    /// With no style, no change and no place in a draft.
    pub(crate) fn plain(content: Content) -> Self {
        let (style, tracked) = (Style::default(), Tracked::default());
        Self { content, style, tracked, restyled: None, source: 0..0 }
    }

    /// Some of its words, as a run of their own.
    pub(crate) fn part(&self, text: &str, source: Range<usize>) -> Self {
        let (style, tracked) = (self.style.clone(), self.tracked.clone());
        Self { style, tracked, source, ..Self::plain(Content::Text(text.to_owned())) }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }

    /// Its address, if it is one.
    pub(crate) fn image(&self) -> Option<&str> {
        if let Content::Image { address, .. } = &self.content { Some(address) } else { None }
    }

    /// Its text or its line break, which is all that code and plain drafts can hold.
    pub(crate) fn characters(&self) -> &str {
        if self.content == Content::Break { "\n" } else { self.text().unwrap_or_default() }
    }

    pub(crate) fn is_comment_edge(&self) -> bool {
        matches!(self.content, Content::CommentStart(_) | Content::CommentEnd(_))
    }

    pub(crate) fn is_blank(&self) -> bool {
        match &self.content {
            Content::Text(text) => text.trim().is_empty(),
            Content::Break | Content::CommentStart(_) | Content::CommentEnd(_) => true,
            Content::Image { .. } | Content::Footnote(_) => false,
        }
    }
}

/// The text of some runs, on one line.
pub(crate) fn words(runs: &[Run]) -> String {
    runs.iter().map(Run::characters).collect::<String>().replace('\n', " ")
}
