//! Places what the proofreader or a person found in an earlier text on the draft as it now stands.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

use burnish_draft::prose::difference;
use burnish_draft::{
    Anchor, Applied, Author, Change, Comment, Document, Fate, Found, NoteBody, Obstacle, Origin,
    Proposed, Refusal, Rope, Side, SuggestionId,
};

use super::notes::comment_by;
use crate::drafts::{Draft, Drafts, FileState};
use crate::error::Error;
use crate::files::codec::with_lf;
use crate::files::{DraftPath, check_size};
use crate::wire::DraftId;

/// In characters: the marks and line ends between two paragraphs' words.
const WIDEST_GAP: usize = 40;

/// What came of a returned file's marks.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct PlacedMarks {
    /// Each with its author's name.
    pub changes: Vec<(String, Fate)>,
    /// The new ones: not those that the draft has, or had until they were resolved.
    pub comments: Vec<Comment>,
}

pub struct Findings {
    pub(crate) drafts: Arc<Drafts>,
}

impl Findings {
    /// The suggestions made of `found`, whose ranges count in `text_checked`. One gives none if its
    /// words have been typed over since, are under a suggestion or a lock, or if the writer has
    /// rejected it.
    pub fn suggest(
        &self,
        path: &DraftPath,
        origin: Origin,
        text_checked: &str,
        found: Vec<Found>,
    ) -> Result<Vec<SuggestionId>, Error> {
        found.iter().try_for_each(|found| check_range(text_checked, &found.range))?;
        self.drafts.change(self.drafts.catalog.id(path)?, |draft| {
            let typing = typing_since(draft, text_checked)?;
            let untouched = found.into_iter().filter_map(|found| {
                let place = Anchor::from(found.range);
                let range = place.map(&typing, Side::Before, Side::Before).range();
                let found = Found { range, new: with_lf(&found.new), ..found };
                typing.touching(place).is_empty().then_some(found)
            });
            let mut document = draft.document.clone();
            let next_id = || draft.store.overlay.next_suggestion();
            let Proposed { applied, ids, .. } =
                document.suggest_found(untouched.collect(), path.syntax(), &origin, next_id)?;
            commit_if_any(draft, document, applied).map(|()| ids)
        })
    }

    /// Takes back the proofreader's open suggestions. They are not rejected, so it may make them
    /// again.
    pub fn withdraw_proofreading(&self, path: &DraftPath) -> Result<(), Error> {
        self.drafts.change(self.drafts.catalog.id(path)?, |draft| {
            draft.check_exists()?;
            withdraw(draft, &Origin::Proofreader)
        })
    }

    /// Ranges count in `sent`. A change that has no room as a suggestion goes in the margin, in the
    /// words that `wording` gives its old and new text, unless the writer has rejected it.
    pub fn place_returned(
        &self,
        id: DraftId,
        sent: &str,
        changes: Vec<(String, Found)>,
        comments: Vec<Comment>,
        wording: impl Fn(&str, &str) -> String,
    ) -> Result<PlacedMarks, Error> {
        self.drafts.change(id, |draft| {
            let typing = typing_since(draft, sent)?;
            place(draft, (sent, &typing), changes, comments, wording)
        })
    }

