//! Says which suggestions change a fact, or how firmly one is claimed, and which Accept all may take.
//!
//! Only the paragraphs around the changes are read (`region`), and where words alone are swapped,
//! only the sentences (`safe_breaks`). The changed sentences are paired up (`revision`), and each of
//! `CHECKS` sets what they lose against what they gain. That is done once, when suggestions are made.
//! The halves of a move can be made apart, so `accept_all` looks for them when they are to be decided.

mod accept_all;
mod cuts;
mod dialogue;
mod fact;
mod figures;
mod hedges;
mod ledger;
mod lexicon;
mod markup;
mod moves;
mod names;
mod negation;
mod numeral;
mod opposites;
mod quotations;
mod region;
mod revision;
mod safe_breaks;
mod swaps;

use std::cell::LazyCell;
use std::fmt;

use serde::Serialize;
use ts_rs::TS;

pub use self::accept_all::{Acceptable, MoveHalf, acceptable, halves};
pub(crate) use self::lexicon::load_words;
use self::region::Finding;
use self::revision::Revision;
use crate::prose::{Replacement, Syntax};

/// Gives what there is to warn of, each with the index of its revision.
type Check = fn(&[Revision], Bundles) -> Vec<(usize, Finding)>;

/// A suggestion's warnings come in this order.
const CHECKS: &[Check] =
    &[ledger::findings, negation::findings, hedges::findings, names::findings, opposites::findings];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WarningKind {
    Number,
    Date,
    Quotation,
    Link,
    Footnote,
    Formula,
    Citation,
    Negation,
    Hedge,
    Name,
    Opposite,
    Cut,
}

impl fmt::Display for WarningKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// A fact before and after a suggestion. `old` is empty if it was added, and `new` if it was dropped.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, TS)]
pub struct Warning {
    pub kind: WarningKind,
    pub old: String,
    pub new: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Warning { kind, old, new } = self;
        match (kind, old.is_empty(), new.is_empty()) {
            (WarningKind::Cut, ..) => write!(f, "Cuts a large part: {old}"),
            (WarningKind::Opposite, ..) => write!(f, "Says the opposite: {old} → {new}"),
            (WarningKind::Hedge, false, false) => write!(f, "Hardens a claim: {old} → {new}"),
            (_, true, _) => write!(f, "Adds a {kind}: {new}"),
            (_, _, true) => write!(f, "Drops a {kind}: {old}"),
            _ => write!(f, "Changes a {kind}: {old} → {new}"),
        }
    }
}

/// The same number for the revisions, or the changes, that are accepted together or not at all.
/// Only between those may a fact move with no warning.
type Bundles<'a> = &'a dyn Fn(usize) -> usize;

/// The warnings of each change. `changes` are all the new suggestions of one Edit, as sorted and
/// disjoint replacements in the accepted `text`.
pub fn check(text: &str, syntax: Syntax, changes: &[Replacement]) -> Vec<Vec<Warning>> {
    let regions = region::regions(text, changes);
    let mut detector = dialogue::DialogueDetector::new(text, syntax);
    let revisions = regions.iter().flat_map(|it| revision::revisions(it, syntax, &mut detector));
    let revisions: Vec<_> = revisions.collect();
    let bundles = LazyCell::new(|| {
        moves::bundles(text, changes, revisions.iter().map(|revision| revision.changes.clone()))
    });
    let bundle_of = |revision: usize| bundles[revisions[revision].changes.start];
    let mut warnings = vec![Vec::new(); changes.len()];
    for (index, warning) in cuts::warnings(text, changes, &|change| bundles[change]) {
        warnings[index].push(warning);
    }
    for (index, finding) in CHECKS.iter().flat_map(|check| check(&revisions, &bundle_of)) {
        revisions[index].region.report(&finding, &mut warnings);
    }
    // The parts of one date, or of one list of sources, all say the same.
    warnings.iter_mut().for_each(Vec::dedup);
    warnings
}
