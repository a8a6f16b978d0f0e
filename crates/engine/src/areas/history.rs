//! Routes requests about a draft's earlier versions.

use burnish_workspace::Workspace;

use super::{Answered, done};
use crate::protocol::{HistoryReply, HistoryRequest};

pub fn answer(workspace: &Workspace, request: HistoryRequest) -> Answered<HistoryReply> {
    use {HistoryReply as Answer, HistoryRequest as Asked};
    Ok(Some(match request {
        Asked::List { draft } => Answer::List(workspace.history.versions(draft)?),
        Asked::Compare { draft, version } => {
            Answer::Compare(workspace.history.compare(draft, version)?)
        }
        Asked::Restore { draft, version } => {
            return done(workspace.history.restore(draft, version));
        }
    }))
}
