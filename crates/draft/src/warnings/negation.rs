//! Finds the negations that an Edit adds or drops.

use std::collections::HashSet;

use super::fact::Fact;
use super::ledger::{Entry, Ledger};
use super::lexicon::{Class, Term};
use super::region::Finding;
use super::revision::{Revision, Side};
use super::swaps::counterparts;
use super::{Bundles, WarningKind};

const PREFIXES: &[&str] = &["un", "in", "im", "il", "ir", "dis", "non"];
/// The negations that can be put in or taken out with no other change to a clause.
const PARTICLES: &[&str] = &["not", "never", "不", "没"];
/// How many clauses a clause may have passed in a rewriting.
const DRIFT: usize = 3;

pub fn findings(revisions: &[Revision], bundle_of: Bundles) -> Vec<(usize, Finding)> {
    let read = |Revision { old, new, .. }: &Revision| (negations(old, new), negations(new, old));
    let found: Vec<_> = revisions.iter().map(read).collect();
    let mut ledger = Ledger::of(&found);
    ledger.cancel_alike(|(index, fact)| Some((index, &fact.key, &fact.detail)));
    ledger.cancel_alike(|(index, fact)| fact.loose.then_some((index, &fact.detail)));
    ledger.cancel_alike(|(index, fact)| (!fact.loose).then_some(index));
    // A "not" in another sentence is the same one only if it denies the same thing, and words
    // moved with it.
    let words = |side| clauses(side, &[]).into_iter().map(|clause| clause.words);
    let reworded: Vec<_> = (revisions.iter().zip(&found))
        .map(|(it, (old, new))| old.len() + new.len() > 0 && words(&it.old).ne(words(&it.new)))
        .collect();
    ledger.cancel_alike(|(index, fact)| {
        (reworded[index] && !fact.loose && !fact.key.is_empty())
            .then(|| (bundle_of(index), &fact.key))
    });
    let only = |loose: bool| move |(index, fact): Entry| (fact.loose == loose).then_some(index);
    ledger.cancel(only(false), only(true));
    ledger.cancel(only(true), only(false));

    let finding = |old, new| Finding::of_facts(WarningKind::Negation, old, new);
    let counts = |side: &Side, fact: &Fact| !fact.loose && !side.is_unmatched(&fact.range);
    let lost = ledger.lost.into_iter().filter(|&(index, fact)| counts(&revisions[index].old, fact));
    let gained =
        ledger.gained.into_iter().filter(|&(index, fact)| counts(&revisions[index].new, fact));
    lost.map(|(index, fact)| (index, finding(Some(fact), None)))
        .chain(gained.map(|(index, fact)| (index, finding(None, Some(fact)))))
        .chain(revisions.iter().enumerate().flat_map(|(index, revision)| {
            moved(revision, &found[index]).into_iter().map(move |finding| (index, finding))
        }))
        .collect()
}

/// A negation that went from one clause to another now denies something else.
fn moved(revision: &Revision, (lost, gained): &(Vec<Fact>, Vec<Fact>)) -> Vec<Finding> {
    if lost.is_empty() || gained.is_empty() {
        return Vec::new();
    }
    let (old, new) = (clauses(&revision.old, lost), clauses(&revision.new, gained));
    let turned: Vec<_> = counterparts(&old, &new, DRIFT, likeness)
        .filter(|(old, new)| old.negation.xor(new.negation).is_some_and(|fact| !fact.loose))
        .map(|(old, new)| Finding::of_facts(WarningKind::Negation, old.negation, new.negation))
        .collect();
    let went = turned.iter().any(|it| it.old.is_some()) && turned.iter().any(|it| it.new.is_some());
    if went { turned } else { Vec::new() }
}

struct Clause<'a> {
    /// Without its particles.
    words: HashSet<&'a str>,
    negation: Option<&'a Fact>,
}

fn clauses<'a>(side: &'a Side, negations: &'a [Fact]) -> Vec<Clause<'a>> {
    let ends_clause = |term: &Term| {
        term.is(Class::Joint) || [".", "。", "，"].contains(&&side.text[term.range.clone()])
    };
    let read = |clause: &'a [Term]| {
        let (start, end) = (clause.first()?.range.start, clause.last()?.range.end);
        let words = clause.iter().filter(|term| term.is_word()).flat_map(Term::stems);
        let later = &negations[negations.partition_point(|fact| fact.range.start < start)..];
        let own = later.iter().take_while(|fact| fact.range.start < end);
        Some(Clause {
            words: words.filter(|word| !PARTICLES.contains(word)).collect(),
            negation: own.min_by_key(|fact| fact.loose),
        })
    };
    side.terms.split(ends_clause).filter_map(read).collect()
}

/// The percentage of their words that two clauses share, if it is 30 or more, and whether they agree.
fn likeness(own: &Clause, other: &Clause) -> Option<(usize, bool)> {
    let shared = own.words.intersection(&other.words).count();
    let percentage = 200 * shared / (own.words.len() + other.words.len()).max(1);
    (percentage >= 30).then_some((percentage, own.negation.is_some() == other.negation.is_some()))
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
        let denied =
            after.iter().take(4).take_while(|term| term.is_word()).find(|term| term.is_content());
        let mut range = term.range.clone();
        let loose = if is_not_denial(before, term, after) {
            continue;
        } else if term.is(Class::Negation) {
            false
        } else if term.is(Class::Negates) {
            let next = after.first().filter(|next| next.is_word());
            range.end = next.map_or(range.end, |next| next.range.end);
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
        let fact = Fact::new(WarningKind::Negation, range, key).with_detail(&term.text);
        facts.push(Fact { loose, ..fact });
    }
    facts
}

/// A question such as 是不是, or the "No." before a number.
fn is_not_denial(before: &[Term], term: &Term, after: &[Term]) -> bool {
    match (before, after) {
        ([.., last], [next, ..]) if term.is_han() => last.is_han() && last.text == next.text,
        (_, [stop, number, ..]) => term.text == "no" && stop.text == "." && number.has_digits(),
        _ => false,
    }
}

/// No list holds every idiom with 不 in it. An idiom comes and goes whole; a denial leaves what it denied.
fn survives(denied: &Term, others: &HashSet<&str>) -> bool {
    denied.is_word() && denied.text.split(' ').any(|word| others.contains(word))
}

fn has_negative_form(word: &str) -> bool {
    let prefixed = word.starts_with("un") && !word.starts_with("under") && !word.starts_with("uni");
    let suffixed = word.ends_with("less") || word.ends_with("lessly");
    word.len() > 5 && (prefixed || suffixed || word.starts_with("non"))
}
