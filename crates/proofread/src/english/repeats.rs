//! A word typed twice. Harper's own rule passes over any word with two senses, such as `be` or `can`.

use super::lexicon;
use super::word::Word;
use crate::passage::{Fix, Passage};
use crate::rules::RULES;

pub fn check(passage: &Passage, words: &[Word]) -> impl Iterator<Item = Fix> {
    words.array_windows().filter(|[first, second]| is_slip(passage, first, second)).map(
        |[first, second]| Fix {
            range: first.range.end..second.range.end,
            wordings: vec![String::new()],
            reason: &RULES.reasons.repeated,
            is_certain: RULES.never_repeated.contains(&first.lower),
        },
    )
}

fn is_slip(passage: &Passage, first: &Word, second: &Word) -> bool {
    let word = second.lower.as_str();
    // Neither `built-in in` nor `the dog dog's`.
    let stand_alone = passage.before(first.range.start) != '-'
        && !matches!(passage.get(second.range.end), '-' | '\'' | '’');
    first.lower == word
        && passage.chars[first.range.end..second.range.start] == [' ']
        && first.is_plain
        && second.is_plain
        && stand_alone
        && (!second.is_capitalised || word == "i")
        && (word.len() > 1 || matches!(word, "a" | "i"))
        && !RULES.may_repeat.contains(word)
        && lexicon::knows(word)
}
