//! The transcript, which the writer sees.

use rusqlite::{Connection, Params, params};

use super::{Json, Round, Store, json};
use crate::Error;
use crate::transcript::{Item, SessionId};

impl Store {
    /// The transcript from a round on.
    pub fn items(&self, session: SessionId, first_round: u32) -> Result<Vec<Item>, Error> {
        self.items_where("round >= ?", [session.0, first_round])
    }

    pub fn item(&self, session: SessionId, id: u32) -> Result<Option<Item>, Error> {
        Ok(self.items_where("id = ?", [session.0, id])?.pop())
    }

    pub fn items_of(&self, round: Round) -> Result<Vec<Item>, Error> {
        self.items_where("round = ?", [round.session.0, round.number])
    }

    /// The replies that may hold a plan, and the prompts that carried one out.
    pub fn planning_items(&self, session: SessionId) -> Result<Vec<Item>, Error> {
        self.items_where("(body ->> 'planning' OR json_array_length(body, '$.plan'))", [session.0])
    }

    /// The words of a round's prompt.
    pub fn prompt(&self, round: Round) -> Result<String, Error> {
        let sql = "SELECT body ->> 'text' FROM items WHERE session = ? AND round = ?
                   ORDER BY id LIMIT 1";
        let mut texts = self.rows(sql, [round.session.0, round.number], |row| row.get(0))?;
        Ok(texts.pop().unwrap_or_default())
    }

    /// A pass can go on after later rounds, so ids alone do not give the order.
    fn items_where(&self, condition: &str, values: impl Params) -> Result<Vec<Item>, Error> {
        let sql = format!(
            "SELECT id, round, turn, body FROM items WHERE session = ? AND {condition}
             ORDER BY round, id"
        );
        self.rows(&sql, values, |row| {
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
