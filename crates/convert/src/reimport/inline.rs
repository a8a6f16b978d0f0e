//! Writes a change to words. It starts inside the markup that is open on its left and ends inside
//! what is open on its right, so it leaves the draft balanced whichever other changes are accepted.

use std::ops::Range;

use burnish_draft::prose::{Replacement, Stretch};

use super::flat::{CELL, END};
use super::kept::{gaps_before, inside};
use super::look::{Look, Mark};
use super::writer::Writer;
use crate::flow::{Content, Role, Run, Style};
use crate::markdown::write::{Around, Setting, write_runs};

/// An element that is open, with the draft's own delimiters if it is one of the draft's.
#[derive(Clone, PartialEq)]
struct Open<'a> {
    mark: Mark<'a>,
    open: String,
    close: String,
    /// Its words, if they are also its label, which has to be spelt out once they change.
    label: Option<&'a str>,
}

impl<'a> Open<'a> {
    fn new(mark: Mark<'a>) -> Self {
        let sample = Run { style: mark.style(), ..Run::plain(Content::Text("x".into())) };
        let sample = write_runs(&[sample], &[], Around::default());
        let (open, close) = sample.split_once('x').unwrap_or_default();
        Self { mark, open: open.to_owned(), close: close.to_owned(), label: None }
    }
}

struct Line<'a> {
    text: String,
    /// Outermost first.
    open: Vec<Open<'a>>,
    /// Spaces and tags, which go outside whatever closes or opens before the next words.
    waiting: String,
    /// What is open where the change ends.
    last: Vec<Open<'a>>,
}

impl<'a> Line<'a> {
    /// Closes and opens what it takes to have `look`. `there` is what the draft has open there.
    fn take(&mut self, look: Look<'a>, there: &[Open<'a>]) {
        let is_wanted =
            |it: &&Open| look.has(it.mark) || (!it.mark.is_seen() && there.contains(it));
        let mut wanted: Vec<_> = self.open.iter().take_while(is_wanted).cloned().collect();
        let known = there.iter().chain(&self.last).chain(&self.open).filter(is_wanted).cloned();
        for open in known.chain(look.marks().map(Open::new)) {
            if wanted.iter().all(|it| it.mark != open.mark) {
                wanted.push(open);
            }
        }
        wanted.sort_by_key(|it| it.mark == Mark::Code);
        self.enter(wanted);
    }

    fn enter(&mut self, wanted: Vec<Open<'a>>) {
        let shared = self.open.iter().zip(&wanted).take_while(|(a, b)| a == b).count();
        for open in self.open[shared..].iter().rev() {
            match open.label.filter(|label| !self.text.ends_with(&format!("[{label}"))) {
                Some(label) => self.text.extend(["][", label, "]"]),
                None => self.text.push_str(&open.close),
            }
        }
        self.text.push_str(&std::mem::take(&mut self.waiting));
        self.text.extend(wanted[shared..].iter().map(|it| it.open.as_str()));
        self.open = wanted;
    }
}

