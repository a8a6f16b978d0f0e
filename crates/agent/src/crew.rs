//! What the runs of one round share: its session, its money, and the means to stop it.

use burnish_llm::{Model, Reply, Request};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::listen::listen;
use crate::recorder::Recorder;
use crate::retry::Retries;
use crate::run::Halt;
use crate::store::{ContextId, Paid, Round};
use crate::{Error, Failure, Sessions};

pub struct Crew {
    pub sessions: Sessions,
    pub round: Round,
    /// The model that explores.
    pub light: Model,
    pub cancel: CancellationToken,
    /// In US dollars, against the budget.
    pub spent: Mutex<f64>,
}

impl Crew {
    pub fn spent(&self) -> f64 {
        *self.spent.lock()
    }

    pub fn brief(&self) -> Result<String, Error> {
        self.sessions.store.brief(self.round.session)
    }

    /// Sends a request, again after a passing failure, and accounts for its reply.
    pub async fn send(
        &self,
        model: &Model,
        request: Request<'_>,
        context: Option<ContextId>,
        recorder: &mut Recorder,
    ) -> Result<Reply, Halt> {
        let (mut retries, mut retried) = (Retries::default(), false);
        let answer = loop {
            let error =
                match listen(&self.sessions.client, model, request, recorder, &self.cancel).await {
                    Err(Halt::Failed(Failure::Model(error))) => error,
                    answer => break answer,
                };
            let Some((attempt, wait)) = retries.next(&error) else { break Err(error.into()) };
            recorder.retrying(attempt, wait, error);
            retried = true;
            self.cancel.run_until_cancelled(tokio::time::sleep(wait)).await.ok_or(Halt::Stopped)?;
            recorder.start_turn();
        };
        if retried {
            recorder.retried();
        }
        let reply = answer?;
        let (cost, messages) = (model.cost(&reply), request.messages.len() as u32);
        *self.spent.lock() += cost.unwrap_or_default();
        let paid = Paid { is_turn: recorder.count_reply(), context, messages, reply, cost };
        self.sessions.store.add_reply(self.round, &paid)?;
        Ok(paid.reply)
    }
}
