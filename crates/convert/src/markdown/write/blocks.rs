//! Paragraphs, with the marks of the lists, quotations and tables that hold them.

use super::{Around, Markdown, Setting, backticks, inside};
use crate::flow::{Align, Container, Content, Footnote, Paragraph, Role, Run};

/// CommonMark reads no more than nine digits as an item's number.
const HIGHEST_NUMBER: u64 = 999_999_999;

/// A container that is open.
struct Level {
    /// What it puts before each of its later lines.
    indent: String,
    /// Its list, and the mark that the list's items use.
    list: Option<(u32, char)>,
}

/// The containers of the block that was written last.
#[derive(Default)]
struct Margin {
    levels: Vec<Level>,
    /// The block was the first line of an item, so another item may follow with no blank line.
    is_tight: bool,
}

impl Margin {
    fn indent(&self) -> String {
        self.levels.iter().map(|level| level.indent.as_str()).collect()
    }

    /// Moves to a new block. Returns the blank line to put before it, if it needs one, and what
    /// goes before its first line.
    fn enter(&mut self, within: &[Container]) -> (Option<String>, String) {
        let goes_on = |(level, container): &(&Level, &Container)| match (level.list, container) {
            (None, Container::Quote) => true,
            (Some((list, _)), Container::Item(item)) => list == item.list && !item.opens,
            _ => false,
        };
        let shared = self.levels.iter().zip(within).take_while(goes_on).count();
        let mut neighbour = self.levels.get(shared).and_then(|level| level.list);
        let is_directly_in_item = shared == self.levels.len();
        self.levels.truncate(shared);
        let is_tight = self.is_tight
            && matches!(within.get(shared), Some(Container::Item(item)) if match neighbour {
                Some((list, _)) => list == item.list,
                // Only a list that starts at 1 may break into a paragraph.
                None => is_directly_in_item && item.number.is_none_or(|number| number == 1),
            });
        let mut prefix = self.indent();
        let blank = (!is_tight).then(|| prefix.trim_end().to_owned());
        for container in &within[shared..] {
            let Container::Item(item) = container else {
                prefix.push_str("> ");
                self.levels.push(Level { indent: "> ".into(), list: None });
                neighbour = None;
                continue;
            };
            let (usual, other) = if item.number.is_some() { ('.', ')') } else { ('-', '*') };
            // Two lists that meet are told apart by their marks.
            let mark = match neighbour.take() {
                Some((list, mark)) if (list == item.list) != (mark == usual) => other,
                _ => usual,
            };
            let marker = match item.number {
                Some(number) => format!("{}{mark} ", number.min(HIGHEST_NUMBER)),
                None => format!("{mark} "),
            };
            prefix.push_str(&marker);
            let list = Some((item.list, mark));
            self.levels.push(Level { indent: " ".repeat(marker.len()), list });
        }
        self.is_tight = shared < within.len() && matches!(within.last(), Some(Container::Item(_)));
        (blank, prefix)
    }
}

impl Markdown {
    /// With a `label`, the paragraphs are the definition of that footnote.
    pub(super) fn blocks(
        &mut self,
        paragraphs: &[Paragraph],
        footnotes: &[Footnote],
        label: Option<&str>,
    ) {
        let base = if label.is_some() { "    " } else { "" };
        let mut margin = Margin::default();
        let mut is_first = true;
        for block in paragraphs.chunk_by(Paragraph::shares_table) {
            let paragraph = &block[0];
            if paragraph.table_cell().is_none() && paragraph.is_blank() {
                continue;
            }
            let (blank, prefix) = margin.enter(paragraph.quotes_and_items());
            match (std::mem::take(&mut is_first), label, blank) {
                (true, Some(label), _) => self.text.extend(["[^", label, "]: "]),
                (true, None, _) => {}
                (false, _, Some(blank)) => {
                    self.text.extend([[base, &blank].concat().trim_end(), "\n", base]);
                }
                (false, _, None) => self.text.push_str(base),
            }
            self.text.push_str(&prefix);
            let indent = [base, &margin.indent()].concat();
            if paragraph.table_cell().is_some() {
                margin.is_tight = false;
                self.table(block, footnotes, &indent);
                continue;
            }
            match paragraph.role {
                Role::Body => self.runs(&paragraph.runs, footnotes, Around::default(), &indent),
                Role::Heading(level) => {
                    self.text.extend([&"#".repeat(level.into()), " "]);
                    let around = Around { setting: Setting::Heading, ..Around::default() };
                    self.runs(&paragraph.runs, footnotes, around, &indent);
                }
                Role::Code => self.code(&paragraph.runs, &indent),
                // After a bullet, dashes would make a rule of the whole line.
                Role::Rule => self.text.push_str(if prefix.contains('-') { "___" } else { "---" }),
            }
            self.end(paragraph, '\n', 0);
        }
        if let (true, Some(label)) = (is_first, label) {
            self.text.extend(["[^", label, "]:\n"]);
        }
    }

