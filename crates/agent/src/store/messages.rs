//! The context, which the model gets.

use burnish_llm::Message;
use rusqlite::{Connection, params};

use super::{Json, Round, Store, json};
use crate::Error;
use crate::transcript::SessionId;

impl Store {
    /// In order, each with its round.
    pub fn messages(&self, session: SessionId) -> Result<Vec<(u32, Message)>, Error> {
        let sql = "SELECT round, message FROM messages WHERE session = ? ORDER BY id";
        self.rows(sql, [session.0], |row| Ok((row.get(0)?, json(row, 1)?)))
    }

    pub fn add_message(&self, round: Round, message: &Message) -> Result<(), Error> {
        self.write(|db| add(db, round, message))
    }

    /// Drops the provider's own JSON, and with it the signed thinking, from every reply.
    pub fn strip_thinking(&self, session: SessionId) -> Result<(), Error> {
        let sql =
            "UPDATE messages SET message = json_replace(message, '$.raw', NULL) WHERE session = ?";
        self.write(|db| db.execute(sql, [session.0]).map(drop))
    }
}

pub(super) fn add(db: &Connection, round: Round, message: &Message) -> rusqlite::Result<()> {
    let values = params![round.session.0, round.number, Json(message)];
    db.execute("INSERT INTO messages (session, round, message) VALUES (?, ?, ?)", values).map(drop)
}
