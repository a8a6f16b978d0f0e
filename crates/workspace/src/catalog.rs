//! Every draft that the workspace has known, by id and by path, and the list made of them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use rusqlite::params;

use crate::folder::{Contents, Fingerprint, Folder};
use crate::order::Order;
use crate::wire::{DraftEntry, DraftEvent, DraftId};
use crate::{Access, Database, DraftPath, Error, likeness, moves, whole_file};

pub(crate) struct Catalog {
    database: Database,
    /// A reader gives ids to the drafts that it finds, but does not store them.
    access: Access,
    rows: HashMap<DraftId, Row>,
    ids: HashMap<String, DraftId>,
    last_id: u32,
    /// In natural order.
    folders: Vec<String>,
    /// The drafts that the last walk found no file for.
    absent: HashSet<DraftId>,
}

struct Row {
    path: DraftPath,
    order: Order,
    status: Status,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Status {
    pub pending: usize,
    pub on_disk: bool,
    /// It has words that live only in Burnish, so it is listed even with no file.
    pub held: bool,
}

impl Status {
    /// What the list shows of it, if anything.
    pub(crate) fn shown(self) -> Option<(usize, bool)> {
        (self.on_disk || self.held).then_some((self.pending, self.on_disk))
    }
}

impl Catalog {
    pub(crate) fn load(database: Database, access: Access) -> Result<Self, Error> {
        let sql = "SELECT id, path, hash IS NULL, (SELECT count(*) FROM suggestions
                   WHERE draft = drafts.id AND state = 'pending') FROM drafts";
        let stored: Vec<(u32, String, bool, u32)> = database.rows(sql, [])?;
        let absent = database.rows("SELECT id FROM drafts WHERE absent", [])?;
        let absent = absent.into_iter().map(|(id,)| DraftId(id)).collect();
        let (rows, ids, folders) = Default::default();
        let mut catalog = Self { database, access, rows, ids, last_id: 0, folders, absent };
        for (id, path, never_a_file, pending) in stored {
            let held = never_a_file && pending > 0;
            let status = Status { pending: pending as usize, on_disk: false, held };
            if let Some(path) = DraftPath::new(path) {
                catalog.put(DraftId(id), path, status);
            }
        }
        Ok(catalog)
    }

    pub(crate) fn id(&self, path: &DraftPath) -> Option<DraftId> {
        self.ids.get(path.as_str()).copied()
    }

    pub(crate) fn path(&self, id: DraftId) -> Option<&DraftPath> {
        self.rows.get(&id).map(|row| &row.path)
    }

    pub(crate) fn is_listed(&self, id: DraftId) -> bool {
        self.status(id).shown().is_some()
    }

    pub(crate) fn status(&self, id: DraftId) -> Status {
        self.rows.get(&id).map(|row| row.status).unwrap_or_default()
    }

    /// Returns the one that it had.
    pub(crate) fn set_status(&mut self, id: DraftId, status: Status) -> Status {
        self.rows.get_mut(&id).map_or(status, |row| std::mem::replace(&mut row.status, status))
    }

    pub(crate) fn list(&self) -> Vec<DraftEntry> {
        let mut rows: Vec<_> = self.rows.iter().filter(|(id, _)| self.is_listed(**id)).collect();
        rows.sort_by_key(|(_, row)| &row.order);
        let entry = |(&id, Row { path, status, .. }): (&DraftId, &Row)| DraftEntry {
            id,
            path: path.to_string(),
            pending: status.pending,
            on_disk: status.on_disk,
        };
        rows.into_iter().map(entry).collect()
    }

    pub(crate) fn folders(&self) -> &[String] {
        &self.folders
    }

    pub(crate) fn listing(&self) -> DraftEvent {
        DraftEvent::Listed { drafts: self.list(), folders: self.folders.clone() }
    }

    pub(crate) fn count(&self) -> usize {
        self.rows.values().filter(|row| row.status.shown().is_some()).count()
    }

    /// The listed drafts that have no file.
    pub(crate) fn without_file(&self) -> impl Iterator<Item = &DraftPath> {
        self.rows.values().filter(|row| row.status.held && !row.status.on_disk).map(|row| &row.path)
    }

    /// The id of `path`, which gets one if it has none.
    pub(crate) fn register(&mut self, path: &DraftPath) -> Result<DraftId, Error> {
        if let Some(id) = self.id(path) {
            return Ok(id);
        }
        let id = DraftId(self.last_id + 1);
        self.assign(vec![(id, path.clone())])?;
        Ok(id)
    }

