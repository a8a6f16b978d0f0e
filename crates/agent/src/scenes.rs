//! Behind the scenes: a round as the model saw it.

use burnish_llm::{Block, Message, Stop, ToolCall, ToolResult};
use serde::Serialize;
use ts_rs::TS;

use crate::cost::Spent;
use crate::store::Turn;
use crate::transcript::SessionId;
use crate::{Error, Sessions};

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
        let mut messages = (1..).zip(self.store.messages(session)?).peekable();
        let mut take = |last_round: u32, count: u32| -> Vec<Message> {
            let within = |(position, (round, _)): &(u32, (u32, Message))| {
                *round <= last_round && *position <= count
            };
            std::iter::from_fn(|| messages.next_if(within))
                .map(|(_, (_, message))| message)
                .collect()
        };
        let earlier = take(round.saturating_sub(1), u32::MAX).into_iter().flat_map(said).collect();
        // A reply is shown with its own turn, and not again with the request that follows it.
        let mut sent = |count| {
            let messages = take(round, count).into_iter();
            messages
                .filter(|message| !matches!(message, Message::Assistant(_)))
                .flat_map(said)
                .collect()
        };
        let turns = (1..).zip(self.store.turns(session, round)?);
        let turns = turns.map(|(number, turn)| scene(number, sent(turn.messages), turn)).collect();
        Ok(Scenes { system, tools: tools.collect(), earlier, turns, unanswered: sent(u32::MAX) })
    }
}

fn scene(turn: u32, sent: Vec<Said>, Turn { messages, reply, cost }: Turn) -> Scene {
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
        Message::User { text } => vec![Said::User { text }],
        Message::Assistant(reply) => reply.blocks.into_iter().map(block).collect(),
        Message::Results { results } => results.into_iter().map(result).collect(),
    }
}
