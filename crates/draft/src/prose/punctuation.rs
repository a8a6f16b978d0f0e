//! What each mark is doing: in which language, whether it opens or closes, whether it is prose at all.

use std::ops::Range;

use super::fold::{CharKind, line_breaks};
use super::layout::opens_block;
use super::token::Tokens;
use super::{Syntax, sentence};
use crate::reading::{Part, Reading};

pub struct Punctuation<'a> {
    pub tokens: Tokens<'a>,
    pub reading: Reading,
    chinese: Vec<bool>,
    /// For a quotation mark or a parenthesis, the token that opens its pair: itself, if it does.
    opener: Vec<Option<usize>>,
    /// The quotation marks that open inside another quotation, in order.
    nested: Vec<usize>,
}

impl<'a> Punctuation<'a> {
    pub fn of(text: &'a str, syntax: Syntax, starts_draft: bool) -> Self {
        let tokens = Tokens::with_numbers_apart(text);
        let mut punctuation = Punctuation {
            opener: vec![None; tokens.len()],
            tokens,
            reading: Reading::of_excerpt(text, syntax, starts_draft),
            chinese: Vec::new(),
            nested: Vec::new(),
        };
        punctuation.tell_languages();
        punctuation.pair_marks();
        punctuation
    }

    pub fn is_verbatim(&self, index: usize) -> bool {
        !self.reading.is_prose(self.tokens.start(index))
    }

    /// What the token is part of, if not prose.
    pub fn part(&self, index: usize) -> Option<Part> {
        self.reading.part(self.tokens.start(index))
    }

    /// Whether a line break before this token ends or begins something that needs its own line.
    pub fn needs_break(&self, index: usize) -> bool {
        use Part::*;
        let (before, after) = (self.part(index.wrapping_sub(1)), self.part(index));
        matches!(before, Some(Comment | Reference))
            || matches!(after, Some(Comment | Reference | LinkTarget | FootnoteMark | Tag))
    }

    pub fn gap_range(&self, index: usize) -> Range<usize> {
        self.tokens.gap_start(index)..self.tokens.start(index)
    }

    pub fn is_verbatim_gap(&self, index: usize) -> bool {
        self.reading.surrounds(self.gap_range(index))
    }

    /// Whether the token is in a paragraph that is mostly Chinese.
    pub fn is_chinese(&self, index: usize) -> bool {
        self.chinese[index]
    }

    pub fn opener(&self, index: usize) -> Option<usize> {
        self.opener[index]
    }

    pub fn opens(&self, index: usize) -> bool {
        self.opener[index] == Some(index)
    }

    pub fn is_nested(&self, index: usize) -> bool {
        self.opener[index].is_some_and(|opener| self.nested.binary_search(&opener).is_ok())
    }

    /// Whether a list item, a heading or the like starts at this token, were it first in its line.
    pub fn opens_block(&self, index: usize) -> bool {
        opens_block(&self.tokens.text[self.tokens.start(index)..])
    }

    pub fn starts_line(&self, index: usize) -> bool {
        index == 0 || index >= self.tokens.len() || self.tokens.gap(index).contains('\n')
    }

    /// Whether the nearest word on either side of a mark is Chinese.
    pub fn is_beside_han(&self, index: usize) -> bool {
        let tokens = &self.tokens;
        let before = (index.saturating_sub(4)..index).rev().find(|&at| tokens.is_word(at));
        let after = (index + 1..index + 5).find(|&at| tokens.is_word(at));
        [before, after].into_iter().flatten().any(|at| tokens.kind(at) == CharKind::Han)
    }

    /// Whether the gap before this token parts a Chinese character from a Latin word or a number.
    pub fn is_script_border(&self, index: usize) -> bool {
        let sides = (self.tokens.kind(index.wrapping_sub(1)), self.tokens.kind(index));
        matches!(sides, (CharKind::Han, CharKind::Letter) | (CharKind::Letter, CharKind::Han))
            && !self.is_verbatim_gap(index)
    }

    fn tell_languages(&mut self) {
        let mut lead = 0_isize;
        for index in 0..=self.tokens.len() {
            if self.starts_line(index) && sentence::starts_at(&self.tokens, index) {
                self.chinese.resize(index, lead > 0);
                lead = 0;
            }
            lead += match self.tokens.kind(index) {
                CharKind::Han => 3,
                CharKind::Letter if !self.is_verbatim(index) => -2,
                _ => 0,
            };
        }
    }

    fn pair_marks(&mut self) {
        let mut open: [Vec<usize>; 3] = Default::default();
        for index in 0..self.tokens.len() {
            if line_breaks(self.tokens.gap(index)) > 1 {
                open.iter_mut().for_each(Vec::clear);
            }
            let (stack, opens) = match self.tokens.mark(index) {
                Some('"') => (0, self.quote_opens(index, open[0].is_empty())),
                Some('\'') => (1, self.quote_opens(index, open[1].is_empty())),
                Some(mark @ ('(' | ')')) => (2, mark == '('),
                _ => continue,
            };
            if self.is_verbatim(index) {
                continue;
            }
            if opens && stack < 2 && !open[1 - stack].is_empty() {
                self.nested.push(index);
            }
            if opens {
                open[stack].push(index);
            }
            self.opener[index] = if opens { Some(index) } else { open[stack].pop() };
        }
    }

    fn quote_opens(&self, index: usize, none_is_open: bool) -> bool {
        let tokens = &self.tokens;
        let (mark, next) = (tokens.get(index), tokens.get(index + 1));
        if !matches!(mark, "\"" | "'" | "＂" | "＇") {
            return mark.starts_with(['“', '‘', '「', '『', '«', '„', '‚', '〝', '`']);
        }
        let space_before = index == 0 || !tokens.gap(index).is_empty();
        let space_after = next.is_empty() || !tokens.gap(index + 1).is_empty();
        let previous = tokens.mark(index.wrapping_sub(1));
        if self.is_chinese(index) {
            return previous == Some(':') || (none_is_open && !self.starts_line(index + 1));
        }
        let decade = next.len() == 3
            && next.starts_with(|c: char| c.is_ascii_digit())
            && next.ends_with("0s");
        if mark == "'" && (decade || ["tis", "Tis", "twas", "Twas", "em", "til"].contains(&next)) {
            return false;
        }
        match (space_before, space_after) {
            (true, false) => true,
            (false, true) => false,
            (true, true) => none_is_open,
            (false, false) => none_is_open && previous.is_some_and(|it| "([{-\"'*_:".contains(it)),
        }
    }
}
