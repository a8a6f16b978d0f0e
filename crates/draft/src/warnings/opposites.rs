//! Finds the words that an Edit turns into their opposites.

use std::collections::HashMap;

use super::lexicon::{Class, Term};
use super::region::Finding;
use super::revision::{Revision, Side};
use super::swaps::counterparts;
use super::{Bundles, WarningKind};

/// How many terms of its clause are read on each side of a word.
const REACH: usize = 6;
/// How many words of one scale a word may have passed in a rewriting.
const DRIFT: usize = 4;

/// A word at one end of a scale, such as "rose", with what is said around it.
struct Pole<'a> {
    term: &'a Term,
    is_high: bool,
    is_denied: bool,
    /// The terms of its clause, the nearest first.
    before: Vec<&'a Term>,
    after: Vec<&'a Term>,
}

pub fn findings(revisions: &[Revision], _: Bundles) -> Vec<(usize, Finding)> {
    let mut findings = Vec::new();
    for (index, Revision { old, new, .. }) in revisions.iter().enumerate() {
        let (was, is) = (poles(old), poles(new));
        let scales = was.iter().filter_map(|(scale, was)| Some((was, is.get(scale)?)));
        let pairs = scales.flat_map(|(was, is)| counterparts(was, is, DRIFT, rate));
        let mut reversed: Vec<_> = pairs.filter(|(was, is)| was.is_reversed_by(is)).collect();
        reversed.sort_by_key(|(was, _)| was.term.range.start);
        for (was, is) in reversed {
            let (old, new) = (Some(was.term.range.clone()), Some(is.term.range.clone()));
            findings.push((index, Finding { kind: WarningKind::Opposite, old, new }));
        }
    }
    findings
}

/// By their scales. The "more than" of a number is left to that number.
fn poles<'a>(side: &'a Side) -> HashMap<&'static str, Vec<Pole<'a>>> {
    let mut poles: HashMap<_, Vec<_>> = HashMap::new();
    for (at, term) in side.terms.iter().enumerate() {
        let Some((sign, scale)) = term.value(Class::Opposite).map(|it| it.split_at(1)) else {
            continue;
        };
        let next = side.facts.partition_point(|fact| fact.range.start <= term.range.start);
        let is_bound = (side.facts[..next].last()).is_some_and(|fact| {
            fact.is_figure() && !fact.loose && fact.range.end >= term.range.end
        });
        if is_bound || side.is_unmatched(&term.range) {
            continue;
        }
        let in_clause = |term: &&Term| term.is_word() && !term.is(Class::Joint);
        let before: Vec<_> =
            side.terms[..at].iter().rev().take(REACH).take_while(in_clause).collect();
        let after = side.terms[at + 1..].iter().take(REACH).take_while(in_clause).collect();
        let is_denied =
            before.iter().take(3).any(|it| it.is_any(&[Class::Negation, Class::Negates]))
                || before.first().is_some_and(|it| it.text == "less");
        let pole = Pole { term, is_high: sign == "+", is_denied, before, after };
        poles.entry(scale).or_default().push(pole);
    }
    poles
}

/// How surely two are said of the same thing. A tie goes to one that says the same of it.
fn rate(pole: &Pole, other: &Pole) -> Option<(usize, bool)> {
    let likeness = pole.likeness(other);
    (likeness > 0).then_some((likeness, pole.is_high == other.is_high))
}

fn content<'a>(terms: &[&'a Term]) -> Vec<&'a str> {
    let is_telling = |term: &&&Term| term.is_content() && term.text != "than";
    terms.iter().filter(is_telling).flat_map(|term| term.stems()).collect()
}

impl Pole<'_> {
    fn likeness(&self, other: &Pole) -> usize {
        let touches = |a: &[&Term], b: &[&Term]| {
            let same = a.first().zip(b.first()).filter(|(a, b)| a.text == b.text);
            usize::from(same.is_some_and(|(a, _)| a.is_content() || a.is(Class::Pronoun)))
        };
        let beside = touches(&self.before, &other.before) + touches(&self.after, &other.after);
        // A lone character is part of many words, so only what it touches can tell.
        let is_lone = |pole: &Pole| pole.term.is_han() && !pole.term.text.contains(' ');
        let same =
            |a: &[&Term], b: &[&Term]| a.first().map(|it| &it.text) == b.first().map(|it| &it.text);
        let in_place = same(&self.before, &other.before) && same(&self.after, &other.after);
        if is_lone(self) && is_lone(other) && beside == 0 && !in_place {
            return 0;
        }
        let (subject, theirs) = (content(&self.before), content(&other.before));
        let shared =
            subject.iter().take(3).filter(|word| theirs.iter().take(3).any(|it| it == *word));
        beside + usize::from(in_place) + shared.count() + usize::from(self.has_object_of(other))
    }

    fn has_object_of(&self, other: &Pole) -> bool {
        content(&self.after).first().is_some_and(|word| content(&other.after).first() == Some(word))
    }

    fn is_reversed_by(&self, other: &Pole) -> bool {
        self.is_high != other.is_high
            && self.is_denied == other.is_denied
            && !self.is_converse(other)
    }

    /// "A is longer than B" is "B is shorter than A".
    fn is_converse(&self, other: &Pole) -> bool {
        let crosses = |a: &Pole, b: &Pole| {
            let (after, was_before) = (content(&a.after), content(&a.before));
            content(&b.before).iter().any(|word| after.contains(word) && !was_before.contains(word))
        };
        // Chinese names both before the word: 甲比乙大.
        let [mut own, mut theirs] = [self, other].map(|pole| content(&pole.before));
        let is_reordered = own != theirs && own.contains(&"比") && {
            own.sort_unstable();
            theirs.sort_unstable();
            own == theirs
        };
        is_reordered || (crosses(self, other) && crosses(other, self))
    }
}
