//! Every draft that the workspace has known, by id and by path, and the list made of them.

use std::collections::{HashMap, HashSet};

use rusqlite::params;

use crate::folder::{Fingerprint, Folder};
use crate::order::Order;
use crate::wire::{DraftEntry, DraftId};
use crate::{Access, Database, DraftPath, Error, moves};

pub(crate) struct Catalog {
    database: Database,
    /// A reader gives ids to the drafts that it finds, but does not store them.
    access: Access,
    rows: HashMap<DraftId, Row>,
    ids: HashMap<String, DraftId>,
    last_id: u32,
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
        let mut catalog =
            Self { database, access, rows: HashMap::new(), ids: HashMap::new(), last_id: 0 };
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

    /// Returns whether the list changed.
    pub(crate) fn set_status(&mut self, id: DraftId, status: Status) -> bool {
        let Some(row) = self.rows.get_mut(&id) else { return false };
        std::mem::replace(&mut row.status, status).shown() != status.shown()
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
    pub(crate) fn refresh(&mut self, folder: &Folder, found: Vec<DraftPath>) -> Result<(), Error> {
        let prints = fingerprints(&self.database)?;
        let moves = moves::find(folder, &prints, &found, |path| self.id(path).is_none());
        let moves = moves.into_iter().filter_map(|(from, to)| Some((self.id(from)?, to.clone())));
        self.assign(moves.collect())?;
        let mut unknown: Vec<_> =
            found.iter().filter(|path| path.is_draft() && self.id(path).is_none()).collect();
        unknown.sort_by_key(|path| path.as_str());
        self.assign((self.last_id + 1..).map(DraftId).zip(unknown.into_iter().cloned()).collect())?;
        let present: HashSet<_> = found.iter().map(DraftPath::as_str).collect();
        for row in self.rows.values_mut() {
            row.status.on_disk = present.contains(row.path.as_str());
        }
        Ok(())
    }

    fn assign(&mut self, paths: Vec<(DraftId, DraftPath)>) -> Result<(), Error> {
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
