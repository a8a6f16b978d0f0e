//! The JSON that the database holds, apart from the types in memory and on the wire.
//!
//! Each record mirrors a type in memory, so a change to that type fails to compile here until it
//! has a stored form. What was stored must stay readable: give a new field `#[serde(default)]`,
//! and a field or variant with a new name `#[serde(rename = "its old one")]`.

use std::ops::Range;

use burnish_draft::prose::Replacement;
use burnish_draft::warnings::{Warning, WarningKind};
use burnish_draft::{
    Anchor, Author, Cut, Hunk, LostText, Note, NoteBody, NoteId, Offer, Origin, Rejection, Side,
    State, Suggestion, SuggestionId,
};
use rusqlite::Row;
use rusqlite::types::FromSqlError;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::Error;
use crate::wire::Cause;

#[derive(Serialize, Deserialize)]
#[serde(remote = "Suggestion")]
struct SuggestionRecord {
    id: SuggestionId,
    #[serde(with = "StateRecord")]
    state: State,
    #[serde(with = "AnchorRecord")]
    anchor: Anchor,
    old: String,
    new: String,
    reason: String,
    #[serde(with = "OriginRecord")]
    origin: Origin,
    #[serde(with = "Stored")]
    warnings: Vec<Warning>,
    alternatives: Vec<String>,
    spelling: bool,
    #[serde(default)]
    guess: Option<bool>,
    #[serde(with = "Stored")]
    hunks: Vec<Hunk>,
    #[serde(with = "Stored", default)]
    offer: Option<Offer>,
    #[serde(with = "Stored", default)]
    rejection: Option<Rejection>,
    #[serde(with = "Stored", default)]
    cut: Option<Cut>,
    #[serde(with = "SideRecord")]
    lean: Side,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "State", rename_all = "snake_case")]
enum StateRecord {
    Pending,
    Stale,
    Accepted,
    Rejected,
    Merged,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Anchor")]
struct AnchorRecord {
    from: usize,
    to: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Origin", tag = "type", rename_all = "snake_case")]
enum OriginRecord {
    Tool { session: u32, round: u32, item: u32 },
    Undo { session: u32, round: u32 },
    Rewound,
    Proofreader,
    Person { name: String },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Warning")]
struct WarningRecord {
    #[serde(with = "WarningKindRecord")]
    kind: WarningKind,
    old: String,
    new: String,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "WarningKind", rename_all = "snake_case")]
enum WarningKindRecord {
    Number,
    Date,
    Quotation,
    Link,
    Footnote,
    Formula,
    Citation,
    Negation,
    Hedge,
    Name,
    Opposite,
    Cut,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Hunk")]
struct HunkRecord {
    old: Range<usize>,
    new: Range<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Offer")]
struct OfferRecord {
    new: String,
    #[serde(with = "Stored")]
    hunks: Vec<Hunk>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rejection")]
struct RejectionRecord {
    order: u32,
    judged: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Cut")]
struct CutRecord {
    lead: usize,
    trail: usize,
    previous: Option<char>,
    next: Option<char>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Side")]
enum SideRecord {
    Before,
    After,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Note")]
struct NoteRecord {
    id: NoteId,
    #[serde(with = "AnchorRecord")]
    anchor: Anchor,
    #[serde(with = "NoteBodyRecord")]
    body: NoteBody,
    removed: bool,
    #[serde(with = "Stored", default)]
    origin: Option<Origin>,
    #[serde(with = "Stored")]
    losses: Vec<LostText>,
    erasing: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "NoteBody", tag = "type", rename_all = "snake_case")]
enum NoteBodyRecord {
    Lock,
    Comment {
        #[serde(with = "AuthorRecord")]
        author: Author,
        text: String,
        created: i64,
    },
    Fence,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Author", rename_all = "snake_case")]
enum AuthorRecord {
    Writer,
    Assistant,
    Person(String),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "LostText")]
struct LostTextRecord {
    #[serde(with = "AnchorRecord")]
    reach: Anchor,
    lead: usize,
    trail: usize,
    length: usize,
    glimpse: String,
    #[serde(default)]
    in_run: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Cause", tag = "type", rename_all = "snake_case")]
enum CauseRecord {
    Start,
    Pause,
    Round { session: u32, round: u32 },
    Undo { session: u32, round: u32 },
    Reload,
    Mine,
    Theirs,
    Restore,
    Replace,
    Review,
    Deleted,
    Export,
    Original,
}

/// One piece of a change, in the journal or in a version: from, to, and the new text.
type PieceRecord = (usize, usize, String);

impl Stored for Replacement {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.range.start, self.range.end, &self.text).serialize(to)
    }

    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        PieceRecord::deserialize(from).map(|(from, to, text)| Self { range: from..to, text })
    }
}

/// A type in memory that has a record. Serde's `with` does not reach into a list or an option.
pub trait Stored: Sized {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error>;
    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error>;
}

macro_rules! stored_as {
    ($($type:ty: $record:ty),*) => {$(
        impl Stored for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                <$record>::serialize(self, to)
            }

            fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                <$record>::deserialize(from)
            }
        }
    )*};
}

stored_as!(Suggestion: SuggestionRecord, Note: NoteRecord, Cause: CauseRecord);
stored_as!(Origin: OriginRecord, Warning: WarningRecord, Hunk: HunkRecord, Offer: OfferRecord);
stored_as!(Rejection: RejectionRecord, Cut: CutRecord, LostText: LostTextRecord);

#[derive(Serialize)]
#[serde(transparent, bound = "")]
struct Written<'a, T: Stored>(#[serde(serialize_with = "T::serialize")] &'a T);

#[derive(Deserialize)]
#[serde(transparent, bound = "")]
struct Read<T: Stored>(#[serde(deserialize_with = "T::deserialize")] T);

impl<T: Stored> Stored for Vec<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.iter().map(Written))
    }

    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let items: Vec<Read<T>> = Deserialize::deserialize(from)?;
        Ok(items.into_iter().map(|item| item.0).collect())
    }
}

