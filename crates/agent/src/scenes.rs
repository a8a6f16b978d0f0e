//! Behind the scenes: a round as the model saw it.

use burnish_llm::{Block, Message, Stop, ToolCall, ToolResult};
use serde::Serialize;
use ts_rs::TS;

use crate::cost::Spent;
use crate::store::{Entry, Paid};
use crate::transcript::SessionId;
use crate::{Error, Sessions, system_prompt};

/// Each request held the system prompt, the tools, `earlier`, and all of the turns before it.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Scenes {
    pub system: String,
    pub tools: Vec<SceneTool>,
    /// What the rounds before this one left in the context.
    pub earlier: Vec<Said>,
    pub turns: Vec<Scene>,
    /// What was added after the last reply, and had none of its own in this round.
    pub unanswered: Vec<Said>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SceneTool {
    pub name: String,
    pub description: String,
    /// JSON Schema.
    pub schema: String,
}

/// One turn.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Scene {
    pub turn: u32,
    pub provider: String,
    pub model: String,
    /// How many messages the request held.
    pub messages: u32,
    /// The context was compacted, or lost its thinking, so `sent` is all that the request held.
    pub reset: bool,
    /// What this request added to the one before it and its reply.
    pub sent: Vec<Said>,
    pub reply: Vec<Said>,
    pub stop: StopReason,
    pub spent: Spent,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Said {
    User { text: String },
    Thinking { text: String },
    Text { text: String },
    Call { id: String, name: String, arguments: String },
    Result { call_id: String, text: String, is_error: bool },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum StopReason {
    EndTurn,
    ToolUse,
    MaxTokens,
    Refusal,
}

impl Sessions {
    pub fn scenes(&self, session: SessionId, round: u32) -> Result<Scenes, Error> {
        let (system, tools) = self.store.preamble(session)?;
        let tools = tools.into_iter().map(|tool| SceneTool {
            name: tool.name,
            description: tool.description,
            schema: tool.schema.to_string(),
        });
        let (paid, last) =
            (self.store.turns(session, round)?, self.store.context_at(session, round)?);
        let mut context = paid.first().and_then(|turn| turn.context).unwrap_or(last);
        let (style, mut entries) = self.store.context(context)?;
        let mut shown = entries.iter().take_while(|(of_round, _)| *of_round < round).count();
        let earlier = said_in(&entries[..shown], true);

        let mut turns = Vec::new();
        for (number, turn) in (1..).zip(paid) {
            let reset = turn.context.filter(|&id| id != context);
            if let Some(id) = reset {
                (context, entries, shown) = (id, self.store.context(id)?.1, 0);
            }
            // A section of a pass has a context of its own, which is not kept.
            let held = turn.context.map_or(shown, |_| turn.messages as usize);
            let sent = said_in(entries.get(shown..held).unwrap_or_default(), reset.is_some());
            turns.push(scene(number, sent, reset.is_some(), turn));
            shown = held;
        }
        entries.retain(|(of_round, _)| *of_round <= round);
        let unanswered = said_in(entries.get(shown..).unwrap_or_default(), false);
        let system = system_prompt::with_style(&system, &style);
        Ok(Scenes { system, tools: tools.collect(), earlier, turns, unanswered })
    }
}

/// A reply is shown with its own turn, and so as a rule not again with the request after it.
fn said_in(entries: &[Entry], with_replies: bool) -> Vec<Said> {
    let messages = entries.iter().map(|(_, message)| message.clone());
    messages
        .filter(|it| with_replies || !matches!(it, Message::Assistant(_)))
        .flat_map(said)
        .collect()
}

fn scene(
    turn: u32,
    sent: Vec<Said>,
    reset: bool,
    Paid { messages, reply, cost, .. }: Paid,
) -> Scene {
    let stop = match reply.stop {
        Stop::Finished if reply.calls().next().is_some() => StopReason::ToolUse,
        Stop::Finished => StopReason::EndTurn,
        Stop::Cut => StopReason::MaxTokens,
        Stop::Refused { .. } => StopReason::Refusal,
    };
    let mut spent = Spent::default();
    spent.add(&reply.usage, cost);
    let (provider, model) = (reply.provider.clone(), reply.model.clone());
    Scene {
        turn,
        provider,
        model,
        messages,
        reset,
        sent,
        reply: said(Message::Assistant(reply)),
        stop,
        spent,
    }
}

fn said(message: Message) -> Vec<Said> {
    let block = |block| match block {
        Block::Thinking { text } => Said::Thinking { text },
        Block::Text { text } => Said::Text { text },
        Block::Call(ToolCall { id, name, arguments }) => Said::Call { id, name, arguments },
    };
    let result = |ToolResult { call_id, text, is_error }| Said::Result { call_id, text, is_error };
    match message {
        Message::User { text, attachments } => {
            let files = attachments.into_iter().map(|file| format!("[{}]", file.name));
            files.chain([text]).map(|text| Said::User { text }).collect()
        }
        Message::Assistant(reply) => reply.blocks.into_iter().map(block).collect(),
        Message::Results { results } => results.into_iter().map(result).collect(),
    }
}
