//! Finds the claims that an Edit makes firmer than the writer did.

use std::collections::HashMap;

use super::fact::Fact;
use super::ledger::Ledger;
use super::lexicon::{Class, Term};
use super::region::Finding;
use super::revision::{Revision, Side};
use super::{Bundles, WarningKind};

/// Hedges with at most this many bytes between them are shown together.
const CLOSE: usize = 12;

pub fn findings(revisions: &[Revision], bundle_of: Bundles) -> Vec<(usize, Finding)> {
    let found: Vec<_> =
        revisions.iter().map(|revision| (hedged(&revision.old), hedged(&revision.new))).collect();
    let mut ledger = Ledger::of(&found);
    ledger.cancel_alike(|(index, fact)| Some((index, &fact.key)));
    ledger.cancel_alike(|(index, fact)| (!fact.loose).then_some(index));
    ledger.cancel_alike(|(index, _)| Some(index));
    ledger.cancel_alike(|(index, fact)| Some((bundle_of(index), &fact.key)));
    let mut dropped = ledger.lost.into_iter().filter(|(_, fact)| !fact.loose).peekable();

    let mut findings = Vec::new();
    for (index, Revision { old, new, .. }) in revisions.iter().enumerate() {
        let mut firm = only_in(new, old, Class::Firm);
        let mut hedges: Vec<_> = std::iter::from_fn(|| dropped.next_if(|entry| entry.0 == index))
            .map(|(_, fact)| fact.range.clone())
            .filter(|range| !old.is_unmatched(range))
            .collect();
        // In "suggests that it may" to "proves that it may", a hedge is left and the claim is still harder.
        let count = |side: &Side, class| side.terms.iter().filter(|term| term.is(class)).count();
        if hedges.is_empty()
            && count(new, Class::Firm) > count(old, Class::Firm)
            && !is_softened(new)
        {
            hedges.extend(only_in(old, new, Class::Hedge).next().map(|term| term.range.clone()));
        }
        for range in hedges {
            let new = firm.next().map(|term| term.range.clone());
            findings.push((index, Finding { kind: WarningKind::Hedge, old: Some(range), new }));
        }
        findings.extend(widened(old, new).into_iter().map(|finding| (index, finding)));
    }
    findings
}

/// What was said of some of a kind, and is now said of all.
fn widened(old: &Side, new: &Side) -> Vec<Finding> {
    let by_kind = |side, class| quantified(side, class).collect::<HashMap<_, _>>();
    let (was_whole, is_whole) = (by_kind(old, Class::Whole), by_kind(new, Class::Whole));
    let is_part = by_kind(new, Class::Part);
    // The kind may have been given another word.
    let is_alone = is_whole.len() == 1 && was_whole.is_empty() && is_part.is_empty();
    let renamed = is_whole.values().next().filter(|_| is_alone);
    let finding = |(kind, part): (&str, &Term)| {
        let whole = is_whole.get(kind).or(renamed)?;
        let (old, new) = (Some(part.range.clone()), Some(whole.range.clone()));
        let finding = Finding { kind: WarningKind::Hedge, old, new };
        (!was_whole.contains_key(kind) && !is_part.contains_key(kind)).then_some(finding)
    };
    quantified(old, Class::Part).filter_map(finding).collect()
}

/// Each term of `class` that is not denied, with the word that it counts, in the singular.
fn quantified<'a>(side: &'a Side, class: Class) -> impl Iterator<Item = (&'a str, &'a Term)> {
    side.terms.iter().enumerate().filter_map(move |(at, term)| {
        if !term.is(class) || side.terms[..at].last().is_some_and(|it| it.is(Class::Negation)) {
            return None;
        }
        let mut after = side.terms[at + 1..].iter().take(3).take_while(|it| it.is_word());
        Some((after.find(|it| it.is_content())?.text.trim_end_matches('s'), term))
    })
}

/// One fact for each clause that has a hedge, however many it stacks. Its key is the hedge and the next word.
fn hedged(side: &Side) -> Vec<Fact> {
    let sentences = side.sentences.iter().map(|range| side.terms_in(range));
    let clauses = sentences.flat_map(|terms| terms.split(|term| term.is(Class::Joint)));
    let is_month =
        |term: &Term| term.text == "may" && side.text[term.range.clone()].starts_with('M');
    let hedge = |clause: &[Term]| {
        let first = |class| clause.iter().position(|term| term.is(class) && !is_month(term));
        let at = first(Class::Hedge).or(first(Class::Tentative))?;
        let mut range = clause[at].range.clone();
        for term in clause[at..].iter().filter(|term| term.is(Class::Hedge)) {
            if term.range.start <= range.end + CLOSE {
                range.end = term.range.end;
            }
        }
        let claim =
            clause[at + 1..].iter().find(|term| term.is_content()).map_or("", |term| &term.text);
        let key = format!("{} {claim}", clause[at].text);
        // 好像流水一样 is a simile.
        let closes_simile =
            |term: &Term| ["一 样", "一 般", "般", "似"].contains(&term.text.as_str());
        let compares = clause[at].text == "好 像" && clause[at..].iter().any(closes_simile);
        let loose = compares || !clause[at].is(Class::Hedge);
        Some(Fact { loose, ..Fact::new(WarningKind::Hedge, range, key) })
    };
    clauses.filter_map(hedge).collect()
}

fn only_in<'a>(side: &'a Side, other: &'a Side, class: Class) -> impl Iterator<Item = &'a Term> {
    let known = other.vocabulary();
    let is_new = move |term: &Term| !term.text.split(' ').all(|word| known.contains(word));
    let new = side.terms.iter().filter(move |term| term.is(class) && is_new(term));
    new.filter(move |term| !side.is_unmatched(&term.range))
}

/// Whether a hedge governs a firm word, as in "may show".
fn is_softened(side: &Side) -> bool {
    side.terms.windows(2).any(|pair| pair[0].is(Class::Hedge) && pair[1].is(Class::Firm))
}
