//! Which failed requests are sent again, and after how long.

use std::time::Duration;

use burnish_llm::Error;

pub const RETRIES: u32 = 4;
const FIRST_WAIT: Duration = Duration::from_millis(500);
/// A provider that asks for longer is left for the writer to retry.
const LONGEST_WAIT: Duration = Duration::from_mins(5);

/// The wait before the next retry, if there is to be one after those already `made`.
pub fn wait(error: &Error, made: u32) -> Option<Duration> {
    let wait = error.retry_after().unwrap_or(FIRST_WAIT * 2u32.pow(made));
    (error.is_transient() && made < RETRIES && wait <= LONGEST_WAIT).then_some(wait)
}
