//! A word typed twice. Harper's own rule passes over any word with two senses, such as `be` or `can`.

use super::Context;
use crate::english::{Word, lexicon};
use crate::paragraph::{Fix, Paragraph};
use crate::rules::{list, reason};

pub fn check(Context { paragraph, runs, .. }: &Context) -> Vec<Fix> {
    let pairs = runs.iter().flat_map(|run| run.words.array_windows());
    let fix = |[first, second]: &[Word; 2]| Fix {
        is_certain: list("never_repeated").contains(&first.lower),
        ..Fix::certain(first.range.end..second.range.end, "", reason("repeated"))
    };
    pairs.filter(|[first, second]| is_slip(paragraph, first, second)).map(fix).collect()
}

fn is_slip(paragraph: &Paragraph, first: &Word, second: &Word) -> bool {
    let word = second.lower.as_str();
    // Neither `built-in in` nor `the dog dog's`.
    let stand_alone = paragraph.before(first.range.start) != '-'
        && !matches!(paragraph.get(second.range.end), '-' | '\'' | '’');
    first.lower == word
        && paragraph.chars[first.range.end..second.range.start] == [' ']
        && first.is_plain
        && second.is_plain
        && stand_alone
        && (!second.is_capitalised || word == "i")
        && (word.len() > 1 || matches!(word, "a" | "i"))
        && !list("may_repeat").contains(word)
        && lexicon::knows(word)
}
