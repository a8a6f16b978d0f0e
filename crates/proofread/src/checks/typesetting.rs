//! Chinese punctuation and spacing: what `autocorrect` would change, less what the draft does on
//! purpose.

use std::ops::Range;

use burnish_draft::script::is_han;

use super::Context;
use crate::chinese::marks::widen;
use crate::chinese::{ChineseHabits, Custom, is_mark, spacing, without_wide_spaces};
use crate::paragraph::{Fix, Paragraph};
use crate::rules::reason;

pub fn check(Context { paragraph, chinese, .. }: &Context) -> Vec<Fix> {
    let Some(habits) = chinese else { return Vec::new() };
    let (text, mut fixes) = (without_wide_spaces(paragraph), Vec::new());
    for correction in corrections(&text, &autocorrect::format(&text)) {
        if let Some(fix) = judge(habits, paragraph, correction) {
            add(&mut fixes, fix);
        }
    }
    fixes
}

fn judge(habits: &ChineseHabits, paragraph: &Paragraph, correction: Correction) -> Option<Fix> {
    match correction {
        Correction::SpaceBefore(at) => {
            let custom = spacing(paragraph.before(at), paragraph.get(at))?;
            let wanted = custom != Custom::SpaceBesideMarks && habits.mostly(custom);
            (wanted && paragraph.is_as_typed(at - 1..at + 1)).then(|| space_word(paragraph, at))
        }
        Correction::Unspace(spaces) => {
            let (before, after) = (paragraph.before(spaces.start), paragraph.get(spaces.end));
            let custom = spacing(before, after).filter(|&it| it == Custom::SpaceBesideMarks)?;
            if habits.is_habit(custom) || !paragraph.is_as_typed(spaces.start - 1..spaces.end + 1) {
                return None;
            }
            Some(match is_mark(before) {
                true => Fix::certain(spaces.start - 1..spaces.end, before, reason("stray_space")),
                false => Fix::certain(spaces.start..spaces.end + 1, after, reason("stray_space")),
            })
        }
        Correction::Replace(at, new) if new.is_ascii_alphanumeric() => {
            let wanted = !habits.is_habit(Custom::FullWidthLetters);
            wanted.then(|| Fix::certain(at..at + 1, new, reason("full_width_letter")))
        }
        Correction::Replace(at, new) => {
            let old = paragraph.get(at);
            let wanted = widen(old) == Some(new) && !habits.is_habit(Custom::HalfWidth(old));
            // A full-width mark brings its own space.
            let spaced = paragraph.get(at + 1) == ' ' && paragraph.is_as_typed(at..at + 3);
            let range = at..at + 1 + usize::from(spaced && paragraph.get(at + 2) != '|');
            wanted.then(|| Fix {
                is_certain: !may_join(paragraph, at),
                ..Fix::certain(range, new, reason("half_width_mark"))
            })
        }
    }
}

/// Whether a dot may be one that joins, as in 卡尔.马克思 or 一.总则. Not so where the paragraph shows
/// that it was typed with half-width stops or commas.
fn may_join(paragraph: &Paragraph, at: usize) -> bool {
    let joins = |at: usize| paragraph.get(at) == '.' && paragraph.get(at + 1).is_alphanumeric();
    let parts = |at: usize| matches!(paragraph.get(at), ',' | '.') && is_han(paragraph.before(at));
    joins(at) && !(0..paragraph.chars.len()).any(|at| parts(at) && !joins(at))
}

/// Puts a space at `at`, shown with the Latin word beside it, as a bare space would be hard to see.
fn space_word(paragraph: &Paragraph, at: usize) -> Fix {
    let is_latin = |c: &&char| c.is_ascii_alphanumeric();
    let start = at - paragraph.chars[..at].iter().rev().take_while(is_latin).count();
    let end = at + paragraph.chars[at..].iter().take_while(is_latin).count();
    let new = format!("{} {}", paragraph.text(start..at), paragraph.text(at..end));
    Fix::certain(start..end, new, reason("missing_space"))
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
enum Correction {
    SpaceBefore(usize),
    Unspace(Range<usize>),
    Replace(usize, char),
}

/// `autocorrect` returns only the new text. It adds and drops spaces, and swaps one character for
/// another, so the two texts can be read side by side.
fn corrections(old: &str, new: &str) -> Vec<Correction> {
    let mut corrections = Vec::new();
    let mut new = new.chars().peekable();
    for (at, old) in old.chars().enumerate() {
        if old == ' ' {
            match (new.next_if_eq(&' '), corrections.last_mut()) {
                (Some(_), _) => {}
                (None, Some(Correction::Unspace(spaces))) if spaces.end == at => spaces.end += 1,
                (None, _) => corrections.push(Correction::Unspace(at..at + 1)),
            }
            continue;
        }
        while new.next_if_eq(&' ').is_some() {
            corrections.push(Correction::SpaceBefore(at));
        }
        corrections
            .extend(new.next().filter(|&new| new != old).map(|new| Correction::Replace(at, new)));
    }
    corrections
}