impl<T: Stored> Stored for Option<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Serialize::serialize(&self.as_ref().map(Written), to)
    }

    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let item: Option<Read<T>> = Deserialize::deserialize(from)?;
        Ok(item.map(|item| item.0))
    }
}

pub fn to_json(value: &impl Stored) -> Result<String, Error> {
    serde_json::to_string(&Written(value)).map_err(Error::storage)
}

pub fn read<T: Stored>(row: &Row, column: &str) -> rusqlite::Result<T> {
    let read = serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(FromSqlError::other);
    Ok(read.map(|Read(value)| value)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten<T: Stored>(json: &str) -> String {
        to_json(&serde_json::from_str::<Read<T>>(json).unwrap().0).unwrap()
    }

    fn check<T: Stored>(json: &str) {
        assert_eq!(rewritten::<T>(json), json);
    }

    const SUGGESTION: &str = concat!(
        r#"{"id":3,"state":"pending","anchor":{"from":4,"to":7},"old":"cat","new":"猫","reason":"Why","#,
        r#""origin":{"type":"tool","session":1,"round":2,"item":3},"#,
        r#""warnings":[{"kind":"number","old":"1","new":"2"}],"alternatives":["lynx"],"spelling":true,"#,
        r#""guess":null,"hunks":[{"old":{"start":0,"end":3},"new":{"start":0,"end":3}}],"#,
        r#""offer":{"new":"dog","hunks":[]},"rejection":{"order":1,"judged":true},"#,
        r#""cut":{"lead":1,"trail":2,"previous":" ","next":null},"lean":"After"}"#
    );
    const NOTE: &str = concat!(
        r#"{"id":2,"anchor":{"from":0,"to":3},"body":{"type":"lock"},"removed":false,"origin":null,"#,
        r#""losses":[{"reach":{"from":0,"to":4},"lead":0,"trail":1,"length":3,"glimpse":"OneOne","#,
        r#""in_run":false}],"erasing":true}"#
    );

    #[test]
    fn a_suggestion_is_stored_as_the_released_formats_have_it() {
        let with = |old: &str, new: &str| check::<Suggestion>(&SUGGESTION.replace(old, new));
        with("After", "Before");
        "stale accepted rejected merged".split(' ').for_each(|state| with("pending", state));
        let kinds =
            "date quotation link footnote formula citation negation hedge name opposite cut";
        kinds.split(' ').for_each(|kind| with("number", kind));
        check::<Origin>(r#"{"type":"undo","session":1,"round":2}"#);
        check::<Origin>(r#"{"type":"rewound"}"#);
        check::<Origin>(r#"{"type":"proofreader"}"#);
        check::<Origin>(r#"{"type":"person","name":"Mara"}"#);
    }

    #[test]
    fn a_note_is_stored_as_the_released_formats_have_it() {
        check::<Note>(NOTE);
        check::<Note>(&NOTE.replace("lock", "fence"));
        for author in [r#""writer""#, r#""assistant""#, r#"{"person":"Mara"}"#] {
            let comment = format!(r#""comment","author":{author},"text":"Hm","created":5"#);
            check::<Note>(&NOTE.replace(r#""lock""#, &comment));
        }
    }

    #[test]
    fn changes_and_causes_are_stored_as_the_released_formats_have_them() {
        check::<Vec<Replacement>>(r#"[[0,3,"雪"],[5,5,""]]"#);
        let causes =
            "start pause reload mine theirs restore replace review deleted export original";
        causes.split(' ').for_each(|cause| check::<Cause>(&format!(r#"{{"type":"{cause}"}}"#)));
        check::<Cause>(r#"{"type":"round","session":1,"round":2}"#);
        check::<Cause>(r#"{"type":"undo","session":1,"round":2}"#);
    }

    #[test]
    fn the_fields_that_the_first_format_lacked_have_defaults_and_unknown_ones_are_passed_over() {
        let first = SUGGESTION.replace(r#""guess":null"#, r#""later":1"#);
        assert_eq!(rewritten::<Suggestion>(&first), SUGGESTION);
        let first = NOTE.replace(r#""origin":null,"#, "").replace(r#","in_run":false"#, "");
        assert_eq!(rewritten::<Note>(&first), NOTE);
    }
}
