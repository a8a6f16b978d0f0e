//! The contexts, which the model gets.

use burnish_llm::Message;
use rusqlite::{Connection, params};

use super::{Json, Round, Store, json};
use crate::Error;
use crate::transcript::SessionId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ContextId(pub i64);

/// A message, and the round that it belongs to.
pub type Entry = (u32, Message);

impl Store {
    /// The session's context as it stood at the end of a round.
    pub fn context_at(&self, session: SessionId, round: u32) -> Result<ContextId, Error> {
        Ok(self.0.with(|db| latest(db, session, round))?)
    }

    /// Its house style and its messages.
    pub fn context(&self, ContextId(id): ContextId) -> Result<(String, Vec<Entry>), Error> {
        let sql = "SELECT style FROM contexts WHERE id = ?";
        let style = self.0.with(|db| db.query_row(sql, [id], |row| row.get(0)))?;
        let sql = "SELECT round, message FROM messages WHERE context = ? ORDER BY id";
        Ok((style, self.rows(sql, [id], |row| Ok((row.get(0)?, json(row, 1)?)))?))
    }

    pub fn add_message(
        &self,
        context: ContextId,
        round: u32,
        message: &Message,
    ) -> Result<(), Error> {
        self.write(|db| add(db, context, round, message))
    }

    pub fn new_context(
        &self,
        round: Round,
        style: &str,
        entries: &[Entry],
    ) -> Result<ContextId, Error> {
        self.write(|db| {
            let context = create(db, round, style)?;
            entries.iter().try_for_each(|(round, message)| add(db, context, *round, message))?;
            Ok(context)
        })
    }
}

pub(super) fn create(db: &Connection, round: Round, style: &str) -> rusqlite::Result<ContextId> {
    let sql = "INSERT INTO contexts (session, round, style) VALUES (?, ?, ?) RETURNING id";
    db.query_row(sql, params![round.session.0, round.number, style], |row| {
        row.get(0).map(ContextId)
    })
}

pub(super) fn latest(
    db: &Connection,
    session: SessionId,
    round: u32,
) -> rusqlite::Result<ContextId> {
    let sql = "SELECT max(id) FROM contexts WHERE session = ? AND round <= ?";
    db.query_row(sql, [session.0, round], |row| row.get(0).map(ContextId))
}

pub(super) fn add(
    db: &Connection,
    context: ContextId,
    round: u32,
    message: &Message,
) -> rusqlite::Result<()> {
    let sql = "INSERT INTO messages (context, round, message) VALUES (?, ?, ?)";
    db.execute(sql, params![context.0, round, Json(message)]).map(drop)
}
