//! The briefs, and which one a new session starts from.

use burnish_workspace::wire::DraftId;
use rusqlite::{Connection, params};

use super::Store;
use crate::error::Error;
use crate::transcript::SessionId;

const OF_SESSION: &str = "session = ?";

impl Store {
    pub fn brief(&self, session: SessionId) -> Result<String, Error> {
        Ok(self.0.with(|db| self.latest_brief(db, OF_SESSION, Some(session.0)))?)
    }

    /// The latest one written for this draft, or before any prompt with no draft open. Sessions
    /// with no draft follow on from each other, so that `brief --set` holds for the next `ask`.
    pub fn brief_for(&self, draft: Option<DraftId>) -> Result<String, Error> {
        let condition = "draft IS ? OR (draft IS NULL AND session IS NULL)";
        Ok(self.0.with(|db| self.latest_brief(db, condition, draft.map(|draft| draft.0)))?)
    }

    /// Gives the text before and after. `round` is given for a change that the model made.
    pub fn change_brief(
        &self,
        session: SessionId,
        round: Option<u32>,
        change: impl FnOnce(&str) -> String,
    ) -> Result<(String, String), Error> {
        self.write(|db| {
            let before = self.latest_brief(db, OF_SESSION, Some(session.0))?;
            let after = change(&before);
            if after != before {
                set(db, session, round, &after)?;
            }
            Ok((before, after))
        })
    }

    /// Forgets the model's changes from a round on, and leaves `text`.
    pub fn rewind_brief(&self, session: SessionId, round: u32, text: &str) -> Result<(), Error> {
        self.write(|db| {
            db.execute("DELETE FROM briefs WHERE session = ? AND round >= ?", [session.0, round])?;
            let latest = self.latest_brief(db, OF_SESSION, Some(session.0))?;
            if latest == text { Ok(()) } else { set(db, session, None, text) }
        })
    }

    pub fn set_brief_for(&self, draft: Option<DraftId>, text: &str) -> Result<(), Error> {
        let draft = draft.map(|draft| draft.0);
        self.write(|db| {
            db.execute("DELETE FROM briefs WHERE session IS NULL AND draft IS ?", [draft])?;
            db.execute("INSERT INTO briefs (draft, text) VALUES (?, ?)", params![draft, text])
                .map(drop)
        })
    }

    fn latest_brief(
        &self,
        db: &Connection,
        condition: &str,
        id: Option<u32>,
    ) -> rusqlite::Result<String> {
        let newest = |most: i32| {
            let clause = format!("WHERE {condition} ORDER BY id DESC LIMIT {most}");
            let texts = self.0.readable_rows_in(db, "briefs", &clause, [id], |row| row.get("text"));
            texts.map(|texts| texts.into_iter().next())
        };
        // The older ones are read only if the newest cannot be.
        newest(1)?.map_or_else(|| newest(-1).map(Option::unwrap_or_default), Ok)
    }
}

/// Every text that a session's brief has had, and those written before its first prompt.
pub(super) fn delete(db: &Connection, session: SessionId) -> rusqlite::Result<()> {
    let sql = "DELETE FROM briefs WHERE session IS NULL AND EXISTS
               (SELECT 1 FROM briefs AS own
                WHERE own.session = ? AND own.draft = briefs.draft AND own.id > briefs.id)";
    db.execute(sql, [session.0])?;
    db.execute("DELETE FROM briefs WHERE session = ?", [session.0]).map(drop)
}

/// A session's brief belongs to the draft that the session began on.
fn set(
    db: &Connection,
    session: SessionId,
    round: Option<u32>,
    text: &str,
) -> rusqlite::Result<()> {
    let sql = "INSERT INTO briefs (session, round, draft, text)
               SELECT session, ?, draft, ? FROM rounds WHERE session = ? AND number = 1";
    db.execute(sql, params![round, text, session.0]).map(drop)
}

/// A brief that was written for no draft goes to the first session that starts after it.
pub(super) fn hand_over(db: &Connection, session: SessionId, text: &str) -> rusqlite::Result<()> {
    db.execute("DELETE FROM briefs WHERE draft IS NULL AND session IS NULL", [])?;
    if text.is_empty() { Ok(()) } else { set(db, session, None, text) }
}