    /// As `place_returned`, for a new draft whose file `create` writes with `text`. The marks are
    /// stored first, as if the file had been deleted, so a kill never leaves the draft without them.
    pub fn place_imported(
        &self,
        (path, text): (&DraftPath, &str),
        changes: Vec<(String, Found)>,
        comments: Vec<Comment>,
        wording: impl Fn(&str, &str) -> String,
        create: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(DraftId, PlacedMarks), Error> {
        check_size(path, text.len())?;
        self.drafts.change(self.drafts.catalog.register_new(path)?, |draft| {
            let (read, file) = FileState::decode(path, text.as_bytes())?;
            draft
                .take_in(difference(&draft.text(), &read), FileState { present: false, ..file })?;
            // An import that was killed may have left its suggestions.
            for name in BTreeSet::from_iter(changes.iter().map(|(name, _)| name)) {
                withdraw(draft, &Origin::Person { name: name.clone() })?;
            }
            let typing = Change::new(difference(text, &read));
            let placed = place(draft, (text, &typing), changes, comments, wording)?;
            create()?;
            draft.refresh().map(|()| (draft.id, placed))
        })
    }
}

/// `typing` leads from `sent` to the draft's text.
fn place(
    draft: &mut Draft,
    (sent, typing): (&str, &Change),
    changes: Vec<(String, Found)>,
    comments: Vec<Comment>,
    wording: impl Fn(&str, &str) -> String,
) -> Result<PlacedMarks, Error> {
    let ranges = changes.iter().map(|(_, found)| &found.range);
    let mut ranges = ranges.chain(comments.iter().map(|comment| &comment.range));
    ranges.try_for_each(|range| check_range(sent, range))?;
    let mut placed = PlacedMarks { changes: Vec::new(), comments };
    for (name, found) in by_author(changes) {
        let (origin, syntax) = (Origin::Person { name: name.clone() }, draft.path.syntax());
        let mut document = draft.document.clone();
        let next_id = || draft.store.overlay.next_suggestion();
        let (applied, fates) =
            document.suggest_returned((sent, typing), found, syntax, &origin, next_id)?;
        commit_if_any(draft, document, applied)?;
        placed.changes.extend(fates.into_iter().map(|fate| (name.clone(), fate)));
    }

    let (known, mut notes) = (KnownComments::of(&draft.document), Vec::new());
    let mut add = |author: &str, place: Anchor, text: &str| {
        let text = with_lf(text.trim());
        let is_new = !text.is_empty() && !known.has(author, &text, place);
        if is_new {
            let body = comment_by(Author::Person(author.to_owned()), &text);
            notes.push((draft.store.overlay.next_note(), place, body));
        }
        is_new
    };
    placed.comments.retain(|Comment { author, range, text }| {
        add(author, Anchor::from(range.clone()).map(typing, Side::Before, Side::After), text)
    });
    for (author, fate) in &placed.changes {
        if let Fate::Unplaced { obstacle, place, old, new } = fate
            && *obstacle != Obstacle::Rejected
        {
            add(author, *place, &wording(old, new));
        }
    }
    if !notes.is_empty() {
        draft.apply(|document| document.add_notes(notes))?;
    }
    Ok(placed)
}

fn commit_if_any(draft: &mut Draft, document: Document, applied: Applied) -> Result<(), Error> {
    if applied.suggestions.is_empty() {
        return Ok(());
    }
    check_size(&draft.path, document.proposed().len())?;
    draft.commit(document, applied)
}

fn withdraw(draft: &mut Draft, origin: &Origin) -> Result<(), Error> {
    let mut document = draft.document.clone();
    let applied = document.withdraw(origin);
    if applied.suggestions.is_empty() { Ok(()) } else { draft.commit(document, applied) }
}

fn check_range(text: &str, range: &Range<usize>) -> Result<(), Error> {
    Ok(text.get(range.clone()).map(drop).ok_or(Refusal::Range)?)
}

fn typing_since(draft: &Draft, earlier: &str) -> Result<Change, Error> {
    draft.check_exists()?;
    Ok(Change::new(difference(earlier, &draft.text())))
}

/// In the order in which they first appear.
fn by_author(changes: Vec<(String, Found)>) -> Vec<(String, Vec<Found>)> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for (name, found) in changes {
        let place = *places.entry(name.clone()).or_insert_with(|| {
            groups.push((name, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(Found { new: with_lf(&found.new), ..found });
    }
    groups
}

/// Where each person has said each thing, in text order.
struct KnownComments<'a>(HashMap<(&'a str, &'a str), Vec<Anchor>>);

impl<'a> KnownComments<'a> {
    fn of(document: &'a Document) -> Self {
        let mut said: HashMap<_, Vec<_>> = HashMap::new();
        for note in document.notes() {
            if let NoteBody::Comment { author: Author::Person(name), text, .. } = &note.body {
                let place = to_next_words(document.text(), note.anchor);
                said.entry((name.as_str(), text.as_str())).or_default().push(place);
            }
        }
        said.values_mut().for_each(|places| places.sort());
        Self(said)
    }

    fn has(&self, author: &str, text: &str, place: Anchor) -> bool {
        self.0.get(&(author, text)).is_some_and(|places| {
            let begun = &places[..places.partition_point(|said| said.from <= place.to)];
            begun.last().is_some_and(|said| said.to >= place.from)
        })
    }
}

/// A comment on words that are only suggested stands on them once they are accepted, and otherwise
/// at a point or on a word beside them. So it is known again if no word lies between.
fn to_next_words(text: &Rope, place: Anchor) -> Anchor {
    fn gap(characters: impl Iterator<Item = char>) -> usize {
        characters.take(WIDEST_GAP).take_while(|c| !c.is_alphabetic()).map(char::len_utf8).sum()
    }
    let from = |at| text.chars_at(text.byte_to_char(at));
    Anchor {
        from: place.from - gap(from(place.from).reversed()),
        to: place.to + gap(from(place.to)),
    }
}
