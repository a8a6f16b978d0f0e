//! When a version of a draft is kept, and comparing with one and going back to it.

use burnish_draft::compare::{DiffBlock, compare};
use burnish_draft::{Applied, Origin, Rope, count, prose};

use crate::draft::Draft;
use crate::schedule::{Job, Pace};
use crate::versions::Versions;
use crate::wire::{Cause, DraftId, Keep, Version, VersionId};
use crate::{Error, Workspace};

const PAUSE: Pace = Pace::millis(30_000, 600_000);

/// What a draft in memory knows of its versions.
#[derive(Default)]
pub(crate) struct History {
    /// None until one is kept or read.
    latest: Option<(VersionId, Rope)>,
    /// Whether there has been typing since the last pause.
    typing: bool,
}

impl History {
    /// Has the text kept again before the next keystroke, which may undo another program's change.
    pub(crate) fn interrupt(&mut self) {
        self.typing = false;
    }
}

impl Workspace {
    /// Newest first.
    pub fn versions(&self, id: DraftId) -> Result<Vec<Version>, Error> {
        self.versions_of(id).list()
    }

    pub fn version_text(&self, id: DraftId, version: VersionId) -> Result<String, Error> {
        let path = self.path(id)?.to_string();
        let text = self.versions_of(id).text(version)?;
        text.map(String::from).ok_or(Error::NoVersion { path, id: version.0 })
    }

    /// From a version to the draft as it stands.
    pub fn compare(&self, id: DraftId, version: VersionId) -> Result<Vec<DiffBlock>, Error> {
        let old = self.version_text(id, version)?;
        let now = self.with_draft(id, |draft| Ok::<_, Error>(draft.document.text().clone()))?;
        Ok(compare(&old, &String::from(now)))
    }

    /// Makes the draft and its file read as a version did, once what they hold is itself a
    /// version. Only the words that differ are changed, so suggestions and notes keep their places.
    pub fn restore(&self, id: DraftId, version: VersionId) -> Result<(), Error> {
        self.check_writing()?;
        if let Some(bytes) = self.versions_of(id).original(version)? {
            return self.restore_original(id, &bytes);
        }
        let text = self.version_text(id, version)?;
        self.write_over_undecodable(id, &text)?;
        self.with_draft(id, |draft| {
            self.folder.check_writable(&draft.path)?;
            self.end_conflict(draft, Keep::Mine)?;
            if draft.has_text() && !draft.is_deleted() && *draft.document.text() != text {
                self.keep_version(draft, draft.document.text().clone(), Cause::Restore)?;
            }
            let mut document = draft.document.clone();
            let applied =
                document.replace(prose::difference(&String::from(document.text()), &text))?;
            self.commit(draft, document, applied)?;
            draft.unsaved |= !draft.disk.present;
            self.write_out(draft)
        })
    }

    /// Keeps the text from before a step that accepts the first change of a round.
    pub(crate) fn before_accepting(&self, draft: &mut Draft, applied: &Applied) {
        let cause = match applied.first_accepted {
            Some(Origin::Tool { session, round, .. }) => Cause::Round { session, round },
            Some(Origin::Undo { session, round }) => Cause::Undo { session, round },
            Some(Origin::Rewound) => Cause::Round { session: 0, round: 0 },
            Some(Origin::Proofreader | Origin::Person { .. }) => {
                return self.before_typing(draft, applied, Cause::Review);
            }
            None => return,
        };
        if draft.disk.print.is_some() || applied.before.len_bytes() > 0 {
            self.keep_if_possible(draft, applied.before.clone(), cause);
        }
    }

    /// Keeps the text from before the first keystroke, and the text at the next pause. A reviewer's
    /// corrections are taken one after another, and so count as keystrokes.
    pub(crate) fn before_typing(&self, draft: &mut Draft, applied: &Applied, cause: Cause) {
        if !std::mem::replace(&mut draft.history.typing, true) && applied.before.len_bytes() > 0 {
            self.keep_if_possible(draft, applied.before.clone(), cause);
        }
        self.schedule.ask(Job::Pause(draft.id), PAUSE);
    }

    pub(crate) fn pause(&self, id: DraftId) {
        if let Some(draft) = &mut self.slot(id).lock().draft
            && std::mem::take(&mut draft.history.typing)
        {
            self.keep_if_possible(draft, draft.document.text().clone(), Cause::Pause);
        }
    }

    /// For a step that goes ahead whether or not the version can be stored.
    pub(crate) fn keep_if_possible(
        &self,
        draft: &mut Draft,
        text: Rope,
        cause: Cause,
    ) -> Option<VersionId> {
        let kept = self.is_writing().then(|| self.keep_version(draft, text, cause))?;
        kept.map_err(|error| self.notice(error)).ok()
    }

    /// Text that is the latest version already is not kept again, but may get a better cause. An
    /// export has a version to itself, by which it is found again.
    pub(crate) fn keep_version(
        &self,
        draft: &mut Draft,
        text: Rope,
        cause: Cause,
    ) -> Result<VersionId, Error> {
        let (versions, latest) = (self.versions_of(draft.id), &mut draft.history.latest);
        if latest.is_none() {
            *latest = versions.latest()?;
        }
        if let Some((id, kept)) = latest {
            // Restoring an original gives its bytes, so it cannot stand for their text.
            if *kept == text && versions.cause(*id)? != Cause::Original {
                if matches!(cause, Cause::Start | Cause::Pause) {
                    return Ok(*id);
                }
                if (cause == Cause::Export) == (versions.cause(*id)? == Cause::Export) {
                    return versions.relabel(*id, cause).map(|()| *id);
                }
            }
            // The two sides of a conflict take turns to be kept, for as long as it lasts.
            let earlier = VersionId(id.0 - 1);
            let in_conflict = draft.clash.is_some() || matches!(cause, Cause::Mine | Cause::Theirs);
            if in_conflict
                && cause != Cause::Export
                && versions.text(earlier)?.is_some_and(|kept| kept == text)
            {
                return Ok(earlier);
            }
        }
        let whole = String::from(&text);
        let id = versions.add(
            latest.as_ref(),
            &whole,
            cause,
            count::words(&whole, draft.path.syntax()),
        )?;
        *latest = Some((id, text));
        Ok(id)
    }

    pub(crate) fn versions_of(&self, draft: DraftId) -> Versions<'_> {
        Versions { database: &self.database, draft }
    }
}
