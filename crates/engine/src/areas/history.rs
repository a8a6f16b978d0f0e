//! Routes requests about a draft's earlier versions.

use crate::protocol::{HistoryReply, HistoryRequest, Reply};
use crate::{Engine, Problem};

impl Engine {
    pub(crate) async fn handle_history(&self, request: HistoryRequest) -> Result<Reply, Problem> {
        let workspace = self.workspace()?;
        self.blocking(move |_| {
            Ok(match request {
                HistoryRequest::List { draft } => {
                    Reply::History(HistoryReply::List(workspace.history.versions(draft)?))
                }
                HistoryRequest::Compare { draft, version } => Reply::History(
                    HistoryReply::Compare(workspace.history.compare(draft, version)?),
                ),
                HistoryRequest::Restore { draft, version } => {
                    workspace.history.restore(draft, version).map(|()| Reply::Done)?
                }
            })
        })
        .await
    }
}
