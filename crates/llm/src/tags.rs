//! Parts thinking from text when both come in `content`, as `<think>…</think>` and then the answer.

use std::mem;

use crate::{Block, Delta, decode::OnDelta};

const THINK_END: &str = "</think>";
const TAGS: [(&str, &str); 2] = [("<think>", THINK_END), ("<thought>", "</thought>")];

#[derive(Default)]
pub struct Splitter {
    state: State,
    /// What may yet turn out to be part of a tag.
    held: String,
    thinking: String,
    text: String,
}

#[derive(Default, Clone, Copy)]
enum State {
    /// Only here does a tag open. Later on, it is something that the answer quotes.
    #[default]
    Start,
    Thinking {
        end: &'static str,
    },
    /// Text so far, unless a closing tag shows that the chat template wrote the opening one.
    Unsure,
    Text,
}

impl Splitter {
    /// Takes thinking that came in a field of its own.
    pub fn think(&mut self, piece: &str, on_delta: &mut OnDelta) {
        if !piece.is_empty() {
            self.thinking.push_str(piece);
            on_delta(Delta::Thinking(piece.to_owned()));
        }
    }

    pub fn push(&mut self, content: &str, on_delta: &mut OnDelta) {
        self.held.push_str(content);
        while self.advance(on_delta) {}
    }

    pub fn finish(mut self, on_delta: &mut OnDelta) -> Vec<Block> {
        self.release(self.held.len(), on_delta);
        let Self { thinking, text, .. } = self;
        let thinking = (!thinking.trim().is_empty()).then_some(Block::Thinking { text: thinking });
        let text = (!text.is_empty()).then_some(Block::Text { text });
        thinking.into_iter().chain(text).collect()
    }

    /// Passes on what is certain. True if it met a tag or changed state, so more may be.
    fn advance(&mut self, on_delta: &mut OnDelta) -> bool {
        let end = match self.state {
            State::Start => return self.open(),
            State::Thinking { end } => end,
            State::Unsure => THINK_END,
            State::Text => {
                self.release(self.held.len(), on_delta);
                return false;
            }
        };
        let Some(at) = self.held.find(end) else {
            let partial = self.held.rfind('<').filter(|&at| end.starts_with(&self.held[at..]));
            self.release(partial.unwrap_or(self.held.len()), on_delta);
            return false;
        };
        self.release(at, on_delta);
        let unsure = matches!(self.state, State::Unsure);
        let quoted = unsure && self.text.ends_with([' ', '`', '"', '“', '「']);
        if !quoted {
            self.held.drain(..end.len());
            if !self.text.is_empty() {
                self.thinking.push_str(&mem::take(&mut self.text));
                on_delta(Delta::WasThinking);
            }
        }
        self.state = State::Text;
        true
    }

    fn open(&mut self) -> bool {
        let start = self.held.trim_start();
        if let Some((rest, end)) =
            TAGS.iter().find_map(|(open, end)| Some((start.strip_prefix(open)?, *end)))
        {
            self.held = rest.to_owned();
            self.state = State::Thinking { end };
        } else if TAGS.iter().any(|(open, _)| open.starts_with(start)) {
            return false;
        } else {
            self.state = if self.thinking.is_empty() { State::Unsure } else { State::Text };
        }
        true
    }

    fn release(&mut self, length: usize, on_delta: &mut OnDelta) {
        let piece: String = self.held.drain(..length).collect();
        let (sofar, delta): (_, fn(String) -> Delta) = match self.state {
            State::Thinking { .. } => (&mut self.thinking, Delta::Thinking),
            State::Start | State::Unsure | State::Text => (&mut self.text, Delta::Text),
        };
        // Templates put blank lines around the tags. An indent is the model's own, and stays.
        let piece = if sofar.is_empty() { piece.trim_start_matches(['\r', '\n']) } else { &piece };
        if !piece.is_empty() {
            sofar.push_str(piece);
            on_delta(delta(piece.to_owned()));
        }
    }
}
