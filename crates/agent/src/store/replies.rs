//! What each reply said and cost.

use burnish_llm::Reply;
use rusqlite::params;

use super::records::{AsJson, json};
use super::{ContextId, Store};
use crate::error::Error;
use crate::transcript::SessionId;

pub struct BilledReply {
    /// None once that round has been rewound.
    pub round: Option<u32>,
    /// False for a summary, and for the replies of an Explore.
    pub is_turn: bool,
    /// The stored context that its request held, if it held one, and how many messages.
    pub context: Option<ContextId>,
    pub messages: u32,
    pub reply: Reply,
    pub cost: Option<f64>,
}

impl Store {
    pub fn add_reply(&self, session: SessionId, billed: &BilledReply) -> Result<(), Error> {
        let sql = "INSERT INTO replies (session, round, is_turn, context, messages, reply, cost)
                   VALUES (?, ?, ?, ?, ?, json_replace(?, '$.raw', NULL), ?)";
        let BilledReply { round, is_turn, context, messages, reply, cost } = billed;
        let context = context.map(|context| context.0);
        let values = params![session.0, round, is_turn, context, messages, AsJson(reply), cost];
        self.execute(sql, values).map(drop)
    }

    /// Those of one round, or else all of the session's.
    pub fn replies(
        &self,
        session: SessionId,
        round: Option<u32>,
    ) -> Result<Vec<BilledReply>, Error> {
        let clause = "WHERE session = ?1 AND (?2 IS NULL OR round = ?2) ORDER BY id";
        Ok(self.0.readable_rows("replies", clause, params![session.0, round], |row| {
            Ok(BilledReply {
                round: row.get("round")?,
                is_turn: row.get("is_turn")?,
                context: row.get::<_, Option<i64>>("context")?.map(ContextId),
                messages: row.get("messages")?,
                reply: json(row, "reply")?,
                cost: row.get("cost")?,
            })
        })?)
    }
}
