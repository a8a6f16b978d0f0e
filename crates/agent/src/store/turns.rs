//! What each turn said and cost.

use burnish_llm::{Reply, Usage};
use rusqlite::params;

use super::{Json, Round, Store, json};
use crate::Error;
use crate::transcript::SessionId;

pub struct Turn {
    /// How many messages its request held.
    pub messages: u32,
    pub reply: Reply,
    pub cost: Option<f64>,
}

impl Store {
    pub fn add_turn(&self, round: Round, turn: &Turn) -> Result<(), Error> {
        let sql = "INSERT INTO turns (session, round, messages, reply, cost)
                   VALUES (?, ?, ?, json_replace(?, '$.raw', NULL), ?)";
        let values =
            params![round.session.0, round.number, turn.messages, Json(&turn.reply), turn.cost];
        self.write(|db| db.execute(sql, values).map(drop))
    }

    pub fn turns(&self, session: SessionId, round: u32) -> Result<Vec<Turn>, Error> {
        let sql =
            "SELECT messages, reply, cost FROM turns WHERE session = ? AND round = ? ORDER BY id";
        self.rows(sql, [session.0, round], |row| {
            Ok(Turn { messages: row.get(0)?, reply: json(row, 1)?, cost: row.get(2)? })
        })
    }

    /// Each turn's round, unless that was rewound, with its usage and cost.
    pub fn spending(
        &self,
        session: SessionId,
    ) -> Result<Vec<(Option<u32>, Usage, Option<f64>)>, Error> {
        let sql = "SELECT round, reply -> 'usage', cost FROM turns WHERE session = ? ORDER BY id";
        self.rows(sql, [session.0], |row| Ok((row.get(0)?, json(row, 1)?, row.get(2)?)))
    }
}
