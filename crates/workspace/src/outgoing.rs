//! What a draft holds when it is exported, and finding that text again when the file comes back.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use burnish_draft::{Author, Comment, Rope, State, Suggestion};

use crate::journal::to_json;
use crate::wire::{Cause, DraftId, Version};
use crate::{DraftPath, Error, Permissions, Workspace, replace_file};

/// How many versions on each side of an export may hold its text, if it could keep none itself.
const NEARBY: usize = 3;

/// A draft at one moment. Ranges count in `text`.
#[derive(Debug, Clone)]
pub struct Outgoing {
    pub id: DraftId,
    pub path: DraftPath,
    /// The accepted text.
    pub text: String,
    /// False for a suggested draft.
    pub has_file: bool,
    /// The pending ones in text order, and then the rejected ones whose words still stand.
    pub suggestions: Vec<Suggestion>,
    /// The open ones, in text order.
    pub comments: Vec<Comment<Author>>,
    /// Those that are resolved, or whose passage is gone.
    pub closed_comments: Vec<Comment<Author>>,
}

impl Workspace {
    pub fn outgoing(&self, id: DraftId) -> Result<Outgoing, Error> {
        self.peek(id, |draft| {
            let document = &draft.document;
            let rejected = document.suggestions().iter().filter(|it| {
                let words = document.text().get_byte_slice(it.anchor.range());
                it.state == State::Rejected && words.is_some_and(|words| words == it.old)
            });
            Outgoing {
                id,
                path: draft.path.clone(),
                text: document.text().into(),
                has_file: draft.disk.print.is_some() || draft.has_text(),
                suggestions: document.pending().chain(rejected).cloned().collect(),
                comments: document.comments(true),
                closed_comments: document.comments(false),
            }
        })
    }

    /// The one way that an export is written. It takes the place of an earlier one in one step, but
    /// never that of a draft: here or in any other folder, and whether or not it has a file yet.
    pub fn write_export(&self, out: &Path, bytes: &[u8]) -> Result<(), Error> {
        let real = out.canonicalize().unwrap_or_else(|_| out.to_owned());
        let name = real.to_string_lossy();
        let is_listed = || self.resolve(&name).is_ok_and(|path| self.id(&path).is_ok());
        if DraftPath::new(name.to_string()).is_some() && (real.exists() || is_listed()) {
            return Err(Error::OverDraft { path: out.display().to_string() });
        }
        match real.metadata() {
            Ok(about) if !about.is_file() => Err(io::Error::other("it is not a file")),
            Ok(about) if about.permissions().readonly() => Err(io::Error::other("it is read-only")),
            _ => replace_file(&real, bytes, Permissions::Usual),
        }
        .map_err(|error| Error::unwritable(out.display(), error))
    }

    /// Keeps the text that went out as a version.
    pub fn keep_exported(&self, id: DraftId, text: &str) -> Result<(), Error> {
        self.check_writing()?;
        self.with_draft(id, |draft| self.keep_version(draft, Rope::from(text), Cause::Export))
            .map(drop)
    }

    /// Those that have such a version, the deleted ones too.
    pub fn exported_drafts(&self) -> Result<BTreeSet<DraftId>, Error> {
        let sql = "SELECT DISTINCT draft FROM versions WHERE cause = ?";
        let ids = self.database.rows(sql, [to_json(&Cause::Export)?])?;
        Ok(ids.into_iter().map(|(id,)| DraftId(id)).collect())
    }

    /// The latest exported text of a draft that `is_it`.
    pub fn exported_text(
        &self,
        id: DraftId,
        is_it: impl Fn(&str) -> bool,
    ) -> Result<Option<String>, Error> {
        let mut versions = self.versions(id)?;
        versions.retain(|version| version.cause == Cause::Export);
        self.first_text(id, &versions, is_it)
    }

    /// As `exported_text`, among the versions next to `time`, in milliseconds since 1970.
    pub fn text_kept_around(
        &self,
        id: DraftId,
        time: i64,
        is_it: impl Fn(&str) -> bool,
    ) -> Result<Option<String>, Error> {
        let versions = self.versions(id)?;
        let later = versions.partition_point(|version| version.time > time);
        let nearby = later.saturating_sub(NEARBY)..versions.len().min(later + NEARBY);
        self.first_text(id, &versions[nearby], is_it)
    }

    fn first_text(
        &self,
        id: DraftId,
        versions: &[Version],
        is_it: impl Fn(&str) -> bool,
    ) -> Result<Option<String>, Error> {
        let mut texts = versions.iter().map(|version| self.version_text(id, version.id));
        texts.find(|text| text.as_ref().map_or(true, |text| is_it(text))).transpose()
    }
}
