//! Chinese punctuation and spacing: what `autocorrect` would change, less what the draft does on
//! purpose.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use burnish_draft::script::is_han;

use crate::half_width::{self, Mark, narrow, widen};
use crate::passage::{Fix, Passage, SPARED};
use crate::rules::{RULES, Reason};

/// How often a draft must break a rule of typesetting before that can be its way.
const HABIT: usize = 5;

/// Something that a draft may do either way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Custom {
    SpaceBesideLetters,
    SpaceBesideDigits,
    SpaceBesideMarks,
    HalfWidth(char),
    FullWidthLetters,
}

#[derive(Default)]
pub struct Checker {
    /// How often the draft does each, and how often it does not.
    tallies: HashMap<(Custom, bool), usize>,
}

impl Checker {
    pub fn learn(&mut self, passage: &Passage) {
        if !is_chinese(passage) {
            return;
        }
        let mut note = |custom, does| *self.tallies.entry((custom, does)).or_default() += 1;
        let mut counted = HashSet::new();
        for mark in half_width::marks(passage) {
            // A pair of brackets is one use.
            if !matches!(passage.get(mark.range.start), ')' | '）') {
                note(Custom::HalfWidth(mark.kind), mark.full.is_some());
            }
            counted.insert(mark.range.start);
        }
        for (at, &here) in passage.chars.iter().enumerate() {
            let spaced = passage.get(at + 1) == ' ';
            let next = at + 1 + usize::from(spaced);
            if let Some(custom) = spacing(here, passage.get(next))
                && passage.is_as_typed(at..next + 1)
            {
                note(custom, spaced);
            }
            if let Some(half) = narrow(here)
                && is_han(passage.before(at))
                && !counted.contains(&at)
            {
                note(Custom::HalfWidth(half), here == half);
            }
            if is_letter(here) && !is_letter(passage.before(at)) {
                note(Custom::FullWidthLetters, !here.is_ascii());
            }
        }
    }

    pub fn check(&self, passage: &Passage) -> Vec<Fix> {
        if !is_chinese(passage) {
            return Vec::new();
        }
        // An ideographic space is an indent or a mark of respect, and `autocorrect` would narrow it.
        let text: String =
            passage.chars.iter().map(|&c| if c == '\u{3000}' { SPARED } else { c }).collect();
        let mut fixes = Vec::new();
        for change in changes(&text, &autocorrect::format(&text)) {
            if let Some(fix) = self.judge(passage, change) {
                add(&mut fixes, fix);
            }
        }
        fixes.extend(self.slips(passage, &text));
        fixes.extend(half_width::marks(passage).into_iter().filter_map(|mark| self.widened(mark)));
        fixes
    }

    /// A draft whose commas are half-width is not held to full width in its rarer marks.
    fn widened(&self, Mark { range, kind, full }: Mark) -> Option<Fix> {
        let is_meant = [kind, ','].into_iter().any(|kind| self.is_habit(Custom::HalfWidth(kind)));
        full.filter(|_| !is_meant).map(|full| fix(range, full, &RULES.reasons.half_width_mark))
    }

    fn judge(&self, passage: &Passage, change: Change) -> Option<Fix> {
        let reasons = &RULES.reasons;
        match change {
            Change::SpaceBefore(at) => {
                let custom = spacing(passage.before(at), passage.get(at))?;
                let wanted = custom != Custom::SpaceBesideMarks && self.mostly(custom);
                (wanted && passage.is_as_typed(at - 1..at + 1)).then(|| space_word(passage, at))
            }
            Change::Unspace(spaces) => {
                let (before, after) = (passage.before(spaces.start), passage.get(spaces.end));
                let custom = spacing(before, after).filter(|&it| it == Custom::SpaceBesideMarks)?;
                if self.is_habit(custom) || !passage.is_as_typed(spaces.start - 1..spaces.end + 1) {
                    return None;
                }
                Some(match is_mark(before) {
                    true => fix(spaces.start - 1..spaces.end, before, &reasons.stray_space),
                    false => fix(spaces.start..spaces.end + 1, after, &reasons.stray_space),
                })
            }
            Change::Replace(at, new) if new.is_ascii_alphanumeric() => {
                let wanted = !self.is_habit(Custom::FullWidthLetters);
                wanted.then(|| fix(at..at + 1, new, &reasons.full_width_letter))
            }
            Change::Replace(at, new) => {
                let old = passage.get(at);
                let wanted = widen(old) == Some(new) && !self.is_habit(Custom::HalfWidth(old));
                // A full-width mark brings its own space.
                let spaced = passage.get(at + 1) == ' ' && passage.is_as_typed(at..at + 3);
                let range = at..at + 1 + usize::from(spaced && passage.get(at + 2) != '|');
                wanted.then(|| Fix {
                    is_certain: !may_join(passage, at),
                    ..fix(range, new, &reasons.half_width_mark)
                })
            }
        }
    }

