//! Works out suggestions on a copy of a draft, so that typing and saving go on meanwhile.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::Ordering;

use burnish_draft::prose::{Replacement, Report};
use burnish_draft::{Applied, Document, NoteId, Proposed, Source, SuggestionId, count};

use crate::draft::Draft;
use crate::folder::check_size;
use crate::wire::DraftId;
use crate::{DraftPath, EditError, Error, Proposal, Workspace};

/// How often a change may overtake the work before the draft is held still for it.
const ATTEMPTS: usize = 2;

/// A draft's document as it is to be, with new suggestions.
pub(crate) struct Plan {
    document: Document,
    applied: Applied,
    pub proposal: Proposal,
}

impl Workspace {
    pub(crate) fn next_suggestion(&self) -> SuggestionId {
        SuggestionId(self.last_suggestion.fetch_add(1, Ordering::Relaxed) + 1)
    }

    /// Suggests changes to `proposed`, which is the proposed text of `document`.
    pub(crate) fn plan(
        &self,
        path: &DraftPath,
        mut document: Document,
        proposed: &str,
        pieces: Vec<Replacement>,
        source: &Source,
    ) -> Result<Plan, EditError> {
        let hash =
            |text: &str| BuildHasherDefault::<DefaultHasher>::new().hash_one((path.as_str(), text));
        let before = hash(within_reach(source, &document, proposed));
        let Proposed { applied, ids, already_rejected, .. } =
            document.suggest_edit(pieces, path.syntax(), source, || self.next_suggestion())?;
        let proposed = document.proposed();
        check_size(path, proposed.len())?;
        let after = within_reach(source, &document, &proposed);
        let (words, hashes) = (count::words(after, path.syntax()), (before, hash(after)));
        let proposal = Proposal { ids, words, hashes, already_rejected, report: Report::default() };
        Ok(Plan { document, applied, proposal })
    }

    /// `plan` must have been made of the draft as it stands.
    pub(crate) fn adopt(&self, draft: &mut Draft, plan: Plan) -> Result<Proposal, EditError> {
        self.check_writing()?;
        if !plan.applied.suggestions.is_empty() {
            self.commit(draft, plan.document, plan.applied)?;
        }
        Ok(plan.proposal)
    }

    /// Adopts what `plan` makes of an excerpt around a fence. That is little work, so the draft is
    /// held still for it, and as for a keystroke its file is not read. None if only the whole draft
    /// can tell: an excerpt cannot say where else a quotation stands, nor on which line.
    pub(crate) fn plan_in_excerpt(
        &self,
        id: DraftId,
        fence: NoteId,
        plan: impl FnOnce(Document) -> Result<Plan, EditError>,
    ) -> Result<Option<Proposal>, Error> {
        let slot = self.slot(id);
        let mut slot = slot.lock();
        let Some(draft) = slot.draft.as_mut().filter(|draft| draft.check_exists().is_ok()) else {
            return Ok(None);
        };
        let excerpt = draft.document.excerpt(fence, draft.path.syntax(), &mut draft.blocks);
        let planned = excerpt.and_then(|(excerpt, part)| Some((excerpt, plan(part).ok()?)));
        let Some((excerpt, Plan { document, applied, proposal })) = planned else {
            return Ok(None);
        };
        let (changed, applied) = draft.document.changed_by(excerpt, document, &applied);
        // This counts the words that they replace too, so near the limit the whole decides.
        let sizes = draft.document.pending().chain(changed.pending()).map(|it| it.new.len());
        if check_size(&draft.path, draft.document.text().len_bytes() + sizes.sum::<usize>())
            .is_err()
        {
            return Ok(None);
        }
        self.check_writing()?;
        if !applied.suggestions.is_empty() {
            self.commit_suggestions(draft, changed, applied)?;
        }
        Ok(Some(proposal))
    }

    /// Adopts what `plan` makes of a copy, unless the draft has changed since the copy was taken.
    /// `prepare` runs each time that the draft is locked.
    pub(crate) fn plan_aside(
        &self,
        id: DraftId,
        prepare: impl Fn(&mut Draft) -> Result<(), Error>,
        plan: impl Fn(Document) -> Result<Plan, EditError>,
    ) -> Result<Proposal, EditError> {
        for _ in 0..ATTEMPTS {
            let (version, copy) = self.with_draft(id, |draft| {
                prepare(draft).map(|()| (draft.version, draft.document.clone()))
            })?;
            // A draft that leaves memory and is read afresh keeps its version.
            let text = copy.text().clone();
            let planned = plan(copy)?;
            let adopted = self.with_draft(id, |draft| {
                prepare(draft)?;
                let is_unchanged = draft.version == version && *draft.document.text() == text;
                is_unchanged.then(|| self.adopt(draft, planned)).transpose()
            })?;
            if let Some(proposal) = adopted {
                return Ok(proposal);
            }
        }
        self.with_draft(id, |draft| {
            prepare(draft)?;
            let planned = plan(draft.document.clone())?;
            self.adopt(draft, planned)
        })
    }
}

/// What `source` may change of `proposed`. Other runs may be changing the rest, which in a pass is
/// a whole novel.
fn within_reach<'a>(source: &Source, document: &Document, proposed: &'a str) -> &'a str {
    let fence = source.fence.and_then(|id| document.fence(id));
    fence.map_or(proposed, |fence| &proposed[fence.range()])
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::fs;
    use std::sync::Arc;

    use burnish_draft::{Origin, prose};

    use burnish_draft::search::Query;

    use super::*;
    use crate::wire::Ticks;
    use crate::{Access, Options, SCHEMA_1, SCHEMA_2};

    #[test]
    fn what_is_written_while_an_edit_is_worked_out_is_saved_at_once_and_stays() {
        for (changes, attempts) in [(0, 1), (1, 2), (ATTEMPTS, ATTEMPTS + 1)] {
            let (book, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
            let file = book.path().join("a.md");
            fs::write(&file, "Oh, a cat.").unwrap();
            let options = Options {
                data: data.path().into(),
                access: Access::Write,
                migrations: &[&[SCHEMA_1], &[SCHEMA_2]],
                watch: false,
                discussed: None,
                sink: Arc::new(drop),
            };
            let workspace = Workspace::open(book.path(), options).unwrap();
            let path = workspace.resolve("a.md").unwrap();
            let (id, made) = (workspace.id(&path).unwrap(), Cell::new(0));
            let origin = Origin::Tool { session: 1, round: 1, item: 1 };
            let source = Source { origin, reason: String::new(), fence: None };
            let start = |changes| format!("O{}h", "o".repeat(changes));
            let plan = |copy: Document| {
                made.set(made.get() + 1);
                if made.get() <= changes {
                    assert!(!workspace.slot(id).is_locked());
                    let query = Query { match_case: true, ..Query::of("O") };
                    let ticks = Ticks { draft: id, all: Some(true), hits: Vec::new() };
                    workspace.replace(&query, "Oo", &[ticks])?;
                    assert!(fs::read_to_string(&file).unwrap().starts_with(&start(made.get())));
                }
                let proposed = copy.proposed();
                let pieces =
                    prose::edit(&proposed, path.syntax(), None, ("cat", "lynx"), false)?.pieces;
                workspace.plan(&path, copy, &proposed, pieces, &source)
            };
            let proposal = workspace.plan_aside(id, |_| Ok(()), plan).unwrap();
            assert_eq!((proposal.ids.len(), made.get()), (1, attempts));
            assert_eq!(workspace.proposed(&path).unwrap(), start(changes) + ", a lynx.");
        }
    }
}
