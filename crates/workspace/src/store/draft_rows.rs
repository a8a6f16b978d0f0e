//! The table `drafts`: each draft's id and path, and what is known of its file.

use std::collections::HashSet;

use rusqlite::{Row, params};

use super::Database;
use crate::error::Error;
use crate::files::{DraftPath, Fingerprint};
use crate::wire::DraftId;

const USUAL_MODE: u32 = 0o644;

pub struct DraftRows(pub(super) Database);

pub struct DraftRow {
    pub id: DraftId,
    pub path: DraftPath,
    /// Of its file when that was last read or written.
    pub fingerprint: Option<Fingerprint>,
    /// Whether the last walk found no file for it.
    pub is_absent: bool,
}

impl DraftRows {
    /// Only a path that cannot be read costs a row. The rest is found out again from the file.
    pub fn all(&self) -> Result<Vec<DraftRow>, Error> {
        Ok(self.0.readable_rows("drafts", "ORDER BY id", [], |row| {
            let path = DraftPath::new(row.get("path")?).ok_or(rusqlite::Error::InvalidQuery)?;
            let (id, is_absent) = (DraftId(row.get("id")?), row.get("absent").unwrap_or(false));
            Ok(DraftRow { id, path, fingerprint: fingerprint_in(row), is_absent })
        })?)
    }

    /// Each draft that has been read, with its contents at the time.
    pub fn fingerprints(&self) -> Result<Vec<(DraftPath, Fingerprint)>, Error> {
        Ok(self.all()?.into_iter().filter_map(|row| Some((row.path, row.fingerprint?))).collect())
    }

    /// Counts the rows that cannot be read, whose records no other draft may inherit.
    pub fn last_id(&self) -> Result<u32, Error> {
        self.0.last_id("drafts")
    }

    pub fn set_paths(&self, paths: &[(DraftId, DraftPath)]) -> Result<(), Error> {
        let sql = "INSERT INTO drafts (id, path) VALUES (?1, ?2)
                   ON CONFLICT (id) DO UPDATE SET path = ?2";
        self.0.with(|db| {
            let db = db.transaction()?;
            for (id, path) in paths {
                db.prepare_cached(sql)?.execute(params![id.0, path.as_str()])?;
            }
            Ok(db.commit()?)
        })
    }

    pub fn set_absent(&self, ids: &HashSet<DraftId>) -> Result<(), Error> {
        let sql = "UPDATE drafts SET absent = NOT absent
                   WHERE absent != (id IN (SELECT value FROM json_each(?)))";
        self.0.execute(sql, [serde_json::Value::from_iter(ids.iter().map(|id| id.0))])
    }

    /// Those whose journal goes further than their file.
    pub fn unsaved(&self) -> Result<Vec<DraftId>, Error> {
        let sql = "SELECT id FROM drafts
                   WHERE saved < (SELECT max(entry) FROM journal WHERE draft = drafts.id)";
        self.0.draft_ids(sql, [])
    }

    /// Some recent text of a draft, if the records hold any.
    pub fn recent_text(&self, path: &DraftPath) -> Option<String> {
        let sql = "SELECT coalesce((SELECT text FROM checkpoints WHERE draft = drafts.id),
                       (SELECT body FROM versions WHERE draft = drafts.id AND id = base ORDER BY id DESC))
                   FROM drafts WHERE path = ?";
        self.0.value(sql, [path.as_str()]).ok()?
    }

    pub fn began_as_suggestion(&self, id: DraftId) -> bool {
        self.0.value("SELECT suggested FROM drafts WHERE id = ?", [id.0]) == Ok(Some(true))
    }

    pub fn set_began_as_suggestion(&self, id: DraftId) -> Result<(), Error> {
        self.0.execute("UPDATE drafts SET suggested = 1 WHERE id = ?", [id.0])
    }

    /// Its file's Unix permissions, unless they have always been the commonest.
    pub fn mode(&self, id: DraftId) -> Option<u32> {
        self.0.value("SELECT mode FROM drafts WHERE id = ?", [id.0]).ok()?
    }

    pub fn set_mode(&self, id: DraftId, mode: u32) -> Result<(), Error> {
        let sql = "UPDATE drafts SET mode = ?2 WHERE id = ?1 AND coalesce(mode, ?3) != ?2";
        self.0.execute(sql, [id.0, mode, USUAL_MODE])
    }
}

pub(super) fn fingerprint_in(row: &Row) -> Option<Fingerprint> {
    Some(Fingerprint { size: row.get("size").ok()?, hash: row.get("hash").ok()? })
}
