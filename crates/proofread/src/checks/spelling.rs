//! A misspelt word, or one that is spelt as in the other variety of English.

use super::Context;
use crate::Variety;
use crate::english::{EnglishHabits, Speller, Word, lexicon, variety};
use crate::paragraph::{Fix, Paragraph};
use crate::rules::{list, reason};

pub fn check(Context { paragraph, runs, english, .. }: &Context) -> Vec<Fix> {
    let mut fixes = Vec::new();
    for words in runs.iter().map(|run| &run.words) {
        for (at, word) in words.iter().enumerate() {
            let is_foreign = || is_in_foreign_phrase(&english.speller, paragraph, words, at);
            fixes.extend(spell(english, word).filter(|_| !is_foreign()));
        }
    }
    fixes
}

fn spell(EnglishHabits { speller, variety, .. }: &EnglishHabits, word: &Word) -> Option<Fix> {
    if !word.is_plain || speller.is_personal(word) {
        return None;
    }
    // With a capital it may be a name, like the Labour Party or Pearl Harbor.
    let held_to = variety.filter(|_| !word.is_capitalised);
    let respelt = held_to.and_then(|to| Some((to, variety::respell(&word.lower, to)?)));
    let (wordings, reason) = match respelt {
        Some((Variety::British, new)) => (vec![new], reason("british")),
        Some((Variety::American, new)) => (vec![new], reason("american")),
        None => (speller.correct(word, *variety)?, reason("spelling")),
    };
    Some(Fix { range: word.range.clone(), wordings, reason, is_certain: false })
}

/// Whether a word that the dictionary lacks has a foreign one right beside it, as in “fait accompli”.
fn is_in_foreign_phrase(speller: &Speller, text: &Paragraph, words: &[Word], at: usize) -> bool {
    let word = &words[at];
    let beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| words.get(at));
    let mut beside = beside.filter(|other| {
        let gap = word.range.end.min(other.range.end)..word.range.start.max(other.range.start);
        text.chars[gap] == [' '] && other.is_plain
    });
    !lexicon::knows(&word.lower)
        && beside.any(|other| {
            let is_either_borrowed = [word, other].iter().any(|it| speller.is_borrowed(it));
            list("foreign_particles").contains(&other.lower)
                || (is_either_borrowed && !lexicon::knows(&other.lower))
        })
}
