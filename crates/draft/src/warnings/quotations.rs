//! Finds quotations: what stands between quotation marks, and block quotes.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::WarningKind;
use super::fact::Fact;
use crate::prose::fold::{Case, Kind, fold, line_breaks};
use crate::prose::reading::Reading;
use crate::prose::token::Tokens;

/// Up to this many words in quotation marks may be a term or irony, not something that was said.
const SCARE_WORDS: usize = 3;

/// The outermost quotations. Only their wording counts: no mark, and no capital.
pub fn extract(reading: &Reading) -> Vec<Fact> {
    static BLOCK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)(?:^ {0,3}>.*\n?)+|\\begin\{(?:quote|quotation)\}((?s:.*?))\\end\{|\\enquote\{([^{}]*)\}")
            .expect("the pattern is fixed, and tested")
    });
    let tokens = &reading.tokens;
    let marked = (0..tokens.len())
        .filter(|&index| matches!(tokens.mark(index), Some('"' | '\'')))
        .filter_map(|index| {
            let opener = reading.opener(index).filter(|&opener| opener != index)?;
            Some(tokens.start(opener)..tokens.gap_start(index + 1))
        });
    let blocks = tokens.text.contains(['>', '\\']).then(|| BLOCK.captures_iter(tokens.text));
    let blocks = blocks.into_iter().flatten().filter_map(|block| block.iter().flatten().last());
    // "> [!NOTE]" opens the writer's own aside.
    let blocks =
        blocks.filter(|block| !block.as_str().trim_start_matches([' ', '>']).starts_with("[!"));
    let mut ranges: Vec<_> =
        marked.chain(left_open(reading)).chain(blocks.map(|block| block.range())).collect();
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|inner, outer| inner.start < outer.end);
    ranges.into_iter().map(|range| quotation(tokens.text, range)).collect()
}

/// Speech that goes on in the next paragraph has no closing mark in this one.
fn left_open(reading: &Reading) -> Vec<Range<usize>> {
    let tokens = &reading.tokens;
    let (mut ranges, mut open) = (Vec::new(), None);
    for index in 0..=tokens.len() {
        let opens = tokens.mark(index) == Some('"') && reading.opens(index);
        if index == tokens.len() || line_breaks(tokens.gap(index)) > usize::from(!opens) {
            ranges.extend(open.take().map(|opener| tokens.start(opener)..tokens.gap_start(index)));
        }
        if opens {
            open.get_or_insert(index);
        } else if tokens.mark(index) == Some('"') && reading.opener(index) == open {
            open = None;
        }
    }
    ranges
}

fn quotation(text: &str, range: Range<usize>) -> Fact {
    let quoted = &text[range.clone()];
    let tokens = Tokens::of(quoted);
    // Two Chinese characters make a word.
    let half_words = (0..tokens.len()).map(|index| match tokens.kind(index) {
        Kind::Letter => 2,
        Kind::Han => 1,
        Kind::Gap | Kind::Mark => 0,
    });
    let mut wording = fold(quoted, Case::Ignore);
    wording.retain(char::is_alphanumeric);
    Fact {
        loose: half_words.sum::<usize>() <= 2 * SCARE_WORDS,
        ..Fact::new(WarningKind::Quotation, range, wording)
    }
}
