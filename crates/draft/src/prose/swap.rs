//! The range of the draft that one match of an Edit stands for, white space included.

use std::ops::Range;

use super::find::Match;
use super::fold::line_breaks;
use super::layout::{body, line_at};
use crate::script::columns;

/// A range of the draft, as the model quoted it and as the model wants it.
pub struct Swap<'a> {
    pub range: Range<usize>,
    pub quoted: &'a str,
    pub wanted: &'a str,
}

impl<'a> Swap<'a> {
    /// One for each match, in order.
    pub fn of(text: &'a str, found: Vec<Match>, quoted: &'a str, wanted: &'a str) -> Vec<Self> {
        let mut swaps: Vec<Self> = Vec::with_capacity(found.len());
        for found in found {
            let mut swap = Self::at(text, found, quoted, wanted);
            // Lines that are cut one after another would each claim the break between them.
            while let Some(last) =
                swaps.pop_if(|last| wanted.trim().is_empty() && swap.range.start < last.range.end)
            {
                let both = last.range.start..swap.range.end;
                swap = Self::cut(text, whole_lines(text, &both).unwrap_or(both));
            }
            swaps.push(swap);
        }
        swaps
    }

    fn cut(text: &'a str, range: Range<usize>) -> Self {
        Swap { quoted: &text[range.clone()], wanted: "", range }
    }

    /// White space around a quotation that was not exact is left out if the model left it as it
    /// was, and otherwise stands for the white space that the draft has there.
    fn at(text: &'a str, found: Match, mut quoted: &'a str, mut wanted: &'a str) -> Self {
        let mut range = found.range;
        if wanted.trim().is_empty()
            && let Some(range) = whole_lines(text, &range)
        {
            return Self::cut(text, range);
        }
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

    /// Whether one word takes the place of another, with no mark to fit and no line to wrap.
    pub fn is_word_for_word(&self) -> bool {
        let is_word = |text: &str| !text.is_empty() && text.chars().all(char::is_alphanumeric);
        is_word(self.quoted)
            && is_word(self.wanted)
            && columns(self.wanted) <= columns(self.quoted) + 4
    }
}

/// What to cut so that a paragraph, list item or table row leaves no hole: its lines, and the
/// lesser of the breaks on its two sides. `None` unless the range is whole lines of words.
fn whole_lines(text: &str, range: &Range<usize>) -> Option<Range<usize>> {
    let words = &text[range.clone()];
    let start = range.end - words.trim_start().len();
    let end = range.start + words.trim_end().len();
    let (first, last) = (line_at(text, start).start, line_at(text, end).end);
    if start >= end || !body(&text[first..start]).is_empty() || !text[end..last].trim().is_empty() {
        return None;
    }
    let blank = |line: &&str| body(line).is_empty();
    let above: usize =
        text[..first].split_inclusive('\n').rev().take_while(blank).map(str::len).sum();
    let below: usize = text[last..].split_inclusive('\n').take_while(blank).map(str::len).sum();
    let (before, after) = ((first - above).saturating_sub(1)..first, last..last + below);
    let is_lesser = line_breaks(&text[before.clone()]) < line_breaks(&text[after.clone()]);
    let takes_before = above < first && (is_lesser || after.end == text.len());
    Some(if takes_before { before.start..last } else { first..after.end })
}

/// How many bytes of the white space that `chars` starts with answer to `gap`: no more lines than it has.
fn like(gap: &str, chars: impl Iterator<Item = char>) -> usize {
    let mut breaks = gap.matches('\n');
    let within = |c: &char| match c {
        '\n' => breaks.next().is_some(),
        _ => c.is_whitespace() || gap.contains(*c),
    };
    chars.take_while(within).map(char::len_utf8).sum()
}
