//! Explore: the same loop on the Light model, read-only and with a context of its own, so that
//! only its answer takes room in this one.

use burnish_llm::Message;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::runtime::Handle;

use super::scope::Scope;
use super::tool::{Answer, Output, Tool};
use crate::recorder::Role;
use crate::run::Run;
use crate::transcript::Outcome;
use crate::{notes, tokens};

const INSTRUCTIONS: &str = include_str!("../../../../assets/prompts/explore.md");

#[derive(Deserialize, JsonSchema)]
pub struct Explore {
    /// The whole question: the assistant sees nothing else
    question: String,
}

impl Tool for Explore {
    const NAME: &str = "Explore";
    const DESCRIPTION: &str = "Have an assistant read through long or many drafts to answer a question. You get only the answer and its places.";
    const CHANGES: bool = false;
    const LEAD_ONLY: bool = true;

    fn run(self, scope: &Scope) -> Answer {
        if self.question.trim().is_empty() {
            return Err("The question is empty.".into());
        }
        let mut run = Run {
            crew: scope.crew.clone(),
            model: scope.crew.light.clone(),
            policy: scope.policy.exploring(),
            context: scope.context.aside(),
            recorder: scope.recorder.aside(Role::Errand),
        };
        let text = format!("{}\n\n{}", notes::tagged(INSTRUCTIONS.trim_end()), self.question);
        run.context.push(Message::user(text)).map_err(|error| error.to_string())?;
        let outcome = Handle::current().block_on(run.until_done());

        let answer = tokens::shorten(run.context.last_words().trim(), scope.room);
        let why = match outcome {
            Outcome::Completed if !answer.is_empty() => {
                return Ok(Output {
                    text: answer.clone(),
                    target: self.question,
                    reason: answer,
                    ..Output::default()
                });
            }
            Outcome::Completed | Outcome::Refused { .. } => "it gave no answer".into(),
            Outcome::Stopped => "the writer stopped the round".into(),
            Outcome::MaxTurns { .. } | Outcome::Stuck => "it ran out of turns".into(),
            Outcome::MaxBudget { .. } => "the round's budget is spent".into(),
            Outcome::Failed { problem } => problem.to_string(),
        };
        Err(format!("The search was not finished: {why}.\n{answer}"))
    }
}
