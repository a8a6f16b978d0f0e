//! Locks and comments, as the writer and the model's tools make and read them.

use std::sync::atomic::Ordering;

use burnish_draft::prose::{self, Miss};
use burnish_draft::wire::ResolvedComment;
use burnish_draft::{Anchor, Author, Document, NoteBody, NoteId, Rope, Source, Utf16};

use crate::codec::with_lf;
use crate::draft::Draft;
use crate::folder::check_size;
use crate::wire::DraftId;
use crate::{DraftPath, EditError, Error, Workspace};

/// A lock or an open comment, as a model is told of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Noted {
    /// Where it starts in the proposed text, counted from 1.
    pub line: usize,
    pub quote: String,
    pub body: NoteBody,
}

impl Workspace {
    /// None, with nothing made, if `version` is not the draft's.
    pub fn lock(
        &self,
        id: DraftId,
        version: u32,
        from: Utf16,
        to: Utf16,
    ) -> Result<Option<NoteId>, Error> {
        self.note_at_version(id, version, from, to, NoteBody::Lock)
    }

    /// The writer's own comment. None, with nothing made, if `version` is not the draft's.
    pub fn annotate(
        &self,
        id: DraftId,
        version: u32,
        from: Utf16,
        to: Utf16,
        text: &str,
    ) -> Result<Option<NoteId>, Error> {
        self.note_at_version(id, version, from, to, comment_by(Author::Writer, text))
    }

    /// The assistant's comment on the one place where the proposed text reads `quote`, within the
    /// source's fence. What is said there already is not said again.
    pub fn comment(
        &self,
        path: &DraftPath,
        quote: &str,
        text: &str,
        source: &Source,
    ) -> Result<(), EditError> {
        self.check_writing()?;
        check_size(path, text.len())?;
        self.with_draft(self.id(path)?, |draft| {
            draft.check_exists()?;
            let mut document = draft.document.clone();
            let anchor = document.in_text(locate(&document, source.fence, &with_lf(quote))?);
            let comment = (self.next_note(), anchor, comment_by(Author::Assistant, text));
            if let Some(applied) = document.add_comment(comment, &source.origin)? {
                self.commit(draft, document, applied)?;
            }
            Ok(())
        })
    }

    pub fn resolved_comments(&self, id: DraftId) -> Result<Vec<ResolvedComment>, Error> {
        self.peek(id, |draft| draft.document.resolved_comments())
    }

    /// The locks and the open comments, in text order.
    pub fn notes_for_model(&self, path: &DraftPath) -> Result<Vec<Noted>, Error> {
        if !path.is_draft() {
            return Ok(Vec::new());
        }
        self.peek(self.id(path)?, |Draft { document, .. }| {
            let mut notes = document.notes_in_proposed();
            notes.retain(|(note, _)| note.body != NoteBody::Fence);
            if notes.is_empty() {
                return Vec::new();
            }
            let proposed = Rope::from(document.proposed());
            let noted = notes.into_iter().map(|(note, place)| Noted {
                line: proposed.byte_to_line(place.from) + 1,
                quote: proposed.byte_slice(place.range()).into(),
                body: note.body.clone(),
            });
            noted.collect()
        })
    }

    fn note_at_version(
        &self,
        id: DraftId,
        version: u32,
        from: Utf16,
        to: Utf16,
        body: NoteBody,
    ) -> Result<Option<NoteId>, Error> {
        self.check_writing()?;
        self.with_draft(id, |draft| {
            if draft.version != version {
                return Ok(None);
            }
            self.add_note(draft, draft.document.anchor(from, to)?, body).map(Some)
        })
    }

    pub(crate) fn next_note(&self) -> NoteId {
        NoteId(self.last_note.fetch_add(1, Ordering::Relaxed) + 1)
    }

    pub(crate) fn add_note(
        &self,
        draft: &mut Draft,
        anchor: Anchor,
        body: NoteBody,
    ) -> Result<NoteId, Error> {
        let id = self.next_note();
        let mut document = draft.document.clone();
        let applied = document.add_notes(vec![(id, anchor, body)])?;
        self.commit(draft, document, applied).map(|()| id)
    }
}

/// Where `quote` stands in the proposed text. With a fence, it need be the only one only in there.
fn locate(document: &Document, fence: Option<NoteId>, quote: &str) -> Result<Anchor, EditError> {
    let proposed = document.proposed();
    let Some(fence) = fence else { return Ok(prose::locate(&proposed, quote)?.into()) };
    let fence = document.fence(fence).ok_or(EditError::Fenced)?;
    match prose::locate(&proposed[fence.range()], quote) {
        Ok(place) => Ok(Anchor { from: fence.from + place.start, to: fence.from + place.end }),
        // The whole draft gives a miss its true line numbers.
        Err(miss) => Err(match (miss, prose::locate(&proposed, quote)) {
            (_, Ok(_)) | (Miss::NotFound { .. }, Err(Miss::Ambiguous { .. })) => EditError::Fenced,
            (_, Err(miss)) => miss.into(),
        }),
    }
}

pub(crate) fn comment_by(author: Author, text: &str) -> NoteBody {
    let created = jiff::Timestamp::now().as_millisecond();
    NoteBody::Comment { author, text: with_lf(text.trim()), created }
}
