//! Finds the negations that an Edit adds or drops.

use std::collections::HashSet;
use std::ops::Range;

use super::WarningKind;
use super::fact::Fact;
use super::ledger::{Entry, Ledger};
use super::lexicon::{Class, Term};
use super::passage::Finding;
use super::revision::{Revision, Side};
use crate::prose::fold::Kind;

const PREFIXES: &[&str] = &["un", "in", "im", "il", "ir", "dis", "non"];
/// The negations that can be put in or taken out with no other change to a clause.
const PARTICLES: &[&str] = &["not", "never", "不", "没"];

pub fn findings(revisions: &[Revision]) -> Vec<(usize, Finding)> {
    let read = |Revision { old, new, .. }: &Revision| (negations(old, new), negations(new, old));
    let found: Vec<_> = revisions.iter().map(read).collect();
    let mut ledger = Ledger::default();
    for (index, (old, new)) in found.iter().enumerate() {
        ledger.lost.extend(old.iter().map(|fact| (index, fact)));
        ledger.gained.extend(new.iter().map(|fact| (index, fact)));
    }
    ledger.cancel_alike(|(index, fact)| Some((index, &fact.key, &fact.detail)));
    ledger.cancel_alike(|(index, fact)| fact.loose.then_some((index, &fact.detail)));
    ledger.cancel_alike(|(index, fact)| (!fact.loose).then_some(index));
    // A "not" in another sentence is the same one only if it denies the same thing, and words
    // moved with it.
    let reworded: Vec<_> =
        revisions.iter().map(|it| clauses(&it.old).0 != clauses(&it.new).0).collect();
    ledger.cancel_alike(|(index, fact)| {
        (reworded[index] && !fact.loose && !fact.key.is_empty()).then_some(&fact.key)
    });
    let only = |loose: bool| move |(index, fact): Entry| (fact.loose == loose).then_some(index);
    ledger.cancel(only(false), only(true));
    ledger.cancel(only(true), only(false));

    let finding = |old, new| Finding { kind: WarningKind::Negation, old, new };
    let counts = |side: &Side, fact: &Fact| !fact.loose && !side.is_unmatched(&fact.range);
    let lost = ledger.lost.into_iter().filter(|&(index, fact)| counts(&revisions[index].old, fact));
    let gained =
        ledger.gained.into_iter().filter(|&(index, fact)| counts(&revisions[index].new, fact));
    lost.map(|(index, fact)| (index, finding(Some(fact.range.clone()), None)))
        .chain(gained.map(|(index, fact)| (index, finding(None, Some(fact.range.clone())))))
        .chain(revisions.iter().enumerate().flat_map(|(index, revision)| {
            moved(revision).into_iter().map(move |finding| (index, finding))
        }))
        .collect()
}

/// Where nothing else differs, a negation that went to another clause now denies something else.
fn moved(Revision { old, new, .. }: &Revision) -> Vec<Finding> {
    let ((old_words, old), (new_words, new)) = (clauses(old), clauses(new));
    if old_words != new_words || old.iter().flatten().count() != new.iter().flatten().count() {
        return Vec::new();
    }
    let changed = old.into_iter().zip(new).filter(|(old, new)| old.is_some() != new.is_some());
    changed.map(|(old, new)| Finding { kind: WarningKind::Negation, old, new }).collect()
}

/// The words of each clause without its particles, and where its first particle is.
fn clauses<'a>(side: &'a Side) -> (Vec<Vec<&'a str>>, Vec<Option<Range<usize>>>) {
    let ends_clause = |term: &Term| {
        term.is(Class::Joint) || [".", "。", "，"].contains(&&side.text[term.range.clone()])
    };
    let read = |clause: &'a [Term]| {
        let words = clause.iter().flat_map(|term| term.text.split(' '));
        let denies = |term: &&Term| {
            !term.is(Class::Neutral) && term.text.split(' ').any(|word| PARTICLES.contains(&word))
        };
        let particle = clause.iter().find(denies).map(|term| term.range.clone());
        (words.filter(|word| !PARTICLES.contains(word)).collect::<Vec<_>>(), particle)
    };
    side.terms.split(ends_clause).map(read).unzip()
}

/// The key of each is the word that it denies, and its detail is its own word. The loose ones, such as
/// "few", only imply a negation.
fn negations(side: &Side, other: &Side) -> Vec<Fact> {
    let (own, others) = (side.vocabulary(), other.vocabulary());
    let reverses = |term: &Term| {
        let stems = PREFIXES.iter().filter_map(|prefix| term.text.strip_prefix(prefix));
        stems.into_iter().any(|stem| stem.len() > 3 && others.contains(stem) && !own.contains(stem))
    };
    let mut facts: Vec<Fact> = Vec::new();
    for (index, term) in side.terms.iter().enumerate().filter(|(_, term)| !term.is(Class::Neutral))
    {
        let (before, after) = (&side.terms[..index], &side.terms[index + 1..]);
        let denied = after
            .iter()
            .take(4)
            .take_while(|term| term.kind != Kind::Mark)
            .find(|term| term.is_content());
        let mut range = term.range.clone();
        let loose = if is_not_denial(before, term, after) {
            continue;
        } else if term.is(Class::Negation) {
            false
        } else if term.is(Class::Negates) {
            range.end = after
                .first()
                .filter(|next| next.kind != Kind::Mark)
                .map_or(range.end, |next| next.range.end);
            !after.first().into_iter().chain(denied).any(|term| survives(term, &others))
        } else if reverses(term) {
            // "Not uncommon" is "common".
            if before.last().is_some_and(|last| last.text == "not") && facts.pop().is_some() {
                continue;
            }
            false
        } else if term.is(Class::Implied) || has_negative_form(&term.text) {
            true
        } else {
            continue;
        };
        let key = denied.map_or("", |term| &term.text);
        facts.push(Fact {
            detail: term.text.clone(),
            loose,
            ..Fact::new(WarningKind::Negation, range, key)
        });
    }
    facts
}

/// A question such as 是不是, or the "No." before a number.
fn is_not_denial(before: &[Term], term: &Term, after: &[Term]) -> bool {
    match (before, after) {
        ([.., last], [next, ..]) if term.kind == Kind::Han => {
            last.kind == Kind::Han && last.text == next.text
        }
        (_, [stop, number, ..]) => term.text == "no" && stop.text == "." && number.has_digits(),
        _ => false,
    }
}

/// No list holds every idiom with 不 in it. An idiom comes and goes whole; a denial leaves what it denied.
fn survives(denied: &Term, others: &HashSet<&str>) -> bool {
    denied.kind != Kind::Mark && denied.text.split(' ').any(|word| others.contains(word))
}

fn has_negative_form(word: &str) -> bool {
    let prefixed = word.starts_with("un") && !word.starts_with("under") && !word.starts_with("uni");
    word.len() > 5
        && (prefixed
            || word.starts_with("non")
            || word.ends_with("less")
            || word.ends_with("lessly"))
}