    fn slips(&self, passage: &Passage, text: &str) -> Vec<Fix> {
        let mut fixes = Vec::new();
        for slip in &RULES.chinese {
            for found in slip.pattern.captures_iter(text).filter_map(|found| found.get(1)) {
                let start = text[..found.start()].chars().count();
                let range = start..start + found.as_str().chars().count();
                if !self.is_habit(Custom::HalfWidth(passage.get(start))) {
                    fixes.push(Fix {
                        is_certain: !slip.guess,
                        ..fix(range, slip.new.as_str(), &slip.reason)
                    });
                }
            }
        }
        fixes
    }

    fn count(&self, custom: Custom, does: bool) -> usize {
        self.tallies.get(&(custom, does)).copied().unwrap_or(0)
    }

    fn mostly(&self, custom: Custom) -> bool {
        self.count(custom, true) >= 2 * self.count(custom, false).max(1)
    }

    fn is_habit(&self, custom: Custom) -> bool {
        self.count(custom, true) >= self.count(custom, false).max(HABIT)
    }
}

/// Japanese has the same characters and other rules.
fn is_chinese(passage: &Passage) -> bool {
    let is_kana = |c: &char| matches!(c, 'ぁ'..='ゖ' | 'ァ'..='ヺ');
    passage.chars.iter().any(|&c| is_han(c)) && !passage.chars.iter().any(is_kana)
}

/// Whether a dot may be one that joins, as in 卡尔.马克思 or 一.总则. Not so where the passage shows
/// that it was typed with half-width stops or commas.
fn may_join(passage: &Passage, at: usize) -> bool {
    let joins = |at: usize| passage.get(at) == '.' && passage.get(at + 1).is_alphanumeric();
    let parts = |at: usize| matches!(passage.get(at), ',' | '.') && is_han(passage.before(at));
    joins(at) && !(0..passage.chars.len()).any(|at| parts(at) && !joins(at))
}

fn is_mark(c: char) -> bool {
    "，。、！？：；（）「」《》【】".contains(c)
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ')
}

/// The custom that says whether a space goes between these two.
fn spacing(left: char, right: char) -> Option<Custom> {
    let one_way = |a: char, b: char| match b {
        _ if is_mark(a) && b.is_alphanumeric() => Some(Custom::SpaceBesideMarks),
        'A'..='Z' | 'a'..='z' if is_han(a) => Some(Custom::SpaceBesideLetters),
        '0'..='9' if is_han(a) => Some(Custom::SpaceBesideDigits),
        _ => None,
    };
    one_way(left, right).or_else(|| one_way(right, left))
}

fn fix(range: Range<usize>, new: impl Into<String>, reason: &'static Reason) -> Fix {
    Fix { range, wordings: vec![new.into()], reason, is_certain: true }
}

/// Puts a space at `at`, shown with the Latin word beside it, as a bare space would be hard to see.
fn space_word(passage: &Passage, at: usize) -> Fix {
    let is_latin = |c: &&char| c.is_ascii_alphanumeric();
    let start = at - passage.chars[..at].iter().rev().take_while(is_latin).count();
    let end = at + passage.chars[at..].iter().take_while(is_latin).count();
    let new = format!("{} {}", passage.text(start..at), passage.text(at..end));
    fix(start..end, new, &RULES.reasons.missing_space)
}

/// Fixes of one kind that meet, such as the spaces on both sides of a word, become one.
fn add(fixes: &mut Vec<Fix>, fix: Fix) {
    match fixes.last_mut() {
        Some(last) if last.reason == fix.reason && fix.range.start <= last.range.end => {
            let shared = last.range.end - fix.range.start;
            last.wordings[0].extend(fix.wordings[0].chars().skip(shared));
            last.range.end = fix.range.end;
            last.is_certain &= fix.is_certain;
        }
        _ => fixes.push(fix),
    }
}

/// Positions are in characters of the old text.
enum Change {
    SpaceBefore(usize),
    Unspace(Range<usize>),
    Replace(usize, char),
}

/// `autocorrect` returns only the new text. It adds and drops spaces, and swaps one character for
/// another, so the two texts can be read side by side.
fn changes(old: &str, new: &str) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut new = new.chars().peekable();
    for (at, old) in old.chars().enumerate() {
        if old == ' ' {
            match (new.next_if_eq(&' '), changes.last_mut()) {
                (Some(_), _) => {}
                (None, Some(Change::Unspace(spaces))) if spaces.end == at => spaces.end += 1,
                (None, _) => changes.push(Change::Unspace(at..at + 1)),
            }
            continue;
        }
        while new.next_if_eq(&' ').is_some() {
            changes.push(Change::SpaceBefore(at));
        }
        changes.extend(new.next().filter(|&new| new != old).map(|new| Change::Replace(at, new)));
    }
    changes
}
