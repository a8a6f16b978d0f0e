//! Tells a misspelling from a name, a term or a foreign word that the dictionary lacks.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use super::lexicon::{self, Candidate, Slip};
use super::word::{Word, fold};
use crate::Variety;
use crate::rules::list;

const MOST_WORDINGS: usize = 4;

pub struct Speller {
    personal: HashSet<String>,
    /// How often the draft has each word.
    pub(super) counts: HashMap<String, usize>,
    /// Each search takes long, so it is made once for a word.
    candidates: RefCell<HashMap<String, Rc<[Candidate]>>>,
}

impl Speller {
    pub fn new(personal: &BTreeSet<String>) -> Self {
        let personal = personal.iter().map(|word| fold(word)).collect();
        Self { personal, counts: HashMap::new(), candidates: RefCell::default() }
    }

    pub fn count(&mut self, word: Word) {
        *self.counts.entry(word.lower).or_default() += 1;
    }

    pub fn is_personal(&self, word: &Word) -> bool {
        let singular = word.lower.strip_suffix('s').unwrap_or(&word.lower);
        self.personal.contains(&word.lower) || self.personal.contains(singular)
    }

    /// Not so pinyin, French or Latin, where many words are neither English nor a slip of it.
    pub fn is_english(&self, words: &[Word]) -> bool {
        let telltales = words.iter().filter(|word| list("telltales").contains(&word.lower)).count();
        if telltales >= 2 && 5 * telltales >= words.len() {
            return true;
        }
        let is_foreign = |word: &&Word| {
            let is_telling = |it: &Candidate| {
                it.is_common && word.lower.len() >= if it.slip == Slip::Order { 3 } else { 6 }
            };
            !word.is_capitalised
                && !word.lower.contains(|c: char| c == '_' || c.is_ascii_digit())
                && !self.is_personal(word)
                && !lexicon::knows(&word.lower)
                && !self.candidates(&word.lower).first().is_some_and(is_telling)
        };
        let foreign = words.iter().filter(is_foreign).count();
        foreign <= 1 || 4 * foreign < words.len()
    }

    /// Whether it is neither English, nor made of English parts, nor one slip away from a word.
    pub fn is_borrowed(&self, word: &Word) -> bool {
        !word.is_capitalised
            && !self.is_personal(word)
            && !lexicon::knows(&word.lower)
            && !lexicon::is_coinage(&word.lower)
            && self.uses(&word.lower) <= 2
            && !self.candidates(&word.lower).iter().any(|it| it.slip < Slip::TwoLetters)
    }

    /// The wordings to offer, if the word is misspelt.
    pub fn correct(&self, word: &Word, variety: Option<Variety>) -> Option<Vec<String>> {
        if word.lower.len() < 3 || lexicon::knows(&word.lower) {
            return None;
        }
        let (uses, all) = (self.uses(&word.lower), self.candidates(&word.lower));
        let mut candidates: Vec<&Candidate> = all.iter().collect();
        candidates.retain(|it| variety.is_none_or(|variety| lexicon::knows_in(&it.word, variety)));
        let best = *candidates.first()?;
        if !is_misspelt(word, uses, best) {
            return None;
        }
        match (best.is_common, best.slip) {
            // `teh` is one letter from `ten` too, but nobody meant that.
            (true, Slip::Order) => {
                candidates.retain(|it| it.is_common && it.slip <= Slip::Doubling)
            }
            // `bal` is as near to `bag` as to `ball`.
            (true, Slip::Doubling) => candidates.retain(|it| it.is_common),
            _ => {}
        }
        let wording = |it: &&Candidate| match word.is_capitalised {
            true => it.word[..1].to_uppercase() + &it.word[1..],
            false => it.word.clone(),
        };
        Some(candidates.iter().take(MOST_WORDINGS).map(wording).collect())
    }

    /// A term recurs in the singular and the plural alike.
    fn uses(&self, word: &str) -> usize {
        let other = word.strip_suffix('s').map_or_else(|| format!("{word}s"), String::from);
        let count = |word: &str| self.counts.get(word).copied().unwrap_or(0);
        count(word) + if lexicon::knows(&other) { 0 } else { count(&other) }
    }

    fn candidates(&self, word: &str) -> Rc<[Candidate]> {
        let mut known = self.candidates.borrow_mut();
        known.entry(word.to_owned()).or_insert_with(|| lexicon::candidates(word).into()).clone()
    }
}

/// The more that a word looks meant, by its capital or by recurring, the more telling the slip
/// has to be.
fn is_misspelt(word: &Word, uses: usize, best: &Candidate) -> bool {
    let length = word.lower.len();
    if word.is_capitalised {
        let is_telling = (length >= 7 && best.slip <= Slip::Vowel)
            || (word.starts_sentence && best.slip == Slip::Order);
        return is_telling
            && best.is_common
            && (uses == 1 || best.slip == Slip::Order && uses == 2);
    }
    match best.slip {
        Slip::Order | Slip::Doubling => uses <= 2 || (best.is_common && length >= 5),
        _ if uses > 2 || length < 4 || word.lower.contains('\'') => false,
        Slip::Vowel if best.is_common => true,
        Slip::Vowel | Slip::OneLetter => {
            (uses == 1 || best.is_common) && !lexicon::is_coinage(&word.lower)
        }
        Slip::TwoLetters => uses == 1 && best.is_common && !lexicon::is_coinage(&word.lower),
    }
}
