//! Sets the facts that an Edit takes out against those that it puts in.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::hash::Hash;

use super::fact::Fact;
use super::lexicon::{Class, Term};
use super::region::Finding;
use super::revision::{Revision, Side};
use super::swaps::{Labelled, swapped};
use super::{Bundles, WarningKind};

/// A fact, and the index of its revision.
pub type Entry<'a> = (usize, &'a Fact);

#[derive(Default)]
pub struct Ledger<'a> {
    pub lost: Vec<Entry<'a>>,
    pub gained: Vec<Entry<'a>>,
}

impl<'a> Ledger<'a> {
    /// From the old and the new facts of each revision.
    pub fn of(facts: &'a [(Vec<Fact>, Vec<Fact>)]) -> Self {
        let mut ledger = Self::default();
        for (index, (old, new)) in facts.iter().enumerate() {
            ledger.lost.extend(old.iter().map(|fact| (index, fact)));
            ledger.gained.extend(new.iter().map(|fact| (index, fact)));
        }
        ledger
    }

    /// Strikes out, one for one and in order, the entries whose keys are equal. `None` equals nothing.
    pub fn cancel<K: Hash + Eq>(
        &mut self,
        lost: impl Fn(Entry<'a>) -> Option<K>,
        gained: impl Fn(Entry<'a>) -> Option<K>,
    ) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (index, &entry) in self.gained.iter().enumerate() {
            let Some(key) = gained(entry) else { continue };
            waiting.entry(key).or_default().push_back(index);
        }
        let mut struck = vec![false; self.gained.len()];
        self.lost.retain(|&entry| {
            let partner = lost(entry).and_then(|key| waiting.get_mut(&key)?.pop_front());
            partner.inspect(|&index| struck[index] = true).is_none()
        });
        let mut struck = struck.into_iter();
        self.gained.retain(|_| struck.next() == Some(false));
    }

    pub fn cancel_alike<K: Hash + Eq>(&mut self, key: impl Fn(Entry<'a>) -> Option<K>) {
        self.cancel(&key, &key);
    }

    /// Strikes out the same facts, within each `scope`.
    fn cancel_same(&mut self, scope: impl Fn(Entry) -> Option<usize>) {
        let key = |entry: Entry<'a>| Some((scope(entry)?, entry.1.identity()));
        let bare = |entry: Entry<'a>| key(entry).filter(|_| entry.1.detail.is_empty());
        self.cancel_alike(|entry| Some((key(entry)?, &entry.1.detail)));
        self.cancel(bare, key);
        self.cancel(key, bare);
    }

    /// What is left, lost and gained, for each revision and kind.
    pub fn accounts(self) -> BTreeMap<(usize, WarningKind), [Vec<&'a Fact>; 2]> {
        let mut accounts: BTreeMap<_, [Vec<&Fact>; 2]> = BTreeMap::new();
        for (side, entries) in [self.lost, self.gained].into_iter().enumerate() {
            for (index, fact) in entries {
                accounts.entry((index, fact.identity().0)).or_default()[side].push(fact);
            }
        }
        accounts
    }
}

/// The facts that were changed, dropped or added, each with the index of its revision.
pub fn findings(revisions: &[Revision], bundle_of: Bundles) -> Vec<(usize, Finding)> {
    let (mut ledger, mut findings) = (Ledger::default(), Vec::new());
    for (index, Revision { old, new, .. }) in revisions.iter().enumerate() {
        let replaced = replaced_figures(old, new);
        let is_open = |fact: &&Fact| replaced.is_empty() || !fact.is_figure();
        ledger.lost.extend(old.facts.iter().filter(is_open).map(|fact| (index, fact)));
        ledger.gained.extend(new.facts.iter().filter(is_open).map(|fact| (index, fact)));
        let swapped = if replaced.is_empty() { swapped_figures(old, new) } else { Vec::new() };
        findings.extend(replaced.into_iter().chain(swapped).map(|finding| (index, finding)));
    }
    ledger.cancel_same(|(index, _)| Some(index));
    ledger.cancel_same(|(index, fact)| {
        (!fact.loose || fact.kind == WarningKind::Quotation).then(|| bundle_of(index))
    });
    for ((index, _), [lost, gained]) in ledger.accounts() {
        let found = pair_off(&revisions[index], lost, gained);
        findings.extend(found.into_iter().map(|finding| (index, finding)));
    }
    findings
}

/// Where only figures differ they are compared place by place, since two that swapped did not just move.
fn replaced_figures(old: &Side, new: &Side) -> Vec<Finding> {
    let ((old_frame, old_slots), (new_frame, new_slots)) = (frame(old), frame(new));
    if old_frame != new_frame {
        return Vec::new();
    }
    let conflict =
        |a: &Fact, b: &Fact| a.detail != b.detail && !a.detail.is_empty() && !b.detail.is_empty();
    let within = |some: &[&Fact], all: &[&Fact]| {
        some.iter().all(|a| all.iter().any(|b| a.key == b.key && !conflict(a, b)))
    };
    let differ = |(old, new): &(&Vec<&Fact>, &Vec<&Fact>)| !within(old, new) || !within(new, old);
    let changed = old_slots.iter().zip(&new_slots).filter(differ);
    changed.map(|(old, new)| Finding::of_facts(old[0].kind, Some(old[0]), Some(new[0]))).collect()
}

/// Two figures that have each taken the other's place in a sentence that was also reworded.
fn swapped_figures(old: &Side, new: &Side) -> Vec<Finding> {
    let swaps = [WarningKind::Number, WarningKind::Date].into_iter().flat_map(|kind| {
        let pairs = swapped(&labelled(old, kind), &labelled(new, kind));
        pairs.into_iter().map(move |(old, new)| Finding { kind, old: Some(old), new: Some(new) })
    });
    swaps.collect()
}

/// A figure is labelled by its "from" or "to", or by what it counts, or by the words before it.
fn labelled<'a>(side: &'a Side, kind: WarningKind) -> Vec<Labelled<'a, &'a str>> {
    let in_phrase = |term: &&Term| {
        term.is_word() && !term.is(Class::And) && !term.is(Class::Role) && !term.has_digits()
    };
    let label = |fact: &'a Fact| {
        let at = |offset: usize| side.terms.partition_point(|term| term.range.start < offset);
        let (before, after) =
            (&side.terms[..at(fact.range.start)], &side.terms[at(fact.range.end)..]);
        let mut words: Vec<_> =
            before.last().filter(|term| term.is(Class::Role)).into_iter().collect();
        if words.is_empty() {
            let phrase = after.iter().take(2).take_while(in_phrase);
            words.extend(phrase.take_while(|term| term.is_content()));
        }
        if words.is_empty() {
            let phrase = before.iter().rev().take(4).take_while(in_phrase);
            words.extend(phrase.filter(|term| term.is_content()).take(2));
        }
        let labels = words.into_iter().flat_map(Term::stems).collect();
        Labelled { key: &fact.key, range: fact.range.clone(), labels }
    };
    side.facts.iter().filter(|fact| fact.kind == kind && !fact.loose).map(label).collect()
}

