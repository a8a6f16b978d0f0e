//! Sessions, rounds, transcripts and contexts in the workspace's database.

use std::collections::HashMap;

use burnish_draft::{State, SuggestionId};
use burnish_llm::{Message, ToolSpec};
use burnish_workspace::Database;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, Params, Row, ToSql, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::transcript::{Body, Item, Outcome, SessionEntry, SessionId};
use crate::{Error, Mode};

pub const SCHEMA_1: &str = include_str!("schema_1.sql");

#[derive(Clone)]
pub struct Store(pub Database);

#[derive(Debug, Clone, Copy)]
pub struct Round {
    pub session: SessionId,
    pub number: u32,
    pub mode: Mode,
    /// The replies that it has had so far.
    pub turns: u32,
}

pub enum Session {
    New { title: String, system: String, tools: Vec<ToolSpec> },
    Old(SessionId),
}

/// All that the start of a round adds.
pub struct Opening {
    pub session: Session,
    pub mode: Mode,
    pub prompt: Body,
    pub message: Message,
    pub told: Vec<(SuggestionId, State)>,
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

    pub fn delete(&self, session: SessionId) -> Result<(), Error> {
        self.write(|db| {
            for table in ["told", "messages", "items", "rounds"] {
                db.execute(&format!("DELETE FROM {table} WHERE session = ?"), [session.0])?;
            }
            db.execute("DELETE FROM sessions WHERE id = ?", [session.0]).map(drop)
        })
    }

    pub fn preamble(&self, SessionId(id): SessionId) -> Result<(String, Vec<ToolSpec>), Error> {
        let sql = "SELECT system, tools FROM sessions WHERE id = ?";
        self.rows(sql, [id], |row| Ok((row.get(0)?, json(row, 1)?)))?
            .pop()
            .ok_or(Error::NoSession { id })
    }

    pub fn begin_round(&self, opening: Opening) -> Result<(Round, Item), Error> {
        self.write(|db| {
            let session = match opening.session {
                Session::Old(session) => session,
                Session::New { title, system, tools } => SessionId(db.query_row(
                    "INSERT INTO sessions (title, system, tools, updated) VALUES (?, ?, ?, 0)
                     RETURNING id",
                    params![title, system, Json(tools)],
                    |row| row.get(0),
                )?),
            };
            let number = db.query_row(
                "INSERT INTO rounds (session, number, mode)
                 SELECT ?1, count(*) + 1, ?2 FROM rounds WHERE session = ?1 RETURNING number",
                params![session.0, Json(opening.mode)],
                |row| row.get(0),
            )?;
            for (suggestion, state) in opening.told {
                let values = params![session.0, number, suggestion.0, Json(state)];
                db.execute("INSERT INTO told VALUES (?, ?, ?, ?)", values)?;
            }
            let round = Round { session, number, mode: opening.mode, turns: 0 };
            let id = next_item(db, session)?;
            let item = Item { id, round: number, turn: 0, body: opening.prompt };
            put_item(db, session, &item)?;
            add_message(db, round, &opening.message)?;
            set_outcome(db, round, None)?;
            Ok((round, item))
        })
    }

    /// The session's last round, and how it ended if it did.
    pub fn last_round(&self, session: SessionId) -> Result<(Round, Option<Outcome>), Error> {
        let sql = "SELECT number, mode, turns, outcome FROM rounds WHERE session = ?
                   ORDER BY number DESC LIMIT 1";
        let mut rounds = self.rows(sql, [session.0], |row| {
            let (number, mode, turns) = (row.get(0)?, json(row, 1)?, row.get(2)?);
            let outcome: Option<Json<Outcome>> = row.get(3)?;
            Ok((Round { session, number, mode, turns }, outcome.map(|outcome| outcome.0)))
        })?;
        rounds.pop().ok_or(Error::NoSession { id: session.0 })
    }

    pub fn unfinished(&self) -> Result<Vec<SessionId>, Error> {
        let sql = "SELECT DISTINCT session FROM rounds WHERE outcome IS NULL";
        self.rows(sql, [], |row| row.get(0).map(SessionId))
    }

    pub fn reopen_round(&self, round: Round) -> Result<(), Error> {
        self.write(|db| set_outcome(db, round, None))
    }

    pub fn count_turns(&self, round: Round) -> Result<(), Error> {
        let sql = "UPDATE rounds SET turns = ? WHERE session = ? AND number = ?";
        self.write(|db| db.execute(sql, [round.turns, round.session.0, round.number]).map(drop))
    }

