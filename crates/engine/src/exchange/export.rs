//! A draft, or a folder as one document, goes out as Word or HTML.

use std::path::Path;

use burnish_convert::{
    Chapter, Comment, DocxOptions, Picture, Proposal, Written, write_docx, write_html,
};
use burnish_draft::State;
use burnish_workspace::wire::{DraftId, VersionId};
use burnish_workspace::{Image, LeftOut, Outgoing, Workspace};

use super::wire::{Exported, Format};
use super::{Error, Words, manifest};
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

impl Format {
    /// The format that a file's name asks for.
    pub fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "docx" => Some(Self::Docx),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Docx => "docx",
            Self::Html => "html",
        }
    }
}

pub fn export(workspace: &Workspace, asked: &Export, words: &Words) -> Result<Exported, Problem> {
    let &Export { path, out, format, tracked, since } = asked;
    if format == Format::Html && (tracked || since.is_some()) {
        return Err(Error::UntrackedFormat.into());
    }
    if since.is_some() && workspace.is_folder(path) {
        return Err(Error::SinceOfFolder { path: path.to_owned() }.into());
    }
    let (manifest, going) = manifest(workspace, path, tracked)?;
    let (mut ids, mut chapters) = (Vec::new(), Vec::new());
    for draft in going {
        let draft = draft?;
        let earlier = since.map(|version| workspace.version_text(draft.id, version)).transpose()?;
        ids.push(draft.id);
        chapters.push(chapter(draft, tracked, earlier, words));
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
    let Written { bytes, losses } = match format {
        Format::Docx => {
            write_docx(&chapters, &DocxOptions { title, time: jiff::Timestamp::now() }, pictures)?
        }
        Format::Html => write_html(&chapters, &title, pictures),
    };
    workspace.write_export(out, &bytes)?;

    // The file is written, and can come back without these: the report says what that costs.
    let mut kept = ids.iter().zip(&chapters).map(|(&id, it)| workspace.keep_exported(id, &it.text));
    let kept = kept.all(|outcome| outcome.is_ok());
    Ok(Exported { file: out.display().to_string(), manifest, kept, losses })
}

/// None if it cannot be read, which the conversion reports.
pub(crate) fn picture(workspace: &Workspace, draft: DraftId, address: &str) -> Option<Picture> {
    let Image { media_type, extension, bytes } = workspace.read_image(draft, address).ok()?;
    Some(Picture { media_type, extension, bytes })
}

fn chapter(draft: Outgoing, tracked: bool, earlier: Option<String>, words: &Words) -> Chapter {
    let proposals =
        draft.suggestions.into_iter().filter(|it| tracked && it.state == State::Pending);
    let proposals = proposals.map(|suggestion| Proposal {
        hunks: suggestion.hunks().collect(),
        author: words.proposer(suggestion.origin),
        reason: suggestion.reason,
    });
    let comments = draft.comments.into_iter().filter(|comment| tracked && comment.is_open);
    let comments = comments.map(|comment| Comment {
        author: words.commenter(comment.author),
        range: comment.range,
        text: comment.text,
    });
    Chapter {
        name: draft.path.to_string(),
        syntax: draft.path.syntax(),
        text: draft.text,
        proposals: proposals.collect(),
        comments: comments.collect(),
        since: earlier.map(|text| (text, words.writer.clone())),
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
