//! Finds the marks of either width that `autocorrect` passes over: those beside a quotation mark or
//! a bracket, an ellipsis, and brackets around Chinese.

use std::ops::Range;
use std::sync::LazyLock;

use burnish_draft::pattern;
use burnish_draft::script::{is_han, is_wide};
use regex::Regex;

use crate::paragraph::{Paragraph, SPARED};

const MARKS: [(char, char); 6] =
    [(',', '，'), ('.', '。'), (';', '；'), (':', '：'), ('!', '！'), ('?', '？')];
const QUOTES: &str = "\"'“”‘’「」『』《》";
const CLOSERS: &str = "\"'”’」』》)）";
/// More closers than this in a row are not prose.
const DEEPEST: usize = 3;

/// A mark in a Chinese sentence, of either width.
pub struct Mark {
    pub range: Range<usize>,
    /// What it is counted under: its half-width form, `(` for both brackets, or `…`.
    pub kind: char,
    /// None if it is full-width already.
    pub full: Option<String>,
}

pub fn widen(half: char) -> Option<char> {
    MARKS.iter().find(|mark| mark.0 == half).map(|mark| mark.1)
}

pub fn narrow(mark: char) -> Option<char> {
    MARKS.iter().find(|(half, full)| mark == *half || mark == *full).map(|mark| mark.0)
}

pub fn marks(paragraph: &Paragraph) -> Vec<Mark> {
    if !is_chinese_prose(paragraph) {
        return Vec::new();
    }
    let mut marks = brackets(paragraph);
    let mut at = 0;
    for run in paragraph.chars.chunk_by(|a, b| a == b) {
        marks.extend(match run {
            ['…', ..] | ['.', '.', '.', ..] => ellipsis(paragraph, at..at + run.len()),
            [_] => beside_quotation(paragraph, at),
            _ => None,
        });
        at += run.len();
    }
    marks
}

/// Not so an English sentence or a line of code that only quotes some Chinese.
fn is_chinese_prose(paragraph: &Paragraph) -> bool {
    static ENCLOSED: LazyLock<Regex> = LazyLock::new(|| pattern(r#""[^"]*"|“[^”]*”|\([^)]*\)"#));
    static FOREIGN: LazyLock<Regex> = LazyLock::new(|| pattern("[A-Za-z]+|[{=]"));
    let text = String::from_iter(&paragraph.chars);
    let frame = ENCLOSED.replace_all(&text, " ");
    frame.chars().filter(|&c| is_han(c)).count() >= FOREIGN.find_iter(&frame).count()
}

/// Whether Chinese comes before `at`, once any quotations and brackets have closed.
fn follows_chinese(paragraph: &Paragraph, at: usize) -> bool {
    let mut before = paragraph.chars[..at].iter().rev().take(DEEPEST + 1);
    before.find(|&&c| !CLOSERS.contains(c)).is_some_and(|&c| is_wide(c))
}

fn beside_quotation(paragraph: &Paragraph, at: usize) -> Option<Mark> {
    let (before, here, after) = (paragraph.before(at), paragraph.get(at), paragraph.get(at + 1));
    let kind = narrow(here)?;
    let next = if after == ' ' { paragraph.get(at + 2) } else { after };
    let is_beside = CLOSERS.contains(before) || QUOTES.contains(next) || "(（)）".contains(next);
    let is_chinese = follows_chinese(paragraph, at) || QUOTES.contains(before) && is_han(next);
    // Such as the dot of `"报告".docx`.
    let is_in_name = here == '.' && after.is_ascii_alphanumeric();
    (is_beside && is_chinese && !is_in_name).then(|| Mark {
        range: at..past_space(paragraph, at + 1),
        kind,
        full: widen(here).map(String::from),
    })
}

fn ellipsis(paragraph: &Paragraph, dots: Range<usize>) -> Option<Mark> {
    let (before, after) = (paragraph.before(dots.start), paragraph.get(dots.end));
    let opens = is_han(after) && (before == '\n' || QUOTES.contains(before));
    // Dots also lead to a page number, and stand for part of a path.
    let is_pause = dots.len() <= 6 && !after.is_ascii_digit() && after != '/';
    (is_pause && (opens || follows_chinese(paragraph, dots.start))).then(|| Mark {
        full: (paragraph.get(dots.start) == '.').then(|| "……".into()),
        range: dots.start..past_space(paragraph, dots.end),
        kind: '…',
    })
}

/// Each bracket is a mark of its own, so that what lies between them can be corrected too.
fn brackets(paragraph: &Paragraph) -> Vec<Mark> {
    let (mut marks, mut open, mut last_han) = (Vec::new(), Vec::new(), None);
    for (at, &here) in paragraph.chars.iter().enumerate() {
        match here {
            '(' | '（' => open.push(at),
            ')' | '）' => {
                let Some(start) = open.pop().filter(|&start| last_han > Some(start)) else {
                    continue;
                };
                let before = paragraph.before(start);
                let is_call = before.is_ascii_alphanumeric() || before == SPARED;
                if is_call && paragraph.get(start) == '(' {
                    continue;
                }
                let is_spaced = before == ' '
                    && is_wide(paragraph.before(start - 1))
                    && paragraph.is_as_typed(start - 2..start + 1);
                let opener = start - usize::from(is_spaced)..start + 1;
                let full = (paragraph.get(start) == '(').then(|| "（".into());
                marks.push(Mark { range: opener, kind: '(', full });
                let full = (here == ')').then(|| "）".into());
                marks.push(Mark { range: at..past_space(paragraph, at + 1), kind: '(', full });
            }
            _ if is_han(here) => last_han = Some(at),
            _ => {}
        }
    }
    marks
}

/// A full-width mark brings its own space, so one typed after the mark that ends at `end` goes.
fn past_space(paragraph: &Paragraph, end: usize) -> usize {
    let next = paragraph.get(end + 1);
    let is_spaced = paragraph.get(end) == ' '
        && (next.is_alphanumeric() || QUOTES.contains(next))
        && paragraph.is_as_typed(end - 1..end + 2);
    end + usize::from(is_spaced)
}
