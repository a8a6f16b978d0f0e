//! Attached files. Each is stored once, and messages refer to it.

use burnish_llm::Attachment;
use rusqlite::{Connection, OptionalExtension, params};

use super::{Round, Store};
use crate::Error;

impl Store {
    /// The files that came with a round's prompt, even if a reset has since left them out.
    pub fn attachments(&self, round: Round) -> Result<Vec<Attachment>, Error> {
        let sql = "SELECT min(messages.id) FROM contexts JOIN messages ON context = contexts.id
                   WHERE session = ? AND messages.round = ?";
        self.write(|db| {
            let prompt: Option<i64> =
                db.query_row(sql, [round.session.0, round.number], |row| row.get(0))?;
            prompt.map_or(Ok(Vec::new()), |prompt| of(db, Some(prompt)))
        })
    }

    pub fn unsent_attachments(&self) -> Result<Vec<Attachment>, Error> {
        Ok(self.0.with(|db| of(db, None))?)
    }

    pub fn set_unsent_attachments(&self, files: &[Attachment]) -> Result<(), Error> {
        self.write(|db| {
            db.execute("DELETE FROM attached WHERE message IS NULL", [])?;
            attach(db, None, files)?;
            drop_unused(db)
        })
    }
}

pub(super) fn of(db: &Connection, message: Option<i64>) -> rusqlite::Result<Vec<Attachment>> {
    let sql = "SELECT name, data FROM attached JOIN attachments ON attachments.id = attachment
               WHERE message IS ? ORDER BY attached.id";
    let mut select = db.prepare(sql)?;
    let files = select
        .query_map([message], |row| Ok(Attachment { name: row.get(0)?, data: row.get(1)? }))?;
    files.collect()
}

pub(super) fn attach(
    db: &Connection,
    message: Option<i64>,
    files: &[Attachment],
) -> rusqlite::Result<()> {
    for Attachment { name, data } in files {
        let id = |sql: &str| {
            db.query_row(sql, params![data.len() as i64, data], |row| row.get::<_, i64>(0))
        };
        let id = match id("SELECT id FROM attachments WHERE size = ? AND data = ?").optional()? {
            Some(stored) => stored,
            None => id("INSERT INTO attachments (size, data) VALUES (?, ?) RETURNING id")?,
        };
        let sql = "INSERT INTO attached (message, name, attachment) VALUES (?, ?, ?)";
        db.execute(sql, params![message, name, id])?;
    }
    Ok(())
}

pub(super) fn drop_unused(db: &Connection) -> rusqlite::Result<()> {
    let sql = "DELETE FROM attachments WHERE id NOT IN (SELECT attachment FROM attached)";
    db.execute(sql, []).map(drop)
}

#[cfg(test)]
mod tests {
    use burnish_llm::Message;

    use super::super::{ContextId, SCHEMA_1, SCHEMA_2, contexts};
    use super::*;

    #[test]
    fn the_first_formats_messages_keep_their_files_and_share_one_copy_of_each() {
        let db = Connection::open_in_memory().unwrap();
        db.execute_batch(SCHEMA_1).unwrap();
        let rows = r#"
            INSERT INTO sessions VALUES (1, '', '', '[]', 0);
            INSERT INTO contexts VALUES (1, 1, 1, ''), (2, 1, 2, ''), (3, 1, 3, '');
            INSERT INTO messages (context, round, message) SELECT id, 1,
                '{"type":"user","text":"看\"图\"","attachments":[{"name":"b","data":"Qg=="},{"name":"图","data":"QQ=="}]}'
                FROM contexts WHERE id < 3;
            INSERT INTO messages (context, round, message)
                VALUES (2, 2, '{"type":"user","text":"more"}'), (3, 3, 'damaged');"#;
        db.execute_batch(rows).unwrap();
        db.execute_batch(SCHEMA_2).unwrap();

        let file = |(name, data): (&str, &str)| Attachment { name: name.into(), data: data.into() };
        let attachments = [("b", "Qg=="), ("图", "QQ==")].map(file).into();
        let expected = [
            (1, Message::User { text: "看\"图\"".into(), attachments }),
            (2, Message::user("more")),
        ];
        assert_eq!(contexts::entries(&db, ContextId(2)).unwrap(), expected);
        let copies = "SELECT (SELECT count(*) FROM attachments),
                             (SELECT count(*) FROM messages WHERE message LIKE '%QQ==%')";
        assert_eq!(db.query_row(copies, [], |row| <(u32, u32)>::try_from(row)).unwrap(), (2, 0));
    }
}
