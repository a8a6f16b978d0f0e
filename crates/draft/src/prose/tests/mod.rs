//! Tests of prose, mostly as data. A change is written `[old→new]` where it stands in the draft.

mod conventions;
mod corpus;
mod diffing;
mod keeping;
mod line_ends;
mod long_drafts;
mod matching;
mod paragraphs;
mod properties;
mod refusing;
mod splitting;

use super::{Miss, Replacement, Syntax};

/// The pieces of an Edit that may change any part of the text.
fn edit(
    text: &str,
    syntax: Syntax,
    old: &str,
    new: &str,
    all: bool,
) -> Result<Vec<Replacement>, Miss> {
    super::edit(text, syntax, None, (old, new), all).map(|revision| revision.pieces)
}

/// The pieces of a Write that is not refused.
fn rewrite(text: &str, syntax: Syntax, content: &str) -> Vec<Replacement> {
    super::rewrite(text, syntax, content).unwrap().pieces
}

fn apply(text: &str, pieces: &[Replacement]) -> String {
    show(text, pieces, |_, new| new.to_owned())
}

fn marked(text: &str, pieces: &[Replacement]) -> String {
    show(text, pieces, |old, new| format!("[{old}→{new}]"))
}

/// Panics unless the pieces are sorted and disjoint.
fn show(text: &str, pieces: &[Replacement], write: impl Fn(&str, &str) -> String) -> String {
    let (mut shown, mut at) = (String::new(), 0);
    for piece in pieces {
        shown += &text[at..piece.range.start];
        shown += &write(&text[piece.range.clone()], &piece.text);
        at = piece.range.end;
    }
    shown + &text[at..]
}

/// Each case is a draft, `old_string`, `new_string`, and the draft as it should then read.
#[track_caller]
fn check(syntax: Syntax, cases: &[[&str; 4]]) {
    let result = |[text, old, new, _]: &[&str; 4]| match edit(text, syntax, old, new, false) {
        Ok(pieces) => apply(text, &pieces),
        Err(miss) => miss.to_string(),
    };
    compare(cases.iter().map(|case| (result(case), case[3])));
}

/// Reports every case that fails, not only the first.
#[track_caller]
fn compare<'a>(cases: impl Iterator<Item = (String, &'a str)>) {
    let wrong: Vec<_> = cases
        .filter(|(a, b)| a != b)
        .map(|(a, b)| format!("\n   got {a:?}\nwanted {b:?}\n"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.concat());
}

const WRAPPED: &str = "\
The ferry left at six, and by the time it cleared the point
the rain had set in so heavily that nobody on the upper deck
could make out the lights of the town they had left behind.
Mara stayed at the rail.
";

const WRAPPED_CHINESE: &str = "\
\u{3000}\u{3000}渡船六点开出，刚绕过岬角，雨就大了起来，甲板
上的人谁也看不清身后镇上的灯火，只好一个接一个地
回到舱里去。
\u{3000}\u{3000}她还站在栏杆边。
";
