//! Routes requests about drafts.

use super::LAST_DRAFT;
use crate::protocol::{DraftReply, DraftRequest, Reply};
use crate::{Engine, Problem};

impl Engine {
    pub(crate) async fn handle_draft(&self, request: DraftRequest) -> Result<Reply, Problem> {
        let workspace = self.workspace()?;
        self.blocking(move |_| {
            Ok(match request {
                DraftRequest::Open { draft } => {
                    let snapshot = workspace.snapshot(draft)?;
                    // A full disk must not keep the writer from reading a draft.
                    workspace.remember(LAST_DRAFT, Some(draft.0)).ok();
                    Reply::Draft(DraftReply::Open(snapshot))
                }
                DraftRequest::Create { name } => {
                    Reply::Draft(DraftReply::Create(workspace.create(&name)?))
                }
                DraftRequest::Push { draft, version, client, steps } => {
                    Reply::Draft(DraftReply::Push(workspace.push(draft, version, &client, steps)?))
                }
                DraftRequest::Save => workspace.save().map(|()| Reply::Done)?,
                _ => Reply::Done,
            })
        })
        .await
    }
}
