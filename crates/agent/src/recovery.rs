//! Closes a round that a crash or a failed write cut short, so that its session can go on.

use std::sync::Arc;

use burnish_draft::Origin;
use burnish_llm::{Message, ToolResult};

use crate::context::Context;
use crate::recorder::Recorder;
use crate::store::Round;
use crate::transcript::{Body, Compaction, Outcome, SessionId, ToolStatus, ToolUse};
use crate::{Error, Sessions, tools};

impl Sessions {
    /// Closes the rounds that were running when Burnish last went down.
    pub fn recover(&self) -> Result<(), Error> {
        let silent = Self { sink: Arc::new(drop), ..self.clone() };
        for (session, number) in self.store.unfinished()? {
            silent.settle(session, Some(number))?;
        }
        Ok(())
    }

    /// A round, or else the session's last, and its outcome. Afterwards every call in it has a result.
    pub(crate) fn settle(
        &self,
        session: SessionId,
        number: Option<u32>,
    ) -> Result<(Round, Outcome), Error> {
        let (round, outcome) = match number {
            Some(number) => self.store.round(session, number)?,
            None => self.store.last_round(session)?,
        };
        if matches!(outcome, None | Some(Outcome::Failed { .. })) {
            self.answer_open_calls(round)?;
        }
        if outcome.is_none() {
            Recorder::new(&self.store, &self.sink, round)?.end(Outcome::Stopped);
        }
        Ok((round, outcome.unwrap_or(Outcome::Stopped)))
    }

    fn answer_open_calls(&self, round: Round) -> Result<(), Error> {
        let ran = self.finish_items(round)?.into_iter().chain(std::iter::repeat(false));
        // The calls of a pass are in its sections' own contexts, which are not kept.
        if self.store.pass(round)?.is_some() {
            return Ok(());
        }
        let mut context = Context::load(&self.store, round)?;
        let results = context.unanswered().into_iter().zip(ran).map(|(call, ran)| {
            let text = if ran {
                "This ran, but Burnish was interrupted before it could report."
            } else {
                "Burnish was interrupted, and this suggested nothing. Call it again if you still need it."
            };
            ToolResult { call_id: call.id, text: text.into(), is_error: !ran }
        });
        let results: Vec<_> = results.collect();
        if results.is_empty() { Ok(()) } else { context.push(Message::Results { results }) }
    }

    /// Finishes the items that were left running, and says of each call of the last turn whether
    /// it changed anything. Its suggestions tell, since they are stored as they are made.
    fn finish_items(&self, round: Round) -> Result<Vec<bool>, Error> {
        let made = self.workspace.review.outcomes(round.session.0)?;
        let mut ran = Vec::new();
        for mut item in self.store.items_of(round)? {
            let before = item.body.clone();
            match &mut item.body {
                Body::Compaction(how @ Compaction::Working) => *how = Compaction::Abandoned,
                Body::Tool(ToolUse {
                    status: status @ ToolStatus::Running, suggestions, ..
                }) => {
                    let origin = Origin::Tool {
                        session: round.session.0,
                        round: round.number,
                        item: item.id,
                    };
                    suggestions.extend(
                        made.iter().filter(|made| made.origin == origin).map(|made| made.id),
                    );
                    *status =
                        if suggestions.is_empty() { ToolStatus::Failed } else { ToolStatus::Done };
                }
                _ => {}
            }
            if item.body != before {
                self.store.put_item(round.session, &item)?;
            }
            if let Body::Tool(tool) = &item.body
                && item.turn == round.turns
            {
                ran.push(tools::changes(&tool.name) && tool.status == ToolStatus::Done);
            }
        }
        Ok(ran)
    }
}
