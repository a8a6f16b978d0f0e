//! Listing suggestions and deciding on them, with no editor.

use std::collections::{BTreeMap, HashMap, HashSet};

use burnish_draft::warnings::{self, Acceptable, MoveHalf};
use burnish_draft::wire::SuggestionView;
use burnish_draft::{Anchor, Applied, Document, Origin, Rope, State, Suggestion, SuggestionId};
use rusqlite::OptionalExtension;

use crate::draft::Draft;
use crate::journal::from_json;
use crate::wire::DraftId;
use crate::{Error, Workspace};

/// The most characters of its line that are shown on each side of a suggestion.
const CONTEXT: usize = 40;

/// A pending suggestion with enough around it to be judged away from the page.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    pub draft: String,
    /// Counted from 1.
    pub line: usize,
    pub before: String,
    pub after: String,
    pub suggestion: SuggestionView,
    pub is_guess: bool,
    /// The moves that it is half of.
    pub halves: Vec<MoveHalf>,
}

/// A suggestion and what became of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Made {
    pub id: SuggestionId,
    pub origin: Origin,
    pub state: State,
    pub draft: String,
    pub old: String,
    /// As it was suggested.
    pub new: String,
    /// The writer's own wording, if that is what was accepted.
    pub adjusted: Option<String>,
}

impl Workspace {
    /// In draft and then text order. A draft that cannot be read is left out, with a notice.
    pub fn pending(&self) -> Result<Vec<Listed>, Error> {
        // A stale one may have revived while the workspace was closed.
        let sql = "SELECT DISTINCT draft FROM suggestions WHERE state IN ('pending', 'stale')";
        let waiting: HashSet<(u32,)> = self.database.rows(sql, [])?.into_iter().collect();
        let mut all = Vec::new();
        for entry in self.drafts().iter().filter(|entry| waiting.contains(&(entry.id.0,))) {
            match self.peek(entry.id, listed) {
                Ok(listed) => all.extend(listed),
                Err(error) => self.notice(error),
            }
        }
        let mut halves: HashMap<_, Vec<_>> = HashMap::new();
        self.halves()?.into_iter().for_each(|half| halves.entry(half.id).or_default().push(half));
        for listed in &mut all {
            listed.halves = halves.remove(&listed.suggestion.id).unwrap_or_default();
        }
        Ok(all)
    }

    /// The pending suggestions, in any draft, that are halves of moves.
    pub fn halves(&self) -> Result<Vec<MoveHalf>, Error> {
        Ok(warnings::halves(&self.unaccepted()?))
    }

    /// Which of `ids` may be accepted all at once.
    pub fn sift(&self, ids: &[SuggestionId], with_warnings: bool) -> Result<Acceptable, Error> {
        Ok(warnings::acceptable(&self.unaccepted()?, ids, with_warnings))
    }

    /// The pending suggestions with the paths of their drafts, and the stale or rejected ones of the
    /// same sessions and people. They are read from the records, so that no draft is loaded or locked.
    fn unaccepted(&self) -> Result<Vec<(String, Suggestion)>, Error> {
        let sql = "SELECT path, body FROM suggestions JOIN drafts ON drafts.id = draft
                   WHERE state = 'pending' OR state IN ('stale', 'rejected') AND (
                       session IN (SELECT session FROM suggestions WHERE state = 'pending')
                       OR body ->> '$.origin.type' = 'person')";
        let rows: Vec<(String, String)> = self.database.rows(sql, [])?;
        // A damaged row is reported when its own draft is read, and holds up no other.
        Ok(rows
            .into_iter()
            .filter_map(|(path, body)| Some((path, from_json(&body).ok()?)))
            .collect())
    }

    /// Accepts all of them and saves, or accepts none.
    pub fn accept(&self, ids: &[SuggestionId]) -> Result<(), Error> {
        self.decide(ids, |draft, document, ids| {
            self.check_changeable(draft)?;
            Ok(document.accept(ids)?)
        })
    }

    /// Rejects all of them, or none.
    pub fn reject(&self, ids: &[SuggestionId]) -> Result<(), Error> {
        self.decide(ids, |_, document, ids| Ok(document.reject(ids)?))
    }

