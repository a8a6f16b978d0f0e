//! What a session has cost, from the usage that its providers reported.

use std::collections::BTreeMap;

use burnish_llm::Usage;
use serde::Serialize;
use ts_rs::TS;

use crate::transcript::SessionId;
use crate::{Error, Sessions};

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
    pub(crate) fn of_round(&self, round: u32) -> f64 {
        let cost = self.rounds.iter().find(|cost| cost.round == round);
        cost.and_then(|cost| cost.spent.usd).unwrap_or_default()
    }
}

impl Sessions {
    pub fn costs(&self, session: SessionId) -> Result<Costs, Error> {
        let (mut rounds, mut total) = (BTreeMap::<u32, Spent>::new(), Spent::default());
        for (round, usage, cost) in self.store.spending(session)? {
            total.add(&usage, cost);
            if let Some(round) = round {
                rounds.entry(round).or_default().add(&usage, cost);
            }
        }
        let rounds = rounds.into_iter().map(|(round, spent)| RoundCost { round, spent }).collect();
        Ok(Costs { rounds, total })
    }
}
