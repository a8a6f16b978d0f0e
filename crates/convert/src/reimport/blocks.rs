//! Writes changes to whole blocks, with the margins and blank lines that the draft uses.

use std::ops::Range;

use burnish_draft::markdown::Attributes;
use burnish_draft::prose::{Replacement, Stretch};
use burnish_draft::script::joins_tightly;

use super::flat::Block;
use super::kept::inside;
use super::margin::{Level, blank_line, first_line, later_lines, levels_like, lines, may_be_tight};
use super::writer::Writer;
use crate::flow::{Paragraph, Role, Run};
use crate::markdown::write::write_paragraphs;

/// A block beside the place where lines part.
#[derive(Clone, Copy)]
struct Side<'a> {
    block: &'a Block<'a>,
    levels: &'a [Level],
}

impl Side<'_> {
    /// A paragraph of the running text.
    fn is_prose(self) -> bool {
        let kind = self.block.paragraphs[0].kind;
        self.block.shape().is_paragraph() && self.levels.is_empty() && kind.is_none()
    }
}

impl Writer<'_> {
    /// With `is_afresh`, no words are copied from the draft.
    pub fn replace(&self, blocks: &Stretch, is_afresh: bool) -> Vec<Replacement> {
        // Definitions and HTML comments between the blocks stay.
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for index in blocks.old.clone() {
            match stretches.last_mut() {
                Some(last) if self.follows_directly(index) => last.end = index + 1,
                _ => stretches.push(index..index + 1),
            }
        }
        let mut stretches = stretches.into_iter();
        let written = (!blocks.new.is_empty()).then(|| {
            let old = stretches.next().unwrap_or(blocks.old.clone());
            self.put(&Stretch { old, new: blocks.new.clone() }, is_afresh)
        });
        written.into_iter().chain(stretches.map(|blocks| self.cut(self.lines(&blocks)))).collect()
    }

    /// Removes lines, and the slighter of the gaps on their two sides.
    pub fn cut(&self, lines: Range<usize>) -> Replacement {
        let (head, tail) = (&self.text[..lines.start], &self.text[lines.end..]);
        let blank = |line: &&str| is_blank(line);
        let above: usize = head.split_inclusive('\n').rev().take_while(blank).map(str::len).sum();
        let below: usize = tail.split_inclusive('\n').take_while(blank).map(str::len).sum();
        let weight =
            |gap: &str| (gap.matches('\n').count(), std::cmp::Reverse(gap.matches('>').count()));
        let range = if above == head.len() {
            lines.start..lines.end + below
        } else if below == tail.len()
            || weight(&head[head.len() - above - 1..]) < weight(&tail[..below])
        {
            lines.start - above - 1..lines.end
        } else {
            lines.start..lines.end + below
        };
        Replacement { range, text: String::new() }
    }

    /// What parts a paragraph at `old`, where a new block starts at `new`.
    pub fn split(&self, old: usize, new: usize) -> String {
        let (index, block) = (self.old.block_at(old), &self.new.blocks[self.new.block_at(new)]);
        let above = self.side(index);
        let levels = levels_like(block.shape(), &[above.map_or(&[], |it| it.levels)]);
        let below = Side { block, levels: &levels };
        self.parting(above.unwrap_or(below), below, index) + &self.first_line(below, index)
    }

    /// What ends a line inside the block at `old`, and starts the next.
    pub fn line_end(&self, old: usize) -> String {
        let index = self.old.block_at(old);
        let block = &self.old.blocks[index];
        if block.shape().role() != Role::Code {
            return format!(
                "\n{}",
                self.side(index).map(|it| later_lines(it.levels)).unwrap_or_default()
            );
        }
        let first = self.old.spans[self.old.span_at(block.at.start)].source.start;
        let margin = &self.text[lines(self.text, first..first).start..first];
        format!("\n{}", margin.replace(|c| c != '>' && c != '\t', " "))
    }

    /// The end of the paragraph, list, quotation or table that holds a place in the source.
    pub fn end_of_all_around(&self, at: usize) -> usize {
        let (blocks, end) = (&self.old.blocks[self.blocks.clone()], lines(self.text, at..at).end);
        let Some(holder) = blocks.partition_point(|it| it.source().start <= end).checked_sub(1)
        else {
            return end;
        };
        let inside = blocks[holder..].iter().take_while(|it| !it.paragraphs[0].within.is_empty());
        let last = self.blocks.start + holder + inside.count().saturating_sub(1);
        self.lines(&(last..last + 1)).end.max(end)
    }

    fn put(&self, blocks: &Stretch, is_afresh: bool) -> Replacement {
        let Range { start, end } = blocks.old;
        let (above, below) = (start.checked_sub(1).and_then(|it| self.side(it)), self.side(end));
        let replaced = self.side(start).filter(|_| start < end);
        let mut margins: Vec<Vec<Level>> = Vec::new();
        for block in &self.new.blocks[blocks.new.clone()] {
            let around = [above, replaced, below].map(|side| side.map(|it| it.levels));
            let nearby: Vec<_> = margins
                .last()
                .map(Vec::as_slice)
                .into_iter()
                .chain(around.into_iter().flatten())
                .collect();
            margins.push(levels_like(block.shape(), &nearby));
        }
        let sides = self.new.blocks[blocks.new.clone()].iter().zip(&margins);
        let sides: Vec<_> = sides.map(|(block, levels)| Side { block, levels }).collect();
        let mut text = String::new();
        for (offset, &side) in sides.iter().enumerate() {
            if offset > 0 {
                text += &self.parting(sides[offset - 1], side, start);
            }
            text += &self.first_line(side, start);
            let indent = later_lines(side.levels);
            for (number, line) in
                self.block(blocks.new.start + offset, is_afresh).split('\n').enumerate()
            {
                let margin = if line.is_empty() { indent.trim_end() } else { &indent };
                text.extend(if number == 0 { ["", "", line] } else { ["\n", margin, line] });
            }
        }

        let (first, last) = (sides[0], sides[sides.len() - 1]);
        let lead = above.map_or("\n\n".into(), |above| self.parting(above, first, start));
        let trail = below.map_or("\n\n".into(), |below| self.parting(last, below, start));
        let (range, lead, trail) = match (above, below) {
            _ if start < end => {
                let lines = self.lines(&blocks.old);
                (
                    lines.clone(),
                    self.lacking_before(lines.start, &lead),
                    self.lacking_after(lines.end, &trail),
                )
            }
            (Some(_), _) if below.is_none() || lead.len() <= trail.len() => {
                let at = self.lines(&(start - 1..start)).end;
                (at..at, lead.as_str(), self.lacking_after(at, &trail))
            }
            (_, Some(_)) => {
                let at = self.lines(&(end..end + 1)).start;
                (at..at, self.lacking_before(at, &lead), trail.as_str())
            }
            _ => {
                let at = self.text.trim_end().len();
                (
                    at..at,
                    if at == 0 { "" } else { "\n\n" },
                    if at == self.text.len() { "\n" } else { "" },
                )
            }
        };
        Replacement { range, text: [lead, &text, trail].concat() }
    }

    /// The part of `parting` that the draft lacks before the line that starts at `at`.
    fn lacking_before<'a>(&self, at: usize, parting: &'a str) -> &'a str {
        let line = self.text[..at].split_inclusive('\n').next_back().unwrap_or_default();
        if is_blank(line) { "" } else { &parting[1..] }
    }

    fn lacking_after<'a>(&self, at: usize, parting: &'a str) -> &'a str {
        let line = self.text[at..].split('\n').nth(1).unwrap_or_default();
        if is_blank(line) { "" } else { &parting[..parting.len() - 1] }
    }

    /// From the end of one block's last line to the start of the next one's first. `near` is an old
    /// block that shows the draft's habit.
    fn parting(&self, above: Side, below: Side, near: usize) -> String {
        let habit = |is_example: &dyn Fn(Side, Side) -> bool| {
            let nearby = [near, near.saturating_sub(1), near + 1].into_iter();
            let mut examples = nearby.filter(|&index| {
                let pair = index.checked_sub(1).and_then(|it| self.side(it)).zip(self.side(index));
                pair.is_some_and(|(above, below)| is_example(above, below))
            });
            examples.next().map(|index| &self.text[self.gap_before(index)])
        };
        let are_prose = |a: Side, b: Side| a.is_prose() && b.is_prose();
        if !self.is_markdown() {
            return habit(&are_prose).filter(|gap| is_blank(gap)).unwrap_or("\n\n").to_owned();
        }
        if are_prose(above, below) && habit(&are_prose) == Some("\n") {
            return "\n".into();
        }
        let are_items = |above: Side, below: Side| may_be_tight(above.levels, below.levels);
        let goes_on_a_table = below.block.shape().row().is_some_and(|cell| cell.row > 0)
            && above.block.shape().row().is_some();
        if goes_on_a_table
            || (are_items(above, below) && habit(&are_items).is_none_or(|gap| gap == "\n"))
        {
            return "\n".into();
        }
        format!("\n{}\n", blank_line(above.levels, below.levels))
    }

    /// A paragraph is indented as the one `near` is.
    fn first_line(&self, side: Side, near: usize) -> String {
        if self.is_markdown() && !side.is_prose() {
            return first_line(side.levels);
        }
        let mut nearby = [near, near.saturating_sub(1), near + 1].into_iter();
        let example =
            nearby.find(|&it| side.is_prose() && self.side(it).is_some_and(Side::is_prose));
        let line = example.map_or("", |index| &self.text[self.lines(&(index..index + 1))]);
        let indent = &line[..line.len() - line.trim_start().len()];
        // Markdown takes no account of other spaces, or makes code of them.
        indent.replace(|c: char| self.is_markdown() && c.is_ascii(), "")
    }

    /// A new block's lines, without their margins.
    fn block(&self, index: usize, is_afresh: bool) -> String {
        let block = &self.new.blocks[index];
        let (shape, paragraphs) = (block.shape(), self.paragraphs(index));
        let copied = self.copied(block).filter(|_| !is_afresh);
        if !self.is_markdown() {
            let cell = |it: &Paragraph| it.runs.iter().map(Run::characters).collect::<String>();
            return copied
                .unwrap_or_else(|| paragraphs.iter().map(cell).collect::<Vec<_>>().join("\t"));
        }
        if let Some(words) = copied {
            let lines = words.split('\n').map(|line| line.trim_start_matches([' ', '\t', '>']));
            return match shape.role() {
                Role::Heading(level) => {
                    format!("{} {}", "#".repeat(level.into()), unwrapped(lines))
                }
                _ => lines.collect::<Vec<_>>().join("\n"),
            };
        }
        // After a bullet, dashes would make a rule of the whole line.
        if shape.role() == Role::Rule && shape.opens_item() {
            return "___".into();
        }
        let written = write_paragraphs(&paragraphs, self.labels);
        // A row alone is written as a table's head.
        match shape.row() {
            Some(cell) if cell.row > 0 => written.lines().next().unwrap_or_default().to_owned(),
            _ => written.trim_end_matches('\n').to_owned(),
        }
    }

    /// A block's words in the draft's own bytes, if they come from one of its paragraphs.
    fn copied(&self, block: &Block) -> Option<String> {
        let mut kept = inside(&self.comparison.kept, block.at.clone());
        let index = self.old.block_at(kept.next()?.old.start);
        let old = self.side(index)?.block;
        let is_all_there = kept.all(|it| old.at.contains(&it.old.start));
        (is_all_there && old.shape().is_prose() && block.shape().is_prose()).then(|| {
            let Replacement { range, text } =
                self.amend(&Stretch { old: old.at.clone(), new: block.at.clone() });
            let lines = self.lines(&(index..index + 1));
            let (head, tail) =
                (&self.text[lines.start..range.start], &self.text[range.end..lines.end]);
            let tags = (
                head.find('<').map_or("", |at| &head[at..]),
                tail.rfind('>').map_or("", |at| &tail[..=at]),
            );
            let is_heading = matches!(block.shape().role(), Role::Heading(_));
            let is_named = is_heading && Attributes::opening(tail.trim_start()).is_some();
            [tags.0, &text, if is_named { tail } else { tags.1 }].concat()
        })
    }

    fn side(&self, index: usize) -> Option<Side<'_>> {
        let levels = self.margins.get(index.checked_sub(self.blocks.start)?)?;
        Some(Side { block: &self.old.blocks[index], levels })
    }

    /// Whether only blank lines part a block from the one before. A title block has its own order.
    fn follows_directly(&self, index: usize) -> bool {
        let gap = &self.text[self.gap_before(index)];
        gap.contains('\n') && is_blank(gap)
    }

    /// A table's head has the line of dashes under it, and a field shares its line with its name.
    fn lines(&self, blocks: &Range<usize>) -> Range<usize> {
        let last = &self.old.blocks[blocks.end - 1];
        if last.source().end <= self.front_matter.range.end {
            return self.old.blocks[blocks.start].source().start..last.source().end;
        }
        let all = lines(self.text, self.old.blocks[blocks.start].source().start..last.source().end);
        let is_head =
            last.shape().row().is_some_and(|cell| cell.row == 0) && all.end < self.text.len();
        if is_head { all.start..lines(self.text, all.end + 1..all.end + 1).end } else { all }
    }

    fn gap_before(&self, index: usize) -> Range<usize> {
        let start = self.lines(&(index..index + 1)).start;
        self.lines(&(index - 1..index)).end.min(start)..start
    }
}

fn is_blank(lines: &str) -> bool {
    lines.chars().all(|c| c.is_whitespace() || c == '>')
}

fn unwrapped<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let mut whole = String::new();
    for line in lines {
        let ends = whole.chars().next_back().zip(line.chars().next());
        let is_spaced = ends.is_some_and(|(a, b)| !joins_tightly(a, b));
        whole.extend([if is_spaced { " " } else { "" }, line]);
    }
    whole
}
