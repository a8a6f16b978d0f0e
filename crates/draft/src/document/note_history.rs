//! Puts notes back exactly where they were when an editor undoes or redoes a change.
//!
//! A note finds its words again by itself, after a restart too, but can be misled by the same words
//! coming back in other pieces. This follows the editor's history instead, and is not stored.

use std::collections::VecDeque;
use std::sync::Arc;

use ropey::Rope;

use super::Document;
use crate::NoteBody;
use crate::anchor::Anchor;
use crate::wire::Effect;

/// How many changes back the places of notes are known. Each keystroke is one.
const DEPTH: usize = 500;

#[derive(Debug, Clone, Default)]
pub(super) struct NoteHistory {
    /// The last comes first, as in `undone`.
    done: VecDeque<Arc<NotePlaces>>,
    undone: VecDeque<Arc<NotePlaces>>,
}

/// A text, and where its locks and comments lay, each by its index.
#[derive(Debug)]
pub(super) struct NotePlaces {
    text: Rope,
    places: Vec<(usize, Anchor)>,
}

impl NotePlaces {
    /// Notes that the next change pastes had no words before it.
    pub(super) fn lacks(&mut self, pasted: impl Iterator<Item = usize>) {
        self.places.extend(pasted.map(|index| (index, Anchor::from(0..0))));
    }
}

impl Document {
    pub(super) fn note_places(&self) -> NotePlaces {
        let notes = self.notes.iter().enumerate().filter(|(_, note)| note.body != NoteBody::Fence);
        let places = notes.map(|(index, note)| (index, note.anchor)).collect();
        NotePlaces { text: self.text.clone(), places }
    }

    /// Ends a change that began at `left`, and returns the indexes of the notes that it put back.
    pub(super) fn put_notes_back(&mut self, left: NotePlaces, effects: &[Effect]) -> Vec<usize> {
        if left.places.is_empty() {
            return Vec::new();
        }
        let NoteHistory { done, undone } = &mut self.note_history;
        let (behind, ahead) = if effects.contains(&Effect::Undo) {
            (undone, Some(done))
        } else if effects.contains(&Effect::Redo) {
            (done, Some(undone))
        } else {
            undone.clear();
            (done, None)
        };
        behind.push_front(Arc::new(left));
        behind.truncate(DEPTH);
        // One undo can go back over many keystrokes.
        let reached = ahead.and_then(|ahead| {
            let steps = ahead.iter().position(|earlier| earlier.text == self.text)?;
            ahead.drain(..=steps).next_back()
        });
        let mut moved = Vec::new();
        for &(index, place) in reached.iter().flat_map(|earlier| &earlier.places) {
            if std::mem::replace(&mut self.notes[index].anchor, place) != place {
                moved.push(index);
            }
        }
        moved
    }
}
