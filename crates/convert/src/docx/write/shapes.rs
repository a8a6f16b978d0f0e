//! Small questions that writing and tracking both ask of a flow.

use std::ops::Range;

use crate::flow::{Content, Paragraph, Run};

impl Paragraph {
    pub(super) fn shares_table(&self, next: &Self) -> bool {
        self.table_cell().zip(next.table_cell()).is_some_and(|(a, b)| a.table == b.table)
    }

    /// Rows from two texts may bear one number, so a row is told by its first column.
    pub(super) fn shares_row(&self, next: &Self) -> bool {
        self.shares_table(next) && next.table_cell().is_some_and(|cell| cell.column > 0)
    }
}

impl Run {
    pub(super) fn words(&self) -> Option<&str> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }

    /// Some of its words, as a run of their own.
    pub(super) fn part(&self, text: &str, source: Range<usize>) -> Run {
        let (style, tracked) = (self.style.clone(), self.tracked.clone());
        Run { content: Content::Text(text.to_owned()), style, tracked, restyled: None, source }
    }
}
