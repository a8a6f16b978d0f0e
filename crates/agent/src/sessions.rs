//! A workspace's sessions: listing, reading, renaming, rewinding and deleting them.

use std::sync::Arc;

use burnish_llm::{Attachment, Client};
use burnish_workspace::Workspace;
use burnish_workspace::wire::DraftId;
use serde::Serialize;
use ts_rs::TS;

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

/// What went with a prompt that has been taken back.
#[derive(Debug, Serialize, TS)]
pub struct Rewound {
    pub draft: Option<DraftId>,
    pub attachments: Vec<Attachment>,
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

    /// Removes a round and all after it, with their comments and their changes to the brief, and
    /// sets aside the suggestions that they left open. What was accepted stays. Rewinding to the
    /// first round removes the session.
    pub fn rewind(&self, session: SessionId, round: u32) -> Result<Rewound, Error> {
        let _claim = self.claims.take(session)?;
        let (last, _) = self.store.last_round(session)?;
        let (first, _) = self.store.round(session, round)?;
        let attachments = self.store.attachments(first)?;
        self.workspace.review.rewind(session.0, round)?;
        self.release_fences(last);
        self.rewind_brief(session, round)?;
        self.store.cut(session, round)?;
        self.announce_list()?;
        Ok(Rewound { draft: first.draft, attachments })
    }

    /// For good, with its brief and its files. Its suggestions and comments belong to their drafts.
    pub async fn delete(&self, session: SessionId) -> Result<(), Error> {
        self.claims.stop(|claimed| claimed == session).await;
        let _claim = self.claims.take(session)?;
        self.release_fences(self.store.last_round(session)?.0);
        let deleted = self.store.delete(session);
        self.announce_list().and(deleted)
    }

    /// The files that wait with a prompt that is not yet sent.
    pub fn unsent_attachments(&self) -> Result<Vec<Attachment>, Error> {
        self.store.unsent_attachments()
    }

    pub fn set_unsent_attachments(&self, files: &[Attachment]) -> Result<(), Error> {
        self.store.set_unsent_attachments(files)
    }

    pub(crate) fn announce_list(&self) -> Result<(), Error> {
        (self.sink)(SessionEvent::Listed { sessions: self.list()? });
        Ok(())
    }
}
