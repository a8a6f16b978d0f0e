//! Reads text as units, and folds away what differs only in form.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use crate::script::{is_han, is_invisible};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CharKind {
    /// White space, with the `>` that opens a quoted line.
    Gap,
    /// A letter or digit of a script that spaces its words.
    Letter,
    Han,
    Mark,
}

/// A grapheme, a whole gap, or a mark that is typed with several characters, such as `...`.
pub struct Unit {
    pub range: Range<usize>,
    pub kind: CharKind,
}

pub fn units(text: &str) -> impl Iterator<Item = Unit> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = &text[at..];
        let first = rest.chars().next()?;
        let (kind, length) = match gap_length(rest, at == 0) {
            0 if is_han(first) => (CharKind::Han, unit_length(rest, first)),
            0 if first.is_alphanumeric() => (CharKind::Letter, unit_length(rest, first)),
            0 => (CharKind::Mark, unit_length(rest, first)),
            length => (CharKind::Gap, length),
        };
        at += length;
        Some(Unit { range: at - length..at, kind })
    })
}

fn gap_length(text: &str, mut line_start: bool) -> usize {
    let mut length = 0;
    while let Some(c) = text[length..].chars().next() {
        if !(c.is_whitespace() || is_invisible(c) || (line_start && c == '>')) {
            break;
        }
        let cluster = first_grapheme(&text[length..]);
        if cluster.len() > c.len_utf8() && cluster != "\r\n" {
            break;
        }
        line_start |= cluster.ends_with('\n');
        length += cluster.len();
    }
    length
}

fn unit_length(text: &str, first: char) -> usize {
    let mut length = first_grapheme(text).len();
    let (least, most) = match first {
        '.' => (3, usize::MAX),
        '`' | '\'' => (2, 2),
        '…' | '⋯' | '-' | '—' | '―' | '─' => (2, usize::MAX),
        _ => (1, 1),
    };
    if most > 1 {
        let run = text.chars().take(most).take_while(|&c| c == first).count();
        if run >= least {
            let last = (run - 1) * first.len_utf8();
            length = last + first_grapheme(&text[last..]).len();
        }
    }
    while text[length..].starts_with(is_invisible) {
        length += first_grapheme(&text[length..]).len();
    }
    length
}

fn first_grapheme(text: &str) -> &str {
    // Nearly every character stands alone, and the full rules cost many times more.
    let alone = |c| matches!(c, '\n' | ' '..='~' | '\u{4E00}'..='\u{9FFF}' | '，' | '。');
    let mut chars = text.chars();
    match (chars.next(), chars.next()) {
        (Some(a), Some(b)) if alone(a) && alone(b) => &text[..a.len_utf8()],
        _ => text.graphemes(true).next().unwrap_or_default(),
    }
}

pub fn is_grapheme_boundary(text: &str, at: usize) -> bool {
    text.is_char_boundary(at)
        && GraphemeCursor::new(at, text.len(), true).is_boundary(text, 0) == Ok(true)
}

/// The plain character that stands for every form of a mark.
pub fn plain_mark(mark: &str) -> char {
    match mark.chars().next().unwrap_or_default() {
        '.' if mark.starts_with("...") => '…',
        _ if mark.starts_with("``") || mark.starts_with("''") => '"',
        c => plain(c),
    }
}

fn plain(c: char) -> char {
    match c {
        '“' | '”' | '„' | '«' | '»' | '「' | '」' | '〝' | '〞' => '"',
        '‘' | '’' | '‚' | 'ʼ' | '『' | '』' => '\'',
        '\u{2010}'..='\u{2015}' | '−' | '─' => '-',
        '⋯' => '…',
        '。' | '｡' => '.',
        '、' => ',',
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Appends the folded form of a word or a mark.
pub fn push_key(source: &str, kind: CharKind, key: &mut String) {
    let mut chars = source.chars();
    match (chars.next(), chars.next()) {
        (Some(c @ (' '..='~' | '\u{4E00}'..='\u{9FFF}')), None) => key.push(c),
        _ if kind == CharKind::Mark && "\"-…".contains(plain_mark(source)) => {
            key.push(plain_mark(source))
        }
        _ if source.is_ascii() => key.push_str(source),
        _ => {
            for c in source.chars().filter(|&c| !is_invisible(c)).nfc() {
                match c {
                    // Ligatures and radicals, as text copied from a PDF has them.
                    '\u{FB00}'..='\u{FB06}' | '\u{2F00}'..='\u{2FDF}' => key.extend(c.nfkc()),
                    _ => key.push(plain(c)),
                }
            }
        }
    }
}

/// Whether folding drops this character from a word, or makes a plain letter or digit of it.
pub fn disguises_letters(c: char) -> bool {
    is_invisible(c)
        || matches!(c, '\u{FB00}'..='\u{FB06}' | '\u{2F00}'..='\u{2FDF}' | '\u{F900}'..='\u{FAFF}'
            | '\u{2F800}'..='\u{2FA1F}' | '\u{212A}' | '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ')
}

pub fn line_breaks(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Keep,
    Ignore,
}

/// Folded text. A gap counts only where it parts two words or two paragraphs, so a wrapped line
/// reads as a space in English and as nothing in Chinese.
pub fn fold(text: &str, case: Case) -> String {
    let mut folded = String::with_capacity(text.len());
    walk(text, case, |_, key| {
        folded.push_str(key);
        Some(())
    });
    folded
}

/// Where sorted, disjoint ranges of the folded text lie in `text`. Those that cut a unit are dropped.
/// Walking the text again spares a table many times its size.
pub fn unfold(text: &str, case: Case, found: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let (mut at, mut next, mut start) = (0, 0, None);
    walk(text, case, |source, key| {
        while found.get(next).is_some_and(|range| range.end <= at) {
            (next, start) = (next + 1, None);
        }
        let range = found.get(next)?;
        if range.start == at {
            start = Some(source.start);
        }
        at += key.len();
        if range.end == at {
            ranges.extend(start.map(|start| start..source.end));
        }
        Some(())
    });
    ranges
}

/// Visits each folded piece with its source, until `visit` returns `None`.
fn walk(
    text: &str,
    case: Case,
    mut visit: impl FnMut(Range<usize>, &str) -> Option<()>,
) -> Option<()> {
    let mut key = String::new();
    let (mut previous, mut gap) = (None, None);
    for Unit { range, kind } in units(text) {
        if kind == CharKind::Gap {
            gap = Some(range);
            continue;
        }
        if let (Some(gap), Some(previous)) = (gap.take(), previous) {
            if line_breaks(&text[gap.clone()]) > 1 {
                visit(gap, "\n")?;
            } else if previous == CharKind::Letter && kind == CharKind::Letter {
                visit(gap, " ")?;
            }
        }
        key.clear();
        push_key(&text[range.clone()], kind, &mut key);
        match case {
            Case::Ignore if key.is_ascii() => key.make_ascii_lowercase(),
            Case::Ignore if kind == CharKind::Letter => key = key.to_uppercase().to_lowercase(),
            _ => {}
        }
        visit(range, &key)?;
        previous = Some(kind);
    }
    Some(())
}