    fn end(&mut self, paragraph: &Paragraph, c: char, shape: u64) {
        self.put(c, paragraph.source.end.saturating_sub(1), shape);
    }

    fn code(&mut self, runs: &[Run], indent: &str) {
        let fence = backticks(&runs.iter().map(Run::characters).collect::<String>(), 3);
        let shape = inside(0, ("block", &fence));
        self.text.extend([&fence, "\n"]);
        let mut opens_line = true;
        for run in runs {
            for (offset, c) in run.characters().char_indices() {
                if opens_line {
                    self.text.push_str(if c == '\n' { indent.trim_end() } else { indent });
                }
                self.put(c, run.source.start + offset, shape);
                opens_line = c == '\n';
            }
        }
        self.text.extend([if opens_line { indent.trim_end() } else { "" }, "\n", indent, &fence]);
    }

    fn table(&mut self, paragraphs: &[Paragraph], footnotes: &[Footnote], indent: &str) {
        let row = |paragraph: &Paragraph| paragraph.table_cell().map(|cell| cell.row);
        let cells = || paragraphs.iter().filter_map(Paragraph::table_cell);
        let mut aligns = vec![None; cells().map(|cell| cell.column + 1).max().unwrap_or(0)];
        for cell in cells().rev() {
            aligns[cell.column] = cell.align;
        }
        for (index, row) in paragraphs.chunk_by(|a, b| row(a) == row(b)).enumerate() {
            let is_head = index == 0;
            let first_spot = self.spots.len();
            self.text.extend([if is_head { "" } else { indent }, "|"]);
            let mut written = 0;
            for cell in row.chunk_by(|a, b| a.cell_place() == b.cell_place()) {
                self.cell(cell, footnotes);
                written += 1;
            }
            if is_head {
                self.text.push_str(&" |".repeat(aligns.len().saturating_sub(written)));
                self.text.extend(["\n", indent, "|"]);
                self.text.extend(aligns.iter().map(|align| match align {
                    None => " --- |",
                    Some(Align::Left) => " :-- |",
                    Some(Align::Centre) => " :-: |",
                    Some(Align::Right) => " --: |",
                }));
            }
            for spot in &mut self.spots[first_spot..] {
                spot.shape = inside(spot.shape, is_head);
            }
            self.text.push('\n');
        }
    }

    /// A cell is one line, so its paragraphs are parted by breaks.
    fn cell(&mut self, paragraphs: &[Paragraph], footnotes: &[Footnote]) {
        let mut runs = Vec::new();
        for paragraph in paragraphs {
            runs.extend_from_slice(&paragraph.runs);
            runs.push(Run {
                source: paragraph.source.end.saturating_sub(1)..paragraph.source.end,
                ..Run::plain(Content::Break)
            });
        }
        self.text.push(' ');
        let start = self.text.len();
        self.runs(&runs, footnotes, Around { setting: Setting::Cell, ..Around::default() }, "");
        self.text.push_str(if self.text.len() > start { " " } else { "" });
        if let Some(last) = paragraphs.last() {
            self.end(last, '|', inside(0, "cell"));
        }
    }
}
