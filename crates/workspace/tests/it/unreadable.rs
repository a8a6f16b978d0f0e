//! One row of the records that cannot be read costs one row, and never gives a wrong text.
#![allow(clippy::unwrap_used)]

use burnish_workspace::wire::{Cause, VersionId};
use burnish_workspace::{Access, Error};

use crate::desk::{Desk, Open, open};

const TEXT: &str = "One cat. Two dogs. Three owls. Four hens.";

/// Runs `sql` on the records, and ends as a crash would.
fn damage(open: Open, sql: &str) {
    open.database().with(|db| db.execute_batch(sql)).unwrap();
}

fn set_aside(open: &Open) -> String {
    let sql = "SELECT group_concat(source || ' ' || row, char(10)) FROM set_aside";
    open.database().with(|db| db.query_row(sql, [], |row| row.get(0))).unwrap_or_default()
}

fn pending(open: &Open) -> Vec<String> {
    open.review.pending().unwrap().into_iter().map(|it| it.suggestion.new).collect()
}

#[test]
fn a_suggestion_that_cannot_be_read_is_kept_whole_and_the_others_stay() {
    for body in ["json_set(body, '$.lean', 'Sideways')", "json_set(body, '$.anchor.to', 999)"] {
        let desk = Desk::with(&[("a.md", TEXT)]);
        let first = desk.open();
        first.suggest("a.md", "cat", "lynx");
        let lost = first.suggest("a.md", "dogs", "wolves");
        damage(first, &format!("UPDATE suggestions SET body = {body} WHERE id = 2"));

        let reader = open(desk.top(), "book", Access::Read, false).unwrap();
        assert_eq!(reader.text("a.md").unwrap(), TEXT.replace("cat", "lynx"));
        assert_eq!(
            (reader.notices(), set_aside(&reader)),
            (vec![Error::RowSetAside], String::new())
        );

        let writer = desk.open();
        assert_eq!(
            (pending(&writer), writer.notices()),
            (vec!["lynx".into()], vec![Error::RowSetAside])
        );
        writer
            .database()
            .with(|db| burnish_workspace::set_aside::delete(db, "row ->> 'session' = ?", [7]))
            .unwrap();
        assert!(set_aside(&writer).contains("wolves"), "it outlasts its session");
        drop(writer);
        let again = desk.open();
        assert!(again.suggest("a.md", "owls", "larks") > lost, "its id is not used again");
        assert_eq!((pending(&again).len(), again.notices()), (2, vec![]));
    }
}

#[test]
fn a_note_that_is_not_even_text_costs_only_that_note() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let first = desk.open();
    first.lock_words("a.md", "One cat");
    first.lock_words("a.md", "Two dogs");
    damage(first, "UPDATE notes SET body = CAST(x'fffe' AS TEXT) WHERE id = 1");
    let open = desk.open();
    open.review.rewind(7, 1).unwrap();
    assert_eq!(open.noted("a.md"), ["Two dogs"]);
    assert!(set_aside(&open).contains(r#""body":{"base64":"//4="}"#));
}

/// Has three entries in its journal, a suggestion from before them and one from after.
fn typed_in(desk: &Desk) -> Open {
    let open = desk.open();
    open.suggest("a.md", "owls", "larks");
    open.type_over("a.md", "One", "A single");
    open.type_over("a.md", "cat", "tiger");
    open.type_over("a.md", "dogs", "jackals");
    open.suggest("a.md", "hens", "geese");
    open
}

const TYPED: &str = "A single tiger. Two jackals. Three owls. Four hens.";

#[test]
fn a_gap_among_the_saved_changes_is_closed_from_the_file() {
    for sql in [
        "UPDATE journal SET pieces = 'noise' WHERE entry = 2",
        "UPDATE journal SET pieces = '[[900,901,\"x\"]]' WHERE entry = 3",
        "UPDATE checkpoints SET text = x'ff'",
    ] {
        let desk = Desk::with(&[("a.md", TEXT)]);
        let first = typed_in(&desk);
        first.drafts.save().unwrap();
        first.type_over("a.md", "Four", "Nine");
        // The checkpoint is the only witness to the place of the first suggestion.
        let expected =
            if sql.contains("checkpoints") { &["geese"][..] } else { &["larks", "geese"] };
        damage(first, sql);
        for notices in [vec![Error::RowSetAside], vec![]] {
            let open = desk.open();
            assert_eq!(desk.read("a.md"), TYPED.replace("Four", "Nine"), "{sql}");
            assert_eq!(open.show("a.md").text, desk.read("a.md"));
            assert_eq!(pending(&open), expected, "{sql}");
            assert_eq!(open.notices(), notices, "{sql}");
        }
    }
}

#[test]
fn unsaved_typing_is_recovered_up_to_a_gap_and_the_rest_is_kept_aside() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    damage(typed_in(&desk), "UPDATE journal SET pieces = 'noise' WHERE entry = 2");
    let open = desk.open();
    assert_eq!(desk.read("a.md"), TEXT.replace("One", "A single"));
    assert_eq!((pending(&open), open.notices()), (vec!["larks".into()], vec![Error::RowSetAside]));
    assert!(["noise", "jackals", "geese"].iter().all(|words| set_aside(&open).contains(words)));
}

