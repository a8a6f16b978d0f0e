//! The limits that end a run, checked between turns.

use crate::policy::Policy;
use crate::transcript::Outcome;

/// Enough to make the last edits, and then to say what is left undone.
const WARN_AT: u32 = 2;

pub struct Fuse {
    limit: u32,
    left: u32,
}

impl Fuse {
    pub fn new(policy: Policy) -> Self {
        Self { limit: policy.max_turns, left: policy.max_turns }
    }

    pub fn count_turn(&mut self) {
        self.left -= 1;
    }

    pub fn blown(&self) -> Option<Outcome> {
        (self.left == 0).then_some(Outcome::MaxTurns { limit: self.limit })
    }

    /// The turns left, at the one moment when the model should be told.
    pub fn warning(&self) -> Option<u32> {
        (self.left == WARN_AT.min(self.limit)).then_some(self.left)
    }
}
