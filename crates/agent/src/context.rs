//! The conversation as the model gets it. Between resets it only grows, because caching and
//! signed thinking both depend on an unchanged start.

use burnish_llm::{Block, Message, Reply, ToolCall, ToolSpec, Usage};

use crate::store::{ContextId, Entry, Round, Store};
use crate::{Error, system_prompt};

pub struct Context {
    /// With the house style.
    pub system: String,
    pub tools: Vec<ToolSpec>,
    bare_system: String,
    style: String,
    messages: Vec<Message>,
    /// The round of each message.
    rounds: Vec<u32>,
    round: Round,
    /// None for a run on the side, whose context ends with it.
    stored: Option<(Store, ContextId)>,
}

impl Context {
    pub fn load(store: &Store, round: Round) -> Result<Self, Error> {
        let (bare_system, tools) = store.preamble(round.session)?;
        let id = store.context_at(round.session, round.number)?;
        let (style, entries) = store.context(id)?;
        let system = system_prompt::with_style(&bare_system, &style);
        let ((rounds, messages), stored) = (entries.into_iter().unzip(), Some((store.clone(), id)));
        Ok(Self { system, tools, bare_system, style, messages, rounds, round, stored })
    }

    /// An empty context with the same start, which is not stored.
    pub fn aside(&self) -> Self {
        Self {
            system: self.system.clone(),
            tools: self.tools.clone(),
            bare_system: self.bare_system.clone(),
            style: self.style.clone(),
            messages: Vec::new(),
            rounds: Vec::new(),
            round: self.round,
            stored: None,
        }
    }

    pub fn id(&self) -> Option<ContextId> {
        self.stored.as_ref().map(|&(_, id)| id)
    }

    pub fn style(&self) -> &str {
        &self.style
    }

    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    pub fn entries(&self) -> Vec<Entry> {
        self.rounds.iter().copied().zip(self.messages.iter().cloned()).collect()
    }

    pub fn push(&mut self, message: Message) -> Result<(), Error> {
        if let Some((store, id)) = &self.stored {
            store.add_message(*id, self.round.number, &message)?;
        }
        self.messages.push(message);
        self.rounds.push(self.round.number);
        Ok(())
    }

    /// Providers refuse a history with an empty reply in it, so one is left out.
    pub fn push_reply(&mut self, reply: Reply) -> Result<(), Error> {
        if reply.is_empty() { Ok(()) } else { self.push(Message::Assistant(reply)) }
    }

    /// Keeps only the text of a reply that was cut off: its calls and thinking may be unfinished.
    pub fn push_cut(&mut self, mut reply: Reply) -> Result<(), Error> {
        reply.blocks.retain(|block| matches!(block, Block::Text { .. }));
        reply.raw = None;
        self.push_reply(reply)
    }

    /// Starts again from `entries`. Their thinking was signed for another start, and their usage
    /// measured one, so both go.
    pub fn reset(&mut self, mut entries: Vec<Entry>) -> Result<(), Error> {
        for (_, message) in &mut entries {
            if let Message::Assistant(reply) = message {
                reply.blocks.retain(|block| !matches!(block, Block::Thinking { .. }));
                (reply.raw, reply.usage) = (None, Usage::default());
            }
        }
        if let Some((store, id)) = &mut self.stored {
            *id = store.new_context(self.round, &self.style, &entries)?;
        }
        (self.rounds, self.messages) = entries.into_iter().unzip();
        Ok(())
    }

    pub fn strip_thinking(&mut self) -> Result<(), Error> {
        self.reset(self.entries())
    }

    /// A reset that leaves no attachment. Says whether one of them came with this round.
    pub fn drop_attachments(&mut self) -> Result<bool, Error> {
        let (mut entries, mut own) = (self.entries(), false);
        for (round, message) in &mut entries {
            own |= message.drop_attachments() && *round == self.round.number;
        }
        self.reset(entries).map(|()| own)
    }

    /// A reset, if the house style has changed.
    pub fn set_style(&mut self, style: &str) -> Result<(), Error> {
        if self.style == style {
            return Ok(());
        }
        self.system = system_prompt::with_style(&self.bare_system, style);
        self.style = style.into();
        self.strip_thinking()
    }

    /// The calls of the last reply, if their results never came.
    pub fn unanswered(&self) -> Vec<ToolCall> {
        match self.messages.last() {
            Some(Message::Assistant(reply)) => reply.calls().cloned().collect(),
            _ => Vec::new(),
        }
    }

    /// The text of the latest reply.
    pub fn last_words(&self) -> String {
        let mut replies = self.messages.iter().filter_map(|message| match message {
            Message::Assistant(reply) => Some(reply),
            _ => None,
        });
        replies.next_back().map(Reply::text).unwrap_or_default()
    }
}
