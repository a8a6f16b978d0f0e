//! What the background thread is to do, and when. With nothing due it sleeps until woken.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use crate::wire::DraftId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Job {
    Save(DraftId),
    Count(DraftId),
    /// Keep a version, now that the typing has stopped.
    Pause(DraftId),
    /// Send the list of drafts, for its counts of suggestions.
    List,
    /// Take in what happened at the paths that the watcher has reported.
    Refresh,
}

/// A job runs once it has not been asked for during `quiet`, and at the latest `limit` after it
/// was first asked for.
#[derive(Debug, Clone, Copy)]
pub struct Pace {
    quiet: Duration,
    limit: Duration,
}

impl Pace {
    pub const AT_ONCE: Self = Self::millis(0, 0);
    pub const AFTER_TYPING: Self = Self::millis(2_000, 30_000);
    pub const AFTER_FAILURE: Self = Self::millis(5_000, 5_000);
    /// Long enough for an editor that empties a file and then fills it to finish.
    pub const AFTER_FILE_EVENT: Self = Self::millis(150, 2_000);
    pub const PAUSE: Self = Self::millis(30_000, 600_000);
    pub const RECOUNT: Self = Self::millis(300, 3_000);
    pub const RELIST: Self = Self::millis(30, 250);

    const fn millis(quiet: u64, limit: u64) -> Self {
        Self { quiet: Duration::from_millis(quiet), limit: Duration::from_millis(limit) }
    }
}

#[derive(Debug, Clone, Copy)]
struct Due {
    at: Instant,
    latest: Instant,
}

impl Due {
    fn asked(earlier: Option<Self>, pace: Pace, now: Instant) -> Self {
        let latest = now + pace.limit;
        let latest = earlier.map_or(latest, |earlier| earlier.latest.min(latest));
        Self { at: latest.min(now + pace.quiet), latest }
    }
}

pub struct Schedule {
    /// None once it has stopped.
    jobs: Mutex<Option<HashMap<Job, Due>>>,
    changed: Condvar,
}

impl Schedule {
    pub fn new() -> Self {
        Self { jobs: Mutex::new(Some(HashMap::new())), changed: Condvar::new() }
    }

    pub fn ask(&self, job: Job, pace: Pace) {
        if let Some(jobs) = &mut *self.jobs.lock() {
            jobs.insert(job, Due::asked(jobs.get(&job).copied(), pace, Instant::now()));
            self.changed.notify_one();
        }
    }

    pub fn stop(&self) {
        *self.jobs.lock() = None;
        self.changed.notify_one();
    }

    /// Waits for a job to fall due. None once it has stopped.
    pub fn next(&self) -> Option<Job> {
        let mut guard = self.jobs.lock();
        loop {
            let jobs = guard.as_mut()?;
            match jobs.iter().map(|(&job, due)| (job, due.at)).min_by_key(|&(_, at)| at) {
                Some((job, at)) if at <= Instant::now() => return jobs.remove(&job).map(|_| job),
                Some((_, at)) => _ = self.changed.wait_until(&mut guard, at),
                None => self.changed.wait(&mut guard),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_waits_for_a_pause_in_typing_but_not_beyond_half_a_minute() {
        let start = Instant::now();
        let second = |n| start + Duration::from_secs(n);
        let first = Due::asked(None, Pace::AFTER_TYPING, start);
        assert_eq!(first.at, second(2));
        assert_eq!(Due::asked(Some(first), Pace::AFTER_TYPING, second(1)).at, second(3));
        let steady =
            (1..30).fold(first, |due, n| Due::asked(Some(due), Pace::AFTER_TYPING, second(n)));
        assert_eq!(steady.at, second(30));
    }

    #[test]
    fn typing_does_not_put_off_the_save_that_follows_an_accept() {
        let start = Instant::now();
        let accepted = Due::asked(None, Pace::AT_ONCE, start);
        assert_eq!(Due::asked(Some(accepted), Pace::AFTER_TYPING, start).at, start);
    }
}
