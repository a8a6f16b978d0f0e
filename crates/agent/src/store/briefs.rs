//! The briefs, and which one a new session starts from.

use burnish_workspace::wire::DraftId;
use rusqlite::{Connection, params};

use super::Store;
use crate::Error;
use crate::transcript::SessionId;

impl Store {
    pub fn brief(&self, session: SessionId) -> Result<String, Error> {
        let sql = "SELECT text FROM briefs WHERE session = ? ORDER BY id DESC LIMIT 1";
        Ok(self.rows(sql, [session.0], |row| row.get(0))?.pop().unwrap_or_default())
    }

    /// The latest one written for this draft, or before any prompt with no draft open. Sessions
    /// with no draft follow on from each other, so that `brief --set` holds for the next `ask`.
    pub fn brief_for(&self, draft: Option<DraftId>) -> Result<String, Error> {
        let sql = "SELECT text FROM briefs WHERE draft IS ? OR (draft IS NULL AND session IS NULL)
                   ORDER BY id DESC LIMIT 1";
        Ok(self
            .rows(sql, [draft.map(|draft| draft.0)], |row| row.get(0))?
            .pop()
            .unwrap_or_default())
    }

    /// `round` is given for a change that a rewind of that round takes back.
    pub fn set_brief(
        &self,
        session: SessionId,
        round: Option<u32>,
        text: &str,
    ) -> Result<(), Error> {
        self.write(|db| set(db, session, round, text))
    }

    /// Before a session is deleted: its brief stays with its draft, and with none goes too.
    pub fn leave_brief(&self, session: SessionId) -> Result<(), Error> {
        self.write(|db| {
            db.execute("DELETE FROM briefs WHERE session = ? AND draft IS NULL", [session.0])?;
            db.execute("UPDATE briefs SET round = NULL WHERE session = ?", [session.0]).map(drop)
        })
    }

    pub fn set_brief_for(&self, draft: Option<DraftId>, text: &str) -> Result<(), Error> {
        let sql = "INSERT INTO briefs (draft, text) VALUES (?, ?)";
        self.write(|db| db.execute(sql, params![draft.map(|draft| draft.0), text]).map(drop))
    }
}

/// A session's brief belongs to the draft that the session began on.
pub(super) fn set(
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
