//! What a reply costs.

use serde::Deserialize;

use crate::{Model, Reply, Usage};

/// US dollars for a million tokens.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub input: f64,
    pub output: f64,
    /// Charged as input where it is not known, like `cache_write`.
    pub cache_read: Option<f64>,
    pub cache_write: Option<f64>,
    long_prompt: Option<LongPrompt>,
}

/// The whole reply costs `times` as much once its prompt is `above` so many tokens.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct LongPrompt {
    above: u64,
    times: f64,
}

impl Price {
    /// A rate that is negative or no number would keep the budget from ever being reached.
    pub fn is_sound(&self) -> bool {
        let times = self.long_prompt.map(|long| long.times);
        let rates = [Some(self.input), Some(self.output), self.cache_read, self.cache_write, times];
        rates.into_iter().flatten().all(|rate| rate.is_finite() && rate >= 0.0)
    }

    pub fn of(&self, usage: Usage) -> f64 {
        let prompt = usage.input.saturating_add(usage.cache_read).saturating_add(usage.cache_write);
        let long = self.long_prompt.filter(|long| prompt > long.above);
        let millionths = usage.input as f64 * self.input
            + usage.cache_read as f64 * self.cache_read.unwrap_or(self.input)
            + usage.cache_write as f64 * self.cache_write.unwrap_or(self.input)
            + usage.output as f64 * self.output;
        millionths * long.map_or(1.0, |long| long.times) / 1e6
    }
}

impl Model {
    /// In US dollars: the provider's own figure, or else its reported usage at the known price.
    pub fn cost(&self, reply: &Reply) -> Option<f64> {
        // A server that reports no usage has not said that the reply was free.
        let price = self.price.filter(|_| reply.usage != Usage::default());
        reply.charged.or(price.map(|price| price.of(reply.usage)))
    }
}
