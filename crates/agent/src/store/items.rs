//! The transcript, which the writer sees.

use rusqlite::{Connection, Params, params};

use super::records::{AsJson, json};
use super::{Round, Store};
use crate::error::Error;
use crate::transcript::{Body, Item, SessionId, ToolStatus, ToolUse};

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
        let condition = "body ->> 'planning' OR json_array_length(body, '$.plan')";
        self.items_where(&format!("iif(json_valid(body), {condition}, true)"), [session.0])
    }

    /// A pass can go on after later rounds, so ids alone do not give the order.
    fn items_where(&self, condition: &str, values: impl Params) -> Result<Vec<Item>, Error> {
        let clause = format!("WHERE session = ? AND {condition} ORDER BY round, id");
        Ok(self.0.readable_rows("items", &clause, values, |row| {
            let (id, round, turn) = (row.get("id")?, row.get("round")?, row.get("turn")?);
            let mut body = json(row, "body")?;
            // Before `made_up` was stored, only these words told.
            if let Body::Tool(call @ ToolUse { status: ToolStatus::Failed, .. }) = &mut body {
                call.made_up |= call.detail.starts_with("There is no tool ");
            }
            Ok(Item { id, round, turn, body })
        })?)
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
    let values = params![session.0, item.id, item.round, item.turn, AsJson(&item.body)];
    db.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?, ?)", values).map(drop)
}