/// The text around the figures, and the facts in each place between.
fn frame<'a>(side: &'a Side) -> (Vec<&'a str>, Vec<Vec<&'a Fact>>) {
    let figures: Vec<_> = side.facts.iter().filter(|fact| fact.is_figure()).collect();
    let slots: Vec<_> = figures.chunk_by(|a, b| a.range == b.range).map(<[_]>::to_vec).collect();
    let starts = [side.range.start].into_iter().chain(slots.iter().map(|slot| slot[0].range.end));
    let ends = slots.iter().map(|slot| slot[0].range.start).chain([side.range.end]);
    let between = |(start, end)| side.text.get(start..end).unwrap_or_default().trim();
    (starts.zip(ends).map(between).collect(), slots)
}

/// Pairs off what one revision lost and gained of one kind.
fn pair_off<'a>(
    revision: &Revision,
    mut lost: Vec<&'a Fact>,
    mut gained: Vec<&'a Fact>,
) -> Vec<Finding> {
    let is_quotation = lost.first().is_some_and(|fact| fact.kind == WarningKind::Quotation);
    let wording = |facts: &[&Fact]| facts.iter().map(|fact| &*fact.key).collect::<String>();
    // "She said" may move into the middle of what she said.
    if is_quotation && wording(&lost) == wording(&gained) {
        return Vec::new();
    }
    let (in_old, in_new) = (stated(&revision.old), stated(&revision.new));
    for facts in [&mut lost, &mut gained] {
        facts.sort_by_key(|fact| fact.loose);
    }
    let mut findings = Vec::new();
    for index in 0..lost.len().max(gained.len()) {
        let (old, new) = (lost.get(index).copied(), gained.get(index).copied());
        // Saying a fact once more, or once less, changes nothing.
        let is_gone = old
            .is_some_and(|fact| !fact.loose && !in_new.contains(&(fact.identity(), &fact.detail)));
        let is_added = new.is_some_and(|fact| {
            !fact.loose
                && !in_old.contains(&(fact.identity(), &fact.detail))
                && !revision.new.is_unmatched(&fact.range)
        });
        let is_changed = old.zip(new).is_some_and(|(old, new)| is_quotation || old.key == new.key);
        if is_gone || is_added || is_changed {
            findings.extend(old.or(new).map(|fact| Finding::of_facts(fact.kind, old, new)));
        }
    }
    findings
}

fn stated<'a>(side: &'a Side) -> HashSet<((WarningKind, &'a str), &'a String)> {
    side.facts.iter().map(|fact| (fact.identity(), &fact.detail)).collect()
}
