//! What an editor asks of a draft: a copy to start from, its steps taken, and ranges found.

use std::ops::Range;

use burnish_draft::wire::{Effect, HeadingView, Step};
use burnish_draft::{Anchor, Document, Heading, Utf16, outline, prose};

use crate::codec::with_lf;
use crate::counts::Uncounted;
use crate::saving::AT_ONCE;
use crate::schedule::Job;
use crate::wire::{Cause, Counts, DraftId, Snapshot};
use crate::{EditError, Error, Workspace};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Selected {
    /// As the page holds it.
    pub text: String,
    /// The same range with the pending suggestions applied.
    pub proposed: String,
    /// Where it starts in the proposed text, counted from 1.
    pub line: usize,
}

impl Selected {
    pub(crate) fn of(document: &Document, anchor: Anchor) -> Self {
        let (proposed, place) = (document.proposed(), document.in_proposed(anchor));
        Self {
            text: document.text().byte_slice(anchor.range()).into(),
            proposed: proposed[place.range()].to_owned(),
            line: proposed[..place.from].matches('\n').count() + 1,
        }
    }
}

impl Workspace {
    pub fn snapshot(&self, id: DraftId) -> Result<Snapshot, Error> {
        let (snapshot, uncounted) = self.with_draft(id, |draft| {
            draft.check_exists()?;
            draft.shown = true;
            let document = &draft.document;
            let open = document.suggestions().iter().filter(|suggestion| suggestion.is_open());
            let snapshot = Snapshot {
                id,
                path: draft.path.to_string(),
                markdown: draft.path.is_markdown(),
                on_disk: draft.disk.present,
                version: draft.version,
                text: document.text().into(),
                suggestions: open.map(|suggestion| document.view(suggestion)).collect(),
                notes: document.note_views(),
                conflict: draft.clash.as_ref().map(|clash| clash.view.clone()),
                words: 0,
                words_if_accepted: 0,
                save: draft.save.clone(),
                undo: std::mem::take(&mut draft.unseen).into(),
            };
            Ok::<_, Error>((snapshot, Uncounted::of(draft)))
        })?;
        let Counts { words, words_if_accepted } = uncounted.count();
        Ok(Snapshot { words, words_if_accepted, ..snapshot })
    }

    /// Takes `steps` if they were made at the draft's version, and returns its version afterwards.
    /// Typing is never refused for its size: a draft that outgrows the limit fails to save, and
    /// says so, until it is cut down.
    pub fn push(
        &self,
        id: DraftId,
        version: u32,
        client: &str,
        steps: Vec<Step>,
    ) -> Result<u32, Error> {
        let slot = self.slot(id);
        let mut slot = slot.lock();
        self.check_writing()?;
        // A keystroke does not read the file. The watcher does, and so does the save.
        let draft = match &mut slot.draft {
            Some(draft) => draft,
            None => self.current(id, &mut slot)?,
        };
        if version != draft.version {
            return Ok(draft.version);
        }
        let steps_taken =
            draft.document.push(&steps, &mut self.clipboard.lock(), || self.next_note())?;
        for applied in &steps_taken {
            draft.journal.note(applied);
            draft.unsaved |= !applied.splices.is_empty();
        }
        self.store_if_possible(draft);
        for (applied, step) in steps_taken.into_iter().zip(&steps) {
            self.before_accepting(draft, &applied);
            let decides = step.effects.iter().any(|effect| effect.suggestion().is_some());
            if !decides && !applied.splices.is_empty() {
                self.before_typing(draft, &applied, Cause::Start);
            }
            self.announce(draft, applied, Some(client));
        }
        let mut effects = steps.iter().flat_map(|step| &step.effects);
        if effects.any(|effect| matches!(effect, Effect::Accept { .. } | Effect::Adjust { .. })) {
            self.schedule.ask(Job::Save(id), AT_ONCE);
        }
        Ok(draft.version)
    }

    pub fn selected(&self, id: DraftId, from: Utf16, to: Utf16) -> Result<Selected, Error> {
        self.peek(id, |draft| Ok(Selected::of(&draft.document, draft.document.anchor(from, to)?)))?
    }

    /// The accepted text, and where in it a range of the page lies.
    pub fn text_around(
        &self,
        id: DraftId,
        range: Option<(Utf16, Utf16)>,
    ) -> Result<(String, Option<Range<usize>>), Error> {
        self.peek(id, |draft| {
            let anchor = range.map(|(from, to)| draft.document.anchor(from, to)).transpose()?;
            Ok((draft.document.text().into(), anchor.map(|anchor| anchor.range())))
        })?
    }

    pub fn outline(&self, id: DraftId) -> Result<Vec<HeadingView>, Error> {
        let (text, syntax) =
            self.peek(id, |draft| (draft.document.text().clone(), draft.path.syntax()))?;
        let (headings, copy) = (outline(&String::from(&text), syntax), Document::from(text));
        let view = |Heading { level, title, at }| HeadingView {
            level,
            title,
            at: copy.offsets((at..at).into()).0,
        };
        Ok(headings.into_iter().map(view).collect())
    }

    /// The one place where the page's text reads `quote`.
    pub fn locate(&self, id: DraftId, quote: &str) -> Result<(Utf16, Utf16), EditError> {
        self.peek(id, |draft| {
            let range = prose::locate(&String::from(draft.document.text()), &with_lf(quote))?;
            Ok(draft.document.offsets(range.into()))
        })?
    }
}
