//! What stands in for the earlier conversation: a summary, and whatever must not depend on one.

use burnish_llm::{Block, Effort, Message, Request};

use crate::recorder::Role;
use crate::run::{Halt, Run};
use crate::transcript::{Body, Item};
use crate::{Error, notes, render, tokens};

const INSTRUCTIONS: &str = include_str!("../../../../assets/prompts/summary.md");

/// What comes through a compaction word for word.
#[derive(Default)]
pub struct Carried {
    pub plan: String,
    /// The writer's prompts before this round's, oldest first.
    prompts: Vec<String>,
}

impl Carried {
    fn from_transcript(items: Vec<Item>, round: u32) -> Self {
        let mut carried = Self::default();
        for item in items {
            match &item.body {
                Body::Prompt { text, plan, .. } => {
                    if item.round < round {
                        carried.prompts.push(format!("Round {}: {text}", item.round));
                    }
                    if !plan.is_empty() {
                        carried.plan = format!("The plan in force:{}", notes::steps(plan));
                    }
                }
                Body::Reply { planning: true, .. } => {
                    if let Some(plan) = render::view(item).plan {
                        carried.plan =
                            format!("The plan that you handed in:{}", notes::steps(&plan.steps));
                    }
                }
                _ => {}
            }
        }
        carried
    }

    /// The note that replaces the earlier conversation. Beside the plan it takes `room` tokens,
    /// of which the summary has at most half.
    pub fn note(&self, summary: &str, room: usize) -> Message {
        let summary = tokens::shorten(summary.trim(), room / 2);
        let prompts = newest(&self.prompts, room - room.min(tokens::estimate(&summary)));
        let mut parts = vec![format!("The earlier conversation has been summarised:\n{summary}")];
        if !prompts.is_empty() {
            parts.push(format!(
                "The writer's earlier prompts, whose standing wishes still hold:\n{}",
                prompts.join("\n")
            ));
        }
        parts.extend((!self.plan.is_empty()).then(|| self.plan.clone()));
        notes::note(&parts.join("\n\n"))
    }
}

impl Run {
    pub(super) fn carried(&self) -> Result<Carried, Error> {
        if !self.recorder.is_lead() {
            return Ok(Carried::default());
        }
        let round = self.crew.round;
        Ok(Carried::from_transcript(
            self.crew.sessions.store.items(round.session, 1)?,
            round.number,
        ))
    }

    /// Asks for a summary of about `length` tokens, in a request of at most `limit`.
    pub(super) async fn summarise(
        &self,
        messages: &[&Message],
        length: usize,
        limit: usize,
    ) -> Result<String, Halt> {
        let system = INSTRUCTIONS.replace("{words}", &(length / 3).clamp(30, 800).to_string());
        let room = limit.saturating_sub(tokens::estimate(&system)) * 9 / 10;
        let mut lines = messages.iter().map(|message| tokens::shorten(&as_text(message), room / 3));
        // The first holds the last summary, or else the request that began it all.
        let first = lines.next().unwrap_or_default();
        let rest: Vec<_> = lines.collect();
        let rest = newest(&rest, room.saturating_sub(tokens::estimate(&first))).join("\n\n");
        let request = Request {
            system: &system,
            tools: &[],
            messages: &[Message::user(format!("{first}\n\n{rest}"))],
            effort: Effort::Medium,
            max_tokens: self.max_tokens(),
        };
        let mut recorder = self.recorder.aside(Role::Errand);
        Ok(self.crew.send(&self.model, request, None, &mut recorder).await?.text())
    }
}

/// The newest of `texts` that fit, in their order. One long text does not shut out those before it.
fn newest(texts: &[String], mut room: usize) -> Vec<&str> {
    let fits = |text: &&String| {
        room.checked_sub(tokens::estimate(text) + 1).map(|left| room = left).is_some()
    };
    let mut kept: Vec<_> = texts.iter().rev().filter(fits).map(String::as_str).collect();
    kept.reverse();
    kept
}

fn as_text(message: &Message) -> String {
    let block = |block: &Block| match block {
        Block::Thinking { .. } => None,
        Block::Text { text } => Some(format!("Editor: {text}")),
        Block::Call(call) => Some(format!("Editor's {}: {}", call.name, call.arguments)),
    };
    let lines: Vec<_> = match message {
        Message::User { text, .. } => vec![format!("Writer: {text}")],
        Message::Assistant(reply) => reply.blocks.iter().filter_map(block).collect(),
        Message::Results { results } => {
            results.iter().map(|it| format!("Result: {}", it.text)).collect()
        }
    };
    lines.join("\n")
}