    pub fn end_round(&self, round: Round, ending: &Item) -> Result<(), Error> {
        let outcome = if let Body::Ending(outcome) = &ending.body { Some(outcome) } else { None };
        self.write(|db| {
            put_item(db, round.session, ending)?;
            set_outcome(db, round, outcome)
        })
    }

    /// The transcript from a round on.
    pub fn items(&self, session: SessionId, first_round: u32) -> Result<Vec<Item>, Error> {
        let sql = "SELECT id, round, turn, body FROM items WHERE session = ? AND round >= ?
                   ORDER BY id";
        self.rows(sql, [session.0, first_round], |row| {
            Ok(Item { id: row.get(0)?, round: row.get(1)?, turn: row.get(2)?, body: json(row, 3)? })
        })
    }

    pub fn next_item(&self, session: SessionId) -> Result<u32, Error> {
        Ok(self.0.with(|db| next_item(db, session))?)
    }

    pub fn put_item(&self, session: SessionId, item: &Item) -> Result<(), Error> {
        self.write(|db| put_item(db, session, item))
    }

    pub fn messages(&self, session: SessionId) -> Result<Vec<Message>, Error> {
        let sql = "SELECT message FROM messages WHERE session = ? ORDER BY id";
        self.rows(sql, [session.0], |row| json(row, 0))
    }

    pub fn add_message(&self, round: Round, message: &Message) -> Result<(), Error> {
        self.write(|db| add_message(db, round, message))
    }

    /// Puts each of `messages` in the place of the stored one with the same position.
    pub fn replace_messages(&self, session: SessionId, messages: &[Message]) -> Result<(), Error> {
        let sql = "SELECT id FROM messages WHERE session = ? ORDER BY id";
        let ids: Vec<i64> = self.rows(sql, [session.0], |row| row.get(0))?;
        self.write(|db| {
            let mut update = db.prepare("UPDATE messages SET message = ? WHERE id = ?")?;
            for (id, message) in ids.iter().zip(messages) {
                update.execute(params![Json(message), id])?;
            }
            Ok(())
        })
    }

    /// The state that the model last heard for each suggestion.
    pub fn told(&self, session: SessionId) -> Result<HashMap<SuggestionId, State>, Error> {
        let sql = "SELECT suggestion, state FROM told WHERE session = ? ORDER BY round";
        let told =
            self.rows(sql, [session.0], |row| Ok((SuggestionId(row.get(0)?), json(row, 1)?)));
        Ok(told?.into_iter().collect())
    }

    fn rows<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Error> {
        let rows: rusqlite::Result<_> =
            self.0.with(|db| db.prepare(sql)?.query_map(values, read)?.collect());
        Ok(rows?)
    }

    fn write<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        self.0.with(|db| {
            let transaction = db.transaction()?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        })
    }
}

fn next_item(db: &Connection, session: SessionId) -> rusqlite::Result<u32> {
    let sql = "SELECT id + 1 FROM items WHERE session = ? ORDER BY id DESC LIMIT 1";
    Ok(db.query_row(sql, [session.0], |row| row.get(0)).optional()?.unwrap_or(1))
}

fn put_item(db: &Connection, session: SessionId, item: &Item) -> rusqlite::Result<()> {
    let values = params![session.0, item.id, item.round, item.turn, Json(&item.body)];
    db.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?, ?)", values).map(drop)
}

fn add_message(db: &Connection, round: Round, message: &Message) -> rusqlite::Result<()> {
    let values = params![round.session.0, round.number, Json(message)];
    db.execute("INSERT INTO messages (session, round, message) VALUES (?, ?, ?)", values).map(drop)
}

fn set_outcome(db: &Connection, round: Round, outcome: Option<&Outcome>) -> rusqlite::Result<()> {
    let values = params![outcome.map(Json), round.session.0, round.number];
    db.execute("UPDATE rounds SET outcome = ? WHERE session = ? AND number = ?", values)?;
    let values = params![jiff::Timestamp::now().as_millisecond(), round.session.0];
    db.execute("UPDATE sessions SET updated = ? WHERE id = ?", values).map(drop)
}

/// A column that holds JSON.
struct Json<T>(T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        serde_json::to_string(&self.0)
            .map(ToSqlOutput::from)
            .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Json).map_err(FromSqlError::other)
    }
}

fn json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    row.get(column).map(|Json(value)| value)
}
