//! Renames or moves a draft or a folder with the links that it touches, and takes that back.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use burnish_draft::Rope;
use burnish_draft::prose::difference;

use crate::path::{confine, split_name};
use crate::relinking::Relinking;
use crate::replacing::tally;
use crate::wire::{DraftId, Replaced};
use crate::{DraftPath, Error, Workspace};

/// The last move, as its undo needs it.
pub(crate) struct Move {
    from: String,
    to: String,
    relinked: Relinked,
}

/// The text of each draft whose links changed, before and after.
type Relinked = BTreeMap<DraftId, (Rope, Rope)>;

impl Workspace {
    /// Saves a draft, or those in a folder, and gives it the path `to`, where there must be nothing.
    /// A draft keeps its ending if `to` has none. Ids stay, and so does all that hangs on them.
    /// Links from it and to it follow. If a draft cannot take that, nothing is changed.
    pub fn rename(&self, from: &str, to: &str) -> Result<Replaced, Error> {
        self.check_writing()?;
        let from = self.entry(from)?;
        let to = self.destination(&from, to.trim())?;
        if from == to {
            return Ok(Replaced::default());
        }
        let mut last = self.last_move.lock();
        let (replaced, relinked) = self.move_with_links(&from, &to, &Relinked::new())?;
        *last = Some(Move { from, to, relinked });
        Ok(replaced)
    }

    /// Gives the path that it leaves and the one that it has again. None if there is no move to undo.
    pub fn undo_move(&self) -> Result<Option<(String, String)>, Error> {
        self.check_writing()?;
        let mut last = self.last_move.lock();
        let Some(Move { from, to, relinked }) = &*last else { return Ok(None) };
        self.move_with_links(&self.entry(to)?, from, relinked)?;
        Ok(last.take().map(|Move { from, to, .. }| (to, from)))
    }

    /// A draft that is as `undone` left it gets back the very text that it had.
    fn move_with_links(
        &self,
        from: &str,
        to: &str,
        undone: &Relinked,
    ) -> Result<(Replaced, Relinked), Error> {
        let (relinking, mut linking) = Relinking::plan(self, from, to);
        linking.extend(undone.keys().filter(|&&id| self.catalog.lock().is_listed(id)));
        let moving: BTreeSet<_> = self.catalog.lock().under(from);
        self.with_slots(&(&moving | &linking), |slots| {
            let (mut planned, mut others) = (Vec::new(), Vec::new());
            for (id, slot) in slots {
                if linking.contains(&id) {
                    self.current(id, slot)?;
                }
                let Some(draft) = slot.draft.as_mut() else { continue };
                if moving.contains(&id) {
                    self.write_out(draft)?;
                }
                let text = draft.document.text();
                let pieces = match undone.get(&id) {
                    _ if !linking.contains(&id) => Vec::new(),
                    Some((before, after)) if after == text => {
                        difference(&text.to_string(), &before.to_string())
                    }
                    _ => relinking.pieces(&draft.path, &text.to_string()),
                };
                if pieces.is_empty() { others.push(draft) } else { planned.push((draft, pieces)) }
            }
            self.prepare(&mut planned)?;
            self.relocate(from, to)?;

            others.into_iter().try_for_each(|draft| self.follow_path(draft))?;
            let (replaced, mut relinked) = (tally(&planned), Relinked::new());
            for (draft, pieces) in planned {
                let before = draft.document.text().clone();
                self.follow_path(draft)?;
                self.change_and_save(draft, pieces)?;
                relinked.insert(draft.id, (before, draft.document.text().clone()));
            }
            Ok((replaced, relinked))
        })
    }

    fn destination(&self, from: &str, asked: &str) -> Result<String, Error> {
        let Some(name) = Path::new(asked).file_name().and_then(|name| name.to_str()) else {
            return Err(Error::not_moved(from, "it needs a name"));
        };
        let draft = |path: &str| DraftPath::new(path.to_owned()).filter(DraftPath::is_draft);
        if let Some(old) = draft(from).filter(|_| !self.root().join(from).is_dir())
            && draft(name).is_none()
        {
            return self.destination(from, &format!("{asked}.{}", old.split_ending().1));
        }
        let to = confine(self.root(), asked)?;
        let (folder, spelt) = split_name(&to);
        // Where the file system ignores letter case, it answers with the old spelling.
        if to == from && spelt.to_lowercase() == name.to_lowercase() {
            return Ok(format!("{folder}{name}"));
        }
        if Path::new(&to).starts_with(from) {
            return Err(Error::not_moved(from, "that is inside itself"));
        }
        Ok(to)
    }

    /// Moves the file and the records together, or neither.
    fn relocate(&self, from: &str, to: &str) -> Result<(), Error> {
        let _walking = self.walking.lock();
        let mut catalog = self.catalog.lock();
        let paths = catalog.paths_after_moving(from, to)?;
        self.folder.check_free(from, to)?;
        let is_on_disk = self.folder.has(from);
        if is_on_disk {
            self.folder.rename(from, to)?;
        }
        if let Err(error) = catalog.assign(paths) {
            // If this fails too, the next look knows the drafts by their contents.
            _ = is_on_disk.then(|| self.folder.rename(to, from));
            return Err(error);
        }
        catalog.refresh(&self.folder, self.folder.walk("")?)?;
        (self.sink)(catalog.listing());
        Ok(())
    }
}