    /// Takes in a walk of the whole folder.
    pub(crate) fn refresh(&mut self, folder: &Folder, contents: Contents) -> Result<(), Error> {
        let Contents { files: found, mut folders, temporaries } = contents;
        for temporary in temporaries.iter().filter(|_| self.access == Access::Write) {
            // It does no harm if it has to stay.
            _ = whole_file::remove_abandoned(temporary);
        }
        folders.sort_by_cached_key(|path| Order::of_folder(path));
        self.folders = folders;
        let prints = fingerprints(&self.database)?;
        let is_new = |path: &DraftPath| {
            self.id(path).is_none_or(|id| self.absent.contains(&id) && !self.is_listed(id))
        };
        let moves = moves::find(folder, &prints, &found, is_new);
        let moves = moves.into_iter().filter_map(|(from, to)| Some((self.id(from)?, to.clone())));
        self.assign(moves.collect())?;
        let mut unknown: Vec<_> =
            found.iter().filter(|path| path.is_draft() && self.id(path).is_none()).collect();
        let present: HashSet<_> = found.iter().map(DraftPath::as_str).collect();
        if !unknown.is_empty() {
            self.assign(likeness::find(folder, &self.vanished(&present)?, &unknown))?;
            unknown.retain(|path| self.id(path).is_none());
        }
        unknown.sort_by_key(|path| path.as_str());
        self.assign((self.last_id + 1..).map(DraftId).zip(unknown.into_iter().cloned()).collect())?;
        for row in self.rows.values_mut() {
            row.status.on_disk = present.contains(row.path.as_str());
        }
        self.note_absences();
        Ok(())
    }

    fn note_absences(&mut self) {
        let absent = self.rows.iter().filter(|(_, row)| !row.status.on_disk).map(|(&id, _)| id);
        let former = std::mem::replace(&mut self.absent, absent.collect());
        if self.access == Access::Write && former != self.absent {
            let ids = serde_json::Value::from_iter(self.absent.iter().map(|id| id.0));
            let sql = "UPDATE drafts SET absent = NOT absent
                       WHERE absent != (id IN (SELECT value FROM json_each(?)))";
            // It only helps to tell moves, and a workspace has to open on a full disk.
            _ = self.database.with(|db| db.execute(sql, [ids.to_string()]));
        }
    }

    /// The drafts at or under a path, the deleted ones too.
    pub(crate) fn under(&self, path: &str) -> BTreeSet<DraftId> {
        let is_under = |row: &Row| Path::new(row.path.as_str()).starts_with(path);
        self.rows.iter().filter(|(_, row)| is_under(row)).map(|(&id, _)| id).collect()
    }

    /// The new paths once `from` is `to`, unless a listed draft has one of them.
    pub(crate) fn paths_after_moving(
        &self,
        from: &str,
        to: &str,
    ) -> Result<Vec<(DraftId, DraftPath)>, Error> {
        let mut paths = Vec::new();
        for id in self.under(from) {
            let path = format!("{to}{}", &self.rows[&id].path.as_str()[from.len()..]);
            // A deleted draft may have had the name that a folder has now.
            let Some(path) = DraftPath::new(path) else { continue };
            if self.id(&path).is_some_and(|other| self.is_listed(other)) {
                return Err(Error::Exists { path: path.to_string() });
            }
            paths.push((id, path));
        }
        Ok(paths)
    }

    /// The stored text of each draft that had a file at the last walk and has none now.
    fn vanished(&self, present: &HashSet<&str>) -> Result<Vec<(DraftId, String)>, Error> {
        let mut vanished = Vec::new();
        for (&id, Row { path, .. }) in &self.rows {
            if !present.contains(path.as_str()) && !self.absent.contains(&id) {
                vanished
                    .extend(likeness::stored_text(&self.database, path)?.map(|text| (id, text)));
            }
        }
        vanished.sort_by_key(|&(id, _)| id);
        Ok(vanished)
    }

    /// Gives drafts their paths. A deleted one that is in the way keeps its history under another.
    pub(crate) fn assign(&mut self, paths: Vec<(DraftId, DraftPath)>) -> Result<(), Error> {
        let moving: HashSet<_> = paths.iter().map(|(id, _)| *id).collect();
        let displaced = paths.iter().filter_map(|(_, path)| {
            let other = self.id(path).filter(|other| !moving.contains(other))?;
            Some((other, path.labelled(&format!("deleted {}", other.0))))
        });
        let paths: Vec<_> = displaced.chain(paths.iter().cloned()).collect();
        if self.access == Access::Write {
            self.database.with(|db| {
                let db = db.transaction()?;
                let sql = "INSERT INTO drafts (id, path) VALUES (?1, ?2)
                           ON CONFLICT (id) DO UPDATE SET path = ?2";
                for (id, path) in &paths {
                    db.prepare_cached(sql)?.execute(params![id.0, path.as_str()])?;
                }
                db.commit()
            })?;
        }
        for (id, path) in paths {
            self.put(id, path, self.status(id));
        }
        Ok(())
    }

    fn put(&mut self, id: DraftId, path: DraftPath, status: Status) {
        let row = Row { order: Order::of(&path), path: path.clone(), status };
        if let Some(former) = self.rows.insert(id, row) {
            self.ids.remove(former.path.as_str());
        }
        self.ids.insert(path.to_string(), id);
        self.last_id = self.last_id.max(id.0);
    }
}

/// Each draft that has been read, with its contents at the time.
pub(crate) fn fingerprints(database: &Database) -> Result<Vec<(DraftPath, Fingerprint)>, Error> {
    let sql = "SELECT path, size, hash FROM drafts WHERE hash IS NOT NULL";
    let rows: Vec<(String, u32, [u8; 32])> = database.rows(sql, [])?;
    let read = |(path, size, hash)| Some((DraftPath::new(path)?, Fingerprint { size, hash }));
    Ok(rows.into_iter().filter_map(read).collect())
}
