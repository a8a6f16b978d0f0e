//! Tells Chinese text from English, since they share marks that Word sets differently in each.

use burnish_draft::script::{is_shared_mark, is_wide};

use crate::flow::{Paragraph, Role, Run};

/// A Chinese character says about as much as this many letters.
const LETTERS_TO_A_CHARACTER: usize = 3;

pub(super) fn is_chinese(paragraphs: &[Paragraph]) -> bool {
    let (wide, letters) = count(paragraphs);
    wide * LETTERS_TO_A_CHARACTER > letters
}

/// In a Chinese chapter, only a paragraph that is all English has English quotation marks.
pub(super) fn has_chinese_marks(paragraph: &Paragraph, in_chinese_chapter: bool) -> bool {
    let paragraph = std::slice::from_ref(paragraph);
    if !in_chinese_chapter {
        return is_chinese(paragraph);
    }
    let (wide, letters) = count(paragraph);
    wide > 0 || letters == 0
}

/// Cuts Chinese text around the apostrophes of its English words, which stay narrow. Each part
/// comes with whether it holds a mark that should be full-width.
pub(super) fn by_width(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let in_word = |&(at, mark): &(usize, &str)| {
        text[..at].ends_with(|c: char| c.is_ascii_alphabetic())
            && text[at + mark.len()..].starts_with(|c: char| c.is_ascii_alphabetic())
    };
    let mut done = 0;
    text.match_indices('’').filter(in_word).chain([(text.len(), "")]).flat_map(move |(at, mark)| {
        let before = &text[done..at];
        done = at + mark.len();
        [(before, before.contains(is_shared_mark)), (mark, false)]
    })
}

fn count(paragraphs: &[Paragraph]) -> (usize, usize) {
    let prose = paragraphs.iter().filter(|paragraph| paragraph.role != Role::Code);
    let runs = prose.flat_map(|paragraph| &paragraph.runs).filter(|run| !run.style.code);
    runs.filter_map(Run::words).flat_map(str::chars).fold((0, 0), |(wide, letters), c| {
        (wide + usize::from(is_wide(c)), letters + usize::from(c.is_ascii_alphabetic()))
    })
}
