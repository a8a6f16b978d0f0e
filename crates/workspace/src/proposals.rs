//! What a model's tools ask of a draft: the proposed text, and suggestions made on it.

use std::collections::BTreeSet;
use std::ops::Range;

use burnish_draft::prose::{self, Miss, Replacement};
use burnish_draft::{Anchor, Document, Source, SuggestionId};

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
    /// Of the proposed text afterwards, or of the source's fence in it.
    pub words: usize,
    /// Hashes of that same text, before and after.
    pub hashes: (u64, u64),
    /// The pieces that were left out because this session's writer had rejected them.
    pub already_rejected: usize,
    /// The matches that `replace_all` left because they are parts of longer words.
    pub inside_words: usize,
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
        let plan = |document: Document| {
            let proposed = document.proposed();
            check_printable(&new, &proposed)?;
            let fence = source.fence.map(|id| document.fence(id).ok_or(EditError::Fenced));
            let within =
                fence.transpose()?.and_then(|fence| window(&proposed, fence, &old, replace_all));
            let within = within.unwrap_or(0..proposed.len());
            let part = &proposed[within.clone()];
            let mut pieces = prose::edit(part, path.syntax(), &old, &new, replace_all)?;
            for Replacement { range, .. } in &mut pieces {
                *range = within.start + range.start..within.start + range.end;
            }
            let mut plan = self.plan(path, document, &proposed, pieces, &source)?;
            if replace_all {
                plan.proposal.inside_words = prose::left_inside_words(part, &old);
            }
            Ok(plan)
        };
        self.plan_aside(self.id(path)?, |draft| draft.check_exists(), plan)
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
            let pieces = prose::rewrite(&proposed, path.syntax(), &content);
            self.plan(path, document, &proposed, pieces, &source)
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

/// A control character that the draft has already, such as a form feed, may be written back.
fn check_printable(new: &str, draft: &str) -> Result<(), EditError> {
    let controls: BTreeSet<_> =
        new.chars().filter(|&c| c.is_control() && !matches!(c, '\n' | '\t')).collect();
    let stranger = controls.into_iter().find(|&c| !draft.contains(c));
    stranger.map_or(Ok(()), |c| Err(EditError::Control { code: c.into() }))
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
