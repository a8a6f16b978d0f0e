//! Gathers the runs of one paragraph, and decides what its wrapped lines' ends read as.

use std::ops::Range;

use burnish_draft::script::joins_tightly;

use crate::flow::{Content, Run, Style};

#[derive(Default)]
pub(super) struct Runs<'a> {
    text: &'a str,
    runs: Vec<Run>,
    /// Which of the runs end a wrapped line.
    wraps: Vec<usize>,
    /// Whether the last run reads as its source does, and so may grow.
    exact: bool,
}

impl<'a> Runs<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn push(&mut self, content: Content, style: &Style, source: Range<usize>) {
        self.exact = false;
        self.runs.push(Run { style: style.clone(), source, ..Run::plain(content) });
    }

    /// Text that reads as its source does.
    pub fn copy(&mut self, source: Range<usize>, style: &Style) {
        let words = &self.text[source.clone()];
        match self.runs.last_mut() {
            _ if words.is_empty() => return,
            Some(Run { content: Content::Text(text), source: last, style: same, .. })
                if self.exact && last.end == source.start && same == style =>
            {
                text.push_str(words);
                last.end = source.end;
            }
            _ => self.push(Content::Text(words.to_owned()), style, source),
        }
        self.exact = true;
    }

    /// The end of a wrapped line. It counts only after words, and once.
    pub fn wrap(&mut self, source: Range<usize>, style: &Style) {
        let after_words = self.runs.last().is_some_and(|run| run.content != Content::Break);
        if after_words && !self.ends_wrapped() {
            self.wraps.push(self.runs.len());
            self.push(Content::Text(" ".into()), style, source);
        }
    }

    /// A line break, which takes the place of a wrap just before it.
    pub fn line_break(&mut self, source: Range<usize>, style: &Style) {
        self.drop_last_wrap();
        self.push(Content::Break, style, source);
    }

    /// Makes a line break of each wrap whose source `is_kept`.
    pub fn keep_breaks(&mut self, is_kept: impl Fn(&Range<usize>) -> bool) {
        self.drop_last_wrap();
        let kept = self.wraps.extract_if(.., |index| is_kept(&self.runs[*index].source));
        for index in Vec::from_iter(kept) {
            self.runs[index].content = Content::Break;
        }
    }

    pub fn take(&mut self) -> Vec<Run> {
        self.drop_last_wrap();
        let mut runs = std::mem::take(&mut self.runs);
        for index in self.wraps.drain(..) {
            let before =
                runs[..index].iter().rev().find_map(words).and_then(|it| it.chars().next_back());
            let after = runs[index + 1..].iter().find_map(words).and_then(|it| it.chars().next());
            if before.zip(after).is_some_and(|(before, after)| joins_tightly(before, after)) {
                runs[index].content = Content::Text(String::new());
            }
        }
        runs
    }

    fn ends_wrapped(&self) -> bool {
        self.wraps.last().is_some_and(|index| index + 1 == self.runs.len())
    }

    fn drop_last_wrap(&mut self) {
        if self.ends_wrapped() {
            self.wraps.pop();
            self.runs.pop();
        }
    }
}

/// A note's mark is looked past, so that a line of Chinese may end on one.
fn words(run: &Run) -> Option<&str> {
    match &run.content {
        Content::Text(text) => Some(text),
        Content::Footnote(_) => None,
        _ => Some(" "),
    }
}
