//! Places what people changed and remarked in a draft that was sent to them.

use std::collections::{BTreeSet, HashMap};

use burnish_draft::prose::difference;
use burnish_draft::{
    Anchor, Author, Change, Comment, Document, Fate, Found, NoteBody, Obstacle, Origin, Rope, Side,
};

use crate::codec::with_lf;
use crate::draft::{Disk, Draft};
use crate::folder::check_size;
use crate::found::{check_range, typing_since};
use crate::notes::comment_by;
use crate::wire::DraftId;
use crate::{DraftPath, Error, Workspace};

/// In characters: the marks and line ends between two paragraphs' words.
const WIDEST_GAP: usize = 40;

/// What came of a returned file's marks.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Placed {
    /// Each with its author's name.
    pub changes: Vec<(String, Fate)>,
    /// The new ones: not those that the draft has, or had until they were resolved.
    pub comments: Vec<Comment>,
}

impl Workspace {
    /// Ranges count in `sent`. A change that has no room as a suggestion goes in the margin, in the
    /// words that `wording` gives its old and new text, unless the writer has rejected it.
    pub fn place_returned(
        &self,
        id: DraftId,
        sent: &str,
        changes: Vec<(String, Found)>,
        remarks: Vec<Comment>,
        wording: impl Fn(&str, &str) -> String,
    ) -> Result<Placed, Error> {
        self.check_writing()?;
        self.with_draft(id, |draft| {
            let typing = typing_since(draft, sent)?;
            self.place(draft, (sent, &typing), changes, remarks, wording)
        })
    }

    /// As `place_returned`, for a new draft whose file `create` writes with `text`. The marks are
    /// stored first, as if the file had been deleted, so a kill never leaves the draft without them.
    pub fn place_imported(
        &self,
        (path, text): (&DraftPath, &str),
        changes: Vec<(String, Found)>,
        remarks: Vec<Comment>,
        wording: impl Fn(&str, &str) -> String,
        create: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(DraftId, Placed), Error> {
        self.check_writing()?;
        check_size(path, text.len())?;
        if self.folder.size(path).is_some() || self.id(path).is_ok() {
            return Err(Error::Exists { path: path.to_string() });
        }
        self.with_draft(self.register(path)?, |draft| {
            let (read, disk) = Disk::read(path, text.as_bytes())?;
            let incoming = difference(&String::from(draft.document.text()), &read);
            self.take_in(draft, incoming, Disk { present: false, ..disk })?;
            // An import that was killed may have left its suggestions.
            for name in BTreeSet::from_iter(changes.iter().map(|(name, _)| name)) {
                let mut document = draft.document.clone();
                let applied = document.withdraw(&Origin::Person { name: name.clone() });
                if !applied.suggestions.is_empty() {
                    self.commit(draft, document, applied)?;
                }
            }
            let typing = Change::new(difference(text, &read));
            let placed = self.place(draft, (text, &typing), changes, remarks, wording)?;
            create()?;
            self.catch_up(draft)?;
            self.relist(draft);
            Ok((draft.id, placed))
        })
    }

    /// `typing` leads from `sent` to the draft's text.
    fn place(
        &self,
        draft: &mut Draft,
        (sent, typing): (&str, &Change),
        changes: Vec<(String, Found)>,
        remarks: Vec<Comment>,
        wording: impl Fn(&str, &str) -> String,
    ) -> Result<Placed, Error> {
        let ranges = changes.iter().map(|(_, found)| &found.range);
        let mut ranges = ranges.chain(remarks.iter().map(|remark| &remark.range));
        ranges.try_for_each(|range| check_range(sent, range))?;
        let mut placed = Placed::default();
        for (name, found) in by_author(changes) {
            let (origin, syntax) = (Origin::Person { name: name.clone() }, draft.path.syntax());
            let mut document = draft.document.clone();
            let (applied, fates) =
                document.suggest_returned((sent, typing), found, syntax, &origin, || {
                    self.next_suggestion()
                })?;
            if !applied.suggestions.is_empty() {
                check_size(&draft.path, document.proposed().len())?;
                self.commit(draft, document, applied)?;
            }
            placed.changes.extend(fates.into_iter().map(|fate| (name.clone(), fate)));
        }

        let said = Said::in_margin_of(&draft.document);
        let mut notes = Vec::new();
        let mut add = |author: &str, place: Anchor, text: &str| {
            let text = with_lf(text.trim());
            let is_new = !text.is_empty() && !said.has(author, &text, place);
            if is_new {
                let body = comment_by(Author::Person(author.to_owned()), &text);
                notes.push((self.next_note(), place, body));
            }
            is_new
        };
        placed.comments = remarks;
        placed.comments.retain(|Comment { author, range, text }| {
            let place = Anchor::from(range.clone()).map(typing, Side::Before, Side::After);
            add(author, place, text)
        });
        for (author, fate) in &placed.changes {
            if let Fate::Unplaced { obstacle, place, old, new } = fate
                && *obstacle != Obstacle::Rejected
            {
                add(author, *place, &wording(old, new));
            }
        }
        if !notes.is_empty() {
            let mut document = draft.document.clone();
            let applied = document.add_notes(notes)?;
            self.commit(draft, document, applied)?;
        }
        Ok(placed)
    }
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
struct Said<'a>(HashMap<(&'a str, &'a str), Vec<Anchor>>);

impl<'a> Said<'a> {
    fn in_margin_of(document: &'a Document) -> Self {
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
