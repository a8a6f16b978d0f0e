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
        size::of_context(&self.context) > limit(self.model.context_tokens)
    }

    pub async fn compact(&mut self, why: Why) -> Result<(), Halt> {
        let brief = self.crew.brief()?;
        let fixed = size::of_start(&self.context.system, &self.context.tools)
            + size::of_message(&notes::brief(&brief));
        let Parts { head, opening, mut tail } = self.parts();
        let prompt = tokens(&head[opening..=opening]);
        let mut room = room(self.model.context_tokens, fixed, prompt)?;
        if why == Why::Overflowed {
            let held = size::of_messages(self.context.messages());
            room = room.min(held * 3 / 5).max(prompt + LEAST_ROOM / 2);
        }

        let leaves_room = tokens(&head) <= room / 2 && tokens(&head) + tokens(&tail) <= room;
        let entries = if head.len() == 1 || (leaves_room && why != Why::Asked) {
            fit(&mut tail, room.saturating_sub(tokens(&head)));
            self.report(Compaction::Trimmed)?;
            [head, tail].concat()
        } else {
            let carried = self.carried()?;
            let free = (room - prompt).saturating_sub(crate::tokens::estimate(&carried.plan));
            let earlier: Vec<_> = head.iter().map(|(_, message)| message).collect();
            let summary = self.summarise_in_sight(&earlier, free / 6, fixed + room).await?;
            let head = vec![(0, carried.note(&summary, free / 3)), head[opening].clone()];
            fit(&mut tail, room.saturating_sub(tokens(&head)));
            [head, tail].concat()
        };
        self.context.reset(entries)?;
        brief::restate(&mut self.context, &brief)?;
        if self.is_nearly_full() {
            return Err(Error::PromptTooLong {
                needed: size::of_messages(self.context.messages()),
                room,
            }
            .into());
        }
        Ok(())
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

    async fn summarise_in_sight(
        &self,
        earlier: &[&Message],
        length: usize,
        limit: usize,
    ) -> Result<String, Halt> {
        if !self.recorder.is_lead() {
            return self.summarise(earlier, length, limit).await;
        }
        let item = self.recorder.begin(Body::Compaction(Compaction::Working))?;
        let summary = self.summarise(earlier, length, limit).await;
        let how = summary
            .as_ref()
            .map_or(Compaction::Abandoned, |text| Compaction::Summarised { text: text.clone() });
        self.recorder.finish(item, Body::Compaction(how))?;
        summary
    }

    fn report(&self, how: Compaction) -> Result<(), Error> {
        if self.recorder.is_lead() { self.recorder.add(Body::Compaction(how)) } else { Ok(()) }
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
fn limit(window: u32) -> usize {
    window as usize * 3 / 4
}

fn tokens(entries: &[Entry]) -> usize {
    size::of_messages(entries.iter().map(|(_, message)| message))
}

/// Cuts the longest results and arguments until the entries fit.
fn fit(entries: &mut [Entry], room: usize) {
    let mut each = room;
    while tokens(entries) > room && each > 0 {
        each = each * 4 / 5;
        entries.iter_mut().for_each(|(_, message)| trim::shrink(message, each));
    }
}
