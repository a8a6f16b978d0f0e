//! The transcript, which the writer sees.

use rusqlite::{Connection, params};

use super::{Json, Store, json};
use crate::Error;
use crate::transcript::{Item, SessionId};

impl Store {
    /// The transcript from a round on.
    pub fn items(&self, session: SessionId, first_round: u32) -> Result<Vec<Item>, Error> {
        let sql = "SELECT id, round, turn, body FROM items WHERE session = ? AND round >= ?
                   ORDER BY id";
        self.rows(sql, [session.0, first_round], |row| {
            Ok(Item { id: row.get(0)?, round: row.get(1)?, turn: row.get(2)?, body: json(row, 3)? })
        })
    }

    pub fn next_item(&self, session: SessionId) -> Result<u32, Error> {
        Ok(self.0.with(|db| next(db, session))?)
    }

    pub fn put_item(&self, session: SessionId, item: &Item) -> Result<(), Error> {
        self.write(|db| put(db, session, item))
    }
}

pub(super) fn next(db: &Connection, session: SessionId) -> rusqlite::Result<u32> {
    let sql = "SELECT coalesce(max(id), 0) + 1 FROM items WHERE session = ?";
    db.query_row(sql, [session.0], |row| row.get(0))
}

pub(super) fn put(db: &Connection, session: SessionId, item: &Item) -> rusqlite::Result<()> {
    let values = params![session.0, item.id, item.round, item.turn, Json(&item.body)];
    db.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?, ?)", values).map(drop)
}