#[test]
fn with_a_gap_a_file_that_another_program_changed_is_taken_as_it_is() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let first = typed_in(&desk);
    first.drafts.save().unwrap();
    first.type_over("a.md", "Four", "Nine");
    damage(first, "UPDATE journal SET pieces = 'noise' WHERE entry = 2");
    let theirs = format!("Dawn. {TYPED}");
    desk.put("a.md", &theirs);
    let open = desk.open();
    assert_eq!((open.show("a.md").text, desk.read("a.md")), (theirs.clone(), theirs));
    assert_eq!(pending(&open), ["larks"]);
    assert!(set_aside(&open).contains("Nine"));
}

#[test]
fn a_gap_is_left_until_its_file_can_be_read() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let first = typed_in(&desk);
    first.drafts.save().unwrap();
    first.type_over("a.md", "Four", "Nine");
    damage(first, "UPDATE journal SET pieces = 'noise' WHERE entry = 2");
    std::fs::remove_file(desk.path("a.md")).unwrap();
    desk.put(".a.md.icloud", "");
    assert_eq!(set_aside(&desk.open()), "");
    desk.put("a.md", TYPED);
    assert_eq!(desk.open().show("a.md").text, TYPED.replace("Four", "Nine"));
}

#[test]
fn typing_that_cannot_be_set_aside_stays_in_the_journal() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let sql = "UPDATE journal SET pieces = 'noise' WHERE entry = 2;
               CREATE TABLE set_aside (source, time, row);
               CREATE TRIGGER full BEFORE INSERT ON set_aside BEGIN SELECT raise(FAIL, 'full'); END";
    damage(typed_in(&desk), sql);
    let second = desk.open();
    assert!(matches!(second.text("a.md"), Err(Error::Storage { .. })));
    damage(second, "DROP TRIGGER full");
    assert!(set_aside(&desk.open()).contains("jackals"));
}

/// Has four versions, the last three stored as changes.
fn with_versions(desk: &Desk) -> Open {
    desk.put("a.md", format!("{TEXT}\n{}", "The river ran on. ".repeat(20)));
    let open = desk.open();
    for (old, new) in [("cat", "tiger"), ("dogs", "jackals"), ("owls", "larks")] {
        open.type_over("a.md", old, new);
        open.drafts.save().unwrap();
    }
    open
}

#[test]
fn no_version_is_built_on_one_that_cannot_be_read_and_history_goes_on() {
    let desk = Desk::with(&[]);
    let first = with_versions(&desk);
    let before = first.history("a.md");
    damage(first, "UPDATE versions SET body = 'noise' WHERE id = 3");
    let open = desk.open();
    let restored = open.history.restore(open.draft("a.md"), VersionId(4));
    assert!(matches!(restored, Err(Error::NoVersion { .. })));
    assert_eq!(
        (open.history("a.md"), open.notices()),
        (before[..2].into(), vec![Error::RowSetAside])
    );
    assert_eq!(set_aside(&open).lines().count(), 2);
    open.type_over("a.md", "hens", "geese");
    assert_eq!(open.history("a.md")[2], (Cause::Start, before[3].1.clone()));
}

#[test]
fn a_version_keeps_its_text_whatever_else_of_it_cannot_be_read() {
    let desk = Desk::with(&[]);
    let first = with_versions(&desk);
    let before = first.history("a.md");
    damage(first, "UPDATE versions SET cause = 'noise', words = 'many', base = 0 WHERE id = 2");
    let open = desk.open();
    open.review.rewind(7, 1).unwrap();
    assert_eq!(open.history("a.md"), before);
}

#[test]
fn a_draft_whose_path_cannot_be_read_leaves_its_records_to_no_other() {
    let desk = Desk::with(&[("a.md", TEXT), ("b.md", TEXT)]);
    let first = desk.open();
    first.suggest("a.md", "cat", "lynx");
    first.suggest("b.md", "dogs", "wolves");
    damage(first, "UPDATE drafts SET path = x'ff' WHERE id = 2");
    let open = desk.open();
    assert_eq!(
        (open.paths(), pending(&open)),
        (vec!["a.md".into(), "b.md".into()], vec!["lynx".into()])
    );
    assert_eq!(
        (open.text("b.md").unwrap(), open.notices()),
        (TEXT.into(), vec![Error::RowSetAside])
    );
}
