//! Edit and Write: from what a model sent to the pieces that it really changes.

use std::ops::Range;

use super::conventions::Conventions;
use super::diff::differing;
use super::find::{self, Match};
use super::fit::{Passage, fit};
use super::fold::is_grapheme_boundary;
use super::split::split;
use super::{Miss, Replacement, Syntax, verbatim};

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
    let found = if replace_all { find::all(text, &old)? } else { vec![find::unique(text, &old)?] };
    let swaps: Vec<_> = found.into_iter().map(|found| Swap::at(text, found, &old, &new)).collect();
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

/// A range of the draft, as the model quoted it and as the model wants it.
struct Swap<'a> {
    range: Range<usize>,
    quoted: &'a str,
    wanted: &'a str,
}

impl<'a> Swap<'a> {
    /// White space around a quotation that was not exact is left out if the model left it as it
    /// was, and otherwise stands for the white space that the draft has there.
    fn at(text: &str, found: Match, mut quoted: &'a str, mut wanted: &'a str) -> Self {
        let mut range = found.range;
        if !found.exact {
            let space = |c: char| c.is_whitespace() || c == '>';
            let lead = &quoted[..quoted.len() - quoted.trim_start_matches(space).len()];
            match wanted.strip_prefix(lead) {
                Some(rest) => (quoted, wanted) = (&quoted[lead.len()..], rest),
                None => range.start -= like(lead, text[..range.start].chars().rev()),
            }
            let trail = &quoted[quoted.trim_end().len()..];
            match wanted.strip_suffix(trail) {
                Some(rest) => (quoted, wanted) = (quoted.trim_end(), rest),
                None => range.end += like(trail, text[range.end..].chars()),
            }
        }
        Swap { range, quoted, wanted }
    }
}

/// How many bytes of the white space that `chars` starts with answer to `gap`: no more lines than it has.
fn like(gap: &str, chars: impl Iterator<Item = char>) -> usize {
    let mut breaks = gap.matches('\n').count();
    let within = |c: &char| match c {
        '\n' if breaks == 0 => false,
        '\n' => {
            breaks -= 1;
            true
        }
        _ => c.is_whitespace() || gap.contains(*c),
    };
    chars.take_while(within).map(char::len_utf8).sum()
}

struct Draft<'a> {
    text: &'a str,
    syntax: Syntax,
    verbatim: Vec<Range<usize>>,
}

impl<'a> Draft<'a> {
    fn of(text: &'a str, syntax: Syntax) -> Self {
        Draft { text, syntax, verbatim: verbatim::blocks(text, syntax, true) }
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

        let placed: Vec<_> =
            swaps.iter().map(|swap| (self.surroundings(&swap.range), swap)).collect();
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
