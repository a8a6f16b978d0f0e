//! Says which suggestions change a fact, or how firmly one is claimed.
//!
//! Only the paragraphs around the changes are read (`passage`), and where words alone are swapped,
//! only the sentences (`rests`). The changed sentences are paired up (`revision`),
//! and what all of them lose is set against what all of them gain (`ledger`).

mod fact;
mod figures;
mod hedges;
mod ledger;
mod lexicon;
mod markup;
mod negation;
mod numeral;
mod passage;
mod quotations;
mod rests;
mod revision;

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::lexicon::load_words;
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
        let noun = match kind {
            WarningKind::Number => "number",
            WarningKind::Date => "date",
            WarningKind::Quotation => "quotation",
            WarningKind::Link => "link",
            WarningKind::Footnote => "footnote",
            WarningKind::Formula => "formula",
            WarningKind::Citation => "citation",
            WarningKind::Negation => "negation",
            WarningKind::Hedge => "hedge",
        };
        match (kind, old.is_empty(), new.is_empty()) {
            (WarningKind::Hedge, false, false) => write!(f, "Hardens a claim: {old} → {new}"),
            (_, true, _) => write!(f, "Adds a {noun}: {new}"),
            (_, _, true) => write!(f, "Drops a {noun}: {old}"),
            _ => write!(f, "Changes a {noun}: {old} → {new}"),
        }
    }
}

/// The warnings of each change. `changes` are all the new suggestions of one Edit, as sorted and
/// disjoint replacements in the accepted `text`.
pub fn check(text: &str, syntax: Syntax, changes: &[Replacement]) -> Vec<Vec<Warning>> {
    let passages = passage::passages(text, changes);
    let revisions: Vec<_> =
        passages.iter().flat_map(|passage| revision::revisions(passage, syntax)).collect();
    let findings = [
        ledger::findings(&revisions),
        negation::findings(&revisions),
        hedges::findings(&revisions),
    ];
    let mut warnings = vec![Vec::new(); changes.len()];
    for (index, finding) in findings.iter().flatten() {
        revisions[*index].passage.report(finding, &mut warnings);
    }
    // The parts of one date, or of one list of sources, all say the same.
    warnings.iter_mut().for_each(Vec::dedup);
    warnings
}
