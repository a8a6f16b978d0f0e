//! The five controls of a run. The writer picks the tier and the mode; the rest follows.

use burnish_draft::NoteId;
use burnish_llm::Effort;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::tools::Caller;
use crate::transcript::Mode;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Tier {
    #[default]
    Light,
    Heavy,
}

#[derive(Debug, Clone, Copy)]
pub struct Policy {
    pub max_turns: u32,
    pub effort: Effort,
    /// In US dollars. It binds only where the price is known.
    pub budget: f64,
    pub caller: Caller,
}

impl Policy {
    pub fn new(mode: Mode, tier: Tier, fence: Option<NoteId>) -> Self {
        let (max_turns, effort, caller) = match (mode, tier) {
            (Mode::Edit, Tier::Light) => (30, Effort::Medium, Caller::Edit { fence }),
            (Mode::Edit, Tier::Heavy) => (30, Effort::High, Caller::Edit { fence }),
            (Mode::Plan, _) => (10, Effort::High, Caller::Plan),
        };
        Self { max_turns, effort, budget: 2.0, caller }
    }

    /// For an Explore that a run under this policy sends out.
    pub fn exploring(self) -> Self {
        Self { max_turns: 10, effort: Effort::Medium, caller: Caller::Explore, ..self }
    }
}
