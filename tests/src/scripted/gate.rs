//! A point in a reply where the stream waits for the test, so that no test has to sleep.

use std::time::Duration;

use tokio::sync::watch;

/// Long enough for a loaded machine. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Default)]
pub struct Gate(watch::Sender<Progress>);

#[derive(Default)]
struct Progress {
    reached: bool,
    released: bool,
    left: bool,
}

impl Gate {
    pub fn new() -> Self {
        Self::default()
    }

    /// Waits until the model has sent everything before the gate.
    pub async fn reached(&self) {
        self.wait(|progress| progress.reached, "no reply reached the gate").await;
    }

    /// Lets the stream go on, now or when it gets here.
    pub fn release(&self) {
        self.0.send_modify(|progress| progress.released = true);
    }

    /// Waits until the client hangs up on the held stream.
    pub async fn abandoned(&self) {
        self.wait(|progress| progress.left && !progress.released, "the client did not hang up")
            .await;
    }

    pub(super) async fn pass(&self) {
        let _leaving = Leaving(self);
        self.0.send_modify(|progress| progress.reached = true);
        self.0.subscribe().wait_for(|progress| progress.released).await.expect("the gate is alive");
    }

    async fn wait(&self, condition: impl FnMut(&Progress) -> bool, complaint: &str) {
        let mut progress = self.0.subscribe();
        let met = tokio::time::timeout(PATIENCE, progress.wait_for(condition)).await.is_ok();
        assert!(met, "{complaint}");
    }
}

/// The server drops a stream whose client has gone, and this with it.
struct Leaving<'a>(&'a Gate);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        self.0.0.send_modify(|progress| progress.left = true);
    }
}
