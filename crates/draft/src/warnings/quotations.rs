//! Finds quotations: what stands between quotation marks, and block quotes.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::WarningKind;
use super::fact::Fact;
use crate::pattern::pattern;
use crate::prose::fold::{Case, CharKind, fold, line_breaks};
use crate::prose::punctuation::Punctuation;
use crate::prose::token::Tokens;
use crate::script::simplified;

/// Up to this many words in quotation marks may be a term or irony, not something that was said.
const SCARE_WORDS: usize = 3;

/// The outermost quotations, in order. Only their wording in `prose` counts: no mark, and no capital.
pub fn extract(marks: &Punctuation, prose: &str) -> Vec<Fact> {
    static BLOCK: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?m)(?:^ {0,3}>.*\n?)+|\\begin\{(?:quote|quotation)\}((?s:.*?))\\end\{|\\enquote\{([^{}]*)\}",
        )
    });
    let tokens = &marks.tokens;
    let single =
        (0..tokens.len()).filter(|&index| tokens.mark(index) == Some('\'')).filter_map(|index| {
            let opener = marks.opener(index).filter(|&opener| opener != index)?;
            Some(tokens.start(opener)..tokens.gap_start(index + 1))
        });
    let blocks = tokens.text.contains(['>', '\\']).then(|| BLOCK.captures_iter(tokens.text));
    let blocks = blocks.into_iter().flatten().filter_map(|block| block.iter().flatten().last());
    // "> [!NOTE]" opens the writer's own aside.
    let blocks = blocks.filter(|block| {
        marks.reading.is_prose(block.start())
            && !block.as_str().trim_start_matches([' ', '>']).starts_with("[!")
    });
    let mut ranges: Vec<_> =
        single.chain(double(marks)).chain(blocks.map(|block| block.range())).collect();
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|inner, outer| inner.start < outer.end);
    ranges.into_iter().map(|range| quotation(prose, range)).collect()
}

/// Speech that goes on in the next paragraph has no closing mark in this one, and is ended with it.
/// Left open, it would make a quotation of the words between the next two.
fn double(marks: &Punctuation) -> Vec<Range<usize>> {
    let tokens = &marks.tokens;
    let (mut ranges, mut open) = (Vec::new(), None::<usize>);
    for index in 0..=tokens.len() {
        let (mark, gap) = (tokens.get(index), tokens.gap(index));
        let is_mark = tokens.mark(index) == Some('"') && !marks.is_verbatim(index);
        let opens = is_mark
            && match mark {
                "“" | "«" => !open.is_some_and(|opener| matches!(tokens.get(opener), "„" | "»")),
                "\"" | "＂" if marks.starts_line(index) => !marks.starts_line(index + 1),
                "\"" | "＂" if marks.is_chinese(index) => open.is_none(),
                "»" => open.is_none(),
                _ => marks.opens(index),
            };
        let is_indented = line_breaks(gap) > 0 && gap.contains('\u{3000}');
        if index == tokens.len() || is_indented || line_breaks(gap) > usize::from(!opens) {
            ranges.extend(open.take().map(|opener| tokens.start(opener)..tokens.gap_start(index)));
        }
        if opens {
            open.get_or_insert(index);
        } else if is_mark {
            let end = tokens.gap_start(index + 1);
            ranges.extend(open.take().map(|opener| tokens.start(opener)..end));
        }
    }
    ranges
}

fn quotation(prose: &str, range: Range<usize>) -> Fact {
    let quoted = &prose[range.clone()];
    let tokens = Tokens::of(quoted);
    // Two Chinese characters make a word.
    let half_words = (0..tokens.len()).map(|index| match tokens.kind(index) {
        CharKind::Letter => 2,
        CharKind::Han => 1,
        CharKind::Gap | CharKind::Mark => 0,
    });
    let wording = fold(quoted, Case::Ignore);
    let wording: String = wording.chars().filter(|c| c.is_alphanumeric()).map(simplified).collect();
    let loose = half_words.sum::<usize>() <= 2 * SCARE_WORDS;
    Fact { loose, ..Fact::new(WarningKind::Quotation, range, wording) }
}
