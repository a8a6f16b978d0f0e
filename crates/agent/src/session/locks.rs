//! Which sessions are at work: at most one run in each, with the means to stop it.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::error::Error;
use crate::transcript::SessionId;

#[derive(Clone, Default)]
pub struct SessionLocks(Arc<Mutex<HashMap<SessionId, Signals>>>);

#[derive(Clone, Default)]
struct Signals {
    cancel: CancellationToken,
    released: CancellationToken,
}

/// Holds a session until it is released or dropped.
pub struct SessionLock {
    locks: SessionLocks,
    signals: Signals,
}

impl SessionLocks {
    pub fn take(&self, session: SessionId) -> Result<SessionLock, Error> {
        let mut locks = self.0.lock();
        locks.retain(|_, signals| !signals.released.is_cancelled());
        if locks.contains_key(&session) {
            return Err(Error::Working);
        }
        Ok(SessionLock { locks: self.clone(), signals: locks.entry(session).or_default().clone() })
    }

    pub fn is_taken(&self, session: SessionId) -> bool {
        self.0.lock().get(&session).is_some_and(|signals| !signals.released.is_cancelled())
    }

    pub fn cancel(&self, session: SessionId) {
        if let Some(signals) = self.0.lock().get(&session) {
            signals.cancel.cancel();
        }
    }

    /// Cancels the chosen sessions' runs, and waits for them to end.
    pub async fn stop(&self, chosen: impl Fn(SessionId) -> bool) {
        let mut stopping = self.0.lock().clone();
        stopping.retain(|&session, _| chosen(session));
        stopping.values().for_each(|signals| signals.cancel.cancel());
        for signals in stopping.values() {
            signals.released.cancelled().await;
        }
    }
}

impl SessionLock {
    pub fn cancel_token(&self) -> &CancellationToken {
        &self.signals.cancel
    }

    /// Ends the run and frees the session in one step, so that whoever hears of the ending can
    /// start the next round at once.
    pub fn release(self, end: impl FnOnce()) {
        let _locks = self.locks.0.lock();
        end();
        self.signals.released.cancel();
    }
}

impl Drop for SessionLock {
    fn drop(&mut self) {
        self.signals.released.cancel();
    }
}
