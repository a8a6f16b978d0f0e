//! The proofreader, through its one function.

mod chinese;
mod corpus;
mod english;
mod markup;
mod progress;
mod recall;

use std::ops::ControlFlow;

use burnish_draft::Found;
use burnish_draft::prose::Syntax;
use burnish_proofread::{Dictionary, check};

fn findings(text: &str, syntax: Syntax, dictionary: &Dictionary) -> Vec<Found> {
    check(text, syntax, dictionary, false, |_| ControlFlow::Continue(()))
}

fn in_markdown(text: &str) -> Vec<Found> {
    findings(text, Syntax::Markdown, &Dictionary::default())
}

fn apply(text: &str, findings: &[Found]) -> String {
    let mut text = text.to_owned();
    for finding in findings.iter().rev() {
        text.replace_range(finding.range.clone(), &finding.new);
    }
    text
}

#[track_caller]
fn corrects(text: &str, corrected: &str) {
    assert_eq!(apply(text, &in_markdown(text)), corrected);
}

#[track_caller]
fn leaves(text: &str) {
    corrects(text, text);
}
