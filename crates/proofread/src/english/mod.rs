//! English spelling and grammar, in those parts of a draft that are English prose.

mod articles;
mod grammar;
mod lexicon;
mod repeats;
mod spelling;
mod variety;
mod word;

use std::ops::Range;

use burnish_draft::script::{is_han, is_wide};

use self::spelling::Speller;
use self::word::{Word, words};
use crate::passage::{Fix, Passage};
use crate::rules::RULES;
use crate::{Dictionary, Variety};

/// Fewer Latin words in a row, among Chinese ones, are a term or a title.
const SHORTEST_QUOTATION: usize = 6;

pub struct Checker {
    speller: Speller,
    variety: Option<Variety>,
    /// How many more of the draft's apostrophes are curly than straight.
    curly_lead: isize,
}

impl Checker {
    pub fn new(dictionary: &Dictionary) -> Self {
        let speller = Speller::new(&dictionary.words);
        Self { speller, variety: dictionary.variety, curly_lead: 0 }
    }

    pub fn learn(&mut self, passage: &Passage) {
        for word in words(passage, 0..passage.chars.len()) {
            self.speller.count(word);
        }
        for pair in passage.chars.windows(2).filter(|pair| pair[0].is_ascii_alphabetic()) {
            self.curly_lead += isize::from(pair[1] == '’') - isize::from(pair[1] == '\'');
        }
    }

    /// To be called once the whole draft has been learnt.
    pub fn settle_variety(&mut self) {
        self.variety = self.variety.or_else(|| variety::usual(self.speller.counts()));
    }

    pub fn check(&mut self, passage: &Passage) -> Vec<Fix> {
        let shortest =
            if passage.chars.iter().any(|&c| is_han(c)) { SHORTEST_QUOTATION } else { 1 };
        let mut fixes = Vec::new();
        for run in latin_runs(passage) {
            let words = words(passage, run.clone());
            if words.len() < shortest || !self.speller.is_english(&words) {
                continue;
            }
            let mut misspelt = Vec::new();
            for (at, word) in words.iter().enumerate() {
                let fix = self.spell(word);
                misspelt.extend(fix.filter(|_| !self.is_in_foreign_phrase(passage, &words, at)));
            }
            let is_new = |fix: &Fix| !misspelt.iter().any(|it| overlap(&it.range, &fix.range));
            let allowed = |fix: &Fix| {
                !words.iter().any(|word| word.range == fix.range && self.speller.is_personal(word))
            };
            fixes.extend(repeats::check(passage, &words));
            fixes.extend(articles::check(passage, &words));
            fixes.extend(grammar::check(passage, run).into_iter().filter(is_new).filter(allowed));
            fixes.extend(misspelt);
        }
        if self.curly_lead > 0 {
            for wording in fixes.iter_mut().flat_map(|fix| &mut fix.wordings) {
                *wording = wording.replace('\'', "’");
            }
        }
        fixes
    }

    fn spell(&mut self, word: &Word) -> Option<Fix> {
        if !word.is_plain || self.speller.is_personal(word) {
            return None;
        }
        // With a capital it may be a name, like the Labour Party or Pearl Harbor.
        let held_to = self.variety.filter(|_| !word.is_capitalised);
        let respelt = held_to.and_then(|to| Some((to, variety::respell(&word.lower, to)?)));
        let (wordings, reason) = match respelt {
            Some((Variety::British, new)) => (vec![new], &RULES.reasons.british),
            Some((Variety::American, new)) => (vec![new], &RULES.reasons.american),
            None => (self.speller.correct(word, self.variety)?, &RULES.reasons.spelling),
        };
        Some(Fix { range: word.range.clone(), wordings, reason, is_certain: false })
    }

    /// Whether a word that the dictionary lacks has a foreign one right beside it, as in “fait accompli”.
    fn is_in_foreign_phrase(&mut self, passage: &Passage, words: &[Word], at: usize) -> bool {
        let word = &words[at];
        let beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| words.get(at));
        let mut beside = beside.filter(|other| {
            let gap = word.range.end.min(other.range.end)..word.range.start.max(other.range.start);
            passage.chars[gap] == [' '] && other.is_plain
        });
        !lexicon::knows(&word.lower)
            && beside.any(|other| {
                let is_either_borrowed =
                    [word, other].iter().any(|it| self.speller.is_borrowed(it));
                RULES.foreign_particles.contains(&other.lower)
                    || (is_either_borrowed && !lexicon::knows(&other.lower))
            })
    }
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The stretches of a passage that have no Chinese in them.
fn latin_runs(passage: &Passage) -> Vec<Range<usize>> {
    let mut start = 0;
    let runs = passage.chars.split(|&c| is_wide(c)).map(|run| {
        let range = start..start + run.len();
        start = range.end + 1;
        range
    });
    runs.filter(|run| !run.is_empty()).collect()
}
