//! What stands in for the earlier conversation: a summary, and whatever must not depend on one.

use burnish_llm::{Block, Effort, Error as ModelError, Message, Request, Stop};

use super::size;
use crate::recorder::Role;
use crate::run::{Halt, Run};
use crate::store::Entry;
use crate::transcript::{Body, Compaction, Item};
use crate::{Error, Failure, notes, plan, system_prompt, tokens};

const INSTRUCTIONS: &str = include_str!("../../../../assets/prompts/summary.md");
/// The summary, the writer's prompts and the last reply each get one such share of the free room.
const SHARES: usize = 6;
/// A summary of less than this is not worth asking for again.
const LEAST_INPUT: usize = 500;

/// What comes through a compaction word for word.
#[derive(Default)]
struct Carried {
    plan: String,
    /// Oldest first.
    prompts: Vec<String>,
    last_reply: String,
}

impl Carried {
    /// From the rounds before this one, whose own prompt stays in the context.
    fn from_transcript(items: Vec<Item>, round: u32) -> Self {
        let mut carried = Self::default();
        for item in items {
            match &item.body {
                Body::Prompt { plan, .. } if item.round == round && !plan.is_empty() => {
                    carried.plan.clear()
                }
                _ if item.round == round => {}
                Body::Prompt { text, plan, .. } => {
                    carried.prompts.push(format!("Round {}: {text}", item.round));
                    if !plan.is_empty() {
                        carried.plan = format!("The plan in force:{}", notes::steps(plan));
                    }
                }
                Body::Reply { text, broken: false, .. } => {
                    carried.last_reply.clone_from(text);
                    if let Some(plan) = plan::of(&item.body) {
                        carried.plan = format!(
                            "The plan that awaits the writer:{}",
                            notes::steps(&plan.steps)
                        );
                        carried.last_reply.clear();
                    }
                }
                _ => {}
            }
        }
        carried
    }
}

impl Run {
    /// The note that replaces what was `said`, in part of the `free` tokens. A prompt that has no
    /// reply yet may lean on the one before it, so then that is kept too.
    pub(super) async fn stand_in(
        &self,
        said: &[Entry],
        free: usize,
        unanswered: bool,
    ) -> Result<Message, Halt> {
        let (round, is_lead) = (self.crew.round, self.recorder.is_lead());
        let items =
            if is_lead { self.crew.sessions.store.items(round.session, 1)? } else { Vec::new() };
        let Carried { plan, prompts, last_reply } = Carried::from_transcript(items, round.number);
        let plan = tokens::shorten(&plan, free * 3 / 4);
        let share = free.saturating_sub(tokens::estimate(&plan)) / SHARES;

        let recorder = self.recorder.aside(if is_lead { Role::Lead } else { Role::Errand });
        let item = recorder.begin(Body::Compaction(Compaction::Working))?;
        let summary =
            self.summarise(said, share, free).await.map(|text| tokens::shorten(text.trim(), share));
        let how = summary
            .as_ref()
            .map_or(Compaction::Abandoned, |text| Compaction::Summarised { text: text.clone() });
        recorder.finish(item, Body::Compaction(how))?;

        let summary = summary?;
        let prompts =
            newest(&prompts, (2 * share).saturating_sub(tokens::estimate(&summary))).join("\n");
        let last_reply =
            if unanswered { tokens::shorten(&last_reply, share) } else { String::new() };
        let parts = [
            ("A summary:\n", summary),
            ("The writer's earlier prompts, whose standing wishes still hold:\n", prompts),
            ("", plan),
            ("Your last reply:\n", last_reply),
        ];
        let parts = parts.iter().filter(|(_, text)| !text.is_empty());
        let parts: String = parts.map(|(heading, text)| format!("\n\n{heading}{text}")).collect();
        Ok(notes::note(&format!("This stands in for the earlier conversation.{parts}")))
    }

    /// Asks for a summary of about `length` tokens, of as much as fits `room`, or that the model takes.
    async fn summarise(
        &self,
        said: &[Entry],
        length: usize,
        mut room: usize,
    ) -> Result<String, Halt> {
        let system = INSTRUCTIONS.replace("{words}", &(length / 3).clamp(30, 800).to_string());
        let system = system_prompt::with_style(&system, self.context.style());
        let brief = notes::brief(&self.crew.brief()?);
        // The instructions are shorter than the usual start, which leaves that much more room.
        room += size::of_start(&self.context.system, &self.context.tools)
            .saturating_sub(tokens::estimate(&system))
            / 2;
        loop {
            let mut lines =
                said.iter().map(|(_, message)| tokens::shorten(&as_text(message), room / 3));
            // The first holds the last summary, or else the request that began it all.
            let first = lines.next().unwrap_or_default();
            let rest: Vec<_> = lines.collect();
            let rest = newest(&rest, room.saturating_sub(tokens::estimate(&first))).join("\n\n");
            let request = Request {
                system: &system,
                tools: &[],
                messages: &[brief.clone(), Message::user(format!("{first}\n\n{rest}"))],
                effort: Effort::Medium,
                max_tokens: self.max_tokens(),
            };
            let mut recorder = self.recorder.aside(Role::Errand);
            match self.crew.send(&self.model, request, None, &mut recorder).await {
                Err(Halt::Failed(Failure::Model(ModelError::TooLong { .. })))
                    if room > LEAST_INPUT =>
                {
                    room = room.min(tokens::estimate(&first) + tokens::estimate(&rest)) / 2;
                }
                Ok(reply)
                    if matches!(reply.stop, Stop::Refused { .. })
                        || reply.text().trim().is_empty() =>
                {
                    return Err(Error::NoSummary.into());
                }
                reply => return Ok(reply?.text()),
            }
        }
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
