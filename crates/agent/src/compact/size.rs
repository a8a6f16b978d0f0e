//! How much of the window a context takes.

use burnish_llm::{Block, Message, ToolSpec, Usage};

use crate::context::Context;
use crate::tokens;

/// The roles, ids and brackets around a message, a call or a result.
const FRAMING: usize = 30;

/// What the provider last reported, and an estimate of what has been added since.
pub fn of_context(context: &Context) -> usize {
    let (start, messages) = (of_start(&context.system, &context.tools), context.messages());
    let estimate = start + of_messages(messages);
    let reported = messages.iter().enumerate().rev().find_map(|(index, message)| {
        let Message::Assistant(reply) = message else { return None };
        let Usage { input, cache_read, cache_write, output } = reply.usage;
        let sent = (input + cache_read + cache_write) as usize;
        // No tokenizer is that frugal: the server has reported nothing, or not what it had cached.
        let is_credible = sent * 4 >= start + of_messages(&messages[..index]);
        Some(is_credible.then(|| sent + output as usize + of_messages(&messages[index + 1..])))
    });
    reported.flatten().unwrap_or(estimate)
}

/// The system prompt, the house style and the tools.
pub fn of_start(system: &str, tools: &[ToolSpec]) -> usize {
    tokens::estimate(system) + tokens::estimate(&serde_json::json!(tools).to_string())
}

pub fn of_messages<'a>(messages: impl IntoIterator<Item = &'a Message>) -> usize {
    messages.into_iter().map(of_message).sum()
}

/// Thinking is left out: it is either counted in reported usage, or gone after a reset.
pub fn of_message(message: &Message) -> usize {
    let framed = |text: &str| FRAMING + tokens::estimate(text);
    match message {
        Message::User { text, attachments } => {
            framed(text) + attachments.iter().map(|it| it.tokens()).sum::<usize>()
        }
        Message::Assistant(reply) => (reply.blocks.iter())
            .map(|block| match block {
                Block::Thinking { .. } => 0,
                Block::Text { text } => framed(text),
                Block::Call(call) => framed(&call.arguments),
            })
            .sum(),
        Message::Results { results } => results.iter().map(|result| framed(&result.text)).sum(),
    }
}
