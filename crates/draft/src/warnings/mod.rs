//! Says which suggestions change a fact, or how firmly one is claimed, and which Accept all may take.
//!
//! Only the paragraphs around the changes are read (`passage`), and where words alone are swapped,
//! only the sentences (`rests`). The changed sentences are paired up (`revision`), and each check
//! sets what they lose against what they gain. That is done once, when suggestions are made.
//! The halves of a move can be made apart, so `sift` looks for them when they are to be decided.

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
mod passage;
mod quotations;
mod rests;
mod revision;
mod sift;
mod swaps;

use std::cell::LazyCell;
use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::lexicon::load_words;
pub use self::sift::{Half, Sifted, halves, sift};
use crate::prose::{Replacement, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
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

impl WarningKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Date => "date",
            Self::Quotation => "quotation",
            Self::Link => "link",
            Self::Footnote => "footnote",
            Self::Formula => "formula",
            Self::Citation => "citation",
            Self::Negation => "negation",
            Self::Hedge => "hedge",
            Self::Name => "name",
            Self::Opposite => "opposite",
            Self::Cut => "cut",
        }
    }
}

/// A fact before and after a suggestion. `old` is empty if it was added, and `new` if it was dropped.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Warning {
    pub kind: WarningKind,
    pub old: String,
    pub new: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Warning { kind, old, new } = self;
        let noun = kind.name();
        match (kind, old.is_empty(), new.is_empty()) {
            (WarningKind::Cut, ..) => write!(f, "Cuts a large part: {old}"),
            (WarningKind::Opposite, ..) => write!(f, "Says the opposite: {old} → {new}"),
            (WarningKind::Hedge, false, false) => write!(f, "Hardens a claim: {old} → {new}"),
            (_, true, _) => write!(f, "Adds a {noun}: {new}"),
            (_, _, true) => write!(f, "Drops a {noun}: {old}"),
            _ => write!(f, "Changes a {noun}: {old} → {new}"),
        }
    }
}

/// The same number for the revisions, or the changes, that are accepted together or not at all.
/// Only between those may a fact move with no warning.
type Bundles<'a> = &'a dyn Fn(usize) -> usize;

/// The warnings of each change. `changes` are all the new suggestions of one Edit, as sorted and
/// disjoint replacements in the accepted `text`.
pub fn check(text: &str, syntax: Syntax, changes: &[Replacement]) -> Vec<Vec<Warning>> {
    let passages = passage::passages(text, changes);
    let mut settings = dialogue::Settings::new(text, syntax);
    let revisions: Vec<_> = passages
        .iter()
        .flat_map(|passage| revision::revisions(passage, syntax, &mut settings))
        .collect();
    let bundles = LazyCell::new(|| {
        moves::bundles(text, changes, revisions.iter().map(|revision| revision.changes.clone()))
    });
    let bundle_of = |revision: usize| bundles[revisions[revision].changes.start];
    let findings = [
        ledger::findings(&revisions, &bundle_of),
        negation::findings(&revisions, &bundle_of),
        hedges::findings(&revisions, &bundle_of),
        names::findings(&revisions),
        opposites::findings(&revisions),
    ];
    let mut warnings = vec![Vec::new(); changes.len()];
    for (index, warning) in cuts::warnings(text, changes, &|change| bundles[change]) {
        warnings[index].push(warning);
    }
    for (index, finding) in findings.iter().flatten() {
        revisions[*index].passage.report(finding, &mut warnings);
    }
    // The parts of one date, or of one list of sources, all say the same.
    warnings.iter_mut().for_each(Vec::dedup);
    warnings
}
