//! Makes, removes and lists a document's locks, comments and fences.

use std::collections::{HashMap, HashSet};

use super::{Applied, Document, Refusal};
use crate::anchor::{Anchor, Side};
use crate::wire::NoteView;
use crate::{Note, NoteBody, NoteId, SuggestionId};

impl Document {
    /// Every note, live or not.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The live ones, in text order.
    pub fn note_views(&self) -> Vec<NoteView> {
        self.live_notes().into_iter().map(|note| self.note_view(note)).collect()
    }

    /// The live ones in text order, each with its place in `proposed`.
    pub fn notes_in_proposed(&self) -> Vec<(&Note, Anchor)> {
        let overlay = self.overlay();
        let place = |note: &Note| match note.body {
            NoteBody::Lock => note.anchor.map(&overlay, Side::After, Side::Before),
            _ => note.anchor.map(&overlay, Side::Before, Side::After),
        };
        self.live_notes().into_iter().map(|note| (note, place(note))).collect()
    }

    /// Adds all of them, or none. Pending suggestions under a new lock go stale, and revive when it
    /// is removed.
    pub fn add_notes(
        &mut self,
        notes: Vec<(NoteId, Anchor, NoteBody)>,
    ) -> Result<Applied, Refusal> {
        for (_, anchor, body) in &notes {
            if anchor.from > anchor.to || self.text.get_byte_slice(anchor.range()).is_none() {
                return Err(Refusal::Range);
            }
            let is_empty = match body {
                NoteBody::Lock => anchor.is_point(),
                NoteBody::Comment { text, .. } => text.trim().is_empty(),
                NoteBody::Fence => false,
            };
            if is_empty {
                return Err(Refusal::EmptyNote);
            }
        }
        let first = self.notes.len();
        self.notes.extend(notes.into_iter().map(|(id, anchor, body)| Note::new(id, anchor, body)));
        Ok(self.report(&Vec::from_iter(first..self.notes.len()), HashSet::new()))
    }

    /// Unlocks, resolves or releases notes, or undoes that.
    pub fn set_removed(&mut self, ids: &[NoteId], removed: bool) -> Result<Applied, Refusal> {
        let places: HashMap<_, _> = self.notes.iter().map(|note| note.id).zip(0..).collect();
        let indexes = ids.iter().map(|id| places.get(id).copied().ok_or(Refusal::NoNote(*id)));
        let indexes = indexes.collect::<Result<Vec<usize>, _>>()?;
        indexes.iter().for_each(|&index| self.notes[index].removed = removed);
        Ok(self.report(&indexes, HashSet::new()))
    }

    /// Settles the suggestions, and reports the notes at these indexes along with them.
    pub(super) fn report(&mut self, notes: &[usize], changed: HashSet<SuggestionId>) -> Applied {
        let mut applied = self.settle(changed);
        for note in notes.iter().map(|&index| &self.notes[index]) {
            if note.is_live() {
                applied.notes.push(self.note_view(note));
            } else {
                applied.removed_notes.push(note.id);
            }
        }
        applied
    }

    fn live_notes(&self) -> Vec<&Note> {
        let mut live: Vec<_> = self.notes.iter().filter(|note| note.is_live()).collect();
        live.sort_by_key(|note| (note.anchor, note.id));
        live
    }

    fn note_view(&self, note: &Note) -> NoteView {
        let (from, to) = self.offsets(note.anchor);
        NoteView { id: note.id, from, to, body: note.body.clone() }
    }
}