impl Writer<'_> {
    /// Keeps the bytes of all that is kept in `at`.
    pub fn amend(&self, at: &Stretch) -> Replacement {
        let range = self.seam(at.old.start).start..self.seam(at.old.end).end;
        let mut line = Line {
            text: String::new(),
            open: self.open_at(range.start),
            waiting: String::new(),
            last: self.open_at(range.end),
        };
        let kept: Vec<_> = inside(&self.comparison.kept, at.new.clone())
            .filter(|it| at.old.start <= it.old.start && it.old.end <= at.old.end)
            .collect();
        line.waiting = self.undelimited(self.seam(at.old.start));
        for (gap, kept) in gaps_before(at, &kept) {
            self.retype(&mut line, &gap, &range);
            if let Some(kept) = kept {
                self.keep(&mut line, kept, &range);
            }
        }
        line.enter(line.last.clone());
        Replacement { range, text: line.text }
    }

    /// Writes `at` afresh. No markup is open at either of its ends.
    pub fn rewrite(&self, at: &Stretch) -> Replacement {
        let (first, last) = (self.seam(at.old.start), self.seam(at.old.end));
        let range = self.outside(first.end).start..self.outside(last.start).end;
        let (mut text, mut start) = (String::new(), at.new.start);
        for piece in self.new.text[at.new.clone()].split(END) {
            if start > at.new.start {
                text.push_str(&self.split(at.old.start, start));
            }
            let part = start..start + piece.len();
            let written = write_runs(&self.runs(part.clone()), self.labels, self.around(&part));
            text.push_str(&written.replace('\n', &self.line_end(at.old.start)));
            start = part.end + END.len_utf8();
        }
        Replacement { range, text }
    }

    fn open_at(&self, at: usize) -> Vec<Open<'_>> {
        let text = |range: &Range<usize>| self.text[range.clone()].to_owned();
        let around = self.markup.around(at).into_iter();
        around
            .map(|it| Open {
                mark: it.mark(),
                open: text(&it.open),
                close: text(&it.close),
                label: it.own_label(self.text),
            })
            .collect()
    }

    fn keep<'a>(&'a self, line: &mut Line<'a>, kept: &Stretch, whole: &Range<usize>) {
        for (old, part) in self.old.spans_in(kept.old.clone()) {
            let shift = |at: usize| kept.old.start + at - kept.new.start;
            let start = kept.new.start + part.start - kept.old.start;
            for (new, part) in self.new.spans_in(start..start + part.len()) {
                let piece = Stretch { old: shift(part.start)..shift(part.end), new: part };
                let is_code = |look: Look| look.has(Mark::Code);
                let is_whole = old.is_exact() || piece.old == old.at;
                let is_retyped = match self.is_markdown() {
                    true => !is_whole || is_code(old.look()) != is_code(new.look()),
                    false => new.look().shift().is_some(),
                };
                if is_retyped {
                    self.retype(line, &piece, whole);
                    continue;
                }
                let source = self.seam(piece.old.start).end..self.seam(piece.old.end).start;
                let words = if old.is_exact() {
                    old.source_of(self.old.trimmed(piece.old.clone()))
                } else {
                    source.clone()
                };
                if self.old.trimmed(piece.old.clone()).is_empty() {
                    line.waiting.push_str(&self.text[source]);
                } else {
                    let is_note =
                        old.run.is_some_and(|run| matches!(run.content, Content::Footnote(_)));
                    let look = if is_note || !self.is_markdown() { old.look() } else { new.look() };
                    line.waiting.push_str(&self.text[source.start..words.start]);
                    // The draft may raise plain figures, where the flat text has small ones.
                    let there = self.open_at(words.start);
                    let is_hidden =
                        |it: &Mark| matches!(it, Mark::Shift(_)) && !old.look().has(*it);
                    let hidden = there.iter().map(|it| it.mark).find(is_hidden);
                    line.take(look.with_shift(hidden.or(look.shift())), &there);
                    line.text.push_str(&self.text[words.clone()]);
                    line.waiting.push_str(&self.text[words.end..source.end]);
                }
                line.waiting.push_str(&self.undelimited(self.seam(piece.old.end)));
            }
        }
    }

    /// Writes the new side of `gap`, and what Word never showed of its old side.
    fn retype<'a>(&'a self, line: &mut Line<'a>, gap: &Stretch, whole: &Range<usize>) {
        let replaced = self.old.trimmed(gap.old.clone());
        let mut there = self.open_at(self.seam(replaced.start).end);
        if replaced.is_empty() {
            there.retain(|it| line.open.contains(it));
        }
        // What is added at the end of a line, or before a tag opens, stays on this side of it.
        let is_before = gap.old.is_empty()
            && !line.waiting.trim().is_empty()
            && !line.waiting.starts_with("</");
        let is_first = line.text.is_empty() && self.seam(gap.old.start).start == whole.start;
        let mut unseen =
            if is_before && is_first { std::mem::take(&mut line.waiting) } else { String::new() };
        let mut start = gap.new.start;
        for piece in self.new.text[gap.new.clone()].split(END) {
            if start > gap.new.start {
                line.enter(Vec::new());
                line.text.push_str(&self.split(gap.old.start, start));
            }
            self.add(line, start..start + piece.len(), gap, &there);
            start += piece.len() + END.len_utf8();
        }
        for (_, part) in self.old.spans_in(gap.old.clone()) {
            let rest = self.undelimited(self.seam(part.end));
            if part.end == gap.old.end || !rest.trim().is_empty() {
                unseen.push_str(&rest);
            }
        }
        line.waiting.push_str(&unseen);
    }

    /// Writes new words from within one block.
    fn add<'a>(
        &'a self,
        line: &mut Line<'a>,
        range: Range<usize>,
        gap: &Stretch,
        there: &[Open<'a>],
    ) {
        let is_code =
            self.old.blocks[self.old.block_at(gap.old.start)].shape().role() == Role::Code;
        let is_raw = !self.is_markdown() || is_code || self.is_verbatim(&gap.old);
        let line_end = self.line_end(gap.old.start);
        let spans: Vec<_> = self.new.spans_in(range).collect();
        for spans in spans.chunk_by(|a, b| a.0.look() == b.0.look()) {
            let (look, part) = (spans[0].0.look(), spans[0].1.start..spans[spans.len() - 1].1.end);
            let write = |range: Range<usize>| {
                let mut runs = self.runs(range.clone());
                if is_raw || look.has(Mark::Code) {
                    return runs
                        .iter()
                        .map(Run::characters)
                        .collect::<String>()
                        .replace('\n', &line_end);
                }
                for run in &mut runs {
                    run.style = Style { verbatim: run.style.verbatim, ..Style::default() };
                }
                let written = write_runs(&runs, self.labels, self.around(&range));
                let is_bare = written.contains('\n') && self.has_bare_breaks(gap.old.start);
                written
                    .replace("\\\n", if is_bare { "\n" } else { "\\\n" })
                    .replace('\n', &line_end)
            };
            let words = self.new.trimmed(part.clone());
            line.waiting.push_str(&write(part.start..words.start));
            if !words.is_empty() {
                line.take(
                    if self.is_markdown() && !is_code { look } else { Look::default() },
                    there,
                );
                line.text.push_str(&write(words.clone()));
                line.waiting.push_str(&write(words.end..part.end));
            }
        }
    }

    /// Whether the block at a place of the old text breaks its lines with no mark, as verse may.
    fn has_bare_breaks(&self, at: usize) -> bool {
        let mut runs = self.old.blocks[self.old.block_at(at)].paragraphs[0].runs.iter();
        runs.any(|run| run.content == Content::Break && &self.text[run.source.clone()] == "\n")
    }

    /// Whether a range of the old text lies inside math or a citation key.
    fn is_verbatim(&self, range: &Range<usize>) -> bool {
        let is_verbatim = |at: usize| {
            self.old.spans[self.old.span_at(at)].run.is_some_and(|run| run.style.verbatim)
        };
        range.start > 0 && is_verbatim(range.start - 1) && is_verbatim(range.end)
    }

    /// What stands beside part of the new text.
    fn around(&self, part: &Range<usize>) -> Around {
        let (text, shape) =
            (&self.new.text, self.new.blocks[self.new.block_at(part.start)].shape());
        let before = text[..part.start].chars().next_back().filter(|c| ![END, CELL].contains(c));
        let after = text[part.end..].chars().next().filter(|c| ![END, CELL].contains(c));
        // The draft may wrap there.
        let wraps =
            inside(&self.comparison.kept, part.start.saturating_sub(1)..part.start).any(|kept| {
                self.text[self.old.spans[self.old.span_at(kept.old.start)].source.clone()]
                    .ends_with('\n')
            });
        let setting = match shape.role() {
            _ if shape.row().is_some() => Setting::Cell,
            Role::Heading(_) => Setting::Heading,
            _ => Setting::Body,
        };
        Around { before: if wraps { Some('\n') } else { before }, after, setting }
    }
}
