//! A file comes back from an editor, and what was done to it is laid on the drafts.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use burnish_convert::{Marks, Returned, Sent, Stamp};
use burnish_draft::prose;
use burnish_draft::{Author, Comment, Found, Origin, State};
use burnish_workspace::wire::DraftId;
use burnish_workspace::{Error::NotFound, Workspace, read_text_as};

use super::export::{picture, shown};
use super::import::{is_document, picture_folder, read_word};
use super::wire::{ImportReport, UnplacedReason};
use super::{Error, Phrases, exported_texts};
use crate::Problem;

pub struct Target<'a> {
    /// A draft or a folder of the workspace.
    pub path: &'a str,
    /// A file that names its drafts goes to them wherever they are, and any other to `path`.
    pub anywhere: bool,
}

/// A draft that the file is compared with.
struct Compared {
    id: DraftId,
    /// None if what went out is not known.
    exported: Option<String>,
    /// Whether it is to get what was done to it.
    is_target: bool,
}

/// `encoding` is for a text file.
pub fn reimport(
    workspace: &Workspace,
    file: &Path,
    encoding: Option<&str>,
    target: &Target,
    phrases: &Phrases,
) -> Result<ImportReport, Problem> {
    if !is_document(file)? {
        return reimport_text(workspace, &read_text_as(file, encoding)?, target.path, phrases);
    }
    let word = read_word(file)?;
    let mut report = ImportReport::default();
    let (mut ids, mut targets, mut drafts) = (Vec::new(), Vec::new(), Vec::new());
    for compared in drafts_to_compare(workspace, word.stamp.as_ref(), target)? {
        let (id, is_known) = (compared.id, compared.exported.is_some());
        let Some((sent, is_target)) = sent(workspace, compared, phrases)? else { continue };
        report.as_it_stands.extend((!is_known).then(|| sent.name.clone()));
        ids.push(id);
        targets.push(is_target.then_some(id));
        drafts.push(sent);
    }
    if drafts.is_empty() {
        return Err(Error::NoText { path: shown(workspace, target.path) }.into());
    }

    let load = |draft: usize, address: &str| picture(workspace, ids[draft], address);
    let Returned { marks, pictures, losses } = burnish_convert::reimport(&word, &drafts, load)?;
    report.losses = losses;
    for (&id, pictures) in targets.iter().zip(&pictures) {
        if let Some(id) = id {
            pictures
                .iter()
                .try_for_each(|(path, it)| workspace.pictures.add(id, path, &it.bytes))?;
        }
    }
    for ((id, sent), marks) in targets.into_iter().zip(&drafts).zip(marks) {
        match id {
            Some(id) => report.place(workspace, id, &sent.text, marks, phrases)?,
            None => report.list(&sent.name, &sent.text, marks, UnplacedReason::Elsewhere, phrases),
        }
    }
    Ok(report)
}

/// The drafts that the stamp names or, unless all of those are found, the target's.
fn drafts_to_compare(
    workspace: &Workspace,
    stamp: Option<&Stamp>,
    target: &Target,
) -> Result<Vec<Compared>, Problem> {
    let manuscript = workspace.roles.manuscript(target.path)?;
    let mut named = manuscript.exported();
    let mut likely = named.clone();
    // A draft may have been unticked since it went out.
    let left_out = manuscript.members.iter().filter(|it| it.left_out().is_some());
    likely.extend(left_out.map(|member| member.id));
    if target.anywhere {
        likely.extend(workspace.catalog.drafts().iter().map(|entry| entry.id));
    }
    let traced = stamp.map(|stamp| exported_texts::find(workspace, stamp, &likely)).transpose()?;
    let (traced, likely) = (traced.unwrap_or_default(), HashSet::<_>::from_iter(likely));
    let chapters = traced.len();
    let found: Vec<_> = traced.into_iter().flatten().collect();
    if found.len() == chapters && found.iter().any(|(id, _)| likely.contains(id)) {
        let compared =
            |(id, text)| Compared { id, exported: Some(text), is_target: likely.contains(&id) };
        return Ok(found.into_iter().map(compared).collect());
    }
    if target.anywhere && chapters > 1 {
        // It was a folder that went out: the one around what is found of it.
        let known =
            found.iter().map(|(id, _)| id).chain(named.first().filter(|_| found.is_empty()));
        let paths = known.map(|&id| workspace.catalog.path(id)).collect::<Result<Vec<_>, _>>()?;
        let holds_all =
            |it: &&Path| paths.iter().all(|path| Path::new(path.as_str()).starts_with(it));
        let around =
            paths.first().and_then(|it| Path::new(it.as_str()).ancestors().skip(1).find(holds_all));
        let around = around.unwrap_or(Path::new("")).to_string_lossy();
        named = workspace.roles.manuscript(&around)?.exported();
    }
    let mut found = HashMap::<_, _>::from_iter(found);
    let compared = |id| Compared { id, exported: found.remove(&id), is_target: true };
    Ok(named.into_iter().map(compared).collect())
}

