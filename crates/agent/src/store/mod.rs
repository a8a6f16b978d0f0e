//! Sessions, rounds, transcripts and contexts in the workspace's database.

mod attachments;
mod briefs;
mod contexts;
mod items;
mod passes;
mod replies;
mod rounds;
mod sessions;

use burnish_workspace::Database;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, Params, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::contexts::{ContextId, Entry};
pub use self::passes::Pass;
pub use self::replies::Paid;
pub use self::rounds::{Opening, Round};
pub use self::sessions::Session;
use crate::Error;

pub const SCHEMA_1: &str = include_str!("schema-1.sql");
pub const SCHEMA_2: &str = include_str!("schema-2.sql");
/// The drafts that were open when a prompt was sent. It has to hold in every format.
pub const DISCUSSED_DRAFTS: &str = "SELECT draft FROM rounds WHERE draft IS NOT NULL";

#[derive(Clone)]
pub struct Store(pub Database);

impl Store {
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

    /// All of `work`, or none of it.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        self.0.with(|db| {
            let transaction = db.transaction()?;
            let value = work(&transaction)?;
            transaction.commit()?;
            Ok(value)
        })
    }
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
