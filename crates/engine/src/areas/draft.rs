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
                    workspace.reserve_room(snapshot.text.len());
                    // A full disk must not keep the writer from reading a draft.
                    workspace.remember(LAST_DRAFT, Some(draft.0)).ok();
                    Reply::Draft(DraftReply::Open(Box::new(snapshot)))
                }
                DraftRequest::Create { name } => {
                    Reply::Draft(DraftReply::Create(workspace.create(&name)?))
                }
                DraftRequest::Push { draft, version, client, steps } => {
                    Reply::Draft(DraftReply::Push(workspace.push(draft, version, &client, steps)?))
                }
                DraftRequest::Save => workspace.save().map(|()| Reply::Done)?,
                DraftRequest::SaveCopy { draft, out } => {
                    workspace.save_copy(draft, out.as_ref()).map(|()| Reply::Done)?
                }
                DraftRequest::Lock { draft, version, from, to } => Reply::Draft(DraftReply::Lock(
                    workspace.lock(draft, version, from, to)?.is_some(),
                )),
                DraftRequest::Comment { draft, version, from, to, text } => {
                    let made = workspace.annotate(draft, version, from, to, &text)?;
                    Reply::Draft(DraftReply::Comment(made.is_some()))
                }
                DraftRequest::Resolved { draft } => {
                    Reply::Draft(DraftReply::Resolved(workspace.resolved_comments(draft)?))
                }
                DraftRequest::Rejected { draft } => {
                    Reply::Draft(DraftReply::Rejected(workspace.rejected(draft)?))
                }
                DraftRequest::Sift { suggestions, with_warnings } => {
                    Reply::Draft(DraftReply::Sift(workspace.sift(&suggestions, with_warnings)?))
                }
                DraftRequest::Halves => Reply::Draft(DraftReply::Halves(workspace.halves()?)),
                DraftRequest::AcceptedIn { session, round } => {
                    let accepted = workspace.accepted_from(session, round)?.into_iter();
                    Reply::Draft(DraftReply::AcceptedIn(accepted.map(|(id, _)| id).collect()))
                }
                DraftRequest::UndoRound { session, round } => {
                    Reply::Draft(DraftReply::UndoRound(workspace.undo_round(session, round)?))
                }
                DraftRequest::Settle { draft, keep } => {
                    workspace.settle(draft, keep).map(|()| Reply::Done)?
                }
                DraftRequest::Encodings { draft } => {
                    Reply::Draft(DraftReply::Encodings(workspace.encodings(draft)?))
                }
                DraftRequest::Convert { draft, label } => {
                    workspace.convert(draft, &label).map(|_| Reply::Done)?
                }
                DraftRequest::Count { draft, from, to } => {
                    Reply::Draft(DraftReply::Count(workspace.count_range(draft, from, to)?))
                }
                DraftRequest::Outline { draft } => {
                    Reply::Draft(DraftReply::Outline(workspace.outline(draft)?))
                }
                DraftRequest::Rename { from, to } => {
                    Reply::Draft(DraftReply::Rename(workspace.rename(&from, &to)?))
                }
                DraftRequest::UndoMove => {
                    Reply::Draft(DraftReply::UndoMove(workspace.undo_move()?))
                }
                DraftRequest::NewFolder { path } => {
                    workspace.create_folder(&path).map(|()| Reply::Done)?
                }
                DraftRequest::Trash { path } => workspace.trash(&path).map(|()| Reply::Done)?,
                DraftRequest::Image { draft, source } => {
                    Reply::Draft(DraftReply::Image(workspace.image(draft, &source)?))
                }
                DraftRequest::PasteImage { draft, data } => {
                    Reply::Draft(DraftReply::PasteImage(workspace.paste_image(draft, &data)?))
                }
                DraftRequest::Find { draft, version, query, exact } => {
                    Reply::Draft(DraftReply::Find(workspace.find(draft, version, &query, exact)?))
                }
                DraftRequest::Search { query } => {
                    Reply::Draft(DraftReply::Search(workspace.search(&query)?))
                }
                DraftRequest::Replace { query, with, drafts } => {
                    Reply::Draft(DraftReply::Replace(workspace.replace(&query, &with, &drafts)?))
                }
                DraftRequest::UndoReplace => {
                    Reply::Draft(DraftReply::UndoReplace(workspace.undo_replace()?))
                }
            })
        })
        .await
    }
}
