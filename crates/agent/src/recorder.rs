//! Writes one round's transcript: each item goes to the event sink, and to the store.

use std::sync::Arc;
use std::time::Duration;

use burnish_draft::Origin;
use burnish_llm::Delta;

use crate::render::{self, Growing};
use crate::retry::RETRIES;
use crate::store::{Round, Store, Turn};
use crate::transcript::{Body, Item, Outcome, SessionEvent, ToolUse};
use crate::{Error, Mode};

pub type Sink = Arc<dyn Fn(SessionEvent) + Send + Sync>;

pub struct Recorder {
    store: Store,
    sink: Sink,
    round: Round,
    /// The turn that new items belong to. It is ahead of `round.turns` until its reply is whole,
    /// so that a turn which is tried again keeps its number.
    turn: u32,
    next_id: u32,
    passage: Option<Passage>,
}

#[derive(Clone, Copy, PartialEq)]
enum Voice {
    Thinking,
    Reply,
}

/// Thinking or a reply that is still streaming.
struct Passage {
    id: u32,
    voice: Voice,
    text: String,
    shown: usize,
    rendering: Growing,
}

impl Voice {
    fn body(self, text: String, planning: bool) -> Body {
        match self {
            Self::Thinking => Body::Thinking { text },
            Self::Reply => Body::Reply { text, planning },
        }
    }
}

impl Recorder {
    pub fn new(store: &Store, sink: &Sink, round: Round) -> Result<Self, Error> {
        let next_id = store.next_item(round.session)?;
        let (store, sink) = (store.clone(), sink.clone());
        Ok(Self { store, sink, round, turn: round.turns, next_id, passage: None })
    }

    pub fn start_turn(&mut self) {
        self.turn = self.round.turns + 1;
        let Round { session, number, .. } = self.round;
        (self.sink)(SessionEvent::TurnStarted { session, round: number, turn: self.turn });
    }

    pub fn retrying(&self, attempt: u32, wait: Duration, problem: burnish_llm::Error) {
        let (session, wait_ms) = (self.round.session, wait.as_millis() as u64);
        (self.sink)(SessionEvent::Retrying { session, attempt, of: RETRIES, wait_ms, problem });
    }

    pub fn count_turn(&mut self, turn: &Turn) -> Result<(), Error> {
        self.store.add_turn(self.round, turn)?;
        self.round.turns = self.turn;
        Ok(())
    }

    pub fn hear(&mut self, deltas: impl Iterator<Item = Delta>) -> Result<(), Error> {
        for delta in deltas {
            match delta {
                Delta::Thinking(text) => self.extend(Voice::Thinking, &text)?,
                Delta::Text(text) => self.extend(Voice::Reply, &text)?,
                Delta::Call => self.finish_passage(false)?,
            }
        }
        self.show_passage();
        Ok(())
    }

    /// `last_word` says that the model has nothing more to say or do in this round.
    pub fn finish_passage(&mut self, last_word: bool) -> Result<(), Error> {
        self.show_passage();
        let Some(Passage { id, voice, text, .. }) = self.passage.take() else { return Ok(()) };
        self.finish(id, voice.body(text, last_word && self.round.mode == Mode::Plan))
    }

    /// Stored before the call runs, so that after a crash its suggestions can be traced to it.
    pub fn start_tool(&mut self, tool: ToolUse) -> Result<u32, Error> {
        let item = self.new_item(Body::Tool(tool));
        self.store.put_item(self.round.session, &item)?;
        Ok(self.start(item))
    }

    pub fn origin(&self, item: u32) -> Origin {
        Origin::Tool { session: self.round.session.0, round: self.round.number, item }
    }

    /// The window hears of it even if it cannot be stored.
    pub fn finish(&self, id: u32, body: Body) -> Result<(), Error> {
        let item = Item { id, round: self.round.number, turn: self.turn, body };
        let stored = self.store.put_item(self.round.session, &item);
        self.announce(item);
        stored
    }

    /// An ending that cannot be stored is still shown, as that failure; the round is then closed
    /// like one that a crash cut short.
    pub fn end(mut self, outcome: Outcome) {
        self.turn = self.round.turns;
        let mut item = self.new_item(Body::Ending(outcome.clone()));
        if let Err(error) = self.store.end_round(self.round, &outcome, &item) {
            item.body = Body::Ending(Outcome::Failed { problem: error.into() });
        }
        self.announce(item);
    }

    pub fn announce(&self, item: Item) {
        let session = self.round.session;
        (self.sink)(SessionEvent::ItemFinished { session, item: render::view(item) });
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
        self.finish_passage(false)?;
        let item = self.new_item(voice.body(String::new(), false));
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

    fn start(&self, item: Item) -> u32 {
        let (session, id) = (self.round.session, item.id);
        (self.sink)(SessionEvent::ItemStarted { session, item: render::view(item) });
        id
    }

    fn new_item(&mut self, body: Body) -> Item {
        self.next_id += 1;
        Item { id: self.next_id - 1, round: self.round.number, turn: self.turn, body }
    }
}
