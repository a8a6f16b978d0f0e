//! Proofreading with no model and no network: text in, findings out.
//!
//! A draft is read twice, a paragraph at a time: once to learn its habits, and once to find where it
//! slips. Only errors are reported, so in doubt a check says nothing.

mod checks;
mod chinese;
mod english;
mod paragraph;
mod rules;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use burnish_draft::Found;
use burnish_draft::prose::Syntax;
use burnish_draft::reading::Reading;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::checks::{CHECKS, Context};
use crate::chinese::{ChineseHabits, is_chinese};
use crate::english::EnglishHabits;
use crate::paragraph::Paragraphs;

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
    let mut english = EnglishHabits::new(dictionary);
    let mut chinese = ChineseHabits::default();
    let mut findings: Vec<Found> = Vec::new();

    for paragraph in Paragraphs::new(text, reading.spans()) {
        if progress(0).is_break() {
            return findings;
        }
        english.learn(&paragraph);
        chinese.learn(&paragraph);
    }
    english.choose_variety();

    for paragraph in Paragraphs::new(text, reading.spans()) {
        let chinese = is_chinese(&paragraph).then_some(&chinese);
        let runs = english.runs(&paragraph);
        let context = Context { paragraph: &paragraph, runs, english: &english, chinese };
        let mut fixes: Vec<_> = CHECKS.iter().flat_map(|check| check(&context)).collect();
        fixes.iter_mut().flat_map(|fix| &mut fix.wordings).for_each(|it| english.fit(it));
        fixes.sort_by_key(|fix| fix.range.start);
        for finding in fixes.into_iter().filter_map(|fix| paragraph.finding(fix, chinese_reasons)) {
            if findings.last().is_none_or(|last| last.range.end <= finding.range.start) {
                findings.push(finding);
            }
        }
        if progress(paragraph.end()).is_break() {
            break;
        }
    }
    findings
}
