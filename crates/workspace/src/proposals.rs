//! What a model's tools ask of a draft: the proposed text, and suggestions made on it.

use std::sync::atomic::Ordering;

use burnish_draft::prose::{self, Replacement};
use burnish_draft::{Source, SuggestionId, count};

use crate::codec::with_lf;
use crate::draft::{Disk, Draft};
use crate::folder::check_size;
use crate::{DraftPath, EditError, Error, Workspace};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proposal {
    /// The new suggestions, in text order.
    pub ids: Vec<SuggestionId>,
    /// Of the proposed text, afterwards.
    pub words: usize,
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
            let pieces = prose::edit(&proposed, syntax, &with_lf(old), &with_lf(new), replace_all)?;
            Ok(self.propose(draft, pieces, &source)?)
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
            if draft.is_deleted() && !draft.shown {
                self.start_afresh(draft)?;
            }
            let pieces = prose::rewrite(&draft.document.proposed(), path.syntax(), &content);
            Ok(self.propose(draft, pieces, &source)?)
        })
    }

    fn propose(
        &self,
        draft: &mut Draft,
        pieces: Vec<Replacement>,
        source: &Source,
    ) -> Result<Proposal, Error> {
        let mut ids = Vec::new();
        let mut document = draft.document.clone();
        let applied = document.propose(pieces, source, || {
            let id = SuggestionId(self.last_suggestion.fetch_add(1, Ordering::Relaxed) + 1);
            ids.push(id);
            id
        })?;
        let proposed = document.proposed();
        check_size(&draft.path, proposed.len())?;
        if !applied.suggestions.is_empty() {
            self.commit(draft, document, applied)?;
        }
        Ok(Proposal { ids, words: count::words(&proposed, draft.path.is_markdown()) })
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
