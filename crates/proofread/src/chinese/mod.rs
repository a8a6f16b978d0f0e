//! What the Chinese checks stand on: how a draft sets its spaces and marks. It reports no errors itself.

pub mod marks;

use std::collections::{HashMap, HashSet};

use burnish_draft::script::is_han;

use self::marks::narrow;
use crate::paragraph::{Paragraph, SPARED};

/// How often a draft must break a rule of typesetting before that can be its way.
const HABIT: usize = 5;

/// Something that a draft may do either way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Custom {
    SpaceBesideLetters,
    SpaceBesideDigits,
    SpaceBesideMarks,
    HalfWidth(char),
    FullWidthLetters,
}

#[derive(Default)]
pub struct ChineseHabits {
    /// How often the draft does each, and how often it does not.
    tallies: HashMap<(Custom, bool), usize>,
}

impl ChineseHabits {
    pub fn learn(&mut self, paragraph: &Paragraph) {
        if !is_chinese(paragraph) {
            return;
        }
        let mut note = |custom, does| *self.tallies.entry((custom, does)).or_default() += 1;
        let mut counted = HashSet::new();
        for mark in marks::marks(paragraph) {
            // A pair of brackets is one use.
            if !matches!(paragraph.get(mark.range.start), ')' | '）') {
                note(Custom::HalfWidth(mark.kind), mark.full.is_some());
            }
            counted.insert(mark.range.start);
        }
        for (at, &here) in paragraph.chars.iter().enumerate() {
            let spaced = paragraph.get(at + 1) == ' ';
            let next = at + 1 + usize::from(spaced);
            if let Some(custom) = spacing(here, paragraph.get(next))
                && paragraph.is_as_typed(at..next + 1)
            {
                note(custom, spaced);
            }
            if let Some(half) = narrow(here)
                && is_han(paragraph.before(at))
                && !counted.contains(&at)
            {
                note(Custom::HalfWidth(half), here == half);
            }
            if is_letter(here) && !is_letter(paragraph.before(at)) {
                note(Custom::FullWidthLetters, !here.is_ascii());
            }
        }
    }

    fn count(&self, custom: Custom, does: bool) -> usize {
        self.tallies.get(&(custom, does)).copied().unwrap_or(0)
    }

    pub fn mostly(&self, custom: Custom) -> bool {
        self.count(custom, true) >= 2 * self.count(custom, false).max(1)
    }

    pub fn is_habit(&self, custom: Custom) -> bool {
        self.count(custom, true) >= self.count(custom, false).max(HABIT)
    }
}

/// Japanese has the same characters and other rules.
pub fn is_chinese(paragraph: &Paragraph) -> bool {
    let is_kana = |c: &char| matches!(c, 'ぁ'..='ゖ' | 'ァ'..='ヺ');
    paragraph.chars.iter().any(|&c| is_han(c)) && !paragraph.chars.iter().any(is_kana)
}

pub fn is_mark(c: char) -> bool {
    "，。、！？：；（）「」《》【】".contains(c)
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ')
}

/// The custom that says whether a space goes between these two.
pub fn spacing(left: char, right: char) -> Option<Custom> {
    let one_way = |a: char, b: char| match b {
        _ if is_mark(a) && b.is_alphanumeric() => Some(Custom::SpaceBesideMarks),
        'A'..='Z' | 'a'..='z' if is_han(a) => Some(Custom::SpaceBesideLetters),
        '0'..='9' if is_han(a) => Some(Custom::SpaceBesideDigits),
        _ => None,
    };
    one_way(left, right).or_else(|| one_way(right, left))
}

/// An ideographic space is an indent or a mark of respect, which no check is to narrow or drop.
pub fn without_wide_spaces(paragraph: &Paragraph) -> String {
    paragraph.chars.iter().map(|&c| if c == '\u{3000}' { SPARED } else { c }).collect()
}
