//! The conversation as the model gets it. It only grows, because caching and signed thinking
//! both depend on an unchanged start; each message is stored as it is added.

use burnish_llm::{Block, Message, Reply, ToolCall, ToolSpec};

use crate::Error;
use crate::store::{Round, Store};

pub struct Context {
    pub system: String,
    pub tools: Vec<ToolSpec>,
    messages: Vec<Message>,
    store: Store,
    round: Round,
}

impl Context {
    pub fn load(store: &Store, round: Round) -> Result<Self, Error> {
        let (system, tools) = store.preamble(round.session)?;
        let messages =
            store.messages(round.session)?.into_iter().map(|(_, message)| message).collect();
        Ok(Self { system, tools, messages, store: store.clone(), round })
    }

    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    pub fn push(&mut self, message: Message) -> Result<(), Error> {
        self.store.add_message(self.round, &message)?;
        self.messages.push(message);
        Ok(())
    }

    /// Providers refuse a history with an empty reply in it, so one is left out.
    pub fn push_reply(&mut self, reply: Reply) -> Result<(), Error> {
        let says_something = reply.blocks.iter().any(|block| match block {
            Block::Text { text } => !text.trim().is_empty(),
            Block::Call(_) => true,
            Block::Thinking { .. } => false,
        });
        if says_something { self.push(Message::Assistant(reply)) } else { Ok(()) }
    }

    /// Keeps only the text of a reply that was cut off: its calls and thinking may be unfinished.
    pub fn push_cut(&mut self, mut reply: Reply) -> Result<(), Error> {
        reply.blocks.retain(|block| matches!(block, Block::Text { .. }));
        reply.raw = None;
        self.push_reply(reply)
    }

    /// A reset: from now on earlier replies are sent as their text and calls alone.
    pub fn strip_thinking(&mut self) -> Result<(), Error> {
        for message in &mut self.messages {
            if let Message::Assistant(reply) = message {
                reply.raw = None;
            }
        }
        self.store.strip_thinking(self.round.session)
    }

    /// The calls of the last reply, if their results never came.
    pub fn unanswered(&self) -> Vec<ToolCall> {
        match self.messages.last() {
            Some(Message::Assistant(reply)) => reply.calls().cloned().collect(),
            _ => Vec::new(),
        }
    }
}
