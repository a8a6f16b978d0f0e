//! What a workspace tells its front end: events as they happen, and the notices so far.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::error::{Error, error_code};
use crate::wire::DraftEvent;

/// Is called with locks held, so it must not call the workspace.
pub type Sink = Arc<dyn Fn(DraftEvent) + Send + Sync>;

pub(crate) struct Events {
    sink: Sink,
    notices: Mutex<Vec<Error>>,
}

impl Events {
    pub fn new(sink: Sink) -> Self {
        Self { sink, notices: Mutex::default() }
    }

    pub fn send(&self, event: DraftEvent) {
        (self.sink)(event);
    }

    /// Tells the writer, once, of a mishap that stopped nothing.
    pub fn notice(&self, problem: Error) {
        if self.list_notice(problem.clone()) {
            self.send(DraftEvent::Notice { problem });
        }
    }

    /// Sends no event, as while the workspace opens. False if it was listed already.
    pub fn list_notice(&self, problem: Error) -> bool {
        let mut notices = self.notices.lock();
        let is_new = !notices.contains(&problem);
        if is_new {
            tracing::warn!(code = error_code(&problem), "notice");
            notices.push(problem);
        }
        is_new
    }

    pub fn withdraw(&self, problem: &Error) {
        self.notices.lock().retain(|kept| kept != problem);
    }

    pub fn notices(&self) -> Vec<Error> {
        self.notices.lock().clone()
    }
}
