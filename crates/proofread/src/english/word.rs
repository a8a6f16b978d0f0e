//! The words of a paragraph, and what their shape and place say about them.

use std::ops::Range;

use burnish_draft::script::is_wide;

use crate::paragraph::{Paragraph, SPARED};

pub struct Word {
    /// Without a possessive `'s`.
    pub range: Range<usize>,
    /// In lower case, with straight apostrophes.
    pub lower: String,
    pub is_capitalised: bool,
    pub starts_sentence: bool,
    /// Made of ASCII letters and standing free: no acronym, identifier, path or clipped speech.
    pub is_plain: bool,
}

pub fn words(paragraph: &Paragraph, within: Range<usize>) -> Vec<Word> {
    let is_letter =
        |c: char| (c.is_alphanumeric() && !is_wide(c)) || matches!(c, '_' | '\u{300}'..='\u{36F}');
    let is_inside = |at: usize| {
        is_letter(paragraph.get(at))
            || (is_apostrophe(paragraph.get(at))
                && is_letter(paragraph.before(at))
                && is_letter(paragraph.get(at + 1)))
    };
    let mut words = Vec::new();
    let mut starts_sentence = true;
    let mut at = within.start;
    while at < within.end {
        let end = (at..within.end).find(|&at| !is_inside(at)).unwrap_or(within.end);
        if paragraph.chars[at..end].iter().any(|c| c.is_alphabetic()) {
            words.push(read(paragraph, at..end, starts_sentence));
            starts_sentence = false;
        }
        starts_sentence |= matches!(paragraph.get(end), '.' | '!' | '?' | ':' | '“');
        at = end + 1;
    }
    words
}

pub fn fold(word: &str) -> String {
    word.to_lowercase().replace('’', "'")
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’')
}

fn read(paragraph: &Paragraph, mut range: Range<usize>, starts_sentence: bool) -> Word {
    let (before, after) = (paragraph.before(range.start), paragraph.get(range.end));
    if matches!(paragraph.chars[range.clone()], [.., mark, 's'] if is_apostrophe(mark)) {
        range.end -= 2;
    }
    let typed = &paragraph.chars[range.clone()];
    let lower = fold(&paragraph.text(range.clone()));
    let is_attached = matches!(before, SPARED | '/' | '\\' | '#' | '$' | '<' | '=')
        || matches!(after, SPARED | '/' | '\\' | '>' | '=')
        || (after == '-' && paragraph.get(range.end + 1) == SPARED)
        || (before == '.' && paragraph.before(range.start - 1) == ' ')
        || (before == '-' && !paragraph.before(range.start - 1).is_alphanumeric());
    let is_clipped = before == '’' || (is_apostrophe(after) && lower.ends_with("in"));
    let is_spelt_out = typed[0].is_ascii_alphabetic()
        && typed[1..].iter().all(|&c| c.is_ascii_lowercase() || is_apostrophe(c));
    Word {
        range,
        lower,
        is_capitalised: typed[0].is_uppercase(),
        starts_sentence,
        is_plain: is_spelt_out && !is_attached && !is_clipped,
    }
}
