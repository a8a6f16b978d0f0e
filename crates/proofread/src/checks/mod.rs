//! The checks, one to a file. Each reads a paragraph, and knows no other paragraph but through the
//! habits that `english` and `chinese` have learnt from the whole draft.

mod articles;
mod grammar;
mod half_width;
mod patterns;
mod repeats;
mod spelling;
mod typesetting;

use crate::chinese::ChineseHabits;
use crate::english::{EnglishHabits, EnglishRun};
use crate::paragraph::{Fix, Paragraph};

/// Of two fixes that start at one place, the earlier check's is offered.
pub const CHECKS: &[fn(&Context) -> Vec<Fix>] = &[
    repeats::check,
    articles::check,
    grammar::check,
    spelling::check,
    typesetting::check,
    patterns::check,
    half_width::check,
];

pub struct Context<'a> {
    pub paragraph: &'a Paragraph<'a>,
    /// The parts of it that are English prose.
    pub runs: Vec<EnglishRun>,
    pub english: &'a EnglishHabits,
    /// None unless it is Chinese.
    pub chinese: Option<&'a ChineseHabits>,
}
