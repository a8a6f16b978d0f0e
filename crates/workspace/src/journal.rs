//! Keeps a draft's changes, suggestions and notes in the database, as a checkpoint and what followed it.

use std::collections::HashSet;

use burnish_draft::prose::Replacement;
use burnish_draft::{Applied, Document, NoteId, Record, Rope, SuggestionId};
use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;
use crate::folder::Fingerprint;
use crate::wire::DraftId;

/// A saved draft starts from a new checkpoint after this many entries, to keep replay quick.
const LONGEST: u32 = 2_000;

/// A change as it is stored.
pub(crate) type Pieces = Vec<(usize, usize, String)>;

#[derive(Clone, Default)]
pub(crate) struct Journal {
    /// Entries since the checkpoint. None when there is to be a new one, of the file's text.
    length: Option<u32>,
    /// What the database does not hold yet, which is nothing unless a write failed.
    changes: Vec<Pieces>,
    touched: HashSet<SuggestionId>,
    touched_notes: HashSet<NoteId>,
}

/// A draft as the database has it.
#[derive(Default)]
pub(crate) struct Replayed {
    pub journal: Journal,
    pub document: Document,
    /// The file's text and fingerprint when it was last read or written.
    pub saved: Rope,
    pub print: Option<Fingerprint>,
    pub unsaved: bool,
}

/// A draft as it is to be stored.
pub(crate) struct Standing<'a> {
    pub id: DraftId,
    pub document: &'a Document,
    pub saved: &'a Rope,
    pub print: Option<Fingerprint>,
    pub unsaved: bool,
}

impl Journal {
    pub(crate) fn note(&mut self, applied: &Applied) {
        self.note_change(applied.change.pieces());
        self.touched.extend(applied.suggestions.iter().map(|suggestion| suggestion.id));
        self.touched_notes.extend(applied.notes.iter().map(|note| note.id));
        self.touched_notes.extend(&applied.removed_notes);
    }

    /// Starts again from the file's text, which `unsaved` leads from to the draft's.
    pub(crate) fn restart(&mut self, unsaved: &[Replacement]) {
        self.length = None;
        self.changes.clear();
        self.note_change(unsaved);
    }

    fn note_change(&mut self, pieces: &[Replacement]) {
        if !pieces.is_empty() {
            self.changes.push(to_pieces(pieces));
        }
    }

    /// Whether it has something that the database could not take.
    pub(crate) fn is_behind(&self) -> bool {
        !(self.changes.is_empty() && self.touched.is_empty() && self.touched_notes.is_empty())
    }

    /// Whether the next flush writes nothing but what is noted from now on.
    pub(crate) fn only_appends(&self) -> bool {
        !self.is_behind() && self.length.is_some_and(|length| length <= LONGEST)
    }

