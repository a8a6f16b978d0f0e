//! The sessions themselves.

use burnish_llm::ToolSpec;
use rusqlite::{Connection, params};

use super::{Json, Store, attachments, briefs, json};
use crate::Error;
use crate::transcript::{SessionEntry, SessionId};

pub enum Session {
    New { title: String, system: String, tools: Vec<ToolSpec>, brief: String },
    Old(SessionId),
}

impl Store {
    pub fn sessions(&self) -> Result<Vec<SessionEntry>, Error> {
        let sql = "SELECT id, title, (SELECT max(number) FROM rounds WHERE session = id), updated
                   FROM sessions ORDER BY updated DESC, id DESC";
        self.rows(sql, [], |row| {
            let id = SessionId(row.get(0)?);
            Ok(SessionEntry { id, title: row.get(1)?, rounds: row.get(2)?, updated: row.get(3)? })
        })
    }

    pub fn rename(&self, SessionId(id): SessionId, title: &str) -> Result<(), Error> {
        let sql = "UPDATE sessions SET title = ? WHERE id = ?";
        let changed = self.write(|db| db.execute(sql, params![title, id]))?;
        if changed == 0 { Err(Error::NoSession { id }) } else { Ok(()) }
    }

    /// Removes a round and all after it. A session goes with its first round, and what the writer
    /// wrote of its brief waits for the next.
    pub fn cut(&self, session: SessionId, first_round: u32) -> Result<(), Error> {
        self.write(|db| cut(db, session, first_round))
    }

    /// Leaves nothing of it, in the tables or in the room that its rows took.
    pub fn delete(&self, session: SessionId) -> Result<(), Error> {
        self.write(|db| briefs::delete(db, session).and_then(|()| cut(db, session, 1)))?;
        Ok(self.0.erase_deleted()?)
    }

    /// The system prompt and the tools.
    pub fn preamble(&self, SessionId(id): SessionId) -> Result<(String, Vec<ToolSpec>), Error> {
        let sql = "SELECT system, tools FROM sessions WHERE id = ?";
        self.rows(sql, [id], |row| Ok((row.get(0)?, json(row, 1)?)))?
            .pop()
            .ok_or(Error::NoSession { id })
    }
}

impl Session {
    /// Stores it if it is new.
    pub(super) fn id(&self, db: &Connection) -> rusqlite::Result<SessionId> {
        let sql =
            "INSERT INTO sessions (title, system, tools, updated) VALUES (?, ?, ?, 0) RETURNING id";
        match self {
            Self::Old(session) => Ok(*session),
            Self::New { title, system, tools, .. } => {
                db.query_row(sql, params![title, system, Json(tools)], |row| {
                    row.get(0).map(SessionId)
                })
            }
        }
    }
}

fn cut(db: &Connection, SessionId(id): SessionId, first_round: u32) -> rusqlite::Result<()> {
    for sql in [
        "DELETE FROM told WHERE session = ?1 AND round >= ?2",
        "DELETE FROM messages WHERE context IN
         (SELECT id FROM contexts WHERE session = ?1 AND max(round, messages.round) >= ?2)",
        "DELETE FROM contexts WHERE session = ?1 AND round >= ?2",
        "DELETE FROM sections WHERE session = ?1 AND round >= ?2",
        "DELETE FROM passes WHERE session = ?1 AND round >= ?2",
        "UPDATE briefs SET session = NULL WHERE session = ?1 AND ?2 <= 1",
        "DELETE FROM items WHERE session = ?1 AND round >= ?2",
        "DELETE FROM rounds WHERE session = ?1 AND number >= ?2",
        "UPDATE replies SET round = NULL WHERE session = ?1 AND round >= ?2",
        "DELETE FROM replies WHERE session = ?1 AND ?2 <= 1",
        "DELETE FROM sessions WHERE id = ?1 AND ?2 <= 1",
    ] {
        db.execute(sql, [id, first_round])?;
    }
    attachments::drop_unused(db)
}

pub(super) fn touch(db: &Connection, session: SessionId) -> rusqlite::Result<()> {
    let values = params![jiff::Timestamp::now().as_millisecond(), session.0];
    db.execute("UPDATE sessions SET updated = ? WHERE id = ?", values).map(drop)
}
