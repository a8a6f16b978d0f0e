//! The loop: request, stream, run the calls, append the results, until a reply has no calls.

use burnish_llm::{Client, Message, Model, Reply, Request, Stop};
use tokio_util::sync::CancellationToken;

use crate::context::Context;
use crate::fuse::Fuse;
use crate::listen::listen;
use crate::policy::Policy;
use crate::recorder::Recorder;
use crate::retry::{Remedy, Retries};
use crate::store::Turn;
use crate::tools::Tools;
use crate::transcript::Outcome;
use crate::{Failure, notes};

pub struct Run<'a> {
    pub client: &'a Client,
    pub model: &'a Model,
    pub policy: Policy,
    pub context: Context,
    pub tools: Tools,
    pub recorder: &'a mut Recorder,
    pub cancel: &'a CancellationToken,
}

impl Run<'_> {
    pub async fn until_done(mut self) -> Outcome {
        self.turns().await.unwrap_or_else(|problem| Outcome::Failed { problem })
    }

    async fn turns(&mut self) -> Result<Outcome, Failure> {
        let mut fuse = Fuse::new(self.policy);
        loop {
            if self.cancel.is_cancelled() {
                return Ok(Outcome::Stopped);
            }
            if let Some(outcome) = fuse.blown() {
                return Ok(outcome);
            }
            if let Some(left) = fuse.warning() {
                self.context.push(notes::turns_left(left))?;
            }

            let Some(reply) = self.reply().await? else { return Ok(Outcome::Stopped) };
            let messages = self.context.messages().len() as u32;
            let turn = Turn { messages, cost: self.model.cost(&reply), reply };
            self.recorder.count_turn(&turn)?;
            fuse.count_turn(turn.cost);

            let reply = turn.reply;
            match reply.stop {
                Stop::Refused { explanation } => return Ok(Outcome::Refused { explanation }),
                Stop::Cut => {
                    fuse.circles.note_cut(&reply);
                    self.context.push_cut(reply)?;
                    self.context.push(notes::cut_off())?;
                }
                Stop::Finished => {
                    let calls: Vec<_> = reply.calls().cloned().collect();
                    self.context.push_reply(reply)?;
                    if calls.is_empty() {
                        return Ok(Outcome::Completed);
                    }
                    let ran = self.tools.run(&calls, self.recorder).await?;
                    fuse.circles.note_calls(&calls, &ran);
                    let results = ran.into_iter().map(|ran| ran.result).collect();
                    self.context.push(Message::Results { results })?;
                }
            }
        }
    }

    /// The model's next reply, after any retries, or none if the writer stopped it.
    async fn reply(&mut self) -> Result<Option<Reply>, Failure> {
        let mut retries = Retries::default();
        loop {
            self.recorder.start_turn();
            let request = Request {
                system: &self.context.system,
                tools: &self.context.tools,
                messages: self.context.messages(),
                effort: self.policy.effort,
                max_tokens: self.model.max_output_tokens.min(self.model.context_tokens / 4),
            };
            let error =
                match listen(self.client, self.model, request, self.recorder, self.cancel).await {
                    Err(Failure::Model(error)) => error,
                    result => return result,
                };
            match retries.remedy(&error) {
                None => return Err(error.into()),
                Some(Remedy::StripThinking) => self.context.strip_thinking()?,
                Some(Remedy::Wait { attempt, wait }) => {
                    self.recorder.retrying(attempt, wait, error);
                    if self.cancel.run_until_cancelled(tokio::time::sleep(wait)).await.is_none() {
                        return Ok(None);
                    }
                }
            }
        }
    }
}
