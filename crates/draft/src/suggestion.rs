//! A proposed change to a draft: inert data until the writer accepts it.

use std::ops::Range;

use ropey::Rope;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::NoteId;
use crate::anchor::{Anchor, Side, splice};
use crate::follow::Cut;
use crate::prose::Replacement;

/// Unique in a workspace, and never used twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct SuggestionId(pub u32);

/// Who proposed a suggestion.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Origin {
    /// One tool call, named by its item in the session's transcript.
    Tool { session: u32, round: u32, item: u32 },
    /// The writer asked to take back what was accepted from this round.
    Undo { session: u32, round: u32 },
    /// A round that has since been removed from its session.
    Rewound,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Pending,
    /// The writer typed over words that it changes. It revives when they read as before.
    Stale,
    Accepted,
    Rejected,
    /// A later Edit took it into a new suggestion, or undid it.
    Merged,
}

/// Who proposes a change, and why.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    pub origin: Origin,
    pub reason: String,
    /// Changes outside it, in any draft, are refused.
    pub fence: Option<NoteId>,
}

/// An accepted suggestion is the mirror image of a pending one: its new text stands in the
/// draft, and its hunks lead back to the old. So accept and undo are the same move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion {
    pub id: SuggestionId,
    pub state: State,
    /// From the start of the first hunk to the end of the last.
    pub anchor: Anchor,
    pub old: String,
    pub new: String,
    pub reason: String,
    pub origin: Origin,
    hunks: Vec<Hunk>,
    /// Set while the anchor does not read as `standing`.
    pub(crate) cut: Option<Cut>,
    /// Where an anchor that is a point goes when text is typed right there.
    pub(crate) lean: Side,
}

/// One run of changed words, as a range of `old` and a range of `new`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Hunk {
    old: Range<usize>,
    new: Range<usize>,
}

impl Suggestion {
    /// A pending suggestion to make `hunks`, of which there is at least one, in `text`.
    pub(crate) fn new(
        id: SuggestionId,
        source: Source,
        text: &Rope,
        hunks: &[Replacement],
    ) -> Self {
        let mut suggestion = Self {
            id,
            state: State::Pending,
            anchor: Anchor::from(0..0),
            old: String::new(),
            new: String::new(),
            reason: source.reason,
            origin: source.origin,
            hunks: Vec::new(),
            cut: None,
            lean: Side::After,
        };
        suggestion.set_hunks(text, hunks);
        suggestion
    }

    /// Whether it still waits for the writer's decision.
    pub fn is_open(&self) -> bool {
        matches!(self.state, State::Pending | State::Stale)
    }

    /// What the draft reads at the anchor, unless that was typed over.
    pub(crate) fn standing(&self) -> &str {
        if self.state == State::Accepted { &self.new } else { &self.old }
    }

    /// The changes to the draft that accept it or, once it is accepted, take it back.
    pub(crate) fn hunks(&self) -> impl ExactSizeIterator<Item = Replacement> {
        self.hunks.iter().map(|hunk| {
            let (here, text) = match self.state {
                State::Accepted => (&hunk.new, &self.old[hunk.old.clone()]),
                _ => (&hunk.old, &self.new[hunk.new.clone()]),
            };
            let range = self.anchor.from + here.start..self.anchor.from + here.end;
            Replacement { range, text: text.to_owned() }
        })
    }

    /// The inverse of `hunks`: takes the anchor and both texts from changes to `text`.
    pub(crate) fn set_hunks(&mut self, text: &Rope, hunks: &[Replacement]) {
        let (Some(first), Some(last)) = (hunks.first(), hunks.last()) else { return };
        let from = first.range.start;
        self.anchor = Anchor { from, to: last.range.end };
        self.old = text.byte_slice(self.anchor.range()).into();
        self.new = splice(&self.old, from, hunks);
        self.hunks.clear();
        for hunk in hunks {
            let old = hunk.range.start - from..hunk.range.end - from;
            let start = self.hunks.last().map_or(0, |last| last.new.end + old.start - last.old.end);
            self.hunks.push(Hunk { old, new: start..start + hunk.text.len() });
        }
        if self.state == State::Accepted {
            std::mem::swap(&mut self.old, &mut self.new);
            self.hunks.iter_mut().for_each(|hunk| std::mem::swap(&mut hunk.old, &mut hunk.new));
        }
    }
}
