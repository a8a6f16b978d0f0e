//! Which failed requests are sent again, and after how long.

use std::time::Duration;

use burnish_llm::Error;

pub const RETRIES: u32 = 4;
const FIRST_WAIT: Duration = Duration::from_millis(500);
/// A provider that asks for longer is left for the writer to retry.
const LONGEST_WAIT: Duration = Duration::from_mins(5);

/// The retries of one turn.
#[derive(Default)]
pub struct Retries {
    made: u32,
    stripped: bool,
}

#[derive(Debug, PartialEq)]
pub enum Remedy {
    /// Another model, or another account, may not take the thinking signed so far.
    StripThinking,
    Wait {
        attempt: u32,
        wait: Duration,
    },
}

impl Retries {
    pub fn remedy(&mut self, error: &Error) -> Option<Remedy> {
        if matches!(error, Error::ThinkingRejected { .. }) {
            return (!std::mem::replace(&mut self.stripped, true)).then_some(Remedy::StripThinking);
        }
        let wait = error.retry_after().unwrap_or(FIRST_WAIT * 2u32.pow(self.made));
        self.made += 1;
        (error.is_transient() && self.made <= RETRIES && wait <= LONGEST_WAIT)
            .then_some(Remedy::Wait { attempt: self.made, wait })
    }
}
