//! Chinese and English share quotation marks and dashes, which Word sets differently in each.

use burnish_draft::script::is_shared_mark;

use crate::flow::{Paragraph, Script};

/// In a Chinese chapter, only a paragraph that is all English has English quotation marks.
pub(super) fn has_chinese_marks(paragraph: &Paragraph, in_chinese_chapter: bool) -> bool {
    let script = Script::of([paragraph]);
    if in_chinese_chapter { script.chinese > 0 || script.others == 0 } else { script.is_chinese() }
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
