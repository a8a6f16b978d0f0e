//! Gathers runs into paragraphs, with white space as a browser would show it.

use std::mem::take;

use burnish_draft::script::{is_invisible, joins_tightly};

use crate::flow::{Container, Content, Paragraph, Role, Run, Style};

#[derive(Default)]
pub(super) struct Gathered {
    pub paragraphs: Vec<Paragraph>,
    /// What the paragraph under way is, and what holds it.
    pub role: Role,
    pub within: Vec<Container>,
    /// What goes before the words of the next paragraph.
    pub label: Option<String>,
    runs: Vec<Run>,
    gap: Option<Gap>,
}

/// White space that counts only if more follows on its line.
struct Gap {
    style: Style,
    /// It holds the end of a line of the source.
    wraps: bool,
}

impl Gathered {
    pub fn words(&mut self, text: &str, style: &Style) {
        let mut characters = text.chars().peekable();
        let mut in_word = false;
        while let Some(c) = characters.next() {
            // Editors pad with no-break spaces. One that a writer meant stands between two words.
            let binds = in_word && characters.peek().is_some_and(|next| !next.is_whitespace());
            in_word = !(c.is_ascii_whitespace() || c == '\u{A0}' && !binds);
            if !in_word {
                let gap =
                    self.gap.get_or_insert_with(|| Gap { style: style.clone(), wraps: false });
                gap.wraps |= c == '\n';
            } else if !c.is_control() && !matches!(c, '\u{200B}' | '\u{FEFF}') {
                self.close_gap(Some(c));
                self.append(c.encode_utf8(&mut [0; 4]), style);
            }
        }
    }

    /// Keeps every space, as in code.
    pub fn literally(&mut self, text: &str, style: &Style) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.line_break();
            }
            if !line.is_empty() {
                self.close_gap(None);
                self.append(&line.replace('\u{A0}', " "), style);
            }
        }
    }

    pub fn object(&mut self, content: Content, style: &Style) {
        self.close_gap(None);
        self.push(content, style);
    }

    /// Two in a row part paragraphs.
    pub fn line_break(&mut self) {
        self.gap = None;
        if self.role == Role::Code || !self.at_line_start() {
            self.push(Content::Break, &Style::default());
        } else {
            self.end_paragraph();
        }
    }

    /// Where a block starts or ends.
    pub fn border(&mut self) {
        if self.role != Role::Code {
            self.end_paragraph();
        } else if !self.at_line_start() {
            self.line_break();
        }
    }

    /// A paragraph that shows nothing is dropped.
    pub fn end_paragraph(&mut self) {
        self.gap = None;
        let mut runs = take(&mut self.runs);
        while runs.pop_if(|run| run.content == Content::Break).is_some() {}
        let shows = |run: &Run| match &run.content {
            Content::Text(text) => text.chars().any(|c| !c.is_whitespace() && !is_invisible(c)),
            content => *content != Content::Break,
        };
        if runs.iter().any(shows) {
            runs.splice(..0, self.label.take().map(|label| Run::plain(Content::Text(label))));
            self.add(self.role, runs);
        }
    }

    pub fn add(&mut self, role: Role, runs: Vec<Run>) {
        let within = self.within.clone();
        self.paragraphs.push(Paragraph { role, within, runs, ..Paragraph::default() });
        for container in &mut self.within {
            if let Container::Item(item) = container {
                item.opens = false;
            }
        }
    }

    fn at_line_start(&self) -> bool {
        self.runs.last().is_none_or(|run| run.content == Content::Break)
    }

    fn close_gap(&mut self, next: Option<char>) {
        let Some(Gap { style, wraps }) = self.gap.take() else { return };
        let last = match self.runs.last().map(|run| &run.content) {
            Some(Content::Text(text)) => text.chars().next_back(),
            _ => None,
        };
        let tight = wraps && last.zip(next).is_some_and(|(last, next)| joins_tightly(last, next));
        if !tight && !self.at_line_start() {
            self.append(" ", &style);
        }
    }

    fn append(&mut self, more: &str, style: &Style) {
        match self.runs.last_mut() {
            Some(Run { content: Content::Text(text), style: last, .. }) if last == style => {
                text.push_str(more);
            }
            _ => self.push(Content::Text(more.to_owned()), style),
        }
    }

    fn push(&mut self, content: Content, style: &Style) {
        self.runs.push(Run { style: style.clone(), ..Run::plain(content) });
    }
}
