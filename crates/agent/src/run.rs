//! The loop: request, stream, run the calls, append the results, until a reply has no calls.

use std::sync::Arc;

use burnish_llm::{Error as ModelError, Message, Model, Reply, Request, Stop};

use crate::compact::Why;
use crate::context::Context;
use crate::crew::Crew;
use crate::fuse::Fuse;
use crate::policy::Policy;
use crate::recorder::Recorder;
use crate::transcript::Outcome;
use crate::{Failure, brief, notes};

/// How often one turn compacts and tries again after the provider says that it is too long.
const OVERFLOWS: u32 = 2;

pub struct Run {
    pub crew: Arc<Crew>,
    pub model: Model,
    pub policy: Policy,
    pub context: Context,
    pub recorder: Recorder,
}

/// What ends a run in the middle of a turn.
pub enum Halt {
    Stopped,
    Failed(Failure),
}

impl<Cause: Into<Failure>> From<Cause> for Halt {
    fn from(cause: Cause) -> Self {
        Self::Failed(cause.into())
    }
}

impl Run {
    pub async fn until_done(&mut self) -> Outcome {
        match self.turns().await {
            Ok(outcome) => outcome,
            Err(Halt::Stopped) => Outcome::Stopped,
            Err(Halt::Failed(problem)) => Outcome::Failed { problem },
        }
    }

    async fn turns(&mut self) -> Result<Outcome, Halt> {
        let mut fuse = Fuse::new(self.policy);
        loop {
            if self.crew.cancel.is_cancelled() {
                return Err(Halt::Stopped);
            }
            if let Some(outcome) = fuse.blown(self.crew.spent()) {
                return Ok(outcome);
            }
            if let Some(left) = fuse.warning() {
                self.context.push(notes::turns_left(left))?;
            }

            let reply = self.reply().await?;
            fuse.count_turn();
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
                    let ran = self.run_calls(&calls).await?;
                    fuse.circles.note_calls(&calls, &ran);
                    let results = ran.into_iter().map(|ran| ran.result).collect();
                    self.context.push(Message::Results { results })?;
                }
            }
        }
    }

    /// The model's next reply. A context that is too long, or whose thinking or files the
    /// provider will not take, is mended and sent again.
    async fn reply(&mut self) -> Result<Reply, Halt> {
        let (mut stripped, mut overflows) = (false, 0);
        loop {
            self.recorder.start_turn();
            brief::restate(&mut self.context, &self.crew.brief()?)?;
            if self.is_nearly_full() {
                self.compact(Why::NearlyFull).await?;
            }
            let request = Request {
                system: &self.context.system,
                tools: &self.context.tools,
                messages: self.context.messages(),
                effort: self.policy.effort,
                max_tokens: self.max_tokens(),
            };
            match self.crew.send(&self.model, request, self.context.id(), &mut self.recorder).await
            {
                Err(Halt::Failed(Failure::Model(ModelError::ThinkingRejected { .. })))
                    if !stripped =>
                {
                    stripped = true;
                    self.context.strip_thinking()?;
                }
                Err(Halt::Failed(Failure::Model(ModelError::TooLong { .. })))
                    if overflows < OVERFLOWS =>
                {
                    overflows += 1;
                    self.compact(Why::Overflowed).await?;
                }
                // The writer hears of this round's file once; an older one is just left out.
                Err(Halt::Failed(Failure::Model(error))) if error.is_attachment_rejected() => {
                    if self.context.drop_attachments()? {
                        return Err(error.into());
                    }
                }
                result => return result,
            }
        }
    }

    /// A quarter of the window is kept for the reply.
    pub fn max_tokens(&self) -> u32 {
        self.model.max_output_tokens.min(self.model.context_tokens / 4)
    }
}
