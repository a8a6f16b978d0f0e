//! Proofreading with no model and no network: text in, findings out.
//!
//! A draft is read twice, a passage at a time: once to learn its habits, and once to find where it
//! slips. Only errors are reported, so in doubt a checker says nothing.

mod chinese;
mod english;
mod half_width;
mod passage;
mod rules;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use burnish_draft::Found;
use burnish_draft::prose::Syntax;
use burnish_draft::reading::Reading;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::passage::Passages;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Variety {
    British,
    American,
}

/// What the writer has said about their spelling.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Dictionary {
    /// Never errors, in any letter case.
    pub words: BTreeSet<String>,
    /// With none, each draft is held to its own.
    pub variety: Option<Variety>,
}

/// The errors in `text`, in order and disjoint, with reasons in English or in Chinese.
///
/// `progress` hears how many bytes have been checked. If it breaks, the result is what has been
/// found so far. The first English text takes seconds, while Harper loads.
pub fn check(
    text: &str,
    syntax: Syntax,
    dictionary: &Dictionary,
    chinese_reasons: bool,
    mut progress: impl FnMut(usize) -> ControlFlow<()>,
) -> Vec<Found> {
    let reading = Reading::of(text, syntax);
    let mut english = english::Checker::new(dictionary);
    let mut chinese = chinese::Checker::default();
    let mut findings: Vec<Found> = Vec::new();

    for passage in Passages::new(text, reading.spans()) {
        if progress(0).is_break() {
            return findings;
        }
        english.learn(&passage);
        chinese.learn(&passage);
    }
    english.settle_variety();

    for passage in Passages::new(text, reading.spans()) {
        let mut fixes = english.check(&passage);
        fixes.extend(chinese.check(&passage));
        fixes.sort_by_key(|fix| fix.range.start);
        for finding in fixes.into_iter().filter_map(|fix| passage.finding(fix, chinese_reasons)) {
            if findings.last().is_none_or(|last| last.range.end <= finding.range.start) {
                findings.push(finding);
            }
        }
        if progress(passage.end()).is_break() {
            break;
        }
    }
    findings
}