    /// The last to be rejected comes first.
    pub fn rejected(&self, id: DraftId) -> Result<Vec<SuggestionView>, Error> {
        self.peek(id, |draft| draft.document.rejected())
    }

    /// Every suggestion that a session made, oldest first.
    pub fn made_in(&self, session: u32) -> Result<Vec<Made>, Error> {
        let sql = "SELECT path, body FROM suggestions JOIN drafts ON drafts.id = draft
                   WHERE session = ? ORDER BY suggestions.id";
        let rows: Vec<(String, String)> = self.database.rows(sql, [session])?;
        let made = |(draft, body): (String, String)| {
            let suggestion: Suggestion = from_json(&body)?;
            let offered = suggestion.offered().map(str::to_owned);
            let Suggestion { id, origin, state, old, new, .. } = suggestion;
            let adjusted = offered.is_some().then(|| new.clone());
            Ok(Made { id, origin, state, draft, old, new: offered.unwrap_or(new), adjusted })
        };
        rows.into_iter().map(made).collect()
    }

    /// Tries a decision on a copy of each draft that it concerns before it changes any.
    fn decide(
        &self,
        ids: &[SuggestionId],
        decision: impl Fn(&Draft, &mut Document, &[SuggestionId]) -> Result<Applied, Error>,
    ) -> Result<(), Error> {
        self.check_writing()?;
        let mut by_draft: BTreeMap<DraftId, Vec<SuggestionId>> = BTreeMap::new();
        for &id in ids {
            by_draft.entry(self.draft_of(id)?).or_default().push(id);
        }
        self.with_drafts(&by_draft.keys().copied().collect(), |drafts| {
            let mut decided = Vec::new();
            for (draft, ids) in drafts.into_iter().zip(by_draft.values()) {
                let mut document = draft.document.clone();
                let applied = decision(draft, &mut document, ids)?;
                decided.push((draft, document, applied));
            }
            let mut saved = Ok(());
            for (draft, document, applied) in decided {
                let changes_text = !applied.splices.is_empty();
                self.before_accepting(draft, &applied);
                self.commit(draft, document, applied)?;
                if changes_text {
                    saved = saved.and(self.write_out(draft));
                }
            }
            saved
        })
    }

    fn draft_of(&self, SuggestionId(id): SuggestionId) -> Result<DraftId, Error> {
        let sql = "SELECT draft FROM suggestions WHERE id = ?";
        let draft = self
            .database
            .with(|db| db.prepare_cached(sql)?.query_row([id], |row| row.get(0)).optional())?;
        draft.map(DraftId).ok_or(Error::NoSuggestion { id })
    }
}

fn listed(draft: &Draft) -> Vec<Listed> {
    let text = draft.document.text();
    let list = |suggestion: &Suggestion| {
        let (before, after) = surroundings(text, suggestion.anchor);
        Listed {
            draft: draft.path.to_string(),
            line: text.byte_to_line(suggestion.anchor.from) + 1,
            before,
            after,
            suggestion: draft.document.view(suggestion),
            is_guess: suggestion.is_guess(),
            halves: Vec::new(),
        }
    };
    draft.document.pending().map(list).collect()
}

/// Some of the line before a place and after it.
pub(crate) fn surroundings(text: &Rope, place: Anchor) -> (String, String) {
    let before = outwards(text.chars_at(text.byte_to_char(place.from)).reversed());
    let after = outwards(text.chars_at(text.byte_to_char(place.to)));
    (before.into_iter().rev().collect(), after.into_iter().collect())
}

/// To the end of the line or, if that is far, to the end of a word and an ellipsis.
fn outwards(letters: impl Iterator<Item = char>) -> Vec<char> {
    let mut shown: Vec<_> = letters.take_while(|&c| c != '\n').take(CONTEXT + 1).collect();
    if shown.len() > CONTEXT {
        // Chinese has no spaces, and can be cut anywhere.
        let space = shown.iter().rposition(|c| c.is_whitespace()).filter(|&at| at >= CONTEXT / 2);
        shown.truncate(space.unwrap_or(CONTEXT));
        shown.push('…');
    }
    shown
}
