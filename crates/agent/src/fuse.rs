//! The limits that end a run, checked between turns.

use crate::policy::Policy;
use crate::stuck::Circles;
use crate::transcript::Outcome;

/// Enough to make the last edits, and then to say what is left undone.
const WARN_AT: u32 = 2;

pub struct Fuse {
    policy: Policy,
    turns_left: u32,
    pub circles: Circles,
}

impl Fuse {
    pub fn new(policy: Policy) -> Self {
        Self { policy, turns_left: policy.max_turns, circles: Circles::default() }
    }

    pub fn count_turn(&mut self) {
        self.turns_left -= 1;
    }

    /// `spent` is by all the runs of the round.
    pub fn blown(&self, spent: f64) -> Option<Outcome> {
        let Policy { max_turns, budget, .. } = self.policy;
        if self.circles.is_stuck() {
            Some(Outcome::Stuck)
        } else if spent >= budget {
            Some(Outcome::MaxBudget { limit: budget })
        } else {
            (self.turns_left == 0).then_some(Outcome::MaxTurns { limit: max_turns })
        }
    }

    /// The turns left, at the one moment when the model should be told.
    pub fn warning(&self) -> Option<u32> {
        (self.turns_left == WARN_AT.min(self.policy.max_turns)).then_some(self.turns_left)
    }
}
