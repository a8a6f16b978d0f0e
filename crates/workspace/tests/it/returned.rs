//! A draft that goes out, and the changes and comments that come back.
#![allow(clippy::unwrap_used)]

use std::ops::Range;

use burnish_draft::wire::Effect;
use burnish_draft::{Author, Comment, Fate, NoteBody, Obstacle, SuggestionId};
use burnish_workspace::wire::Cause;
use burnish_workspace::{Error, Found, NewFiles, PlacedMarks};

use crate::desk::{Desk, Open};

const TEXT: &str = "The cat sat. A dog ran. An owl flew. The hen laid. It was very late. 下雪了。";

fn place(words: &str) -> Range<usize> {
    TEXT.find(words).map(|at| at..at + words.len()).unwrap()
}

fn bring(open: &Open, changes: &[(&str, &str)], comments: &[&str]) -> PlacedMarks {
    let found = |&(old, new): &(&str, &str)| {
        let (range, new, reason) = (place(old), new.to_owned(), String::new());
        (
            "Editor".into(),
            Found { range, new, alternatives: vec![], spelling: false, guess: false, reason },
        )
    };
    let remark = |words: &&str| Comment {
        author: "Editor".into(),
        range: place(words),
        text: "Why?".into(),
    };
    let (changes, remarks) = (changes.iter().map(found), comments.iter().map(remark));
    let wording = |old: &str, new: &str| format!("{old} > {new}");
    open.findings
        .place_returned(open.draft("a.md"), TEXT, changes.collect(), remarks.collect(), wording)
        .unwrap()
}

fn obstacles(placed: &PlacedMarks) -> Vec<Option<Obstacle>> {
    let obstacle = |(_, fate): &(String, Fate)| match fate {
        Fate::Unplaced { obstacle, .. } => Some(*obstacle),
        _ => None,
    };
    placed.changes.iter().map(obstacle).collect()
}

fn ids(placed: &PlacedMarks) -> Vec<SuggestionId> {
    let id = |(_, fate): &(String, Fate)| match fate {
        Fate::Suggested(id) => Some(*id),
        _ => None,
    };
    placed.changes.iter().filter_map(id).collect()
}

fn margin(open: &Open) -> Vec<String> {
    let said = open.show("a.md").notes.into_iter().filter_map(|note| match note.body {
        NoteBody::Comment { author: Author::Person(name), text, .. } => {
            Some(format!("{name}: {text}"))
        }
        _ => None,
    });
    said.collect()
}

#[test]
fn a_change_with_no_room_says_why_and_goes_in_the_margin_once() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.type_over("a.md", "cat", "tiger");
    open.suggest("a.md", "dog", "wolf");
    open.lock_words("a.md", "owl");
    let changes = [("cat", "lynx"), ("dog", "fox"), ("owl", "crow"), ("hen", "duck")];
    for _ in 0..2 {
        let expected = [Obstacle::Rewritten, Obstacle::Pending, Obstacle::Locked].map(Some);
        assert_eq!(obstacles(&bring(&open, &changes, &[])), [&expected[..], &[None]].concat());
        let worded = ["Editor: cat > lynx", "Editor: dog > fox", "Editor: owl > crow"];
        assert_eq!(margin(&open), worded);
        assert_eq!(open.review.pending().unwrap().len(), 2);
    }
}

#[test]
fn typing_elsewhere_in_the_sentence_leaves_room_for_a_change() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.type_over("a.md", "It was", "By now it was");
    bring(&open, &[("It was very late.", "It was very dark.")], &[]);
    assert!(open.text("a.md").unwrap().contains("By now it was very dark."));
}

#[test]
fn a_change_that_is_waiting_or_made_is_known_and_a_rejected_one_is_listed() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.type_over("a.md", "cat", "tiger");
    open.suggest("a.md", "dog", "wolf");
    let changes = [
        ("cat", "tiger"),
        ("dog", "wolf"),
        ("owl flew.", "owl flew. An owl fell."),
        ("hen", "duck"),
        ("very late", "very very late"),
        ("雪", "雨"),
    ];
    let made = ids(&bring(&open, &changes, &[]));
    assert_eq!(made.len(), 4);
    open.review.accept(&[made[0], made[2]]).and(open.review.reject(&made[1..2])).unwrap();
    drop(open);

    let open = desk.open();
    let before = open.text("a.md").unwrap();
    let again = bring(&open, &changes, &[]);
    assert_eq!(obstacles(&again), [None, None, None, Some(Obstacle::Rejected), None, None]);
    assert_eq!((open.text("a.md").unwrap(), margin(&open)), (before, vec![]));
}

#[test]
fn a_part_of_a_waiting_suggestion_is_known() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    bring(&open, &[("It was very late", "Night was very near")], &[]);
    assert_eq!(bring(&open, &[("late", "near")], &[]).changes[0].1, Fate::Known);
    assert_eq!(margin(&open), [""; 0]);
    assert_eq!(obstacles(&bring(&open, &[("late", "dark")], &[])), [Some(Obstacle::Pending)]);
}

#[test]
fn comments_find_their_words_after_typing_and_a_resolved_one_stays_resolved() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.type_over("a.md", "cat", "tiger");
    bring(&open, &[], &["cat", "下雪"]);
    assert_eq!(open.noted("a.md"), ["tiger", "下雪"]);
    open.step("a.md", vec![], Effect::RemoveNote { note: open.show("a.md").notes[0].id });
    let again = bring(&open, &[], &["cat", "owl", "下雪"]);
    assert_eq!(Vec::from_iter(again.comments.into_iter().map(|it| &TEXT[it.range])), ["owl"]);
    assert_eq!(open.noted("a.md"), ["owl", "下雪"]);
}

#[test]
fn an_export_has_a_version_that_no_other_cause_takes_over() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    let id = open.draft("a.md");
    open.exports.keep(id, TEXT).and(open.exports.keep(id, TEXT)).unwrap();
    open.review.accept(&open.suggest("a.md", "cat", "tiger")).unwrap();
    let causes: Vec<_> = open.history("a.md").into_iter().map(|(cause, _)| cause).collect();
    assert!(matches!(causes[..], [Cause::Export, Cause::Round { .. }]), "{causes:?}");
    assert_eq!(open.exports.exported_text(id, |it| it.contains("cat")).unwrap().unwrap(), TEXT);
    assert_eq!(open.exports.exported_text(id, |it| it.contains("tiger")).unwrap(), None);
}

#[test]
fn an_import_that_fails_part_way_leaves_nothing() {
    let desk = Desk::with(&[("taken.png", "mine")]);
    let pictures = [("pictures/1.png", &b"one"[..]), ("taken.png", b"two")];
    let outcome = NewFiles::write(&desk.path("new.md"), "Text.", pictures);
    assert!(matches!(outcome, Err(Error::Exists { .. })));
    assert_eq!((desk.names(), desk.read("taken.png")), (vec!["taken.png".into()], "mine".into()));
}
