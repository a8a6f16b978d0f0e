//! Gathers the pieces of a streaming reply into items of thinking and of text.

use burnish_llm::Delta;

use super::Recorder;
use crate::render::Growing;
use crate::transcript::{Body, SessionEvent};
use crate::{Error, Mode, plan};

/// Thinking or a reply that is still streaming.
pub(super) struct Passage {
    id: u32,
    voice: Voice,
    text: String,
    shown: usize,
    rendering: Growing,
}

/// How a passage ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Close {
    GoesOn,
    /// The model has nothing more to say or do in this round.
    LastWord,
    Broken,
}

#[derive(Clone, Copy, PartialEq)]
enum Voice {
    Thinking,
    Reply,
}

impl Voice {
    fn body(self, text: String, planning: bool, broken: bool) -> Body {
        match self {
            Self::Thinking => Body::Thinking { text },
            Self::Reply => Body::Reply { text, planning, broken, revised: None },
        }
    }
}

impl Recorder {
    pub fn hear(&mut self, deltas: impl Iterator<Item = Delta>) -> Result<(), Error> {
        let is_lead = self.is_lead();
        for delta in deltas.filter(|_| is_lead) {
            match delta {
                Delta::Thinking(text) => self.extend(Voice::Thinking, &text)?,
                Delta::Text(text) => self.extend(Voice::Reply, &text)?,
                Delta::WasThinking => {
                    if let Some(passage) = &mut self.passage {
                        passage.voice = Voice::Thinking;
                    }
                }
                Delta::Call => self.finish_passage(Close::GoesOn)?,
            }
        }
        self.show_passage();
        Ok(())
    }

    pub fn finish_passage(&mut self, close: Close) -> Result<(), Error> {
        self.show_passage();
        let Some(Passage { id, voice, text, .. }) = self.passage.take() else { return Ok(()) };
        let planning = close == Close::LastWord
            && self.round.mode == Mode::Plan
            && !plan::lists_choices(&self.store.prompt(self.round)?, &text);
        self.finish(id, voice.body(text, planning, close == Close::Broken))
    }

    fn extend(&mut self, voice: Voice, text: &str) -> Result<(), Error> {
        if let Some(passage) = self.passage.as_mut().filter(|passage| passage.voice == voice) {
            passage.text.push_str(text);
            return Ok(());
        }
        // Many models put blank lines between their thinking and their calls.
        let text = text.trim_start();
        if voice == Voice::Reply && text.is_empty() {
            return Ok(());
        }
        self.finish_passage(Close::GoesOn)?;
        let item = self.new_item(voice.body(String::new(), false, false));
        let id = self.start(item);
        self.passage =
            Some(Passage { id, voice, text: text.into(), shown: 0, rendering: Growing::default() });
        Ok(())
    }

    fn show_passage(&mut self) {
        let Some(passage) = &mut self.passage else { return };
        if passage.shown == passage.text.len() {
            return;
        }
        let text = passage.text[passage.shown..].to_owned();
        passage.shown = passage.text.len();
        let (first_block, blocks) = passage.rendering.render(&passage.text);
        let (session, id) = (self.round.session, passage.id);
        (self.sink)(SessionEvent::ItemDelta { session, id, text, first_block, blocks });
    }
}
