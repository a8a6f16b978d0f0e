//! A draft, or a folder as one document, goes out as a file.

use std::path::Path;

use burnish_convert::{Chapter, Proposal, Written};
use burnish_draft::{Picture, State};
use burnish_workspace::wire::{DraftId, VersionId};
use burnish_workspace::{DraftForExport, LeftOut, Workspace};

use super::wire::Exported;
use super::{Error, Format, Phrases, manifest};
use crate::Problem;

pub struct Export<'a> {
    /// A draft or a folder of the workspace.
    pub path: &'a str,
    pub out: &'a Path,
    pub format: Format,
    /// With the pending suggestions and the comments.
    pub tracked: bool,
    /// With the writer's own changes since this version.
    pub since: Option<VersionId>,
}

pub fn export(
    workspace: &Workspace,
    asked: &Export,
    phrases: &Phrases,
) -> Result<Exported, Problem> {
    let &Export { path, out, format, tracked, since } = asked;
    if !format.tracks_changes && (tracked || since.is_some()) {
        return Err(Error::UntrackedFormat.into());
    }
    if since.is_some() && workspace.catalog.is_folder(path) {
        return Err(Error::SinceOfFolder { path: path.to_owned() }.into());
    }
    let (manifest, going) = manifest(workspace, path, tracked)?;
    let (mut ids, mut chapters) = (Vec::new(), Vec::new());
    for draft in going {
        let draft = draft?;
        let earlier = since.map(|version| workspace.history.text(draft.id, version)).transpose()?;
        ids.push(draft.id);
        chapters.push(chapter(draft, tracked, earlier, phrases));
    }
    if chapters.is_empty() {
        let (path, mut drafts) = (shown(workspace, path), manifest.drafts.iter());
        return Err(match drafts.all(|it| it.left_out == Some(LeftOut::Suggested)) {
            true => Error::NoText { path },
            false => Error::AllLeftOut { path },
        }
        .into());
    }

    let title = title(workspace, path);
    let pictures = |chapter: usize, address: &str| picture(workspace, ids[chapter], address);
    let Written { bytes, losses } = (format.write)(&chapters, &title, &pictures)?;
    workspace.exports.write(out, &bytes)?;

    // The file is written, and can come back without these: the report says what that costs.
    let mut kept = ids.iter().zip(&chapters).map(|(&id, it)| workspace.exports.keep(id, &it.text));
    let kept = kept.all(|outcome| outcome.is_ok());
    Ok(Exported { file: out.display().to_string(), manifest, kept, losses })
}

/// None if it cannot be read, which the conversion reports.
pub(crate) fn picture(workspace: &Workspace, draft: DraftId, address: &str) -> Option<Picture> {
    workspace.pictures.read(draft, address).ok()
}

fn chapter(
    draft: DraftForExport,
    tracked: bool,
    earlier: Option<String>,
    phrases: &Phrases,
) -> Chapter {
    let proposals =
        draft.suggestions.into_iter().filter(|it| tracked && it.state == State::Pending);
    let proposals = proposals.map(|suggestion| Proposal {
        hunks: suggestion.hunks().collect(),
        author: phrases.proposer(suggestion.origin),
        reason: suggestion.reason,
    });
    let comments = draft.comments.into_iter().filter(|_| tracked).map(|it| phrases.signed(it));
    Chapter {
        name: draft.path.to_string(),
        syntax: draft.path.syntax(),
        text: draft.text,
        proposals: proposals.collect(),
        comments: comments.collect(),
        since: earlier.map(|text| (text, phrases.writer.clone())),
    }
}

/// A draft's name without its ending, or a folder's.
fn title(workspace: &Workspace, path: &str) -> String {
    let named = workspace.root().join(path);
    let named = named.canonicalize().unwrap_or(named);
    let name = if named.is_dir() { named.file_name() } else { named.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// A path for a message, in which the workspace itself goes by its name.
pub(super) fn shown(workspace: &Workspace, path: &str) -> String {
    if matches!(path, "" | ".") { title(workspace, path) } else { path.to_owned() }
}
