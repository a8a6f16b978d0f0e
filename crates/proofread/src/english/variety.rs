//! British and American spelling.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::lexicon::{knows, knows_in};
use crate::Variety;
use crate::rules::RULES;

/// The variety that most of a draft's telling words belong to.
pub fn usual(counts: &HashMap<String, usize>) -> Option<Variety> {
    let foreign_to = |variety| -> usize {
        counts.iter().filter(|(word, _)| respell(word, variety).is_some()).map(|(_, n)| n).sum()
    };
    match foreign_to(Variety::American).cmp(&foreign_to(Variety::British)) {
        Ordering::Greater => Some(Variety::British),
        Ordering::Less => Some(Variety::American),
        Ordering::Equal => None,
    }
}

/// The word as `to` spells it, if only the other variety spells it this way.
pub fn respell(word: &str, to: Variety) -> Option<String> {
    let from = match to {
        Variety::British => Variety::American,
        Variety::American => Variety::British,
    };
    let mut respelt = RULES.varieties.iter().flat_map(|(british, american)| {
        let (old, new) =
            if to == Variety::British { (american, british) } else { (british, american) };
        let swap = move |(at, _): (usize, &str)| {
            format!("{}{new}{}", &word[..at], &word[at + old.len()..])
        };
        word.match_indices(old.as_str()).filter(|&(at, _)| at > 0).map(swap)
    });
    // “Analyses” is British as a verb, and everyone's as the plural of “analysis”.
    let is_plural = || word.strip_suffix("ses").is_some_and(|stem| knows(&format!("{stem}sis")));
    respelt.find(|new| {
        knows_in(word, from) && !knows_in(word, to) && knows_in(new, to) && !is_plural()
    })
}
