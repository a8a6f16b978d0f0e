//! Which failed requests are sent again, and after how long.

use std::time::Duration;

use burnish_llm::Error;

pub const RETRIES: u32 = 4;
const FIRST_WAIT: Duration = Duration::from_millis(500);
/// A provider that asks for longer is left for the writer to retry.
const LONGEST_WAIT: Duration = Duration::from_mins(5);

/// The retries of one request.
#[derive(Default)]
pub struct Retries {
    made: u32,
}

impl Retries {
    /// The number of the next retry and the wait before it, if there is to be one.
    pub fn next(&mut self, error: &Error) -> Option<(u32, Duration)> {
        let wait = error.retry_after().unwrap_or(FIRST_WAIT * 2u32.pow(self.made));
        self.made += 1;
        (error.is_transient() && self.made <= RETRIES && wait <= LONGEST_WAIT)
            .then_some((self.made, wait))
    }
}
