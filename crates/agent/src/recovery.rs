//! Closes a round that a crash or a failed write cut short, so that its session can go on.

use std::sync::Arc;

use burnish_draft::Origin;
use burnish_llm::{Message, ToolResult};
use burnish_workspace::Workspace;

use crate::context::Context;
use crate::recorder::Recorder;
use crate::store::{Round, Store};
use crate::transcript::{Body, Outcome, SessionId, ToolStatus, ToolUse};
use crate::{Error, Sessions, tools};

impl Sessions {
    /// Closes the rounds that were running when Burnish last went down.
    pub fn recover(&self) -> Result<(), Error> {
        let silent = Self { sink: Arc::new(drop), ..self.clone() };
        self.store
            .unfinished()?
            .into_iter()
            .try_for_each(|session| silent.settle(session).map(drop))
    }

    /// The session's last round and its outcome. Afterwards every call in it has a result.
    pub(crate) fn settle(&self, session: SessionId) -> Result<(Round, Outcome), Error> {
        let (round, outcome) = self.store.last_round(session)?;
        if matches!(outcome, None | Some(Outcome::Failed { .. })) {
            answer_open_calls(&self.workspace, &self.store, round)?;
        }
        if outcome.is_none() {
            Recorder::new(&self.store, &self.sink, round)?.end(Outcome::Stopped);
        }
        Ok((round, outcome.unwrap_or(Outcome::Stopped)))
    }
}

/// Whether a call ran is told by the suggestions that it left, which are stored as they are made.
fn answer_open_calls(workspace: &Workspace, store: &Store, round: Round) -> Result<(), Error> {
    let mut context = Context::load(store, round)?;
    let calls = context.unanswered();
    if calls.is_empty() {
        return Ok(());
    }
    let made = workspace.made_in(round.session.0)?;
    let mut ran = Vec::new();
    for mut item in store.items(round.session, round.number)? {
        let Body::Tool(ToolUse { name, status, suggestions, .. }) = &mut item.body else {
            continue;
        };
        if item.turn != round.turns {
            continue;
        }
        let origin = Origin::Tool { session: round.session.0, round: round.number, item: item.id };
        *suggestions =
            made.iter().filter(|made| made.origin == origin).map(|made| made.id).collect();
        let changed = tools::changes(name) && *status == ToolStatus::Done;
        ran.push(changed || !suggestions.is_empty());
        if *status == ToolStatus::Running {
            *status = if suggestions.is_empty() { ToolStatus::Failed } else { ToolStatus::Done };
            store.put_item(round.session, &item)?;
        }
    }
    let results = calls.into_iter().zip(ran.into_iter().chain(std::iter::repeat(false)));
    let results = results.map(|(call, ran)| {
        let text = if ran {
            "This ran, but Burnish was interrupted before it could report."
        } else {
            "Burnish was interrupted, and this suggested nothing. Call it again if you still need it."
        };
        ToolResult { call_id: call.id, text: text.into(), is_error: !ran }
    });
    context.push(Message::Results { results: results.collect() })
}
