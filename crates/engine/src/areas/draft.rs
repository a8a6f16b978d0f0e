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
                    let snapshot = workspace.editor.open(draft)?;
                    workspace.store.reserve_room(snapshot.text.len());
                    // A full disk must not keep the writer from reading a draft.
                    workspace.store.remember(LAST_DRAFT, Some(draft.0)).ok();
                    Reply::Draft(DraftReply::Open(Box::new(snapshot)))
                }
                DraftRequest::Read { draft } => {
                    Reply::Draft(DraftReply::Read(Box::new(workspace.texts.snapshot(draft)?)))
                }
                DraftRequest::Create { name } => {
                    Reply::Draft(DraftReply::Create(workspace.catalog.create(&name)?))
                }
                DraftRequest::Push { draft, version, client, steps } => Reply::Draft(
                    DraftReply::Push(workspace.editor.push(draft, version, &client, steps)?),
                ),
                DraftRequest::Save => workspace.drafts.save().map(|()| Reply::Done)?,
                DraftRequest::SaveCopy { draft, out } => {
                    workspace.drafts.save_copy(draft, out.as_ref()).map(|()| Reply::Done)?
                }
                DraftRequest::Lock { draft, version, from, to } => Reply::Draft(DraftReply::Lock(
                    workspace.notes.lock(draft, version, from, to)?.is_some(),
                )),
                DraftRequest::Comment { draft, version, from, to, text } => {
                    let made = workspace.notes.annotate(draft, version, from, to, &text)?;
                    Reply::Draft(DraftReply::Comment(made.is_some()))
                }
                DraftRequest::Resolved { draft } => {
                    Reply::Draft(DraftReply::Resolved(workspace.notes.resolved_comments(draft)?))
                }
                DraftRequest::Rejected { draft } => {
                    Reply::Draft(DraftReply::Rejected(workspace.review.rejected(draft)?))
                }
                DraftRequest::Acceptable { suggestions, with_warnings } => {
                    Reply::Draft(DraftReply::Acceptable(
                        workspace.review.acceptable(&suggestions, with_warnings)?,
                    ))
                }
                DraftRequest::MoveHalves => {
                    Reply::Draft(DraftReply::MoveHalves(workspace.review.move_halves()?))
                }
                DraftRequest::AcceptedIn { session, round } => {
                    let accepted = workspace.review.accepted_from(session, round)?.into_iter();
                    Reply::Draft(DraftReply::AcceptedIn(accepted.map(|(id, _)| id).collect()))
                }
                DraftRequest::UndoRound { session, round } => Reply::Draft(DraftReply::UndoRound(
                    workspace.review.undo_round(session, round)?,
                )),
                DraftRequest::ResolveConflict { draft, keep } => {
                    workspace.editor.resolve_conflict(draft, keep).map(|()| Reply::Done)?
                }
                DraftRequest::Encodings { draft } => {
                    Reply::Draft(DraftReply::Encodings(workspace.encodings.candidates(draft)?))
                }
                DraftRequest::Convert { draft, label } => {
                    workspace.encodings.convert(draft, &label).map(|_| Reply::Done)?
                }
                DraftRequest::Count { draft, from, to } => {
                    Reply::Draft(DraftReply::Count(workspace.texts.count_range(draft, from, to)?))
                }
                DraftRequest::Outline { draft } => {
                    Reply::Draft(DraftReply::Outline(workspace.texts.outline(draft)?))
                }
                DraftRequest::Rename { from, to } => {
                    Reply::Draft(DraftReply::Rename(workspace.arranger.rename(&from, &to)?))
                }
                DraftRequest::UndoMove => {
                    Reply::Draft(DraftReply::UndoMove(workspace.arranger.undo_move()?))
                }
                DraftRequest::NewFolder { path } => {
                    workspace.catalog.create_folder(&path).map(|()| Reply::Done)?
                }
                DraftRequest::Trash { path } => {
                    workspace.arranger.trash(&path).map(|()| Reply::Done)?
                }
                DraftRequest::Image { draft, source } => Reply::Draft(DraftReply::Image(
                    workspace.pictures.data_address(draft, &source)?,
                )),
                DraftRequest::PasteImage { draft, data } => {
                    Reply::Draft(DraftReply::PasteImage(workspace.pictures.paste(draft, &data)?))
                }
                DraftRequest::Find { draft, version, query, exact } => Reply::Draft(
                    DraftReply::Find(workspace.search.in_draft(draft, version, &query, exact)?),
                ),
                DraftRequest::Search { query } => {
                    Reply::Draft(DraftReply::Search(workspace.search.in_all(&query)?))
                }
                DraftRequest::Replace { query, with, drafts } => Reply::Draft(DraftReply::Replace(
                    workspace.replacer.replace(&query, &with, &drafts)?,
                )),
                DraftRequest::UndoReplace => {
                    Reply::Draft(DraftReply::UndoReplace(workspace.replacer.undo()?))
                }
            })
        })
        .await
    }
}
