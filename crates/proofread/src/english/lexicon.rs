//! Harper's dictionary, loaded on first use: which words exist, and which are near one that does not.

use harper_core::Dialect;
use harper_core::spell::{Dictionary, FstDictionary, suggest_correct_spelling_str};

use crate::Variety;
use crate::rules::list;

/// No word is longer, and the search for near words grows with the length.
const LONGEST_WORD: usize = 30;

/// How a word would have come to be mistyped, the most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    /// Two letters changed places, or an apostrophe was left out.
    Order,
    /// A single letter was doubled, or a double one was not.
    Doubling,
    /// A vowel inside the word is wrong, missing or extra.
    Vowel,
    OneLetter,
    TwoLetters,
}

pub struct Candidate {
    pub word: String,
    pub slip: Slip,
    pub is_common: bool,
}

pub fn knows(word: &str) -> bool {
    FstDictionary::curated().contains_word_str(word)
}

/// Whether it is only ever written in capitals, as HTML is.
pub fn is_acronym(word: &str) -> bool {
    let dictionary = FstDictionary::curated();
    dictionary.get_word_metadata_str(word).is_some_and(|it| it.is_allcaps() && !it.is_lowercase())
}

/// Whether it can be nothing but a singular noun or an adjective, and so the word before it nothing
/// but an article.
pub fn needs_article(word: &str) -> bool {
    let dictionary = FstDictionary::curated();
    dictionary.get_word_metadata_str(word).is_some_and(|it| {
        let is_other = it.is_verb() || it.is_pronoun() || it.is_determiner() || it.preposition;
        let is_plural = it.is_plural_noun() && word.ends_with('s');
        it.is_lowercase() && (it.is_noun() || it.is_adjective()) && !is_other && !is_plural
    })
}

/// Whether the word exists in just this letter case, in that variety.
pub fn knows_in(word: &str, variety: Variety) -> bool {
    let dialect = match variety {
        Variety::British => Dialect::British,
        Variety::American => Dialect::American,
    };
    let letters: Vec<char> = word.chars().collect();
    let dictionary = FstDictionary::curated();
    let entry = dictionary.get_word_metadata_exact(&letters);
    entry.is_some_and(|entry| entry.dialects.is_dialect_enabled(dialect))
}

/// Whether it is put together from known parts, as `unsplittable` and `bytecode` are.
pub fn is_coinage(word: &str) -> bool {
    let is_stem = |stem: &str| stem.len() >= 3 && knows(stem);
    let is_noun = |part: &str| part.len() >= 4 && knows(part);
    let inflects = |word: &str| {
        let mut stems = list("suffixes").iter().filter_map(|suffix| word.strip_suffix(suffix));
        stems.any(|stem| is_stem(stem) || is_stem(&format!("{stem}e")))
    };
    let mut stems = list("prefixes").iter().filter_map(|prefix| word.strip_prefix(prefix));
    inflects(word)
        || stems.any(|stem| is_stem(stem) || inflects(stem))
        || word.char_indices().any(|(at, _)| is_noun(&word[..at]) && is_noun(&word[at..]))
}

/// What an unknown word in lower case may have been meant as, the likeliest first.
pub fn candidates(word: &str) -> Vec<Candidate> {
    if word.len() > LONGEST_WORD || !word.is_ascii() {
        return Vec::new();
    }
    let dictionary = FstDictionary::curated();
    let within = |distance| {
        let mut near = suggest_correct_spelling_str(word, 100, distance, &*dictionary);
        near.retain(|near| near.bytes().all(|c| c.is_ascii_lowercase() || c == b'\''));
        near.retain(|near| !near.ends_with("'s") || list("contractions").contains(near));
        near
    };
    let candidate = |slip, word: String| {
        let is_common = dictionary.get_word_metadata_str(&word).is_some_and(|entry| entry.common);
        Candidate { word, slip, is_common }
    };
    let mut found: Vec<_> =
        within(1).into_iter().map(|near| candidate(slip(word, &near), near)).collect();
    // Two changes turn a short word into almost any other.
    if found.is_empty() && word.len() >= 7 {
        found.extend(within(2).into_iter().map(|near| candidate(Slip::TwoLetters, near)));
    }
    // Writers seldom miss a first letter, and `btrees` is not a slip for `trees`.
    found.retain(|it| it.slip == Slip::Order || it.word[..1] == word[..1]);
    found.sort_by_key(|candidate| (!candidate.is_common, candidate.slip));
    found
}

/// For two words that are one change apart.
fn slip(typed: &str, meant: &str) -> Slip {
    let (typed, meant) = (typed.as_bytes(), meant.as_bytes());
    let at = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    let longer = if typed.len() > meant.len() { typed } else { meant };
    let is_vowel = |word: &[u8]| at > 0 && at + 1 < word.len() && b"aeiou".contains(&word[at]);
    match typed.len() == meant.len() {
        true if typed.get(at + 1) != meant.get(at + 1) => Slip::Order,
        true if is_vowel(typed) && is_vowel(meant) => Slip::Vowel,
        false if meant.get(at) == Some(&b'\'') => Slip::Order,
        false if at > 0 && longer[at] == longer[at - 1] => Slip::Doubling,
        false if is_vowel(longer) => Slip::Vowel,
        _ => Slip::OneLetter,
    }
}
