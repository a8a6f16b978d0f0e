//! How Word is told to set Chinese: its two scripts, and the marks that it shares with English.

use burnish_draft::script::is_shared_mark;

use crate::flow::{Paragraph, Script};

/// Each Simplified face of the fixed parts, and the Traditional one that does its job.
const FACES: [(&str, &str); 3] =
    [("SimSun", "PMingLiU"), ("SimHei", "Microsoft JhengHei"), ("KaiTi", "DFKai-SB")];

pub(super) const fn language(is_traditional: bool) -> &'static str {
    if is_traditional { "zh-TW" } else { "zh-CN" }
}

/// One of the fixed parts, with the language and faces of the document's script.
pub(super) fn in_script(part: &str, is_traditional: bool) -> String {
    let swaps = FACES.into_iter().chain([(language(false), language(true))]);
    swaps.filter(|_| is_traditional).fold(part.into(), |part, (from, to)| part.replace(from, to))
}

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
