//! A workspace's SQLite database, which every crate keeps its own tables in.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Row};
use rusqlite_migration::{M, Migrations};

use crate::Error;

/// This crate's tables in the first format.
pub const SCHEMA_1: &str = include_str!("schema-1.sql");

#[derive(Clone)]
pub struct Database(Arc<Mutex<Connection>>);

impl Database {
    pub fn with<T>(&self, work: impl FnOnce(&mut Connection) -> T) -> T {
        work(&mut self.0.lock())
    }

    /// Each row of a query, as a tuple.
    pub(crate) fn rows<T>(&self, sql: &str, values: impl Params) -> rusqlite::Result<Vec<T>>
    where
        T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
    {
        self.with(|db| db.prepare(sql)?.query_map(values, |row| T::try_from(row))?.collect())
    }

    /// Opens it for writing and brings it up to date. A damaged one is set aside, with a notice.
    pub(crate) fn open(
        path: &Path,
        migrations: &[&[&str]],
        notices: &mut Vec<Error>,
    ) -> Result<Self, Error> {
        let mut connection = Connection::open(path)?;
        if is_damaged(&connection) {
            drop(connection);
            notices.push(set_aside(path)?);
            connection = Connection::open(path)?;
        }
        // Before any pragma that writes, so that newer records stay untouched.
        format(&connection, migrations)?;
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")?;
        Self::migrated(connection, migrations)
    }

    /// Opens it beside a writer. A workspace that has none yet gets an empty one in memory.
    pub(crate) fn open_to_read(path: &Path, migrations: &[&[&str]]) -> Result<Self, Error> {
        if path.exists() {
            let database = Self::read_only(path)?;
            match database.with(|connection| format(connection, migrations))? {
                0 => {}
                current if current == migrations.len() => return Ok(database),
                _ => return Err(Error::storage("open the folder in Burnish once to update them")),
            }
        }
        Self::migrated(Connection::open_in_memory()?, migrations)
    }

    pub(crate) fn read_only(path: &Path) -> Result<Self, Error> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        Ok(Self(Arc::new(Mutex::new(connection))))
    }

    fn migrated(mut connection: Connection, migrations: &[&[&str]]) -> Result<Self, Error> {
        let formats: Vec<_> = migrations.iter().map(|crates| crates.join("\n")).collect();
        let steps = Migrations::new(formats.iter().map(|sql| M::up(sql)).collect());
        steps.to_latest(&mut connection).map_err(Error::storage)?;
        connection.pragma_update(None, "foreign_keys", true)?;
        Ok(Self(Arc::new(Mutex::new(connection))))
    }
}

fn format(connection: &Connection, migrations: &[&[&str]]) -> Result<usize, Error> {
    let format: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    Some(format as usize).filter(|&format| format <= migrations.len()).ok_or(Error::NewerRecords)
}

fn is_damaged(connection: &Connection) -> bool {
    match connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0)) {
        Ok(verdict) => verdict != "ok",
        Err(error) => matches!(
            error.sqlite_error_code(),
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt)
        ),
    }
}

/// Returns the notice that says where it went.
fn set_aside(path: &Path) -> Result<Error, Error> {
    let aside = path.with_file_name(format!("damaged-{}", jiff::Timestamp::now().as_millisecond()));
    fs::rename(path, aside.with_extension("sqlite")).map_err(Error::storage)?;
    for ending in ["sqlite-wal", "sqlite-shm"] {
        // Closing the connection may have removed them.
        _ = fs::rename(path.with_extension(ending), aside.with_extension(ending));
    }
    Ok(Error::RecordsSetAside { path: aside.with_extension("sqlite").display().to_string() })
}
