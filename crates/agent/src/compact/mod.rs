//! Keeps a context inside the model's window. Old tool output goes first, and only if that is
//! not enough is the conversation summarised. It happens between turns, so never between a call
//! and its result.

pub mod size;
mod summary;
mod trim;

use burnish_llm::Message;

use crate::run::{Halt, Run};
use crate::store::Entry;
use crate::transcript::{Body, Compaction};
use crate::{Error, brief, notes};

/// Less than this beside the brief and the house style is no room to work in.
const LEAST_ROOM: usize = 500;
/// In per cent: how much of what overflowed is tried next.
const AFTER_OVERFLOW: usize = 60;

#[derive(Clone, Copy, PartialEq)]
pub enum Why {
    NearlyFull,
    /// The provider counts more, or allows less, than was thought.
    Overflowed,
    Asked,
}

/// A context in the three parts that a compaction treats differently.
struct Parts {
    /// All but the tail, with the old output dropped.
    head: Vec<Entry>,
    /// Where the head has this round's prompt, which stays whole.
    opening: usize,
    /// The round's latest reply and what answers it, which the model has yet to see.
    tail: Vec<Entry>,
}

impl Run {
    pub fn is_nearly_full(&self) -> bool {
        size::of_context(&self.context).tokens > limit(self.model.context_tokens)
    }

    pub async fn compact(&mut self, why: Why) -> Result<(), Halt> {
        let brief = self.crew.brief()?;
        let Parts { mut head, opening, mut tail } = self.parts();
        let room = self.room(why, &brief, tokens(&head[opening..=opening]))?;

        // Unless half of the room is free afterwards, the next turns would each compact again.
        let is_enough = tokens(&head) <= room / 2 && tokens(&head) + tokens(&tail) <= room;
        let has_past = head.len() > 1;
        if why == Why::Asked || (has_past && !is_enough) {
            let said = if has_past { head.clone() } else { [&head[..], &tail[..]].concat() };
            let free = room.saturating_sub(tokens(&head[opening..=opening]));
            head = vec![
                (0, self.stand_in(&said, free, tail.is_empty()).await?),
                head.swap_remove(opening),
            ];
        } else if self.recorder.is_lead() {
            self.recorder.add(Body::Compaction(Compaction::Trimmed))?;
        }
        fit(&mut tail, room.saturating_sub(tokens(&head)));
        self.context.reset([head, tail].concat())?;
        brief::restate(&mut self.context, &brief)?;
        if self.is_nearly_full() {
            let needed = size::of_messages(self.context.messages());
            return Err(Error::PromptTooLong { needed, room }.into());
        }
        Ok(())
    }

    /// The estimated tokens that the messages may take afterwards.
    fn room(&self, why: Why, brief: &str, prompt: usize) -> Result<usize, Error> {
        let start = size::of_start(&self.context.system, &self.context.tools);
        let fixed = start + size::of_message(&notes::brief(brief));
        let room = room(self.model.context_tokens, fixed, prompt)?;
        let by_report = (fixed + room) as f64 / size::of_context(&self.context).density;
        let mut smaller = (by_report as usize).saturating_sub(fixed);
        if why == Why::Overflowed {
            smaller =
                smaller.min(size::of_messages(self.context.messages()) * AFTER_OVERFLOW / 100);
        }
        Ok(smaller.max(prompt + LEAST_ROOM / 2).min(room))
    }

    fn parts(&self) -> Parts {
        let mut head = self.context.entries();
        head.retain(|(_, message)| !notes::is_brief(message));
        let opening =
            head.iter().position(|(round, _)| *round == self.crew.round.number).unwrap_or(0);
        let last_reply = head.iter().rposition(|(_, it)| matches!(it, Message::Assistant(_)));
        let tail = head.split_off(last_reply.unwrap_or(0).max(opening + 1));
        for (_, (_, message)) in head.iter_mut().enumerate().filter(|(index, _)| *index != opening)
        {
            trim::drop_output(message);
        }
        Parts { head, opening, tail }
    }
}

/// The tokens that messages may take beside what is `fixed`, unless not even the prompt fits.
pub fn room(window: u32, fixed: usize, prompt: usize) -> Result<usize, Error> {
    let limit = limit(window);
    match limit.checked_sub(fixed).filter(|&room| room >= LEAST_ROOM) {
        None => Err(Error::NoRoom { needed: fixed + LEAST_ROOM, room: limit }),
        Some(room) if prompt > room => Err(Error::PromptTooLong { needed: prompt, room }),
        Some(room) => Ok(room),
    }
}

/// A quarter of the window is kept for the reply.
pub fn limit(window: u32) -> usize {
    window as usize * 3 / 4
}

fn tokens(entries: &[Entry]) -> usize {
    size::of_messages(entries.iter().map(|(_, message)| message))
}

/// Cuts the longest results, arguments and texts until the entries fit.
fn fit(entries: &mut [Entry], room: usize) {
    let mut each = room;
    while tokens(entries) > room && each > 0 {
        each = each * 4 / 5;
        for (_, message) in entries.iter_mut() {
            trim::shrink(message, each);
            trim::keep_end(message, each);
        }
    }
}
