//! A workspace's sessions: listing, reading, renaming, rewinding and deleting them.

use std::sync::Arc;

use burnish_llm::Client;
use burnish_workspace::Workspace;

use crate::claims::Claims;
use crate::recorder::Sink;
use crate::store::Store;
use crate::transcript::{ItemView, SessionEntry, SessionEvent, SessionId};
use crate::{Error, render};

#[derive(Clone)]
pub struct Sessions {
    pub(crate) workspace: Arc<Workspace>,
    pub(crate) store: Store,
    pub(crate) client: Client,
    pub(crate) sink: Sink,
    pub(crate) claims: Claims,
}

impl Sessions {
    pub fn new(
        workspace: Arc<Workspace>,
        client: Client,
        sink: impl Fn(SessionEvent) + Send + Sync + 'static,
    ) -> Self {
        let store = Store(workspace.database().clone());
        Self { workspace, store, client, sink: Arc::new(sink), claims: Claims::default() }
    }

    pub fn list(&self) -> Result<Vec<SessionEntry>, Error> {
        self.store.sessions()
    }

    pub fn transcript(&self, session: SessionId) -> Result<Vec<ItemView>, Error> {
        let items = self.store.items(session, 1)?;
        if items.is_empty() {
            return Err(Error::NoSession { id: session.0 });
        }
        Ok(items.into_iter().map(render::view).collect())
    }

    /// A blank title leaves the old one.
    pub fn rename(&self, session: SessionId, title: &str) -> Result<(), Error> {
        if !title.trim().is_empty() {
            self.store.rename(session, title.trim())?;
        }
        self.announce_list()
    }

    /// Removes a round and all after it, and sets aside the suggestions that they left open.
    /// What was accepted stays. Rewinding to the first round removes the session.
    pub fn rewind(&self, session: SessionId, round: u32) -> Result<(), Error> {
        let _claim = self.claims.take(session)?;
        let (last, _) = self.store.last_round(session)?;
        if !(1..=last.number).contains(&round) {
            return Err(Error::NoRound { round });
        }
        self.workspace.rewind(session.0, round)?;
        self.release_fences(last);
        self.store.cut(session, round)?;
        self.announce_list()
    }

    /// Its suggestions and its brief stay, since they belong to their drafts.
    pub async fn delete(&self, session: SessionId) -> Result<(), Error> {
        self.claims.stop(|claimed| claimed == session).await;
        let _claim = self.claims.take(session)?;
        self.release_fences(self.store.last_round(session)?.0);
        self.store.leave_brief(session)?;
        self.store.cut(session, 1)?;
        self.announce_list()
    }

    pub(crate) fn announce_list(&self) -> Result<(), Error> {
        (self.sink)(SessionEvent::Listed { sessions: self.list()? });
        Ok(())
    }
}
