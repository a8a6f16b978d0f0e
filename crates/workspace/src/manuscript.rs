//! Which of a folder's drafts make up the work, and why each of the others is left out of it.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use ts_rs::TS;

use crate::conflict_copies::{is_labelled, possible_originals};
use crate::journal::to_json;
use crate::likeness::are_alike;
use crate::path::confine;
use crate::wire::DraftId;
use crate::{DraftPath, Error, Workspace};

/// The key of the writer's ticks. They go by id, and so outlast a new name.
const TICKS: &str = "export ticks";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LeftOut {
    /// STYLE.md, or a file that it imports.
    HouseStyle,
    ConflictCopy,
    Unticked,
    /// It has no accepted text, and the export takes no suggestions.
    Suggested,
}

pub struct Member {
    pub id: DraftId,
    pub path: DraftPath,
    pub left_out: Option<LeftOut>,
}

impl Workspace {
    /// A folder's drafts in natural order, or the one that `path` names, which is never left out.
    pub fn members(&self, path: &str) -> Result<Vec<Member>, Error> {
        self.members_with(path, &self.ticks())
    }

    /// The `members` that make one document.
    pub fn chapters_under(&self, path: &str) -> Result<Vec<DraftId>, Error> {
        let members = self.members(path)?.into_iter();
        Ok(members.filter(|it| it.left_out.is_none()).map(|it| it.id).collect())
    }

    /// Settles whether these drafts go, with this folder and with any other that holds them.
    pub fn tick(&self, folder: &str, drafts: &[DraftId], goes: bool) -> Result<(), Error> {
        self.check_writing()?;
        let (mut ticks, drafts) = (self.ticks(), HashSet::<_>::from_iter(drafts));
        ticks.retain(|&id, _| !drafts.contains(&DraftId(id)));
        // Ticking a chapter again must not make it go once it has become part of the house style.
        let members = self.members_with(folder, &ticks)?.into_iter();
        let decided = members.filter(|it| drafts.contains(&it.id) && it.left_out.is_none() != goes);
        ticks.extend(decided.map(|it| (it.id.0, goes)));
        self.remember(TICKS, Some(to_json(&ticks)?))
    }

    pub fn is_folder(&self, path: &str) -> bool {
        self.root().join(path).is_dir()
    }

    fn members_with(&self, path: &str, ticks: &BTreeMap<u32, bool>) -> Result<Vec<Member>, Error> {
        let mut found = self.drafts_under(path)?;
        let member = |path: &DraftPath| {
            Ok::<_, Error>(Member { id: self.id(path)?, path: path.clone(), left_out: None })
        };
        if !self.is_folder(path) {
            return found.iter().map(member).collect();
        }
        found.retain(DraftPath::is_draft);
        let style = self.house_style();
        let paths: HashSet<_> = found.iter().map(DraftPath::as_str).collect();
        let folder = confine(self.root(), path)?;
        let mut members = found.iter().map(member).collect::<Result<Vec<_>, _>>()?;
        for Member { id, path, left_out } in &mut members {
            let within = path.as_str().strip_prefix(&folder).unwrap_or_default();
            *left_out = match ticks.get(&id.0) {
                Some(true) => None,
                _ if style.holds(path) => Some(LeftOut::HouseStyle),
                _ if is_labelled(within) || self.copies_one_of(&paths, path) => {
                    Some(LeftOut::ConflictCopy)
                }
                tick => tick.map(|_| LeftOut::Unticked),
            };
        }
        Ok(members)
    }

    fn ticks(&self) -> BTreeMap<u32, bool> {
        let stored = self.recall::<String>(TICKS);
        stored.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
    }

    fn copies_one_of(&self, paths: &HashSet<&str>, path: &DraftPath) -> bool {
        let text = |path: &str| self.resolve(path).and_then(|path| self.accepted(&path)).ok();
        let (stem, ending) = path.split_ending();
        let originals = possible_originals(stem, ending).filter(|it| paths.contains(it.as_str()));
        let mut texts = originals.filter_map(|original| text(&original).zip(text(path.as_str())));
        texts.any(|(original, copy)| !copy.trim().is_empty() && are_alike(&original, &copy))
    }
}
