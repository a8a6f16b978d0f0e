//! What a model's tools ask of a draft: the proposed text, and suggestions made on it.

use std::collections::BTreeSet;

use burnish_draft::prose::{self, Focus, Replacement, Report, Revision};
use burnish_draft::{Document, Source, SuggestionId};

use crate::codec::with_lf;
use crate::draft::{Disk, Draft};
use crate::folder::check_size;
use crate::planning::Plan;
use crate::{DraftPath, EditError, Error, Workspace};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proposal {
    /// The new suggestions, in text order.
    pub ids: Vec<SuggestionId>,
    /// Of the proposed text afterwards, or of the source's fence in it.
    pub words: usize,
    /// Hashes of that same text, before and after.
    pub hashes: (u64, u64),
    /// The pieces that were left out because this session's writer had rejected them.
    pub already_rejected: usize,
    /// What fitting altered, and the matches that `replace_all` left alone.
    pub report: Report,
}

impl Workspace {
    /// The text with its pending suggestions applied, and with any typing not yet saved.
    pub fn proposed(&self, path: &DraftPath) -> Result<String, Error> {
        if path.is_draft() {
            return self.peek(self.id(path)?, |draft| draft.document.proposed());
        }
        let bytes = self.folder.read(path)?;
        let bytes = bytes.ok_or_else(|| Error::NotFound { path: path.to_string() })?;
        Ok(Disk::read(path, &bytes)?.0)
    }

    /// The text without its pending suggestions.
    pub fn accepted(&self, path: &DraftPath) -> Result<String, Error> {
        self.peek(self.id(path)?, |draft| draft.document.text().into())
    }

    pub fn edit(
        &self,
        path: &DraftPath,
        old: &str,
        new: &str,
        replace_all: bool,
        source: Source,
    ) -> Result<Proposal, EditError> {
        self.check_writing()?;
        check_size(path, new.len())?;
        let (old, new) = (with_lf(old), with_lf(new));
        let plan = |document: Document, is_excerpt| {
            let proposed = document.proposed();
            check_printable(&new, &proposed)?;
            let fence = source.fence.map(|id| document.fence(id).ok_or(EditError::Fenced));
            let focus = fence.transpose()?.map(|fence| Focus { range: fence.range(), is_excerpt });
            let revision = prose::edit(&proposed, path.syntax(), focus, (&old, &new), replace_all)?;
            self.plan_revision(path, document, &proposed, revision, &source)
        };
        let id = self.id(path)?;
        if let Some(fence) = source.fence
            && let Some(proposal) = self.plan_in_excerpt(id, fence, |part| plan(part, true))?
        {
            return Ok(proposal);
        }
        self.plan_aside(id, |draft| draft.check_exists(), |copy| plan(copy, false))
    }

    /// Suggests the difference from what the draft reads, or a whole new draft.
    pub fn write(
        &self,
        path: &DraftPath,
        content: &str,
        source: Source,
    ) -> Result<Proposal, EditError> {
        self.check_writing()?;
        check_size(path, content.len())?;
        let content = with_lf(content.strip_prefix('\u{feff}').unwrap_or(content));
        let prepare = |draft: &mut Draft| {
            if draft.is_deleted() && !draft.shown && source.fence.is_none() {
                self.start_afresh(draft)?;
            }
            if draft.disk.print.is_none() {
                let sql = "UPDATE drafts SET suggested = 1 WHERE id = ?";
                self.database.with(|db| db.execute(sql, [draft.id.0]))?;
            }
            Ok(())
        };
        self.plan_aside(self.register(path)?, prepare, |document| {
            let proposed = document.proposed();
            check_printable(&content, &proposed)?;
            let revision = prose::rewrite(&proposed, path.syntax(), &content)?;
            self.plan_revision(path, document, &proposed, revision, &source)
        })
    }

    fn plan_revision(
        &self,
        path: &DraftPath,
        document: Document,
        proposed: &str,
        Revision { pieces, report }: Revision,
        source: &Source,
    ) -> Result<Plan, EditError> {
        let mut plan = self.plan(path, document, proposed, pieces, source)?;
        plan.proposal.report = report;
        Ok(plan)
    }

    /// A draft written where one was deleted takes over neither its text nor its suggestions.
    fn start_afresh(&self, draft: &mut Draft) -> Result<(), Error> {
        let document = &mut draft.document;
        let open = document.suggestions().iter().filter(|suggestion| suggestion.is_open());
        let open: Vec<_> = open.map(|suggestion| suggestion.id).collect();
        let whole = Replacement { range: 0..document.text().len_bytes(), text: String::new() };
        let steps = [document.reject(&open)?, document.replace(vec![whole])?];
        draft.disk = Disk::default();
        draft.journal.restart(&[]);
        self.store_if_possible(draft);
        steps.into_iter().for_each(|applied| self.announce(draft, applied, None));
        Ok(())
    }
}

/// A control character that the draft has already, such as a form feed, may be written back.
fn check_printable(new: &str, draft: &str) -> Result<(), EditError> {
    let controls: BTreeSet<_> =
        new.chars().filter(|&c| c.is_control() && !matches!(c, '\n' | '\t')).collect();
    let stranger = controls.into_iter().find(|&c| !draft.contains(c));
    stranger.map_or(Ok(()), |c| Err(EditError::Control { code: c.into() }))
}
