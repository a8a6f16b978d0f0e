//! Edit and Write: from what a model sent to the pieces that it really changes.

use std::ops::Range;

use super::conventions::Conventions;
use super::diff::differing;
use super::find;
use super::fit::{Passage, fit};
use super::fold::is_grapheme_boundary;
use super::split::split;
use super::swap::Swap;
use super::{Miss, Replacement, Syntax};
use crate::reading;

/// How far, in bytes, to look for the ends of the paragraph around a change.
const CONTEXT: usize = 1500;
/// How far, in bytes, to look on each side of a change for the draft's conventions.
const SAMPLE: usize = 8000;

/// What replacing `old` with `new` really changes, as sorted disjoint pieces: one for each changed
/// sentence, trimmed to whole words, or one for all that only makes sense whole.
pub fn edit(
    text: &str,
    syntax: Syntax,
    old: &str,
    new: &str,
    replace_all: bool,
) -> Result<Vec<Replacement>, Miss> {
    let (old, new) = (old.replace("\r\n", "\n"), new.replace("\r\n", "\n"));
    if old == new && !old.is_empty() {
        return Err(Miss::NoChange);
    }
    let found = if replace_all { find::all(text, &old)? } else { vec![find::unique(text, &old)?] };
    let swaps = Swap::of(text, found, &old, &new);
    let pieces = Draft::of(text, syntax).revise(&swaps);
    if pieces.is_empty() { Err(Miss::NoChange) } else { Ok(pieces) }
}

/// What making the whole draft read `content` really changes, in pieces as for [`edit`].
pub fn rewrite(text: &str, syntax: Syntax, content: &str) -> Vec<Replacement> {
    let content = content.replace("\r\n", "\n");
    if text.trim().is_empty() || content.trim().is_empty() {
        return Vec::from_iter(
            (text != content).then_some(Replacement { range: 0..text.len(), text: content }),
        );
    }
    // How a file ends is the author's habit, which a model neither sees nor means to change.
    let content = [content.trim_end(), &text[text.trim_end().len()..]].concat();
    let middle = differing(text, &content);
    let swap =
        Swap { quoted: &text[middle.old.clone()], wanted: &content[middle.new], range: middle.old };
    if swap.quoted == swap.wanted { Vec::new() } else { Draft::of(text, syntax).revise(&[swap]) }
}

struct Draft<'a> {
    text: &'a str,
    syntax: Syntax,
    verbatim: Vec<Range<usize>>,
}

impl<'a> Draft<'a> {
    fn of(text: &'a str, syntax: Syntax) -> Self {
        Draft { text, syntax, verbatim: reading::blocks(text, syntax) }
    }

    /// Only the paragraphs around the swaps are read closely, so an Edit costs little in a long draft.
    fn revise(&self, swaps: &[Swap]) -> Vec<Replacement> {
        let Some(first) = swaps.first() else { return Vec::new() };
        let at = first.range.start;
        let around = self.text.floor_char_boundary(at.saturating_sub(SAMPLE))
            ..self.text.ceil_char_boundary(at + SAMPLE);
        let sample = self.surroundings(&around);
        let conventions =
            Conventions::of(&self.text[sample.clone()], self.syntax, sample.start == 0);

        // A name changed throughout would otherwise have the whole draft read closely.
        let renames = swaps.len() > 1 && swaps.iter().all(Swap::is_word_for_word);
        let window = |swap: &Swap| {
            let paragraph = self.surroundings(&swap.range);
            if renames { self.sentence(&swap.range, paragraph) } else { paragraph }
        };
        let placed: Vec<_> = swaps.iter().map(|swap| (window(swap), swap)).collect();
        let mut pieces = Vec::new();
        for group in placed.chunk_by(|(a, _), (b, _)| b.start <= a.end) {
            let window = group[0].0.start..group[group.len() - 1].0.end;
            let (mut quoted, mut wanted, mut copied) = (String::new(), String::new(), window.start);
            for (_, swap) in group {
                let between = &self.text[copied..swap.range.start.max(copied)];
                quoted.extend([between, swap.quoted]);
                wanted.extend([between, swap.wanted]);
                copied = swap.range.end;
            }
            quoted.push_str(&self.text[copied..window.end]);
            wanted.push_str(&self.text[copied..window.end]);
            let author = &self.text[window.clone()];
            let passage = Passage {
                author,
                quoted: &quoted,
                wanted: &wanted,
                starts_draft: window.start == 0,
            };
            pieces.extend(split(author, &fit(&conventions, &passage)).into_iter().map(|piece| {
                Replacement {
                    range: window.start + piece.range.start..window.start + piece.range.end,
                    text: piece.text,
                }
            }));
        }
        pieces
    }

    /// The range grown to the stops on each side of it, within its paragraph.
    fn sentence(&self, range: &Range<usize>, paragraph: Range<usize>) -> Range<usize> {
        let stop = |c| matches!(c, '.' | '!' | '?' | '。' | '．' | '！' | '？');
        let start = self.text[paragraph.start..range.start].rfind(stop).unwrap_or(0);
        let end = self.text[range.end..paragraph.end].find(stop);
        paragraph.start + start..end.map_or(paragraph.end, |end| range.end + end)
    }

    /// The range grown to whole paragraphs where their ends are near, and to whole verbatim blocks.
    fn surroundings(&self, range: &Range<usize>) -> Range<usize> {
        let text = self.text;
        let (mut from, mut until) =
            (range.start.saturating_sub(CONTEXT), text.len().min(range.end + CONTEXT));
        while !is_grapheme_boundary(text, from) {
            from -= 1;
        }
        while !is_grapheme_boundary(text, until) {
            until += 1;
        }
        let (before, after) = (&text[from..range.start], &text[range.end..until]);
        let first_line = || before.find('\n').filter(|_| from > 0).map(|at| at + 1);
        let last_line = || after.rfind('\n').filter(|_| until < text.len());
        let start =
            before.rfind("\n\n").map(|at| at + 2).or_else(first_line).map_or(from, |at| from + at);
        let end = after.find("\n\n").or_else(last_line).map_or(until, |at| range.end + at);
        let block = |at: usize| {
            self.verbatim
                .get(self.verbatim.partition_point(|block| block.end < at))
                .filter(|block| block.start <= at)
        };
        block(start).map_or(start, |block| block.start)..block(end).map_or(end, |block| block.end)
    }
}
