//! What a pass may cost. It errs on the high side, because it becomes the budget.

use burnish_llm::{Model, Usage};
use serde::Serialize;
use ts_rs::TS;

use crate::error::Error;

/// A section usually takes two turns: the edits, and the closing words.
const TURNS: usize = 3;
const THINKING_TOKENS: usize = 2_000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Estimate {
    pub sections: u32,
    /// Sent and received together.
    pub tokens: u64,
    /// In US dollars; none where the price is not known.
    pub usd: Option<f64>,
}

/// `fixed` is what each request holds beside its section, and `sections` are their sizes.
pub fn of(
    model: &Model,
    fixed: usize,
    sections: impl IntoIterator<Item = usize>,
) -> Result<Estimate, Error> {
    let mut estimate = Estimate { usd: model.price.map(|_| 0.0), ..Estimate::default() };
    for text in sections {
        // Edits quote the old words and give the new, and later turns are sent them again.
        let output = text + THINKING_TOKENS;
        let input = TURNS * (fixed + text) + (TURNS - 1) * output;
        let usage = Usage { input: input as u64, output: output as u64, ..Usage::default() };
        estimate.sections += 1;
        estimate.tokens += usage.input + usage.output;
        estimate.usd = estimate.usd.zip(model.price).map(|(usd, price)| usd + price.of(usage));
    }
    if estimate.sections == 0 { Err(Error::NoSections) } else { Ok(estimate) }
}
