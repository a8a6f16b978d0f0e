//! What each reply said and cost.

use burnish_llm::{Reply, Usage};
use rusqlite::params;

use super::{ContextId, Json, Round, Store, json};
use crate::Error;
use crate::transcript::SessionId;

pub struct Paid {
    /// False for a summary, and for the replies of an Explore.
    pub is_turn: bool,
    /// The stored context that its request held, if it held one, and how many messages.
    pub context: Option<ContextId>,
    pub messages: u32,
    pub reply: Reply,
    pub cost: Option<f64>,
}

/// A reply's round, unless that was rewound, its usage and its cost.
type Spending = (Option<u32>, Usage, Option<f64>);

impl Store {
    pub fn add_reply(&self, round: Round, paid: &Paid) -> Result<(), Error> {
        let sql = "INSERT INTO replies (session, round, is_turn, context, messages, reply, cost)
                   VALUES (?, ?, ?, ?, ?, json_replace(?, '$.raw', NULL), ?)";
        let Paid { is_turn, context, messages, reply, cost } = paid;
        let (session, context) = (round.session.0, context.map(|context| context.0));
        let values = params![session, round.number, is_turn, context, messages, Json(reply), cost];
        self.write(|db| db.execute(sql, values).map(drop))
    }

    pub fn turns(&self, session: SessionId, round: u32) -> Result<Vec<Paid>, Error> {
        let sql = "SELECT context, messages, reply, cost FROM replies
                   WHERE session = ? AND round = ? AND is_turn ORDER BY id";
        self.rows(sql, [session.0, round], |row| {
            let context = row.get::<_, Option<i64>>(0)?.map(ContextId);
            let (messages, reply, cost) = (row.get(1)?, json(row, 2)?, row.get(3)?);
            Ok(Paid { is_turn: true, context, messages, reply, cost })
        })
    }

    pub fn spending(&self, session: SessionId) -> Result<Vec<Spending>, Error> {
        let sql = "SELECT round, reply -> 'usage', cost FROM replies WHERE session = ? ORDER BY id";
        self.rows(sql, [session.0], |row| Ok((row.get(0)?, json(row, 1)?, row.get(2)?)))
    }
}
