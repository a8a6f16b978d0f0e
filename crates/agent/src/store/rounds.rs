//! How each round begins and ends.

use std::collections::HashMap;

use burnish_draft::{NoteId, State, SuggestionId};
use burnish_llm::Message;
use rusqlite::{Connection, params};

use burnish_workspace::wire::DraftId;

use super::{Json, Pass, Session, Store, briefs, contexts, items, json, passes, sessions};
use crate::transcript::{Body, Item, Outcome, SessionId};
use crate::{Error, Mode};

#[derive(Debug, Clone, Copy)]
pub struct Round {
    pub session: SessionId,
    pub number: u32,
    pub mode: Mode,
    /// The draft that was open.
    pub draft: Option<DraftId>,
    /// The writer's selection, outside which the round may change nothing.
    pub fence: Option<NoteId>,
    /// The replies that it has had so far.
    pub turns: u32,
}

/// All that the start of a round adds.
pub struct Opening {
    pub session: Session,
    pub mode: Mode,
    pub draft: Option<DraftId>,
    pub fence: Option<NoteId>,
    pub style: String,
    pub prompt: Body,
    pub message: Message,
    pub told: Vec<(SuggestionId, State)>,
    pub pass: Option<Pass>,
}

impl Store {
    pub fn begin_round(&self, opening: &Opening) -> Result<(Round, Item), Error> {
        let &Opening { mode, draft, fence, .. } = opening;
        self.write(|db| {
            let session = opening.session.id(db)?;
            let number = db.query_row(
                "INSERT INTO rounds (session, number, mode, draft, fence)
                 SELECT ?1, count(*) + 1, ?2, ?3, ?4 FROM rounds WHERE session = ?1 RETURNING number",
                params![session.0, Json(mode), draft.map(|it| it.0), fence.map(|it| it.0)],
                |row| row.get(0),
            )?;
            let round = Round { session, number, mode, draft, fence, turns: 0 };
            if let Session::New { brief, .. } = &opening.session {
                contexts::create(db, round, &opening.style)?;
                briefs::hand_over(db, session, brief)?;
            }
            if let Some(pass) = &opening.pass {
                passes::add(db, round, pass)?;
            }
            for (suggestion, state) in &opening.told {
                let values = params![session.0, number, suggestion.0, Json(state)];
                db.execute("INSERT INTO told VALUES (?, ?, ?, ?)", values)?;
            }
            let (id, body) = (items::next(db, session)?, opening.prompt.clone());
            let item = Item { id, round: number, turn: 0, body };
            items::put(db, session, &item)?;
            contexts::add(db, contexts::latest(db, session, number)?, number, &opening.message)?;
            sessions::touch(db, session)?;
            Ok((round, item))
        })
    }

    /// The session's last round, and how it ended if it did.
    pub fn last_round(&self, session: SessionId) -> Result<(Round, Option<Outcome>), Error> {
        let sql = "SELECT max(number) FROM rounds WHERE session = ?";
        let last =
            self.0.with(|db| db.query_row(sql, [session.0], |row| row.get::<_, Option<u32>>(0)))?;
        self.round(session, last.ok_or(Error::NoSession { id: session.0 })?)
    }

    /// A round, and how it ended if it did.
    pub fn round(
        &self,
        session: SessionId,
        number: u32,
    ) -> Result<(Round, Option<Outcome>), Error> {
        let sql = "SELECT mode, draft, fence, outcome,
                       (SELECT count(*) FROM replies WHERE session = ?1 AND round = ?2 AND is_turn)
                   FROM rounds WHERE session = ?1 AND number = ?2";
        let mut rounds = self.rows(sql, [session.0, number], |row| {
            let (mode, turns) = (json(row, 0)?, row.get(4)?);
            let draft = row.get::<_, Option<u32>>(1)?.map(DraftId);
            let fence = row.get::<_, Option<u32>>(2)?.map(NoteId);
            let outcome = row.get::<_, Option<Json<Outcome>>>(3)?.map(|outcome| outcome.0);
            Ok((Round { session, number, mode, draft, fence, turns }, outcome))
        })?;
        rounds.pop().ok_or(Error::NoRound { round: number })
    }

    /// The rounds that have no outcome.
    pub fn unfinished(&self) -> Result<Vec<(SessionId, u32)>, Error> {
        let sql = "SELECT session, number FROM rounds WHERE outcome IS NULL";
        self.rows(sql, [], |row| Ok((SessionId(row.get(0)?), row.get(1)?)))
    }

    pub fn reopen_round(&self, round: Round) -> Result<(), Error> {
        self.write(|db| set_outcome(db, round, None))
    }

    pub fn end_round(&self, round: Round, outcome: &Outcome, ending: &Item) -> Result<(), Error> {
        self.write(|db| {
            items::put(db, round.session, ending)?;
            set_outcome(db, round, Some(outcome))
        })
    }

    /// The state that the model last heard for each suggestion.
    pub fn told(&self, session: SessionId) -> Result<HashMap<SuggestionId, State>, Error> {
        let sql = "SELECT suggestion, state FROM told WHERE session = ? ORDER BY round";
        let told =
            self.rows(sql, [session.0], |row| Ok((SuggestionId(row.get(0)?), json(row, 1)?)));
        Ok(told?.into_iter().collect())
    }
}

fn set_outcome(db: &Connection, round: Round, outcome: Option<&Outcome>) -> rusqlite::Result<()> {
    let values = params![outcome.map(Json), round.session.0, round.number];
    db.execute("UPDATE rounds SET outcome = ? WHERE session = ? AND number = ?", values)?;
    sessions::touch(db, round.session)
}