    /// Writes what was noted, in one transaction. If that fails it is kept for the next time.
    pub(crate) fn flush(&mut self, db: &mut Connection, draft: &Standing) -> Result<(), Error> {
        if !draft.unsaved && self.length.is_none_or(|length| length > LONGEST) {
            self.restart(&[]);
        }
        let id = draft.id.0;
        let (suggestions, notes) = (draft.document.suggestions(), draft.document.notes());
        let fresh = self.length.is_none();
        let kept = !fresh || draft.unsaved || !suggestions.is_empty() || !notes.is_empty();
        let db = db.transaction()?;
        if fresh {
            db.prepare_cached("DELETE FROM journal WHERE draft = ?")?.execute([id])?;
            db.prepare_cached("DELETE FROM checkpoints WHERE draft = ?")?.execute([id])?;
        }
        if fresh && kept {
            let text = String::from(draft.saved);
            db.execute("INSERT INTO checkpoints VALUES (?, ?)", params![id, text])?;
        }
        let mut entry = self.length.unwrap_or(0);
        for pieces in &self.changes {
            entry += 1;
            let sql = "INSERT INTO journal VALUES (?, ?, ?)";
            db.prepare_cached(sql)?.execute(params![id, entry, to_json(pieces)?])?;
        }
        for suggestion in suggestions.iter().filter(|s| fresh || self.touched.contains(&s.id)) {
            let sql = "REPLACE INTO suggestions (id, draft, entry, body) VALUES (?, ?, ?, ?)";
            let body = to_json(suggestion)?;
            db.prepare_cached(sql)?.execute(params![suggestion.id.0, id, entry, body])?;
        }
        for note in notes.iter().filter(|note| fresh || self.touched_notes.contains(&note.id)) {
            let sql = "REPLACE INTO notes VALUES (?, ?, ?, ?)";
            db.prepare_cached(sql)?.execute(params![note.id.0, id, entry, to_json(note)?])?;
        }
        if fresh || !draft.unsaved {
            let (size, hash) = draft.print.map(|print| (print.size, print.hash)).unzip();
            let saved = if draft.unsaved { 0 } else { entry };
            let sql = "UPDATE drafts SET size = ?, hash = ?, saved = ? WHERE id = ?";
            db.prepare_cached(sql)?.execute(params![size, hash, saved, id])?;
        }
        db.commit()?;
        *self = Self { length: kept.then_some(entry), ..Self::default() };
        Ok(())
    }

    /// None for a draft that its file says everything about.
    pub(crate) fn replay(db: &mut Connection, id: DraftId) -> Result<Option<Replayed>, Error> {
        // One transaction, because a writer may be at work in another process.
        let db = db.transaction()?;
        let sql = "SELECT text, saved, size, hash FROM checkpoints JOIN drafts ON id = draft
                   WHERE id = ?";
        let checkpoint = db.prepare_cached(sql)?.query_row([id.0], |row| {
            let print = Option::zip(row.get(2)?, row.get(3)?);
            let print = print.map(|(size, hash)| Fingerprint { size, hash });
            Ok((row.get::<_, String>(0)?, row.get::<_, u32>(1)?, print))
        });
        let Some((text, saved_at, print)) = checkpoint.optional()? else { return Ok(None) };
        let sql = "SELECT entry, 0 AS kind, pieces FROM journal WHERE draft = ?1
                   UNION ALL SELECT entry, 1, body FROM suggestions
                   WHERE draft = ?1 AND state != 'merged'
                   UNION ALL SELECT entry, 2, body FROM notes WHERE draft = ?1
                   ORDER BY entry, kind";
        let mut query = db.prepare_cached(sql)?;
        let (mut in_file, mut later, mut length) = (Vec::new(), Vec::new(), 0);
        for row in query.query_map([id.0], |row| <(u32, u8, String)>::try_from(row))? {
            let (entry, kind, json) = row?;
            let record = match kind {
                0 => change_from_json(&json)?,
                1 => Record::Suggestion(from_json(&json)?),
                _ => Record::Note(from_json(&json)?),
            };
            length = entry;
            if entry <= saved_at { in_file.push(record) } else { later.push(record) }
        }
        let mut document = Document::new(&text);
        document.restore(in_file).map_err(Error::storage)?;
        let saved = document.text().clone();
        document.restore(later).map_err(Error::storage)?;
        let journal = Self { length: Some(length), ..Self::default() };
        Ok(Some(Replayed { journal, document, saved, print, unsaved: length > saved_at }))
    }
}

pub(crate) fn to_pieces(change: &[Replacement]) -> Pieces {
    change.iter().map(|piece| (piece.range.start, piece.range.end, piece.text.clone())).collect()
}

pub(crate) fn change_from_json(json: &str) -> Result<Record, Error> {
    let pieces = from_json::<Pieces>(json)?.into_iter();
    Ok(Record::Change(
        pieces.map(|(from, to, text)| Replacement { range: from..to, text }).collect(),
    ))
}

pub(crate) fn to_json(value: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(value).map_err(Error::storage)
}

pub(crate) fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(Error::storage)
}
