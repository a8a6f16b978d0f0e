//! The contexts, which the model gets.

use burnish_llm::Message;
use rusqlite::{Connection, params};

use super::{Json, Round, Store, attachments, json};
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
        Ok((style, self.0.with(|db| entries(db, ContextId(id)))?))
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
    let sql = "INSERT INTO messages (context, round, message) VALUES (?, ?, ?) RETURNING id";
    let insert = |message: &Message| {
        db.query_row(sql, params![context.0, round, Json(message)], |row| row.get::<_, i64>(0))
    };
    match message {
        Message::User { text, attachments: files } => {
            attachments::attach(db, Some(insert(&Message::user(text))?), files)
        }
        _ => insert(message).map(drop),
    }
}

pub(super) fn entries(db: &Connection, context: ContextId) -> rusqlite::Result<Vec<Entry>> {
    let sql = "SELECT round, message, id, id IN (SELECT attached.message FROM attached)
               FROM messages WHERE context = ? ORDER BY id";
    let mut select = db.prepare(sql)?;
    let entries = select.query_map([context.0], |row| {
        let mut message: Message = json(row, 1)?;
        if let (Message::User { attachments: files, .. }, Some(true)) = (&mut message, row.get(3)?)
        {
            *files = attachments::of(db, row.get(2)?)?;
        }
        Ok((row.get(0)?, message))
    })?;
    entries.collect()
}