/// The draft as the comparison needs it, and whether it can take marks. None for a suggested draft
/// that did not go out.
fn sent(
    workspace: &Workspace,
    Compared { id, exported, is_target }: Compared,
    phrases: &Phrases,
) -> Result<Option<(Sent, bool)>, Problem> {
    let path = workspace.catalog.path(id)?;
    let (name, syntax) = (path.to_string(), path.syntax());
    let picture_folder = picture_folder(Path::new(&name));
    let draft = match (workspace.exports.read(id), &exported) {
        (Ok(draft), None) if !draft.has_file => return Ok(None),
        (Ok(draft), _) => draft,
        (Err(error), Some(text)) if !is_target || matches!(error, NotFound { .. }) => {
            return Ok(Some((Sent::unchanged(name, syntax, text.clone(), picture_folder), false)));
        }
        (Err(error), _) => return Err(error.into()),
    };
    let (mut pending, mut rejected) = (Vec::new(), Vec::new());
    // What people said before, or had rejected, is for the workspace to recognise: it says why.
    for suggestion in draft.suggestions {
        match (suggestion.state, &suggestion.origin) {
            (State::Pending, _) => pending.push(suggestion.hunks().collect()),
            (_, Origin::Person { .. }) => {}
            _ => rejected.push(suggestion.hunks().collect()),
        }
    }
    let said = |comment: &Comment<Author>| {
        let Comment { author, text, .. } = phrases.signed(comment.clone());
        (author, text)
    };
    let all = draft.comments.iter().chain(&draft.closed_comments);
    let comments = all.filter(|it| !matches!(it.author, Author::Person(_))).map(said).collect();
    let margin = draft.comments.iter().map(said).collect();
    let (text, now) = (exported.unwrap_or_else(|| draft.text.clone()), draft.text);
    let sent =
        Sent { name, syntax, text, now, pending, rejected, comments, margin, picture_folder };
    Ok(Some((sent, is_target)))
}

/// A text file carries no stamp and no names, so it is compared with the draft as it stands.
fn reimport_text(
    workspace: &Workspace,
    returned: &str,
    path: &str,
    phrases: &Phrases,
) -> Result<ImportReport, Problem> {
    if workspace.catalog.is_folder(path) {
        return Err(Error::TextIntoFolder { path: shown(workspace, path) }.into());
    }
    let draft = workspace.exports.read(workspace.catalog.id(&workspace.catalog.resolve(path)?)?)?;
    // Whether a file ends in a line break is its editor's habit.
    let pieces = prose::split(draft.text.trim_end(), returned.trim_end());
    let changes = pieces.into_iter().map(|piece| (None, Found::new(piece.range, piece.text)));
    let marks = Marks { changes: changes.collect(), comments: Vec::new() };
    let mut report =
        ImportReport { as_it_stands: vec![draft.path.to_string()], ..ImportReport::default() };
    report.place(workspace, draft.id, &draft.text, marks, phrases)?;
    Ok(report)
}
