//! Keeps the rows that cannot be read, whole, in a table of their own.
//!
//! The table is made when it is first needed and nothing depends on it, so it is part of no format.

use base64::prelude::{BASE64_STANDARD, Engine};
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, Params, Row, params, params_from_iter};
use serde_json::{Map, Value, json};

/// `row` is a JSON object with every column.
const TABLE: &str = "CREATE TABLE IF NOT EXISTS set_aside (source TEXT, time INTEGER, row TEXT)";

pub(super) fn copy(db: &Connection, table: &str, row: &Row) -> rusqlite::Result<()> {
    let whole = Map::from_iter(columns(row).map(|(name, value)| (name.into(), to_json(value))));
    db.execute_batch(TABLE)?;
    let sql = "INSERT INTO set_aside SELECT ?1, unixepoch(), ?2
               WHERE NOT EXISTS (SELECT 1 FROM set_aside WHERE source = ?1 AND row = ?2)";
    db.execute(sql, params![table, Value::Object(whole)]).map(drop)
}

/// Deletes a row of `SELECT * FROM table`.
pub(super) fn delete_original(db: &Connection, table: &str, row: &Row) -> rusqlite::Result<()> {
    let (tests, values): (Vec<_>, Vec<_>) = columns(row)
        .map(|(name, value)| (format!("\"{name}\" IS ?"), ToSqlOutput::Borrowed(value)))
        .unzip();
    let sql = format!("DELETE FROM {table} WHERE {}", tests.join(" AND "));
    db.execute(&sql, params_from_iter(values)).map(drop)
}

/// Deletes those that meet a condition on `source` and `row ->> 'column'`. A suggestion names its
/// session, but belongs to its draft, and stays.
pub fn delete(db: &Connection, condition: &str, values: impl Params) -> rusqlite::Result<()> {
    if db.table_exists(None, "set_aside")? {
        let sql = format!("DELETE FROM set_aside WHERE ({condition}) AND source != 'suggestions'");
        db.execute(&sql, values)?;
    }
    Ok(())
}

fn columns<'a>(row: &'a Row) -> impl Iterator<Item = (&'a str, ValueRef<'a>)> {
    let names = row.as_ref().column_names().enumerate();
    names.filter_map(|(at, name)| Some((name, row.get_ref(at).ok()?)))
}

fn to_json(value: ValueRef) -> Value {
    match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => value
            .as_str()
            .map_or_else(|_| json!({ "base64": BASE64_STANDARD.encode(bytes) }), Value::from),
    }
}
