//! What a session has cost, from the usage that its providers reported.

use std::collections::BTreeMap;

use burnish_llm::Usage;
use serde::Serialize;
use ts_rs::TS;

use crate::store::BilledReply;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, TS)]
pub struct Spent {
    /// All the tokens sent, those below among them.
    pub input: u64,
    pub cache_read: u64,
    pub cache_write: u64,
    pub output: u64,
    /// In US dollars, for the turns whose price is known; none if that is no turn.
    pub usd: Option<f64>,
    /// The turns that `usd` leaves out.
    pub unpriced_turns: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct RoundCost {
    pub round: u32,
    pub spent: Spent,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Costs {
    /// Those that had a reply.
    pub rounds: Vec<RoundCost>,
    /// Rewound rounds count too.
    pub total: Spent,
}

impl Spent {
    pub(crate) fn add(&mut self, usage: &Usage, cost: Option<f64>) {
        self.input += usage.input + usage.cache_read + usage.cache_write;
        self.cache_read += usage.cache_read;
        self.cache_write += usage.cache_write;
        self.output += usage.output;
        match cost {
            Some(cost) => *self.usd.get_or_insert_default() += cost,
            None => self.unpriced_turns += 1,
        }
    }
}

impl Costs {
    pub(super) fn of(replies: Vec<BilledReply>) -> Self {
        let (mut rounds, mut total) = (BTreeMap::<u32, Spent>::new(), Spent::default());
        for BilledReply { round, reply, cost, .. } in replies {
            total.add(&reply.usage, cost);
            if let Some(round) = round {
                rounds.entry(round).or_default().add(&reply.usage, cost);
            }
        }
        let rounds = rounds.into_iter().map(|(round, spent)| RoundCost { round, spent }).collect();
        Self { rounds, total }
    }
}
