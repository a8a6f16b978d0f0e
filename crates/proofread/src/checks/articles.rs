//! “A” or “an”, by how the next word is said.

use super::Context;
use crate::english::{Word, lexicon};
use crate::paragraph::{Fix, Paragraph};
use crate::rules::{list, reason};

pub fn check(Context { paragraph, runs, .. }: &Context) -> Vec<Fix> {
    let fix = |[article, next]: &[Word; 2]| {
        let is_an = article.lower == "an";
        if !(is_an || article.lower == "a") || !stands_as_article(paragraph, article, next) {
            return None;
        }
        let (wants_an, is_certain) = starts_with_vowel(&next.lower)?;
        let first = paragraph.get(article.range.start);
        (wants_an != is_an).then(|| Fix {
            range: article.range.clone(),
            wordings: vec![if wants_an { format!("{first}n") } else { first.into() }],
            reason: reason("article"),
            // In “if a exists” it is a letter, and in “fish an chips” a clipped “and”.
            is_certain: is_certain && !next.is_capitalised && lexicon::needs_article(&next.lower),
        })
    };
    runs.iter().flat_map(|run| run.words.array_windows()).filter_map(fix).collect()
}

/// Not so the letter in “Plan A opens”, the name in “Xi'an” or the variable in “a and b”. How an
/// acronym or an unknown word is said cannot be told.
fn stands_as_article(paragraph: &Paragraph, article: &Word, next: &Word) -> bool {
    article.is_plain
        && (!article.is_capitalised || article.starts_sentence)
        && !matches!(paragraph.before(article.range.start), '-' | '&' | '.')
        && paragraph.chars[article.range.end..next.range.start] == [' ']
        && next.is_plain
        && next.lower.len() > 2
        && !list("never_after_article").contains(&next.lower)
        && next.lower.contains(['a', 'e', 'i', 'o', 'u', 'y'])
        && lexicon::knows(&next.lower)
        && !lexicon::is_acronym(&next.lower)
}

/// Whether the word begins with a vowel's sound, and whether its spelling leaves no doubt of that.
fn starts_with_vowel(word: &str) -> Option<(bool, bool)> {
    let begins = |starts| list(starts).iter().any(|it| word.starts_with(it));
    let is_vowel = |letter: &u8| b"aeiou".contains(letter);
    let is_negated =
        || word.strip_prefix("un").is_some_and(|stem| stem.len() > 3 && lexicon::knows(stem));
    Some(match word.as_bytes() {
        _ if begins("either_article") => return None,
        _ if begins("sounded_as_vowel") => (true, true),
        _ if begins("sounded_as_consonant") => (word.starts_with("oner"), false),
        // A union and a unanimous vote, but an unidentified man and an upended boat.
        [b'u', next, vowel, ..] if !is_vowel(next) && is_vowel(vowel) => {
            (is_negated() || *next == b'p', false)
        }
        [b'x', ..] => return None,
        [first, ..] => (is_vowel(first), true),
        [] => return None,
    })
}
