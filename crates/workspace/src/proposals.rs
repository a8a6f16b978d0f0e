//! What a model's tools ask of a draft: the proposed text, and suggestions made on it.

use std::ops::Range;
use std::sync::atomic::Ordering;

use burnish_draft::prose::{self, Miss, Replacement};
use burnish_draft::{Anchor, Proposed, Source, SuggestionId, count};

use crate::codec::with_lf;
use crate::draft::{Disk, Draft};
use crate::folder::check_size;
use crate::{DraftPath, EditError, Error, Workspace};

/// How many bytes around a fence an Edit may read for the draft's conventions, the most first.
const MARGINS: [usize; 5] = [8_000, 1_000, 200, 40, 0];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proposal {
    /// The new suggestions, in text order.
    pub ids: Vec<SuggestionId>,
    /// Of the proposed text, afterwards.
    pub words: usize,
    /// The pieces that were left out because this session's writer had rejected them.
    pub already_rejected: usize,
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
        self.with_draft(self.id(path)?, |draft| {
            draft.check_exists()?;
            let (proposed, syntax) = (draft.document.proposed(), path.syntax());
            let (old, new) = (with_lf(old), with_lf(new));
            let fence = source.fence.map(|id| draft.document.fence(id).ok_or(EditError::Fenced));
            let within =
                fence.transpose()?.and_then(|fence| window(&proposed, fence, &old, replace_all));
            let within = within.unwrap_or(0..proposed.len());
            let mut pieces =
                prose::edit(&proposed[within.clone()], syntax, &old, &new, replace_all)?;
            for Replacement { range, .. } in &mut pieces {
                *range = within.start + range.start..within.start + range.end;
            }
            self.propose(draft, pieces, &source)
        })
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
        self.with_draft(self.register(path)?, |draft| {
            if draft.is_deleted() && !draft.shown && source.fence.is_none() {
                self.start_afresh(draft)?;
            }
            if draft.disk.print.is_none() {
                let sql = "UPDATE drafts SET suggested = 1 WHERE id = ?";
                self.database.with(|db| db.execute(sql, [draft.id.0])).map_err(Error::from)?;
            }
            let pieces = prose::rewrite(&draft.document.proposed(), path.syntax(), &content);
            self.propose(draft, pieces, &source)
        })
    }

    pub(crate) fn next_suggestion(&self) -> SuggestionId {
        SuggestionId(self.last_suggestion.fetch_add(1, Ordering::Relaxed) + 1)
    }

    /// Suggests changes to the proposed text.
    pub(crate) fn propose(
        &self,
        draft: &mut Draft,
        pieces: Vec<Replacement>,
        source: &Source,
    ) -> Result<Proposal, EditError> {
        let mut ids = Vec::new();
        let mut document = draft.document.clone();
        let Proposed { applied, already_rejected } =
            document.propose(pieces, draft.path.syntax(), source, || {
                let id = self.next_suggestion();
                ids.push(id);
                id
            })?;
        let proposed = document.proposed();
        check_size(&draft.path, proposed.len())?;
        if !applied.suggestions.is_empty() {
            self.commit(draft, document, applied)?;
        }
        Ok(Proposal {
            ids,
            words: count::words(&proposed, draft.path.is_markdown()),
            already_rejected,
        })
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

/// The part of `text` in which to look for `quote` so that it is found inside the fence, however
/// often it stands elsewhere. None if it is not there, or not once.
fn window(text: &str, fence: Anchor, quote: &str, replace_all: bool) -> Option<Range<usize>> {
    let start_in = |part: &Range<usize>| {
        prose::locate(&text[part.clone()], quote).map(|at| part.start + at.start)
    };
    let start = match start_in(&fence.range()) {
        Ok(_) | Err(Miss::Ambiguous { .. }) if replace_all => return Some(fence.range()),
        found => found.ok()?,
    };
    let around = |margin| {
        text.ceil_char_boundary(fence.from.saturating_sub(margin))
            ..text.floor_char_boundary(fence.to + margin)
    };
    std::iter::once(0..text.len())
        .chain(MARGINS.map(around))
        .find(|part| start_in(part) == Ok(start))
}
