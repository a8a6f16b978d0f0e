//! Finds the names of people, places and bodies that an Edit changes, swaps or makes up.
//!
//! No list holds every name, so each is known by its form and its neighbours. Most of that is
//! guesswork, which is why a name that merely goes, as for a pronoun, raises nothing.

mod capitals;
mod chinese;

use std::collections::HashSet;
use std::ops::Range;

use super::lexicon::{Class, Term};
use super::region::Finding;
use super::revision::{Language, Revision, Side};
use super::swaps::{self, Labelled};
use super::{Bundles, WarningKind};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Odds {
    /// It could as well be an ordinary word.
    Possible,
    Likely,
    Sure,
}

struct Name {
    /// Indexes into the terms of its side, with any title.
    terms: Range<usize>,
    /// Its words or characters without the title, parted by spaces.
    key: String,
    odds: Odds,
}

pub fn findings(revisions: &[Revision], _: Bundles) -> Vec<(usize, Finding)> {
    let is_read = |(_, revision): &(usize, &Revision)| {
        matches!(revision.language, Some(Language::English | Language::Chinese))
    };
    let read = revisions.iter().enumerate().filter(is_read);
    read.flat_map(|(index, revision)| changed(revision).into_iter().map(move |it| (index, it)))
        .collect()
}

fn changed(revision: &Revision) -> Vec<Finding> {
    let (old, new, nearby) = (&revision.old, &revision.new, revision.surroundings());
    let (was, is) = (Named::of(old, nearby), Named::of(new, nearby));
    if is.names.is_empty() {
        return Vec::new();
    }
    let (old_labels, new_labels) = (was.labelled(), is.labelled());
    let finding = |old, new| Finding { kind: WarningKind::Name, old, new: Some(new) };
    let mut findings: Vec<_> = (swaps::swapped(&old_labels, &new_labels).into_iter())
        .map(|(old, new)| finding(Some(old), new))
        .collect();

    let (mut lost, mut gained) = (was.missing_from(&is), is.missing_from(&was));
    // A name that takes the very place of another needs less proof than one that only joins the sentence.
    let mut pairs = swaps::successors(&old_labels, &new_labels);
    pairs.retain(|&(from, to)| {
        let (before, after) = (&was.names[from], &is.names[to]);
        let is_replaced = before.odds.max(after.odds) >= Odds::Likely
            && (gained[to] || before.odds.min(after.odds) >= Odds::Likely);
        lost[from] && is_replaced && {
            (lost[from], gained[to]) = (false, false);
            true
        }
    });
    let (lost, gained) = (was.likely(&lost), is.likely(&gained));
    pairs.extend(lost.iter().copied().zip(gained.iter().copied()));
    let pronouns = |side: &Side| side.terms.iter().filter(|term| term.is(Class::Pronoun)).count();
    let is_made_up = |to: usize| !nearby.contains(&new.text[new_labels[to].range.clone()]);
    for (from, to) in pairs {
        // In "Ann saw him" to "She saw Bo", only the pronoun has moved.
        let is_pronoun_moved = !is_made_up(to) && is.has_pronoun_for(&was, from);
        if !is_pronoun_moved && !capitals::is_same(&was.names[from].key, &is.names[to].key) {
            findings
                .push(finding(Some(old_labels[from].range.clone()), new_labels[to].range.clone()));
        }
    }
    let is_new = |to: &&usize| {
        let written = &new.text[new_labels[**to].range.clone()];
        let is_acronym = written.chars().all(|c| c.is_ascii_uppercase());
        is.names[**to].odds == Odds::Sure && !is_acronym && is_made_up(**to)
    };
    if gained.len() > lost.len() && pronouns(new) >= pronouns(old) {
        let added = gained[lost.len()..].iter().filter(is_new);
        findings.extend(added.map(|&to| finding(None, new_labels[to].range.clone())));
    }
    findings
}

/// The names on one side of a revision.
struct Named<'a> {
    side: &'a Side<'a>,
    names: Vec<Name>,
}

/// The word before a name, or the one after it.
type Neighbour<'a> = (bool, &'a str);

impl<'a> Named<'a> {
    fn of(side: &'a Side, nearby: &str) -> Self {
        let mut names = capitals::names(side, nearby);
        names.extend(chinese::names(&side.terms));
        names.retain(|name| !side.is_unmatched(&side.terms[name.terms.start].range));
        names.sort_by_key(|name| name.terms.start);
        Self { side, names }
    }

    fn neighbours(&self, terms: &Range<usize>) -> Vec<Neighbour<'a>> {
        let all = &self.side.terms;
        let beside = [(false, all[..terms.start].last()), (true, all.get(terms.end))];
        // The members of a list may change places.
        if beside.iter().any(|(_, term)| term.is_some_and(|term| term.is(Class::And))) {
            return Vec::new();
        }
        let label = |(is_after, term): (bool, Option<&'a Term>)| {
            Some((is_after, term.filter(|term| term.is_word())?.text.as_str()))
        };
        beside.into_iter().filter_map(label).collect()
    }

    fn labelled(&self) -> Vec<Labelled<'_, Neighbour<'a>>> {
        let terms = &self.side.terms;
        (self.names.iter())
            .map(|name| Labelled {
                key: &name.key,
                range: terms[name.terms.start].range.start..terms[name.terms.end - 1].range.end,
                labels: self.neighbours(&name.terms),
            })
            .collect()
    }

    /// For each name, whether the other side lacks a word of it, or two Chinese characters in a row.
    fn missing_from(&self, other: &Named) -> Vec<bool> {
        let words: Vec<_> = other.side.terms.iter().flat_map(Term::words).collect();
        let known: HashSet<_> = words.chunks(1).chain(words.windows(2)).collect();
        let is_missing = |name: &Name| {
            let own: Vec<_> = name.key.split(' ').collect();
            let is_chinese = self.side.terms[name.terms.start].is_han();
            let length = if is_chinese { own.len().min(2) } else { 1 };
            own.windows(length).any(|part| !known.contains(part))
        };
        self.names.iter().map(is_missing).collect()
    }

    fn likely(&self, among: &[bool]) -> Vec<usize> {
        let is_likely = |&at: &usize| among[at] && self.names[at].odds >= Odds::Likely;
        (0..self.names.len()).filter(is_likely).collect()
    }

    /// Whether a pronoun here stands where that name of the other side stood.
    fn has_pronoun_for(&self, other: &Named, name: usize) -> bool {
        let place = other.neighbours(&other.names[name].terms);
        let mut pronouns =
            self.side.terms.iter().enumerate().filter(|(_, term)| term.is(Class::Pronoun));
        pronouns.any(|(at, _)| self.neighbours(&(at..at + 1)).iter().any(|it| place.contains(it)))
    }
}
