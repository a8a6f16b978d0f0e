//! Suggestions from the Edit that makes them to the decision, and across restarts.

use std::fs;

use burnish_draft::wire::{Effect, Splice, Step};
use burnish_draft::{State, SuggestionId, Utf16};
use burnish_workspace::wire::{DraftEvent, SaveState};
use burnish_workspace::{EditError, Error};

use crate::desk::{Desk, source};

const TEXT: &str = "One cat.\n\nTwo dogs.\n\nThree owls.\n";

#[test]
fn decisions_and_the_remaining_suggestions_are_there_after_a_restart() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    let changes = [("cat", "lynx"), ("dogs", "wolves"), ("owls", "larks")];
    let ids = changes.map(|(old, new)| open.suggest("a.md", old, new));
    assert_eq!(desk.read("a.md"), TEXT);
    open.review.accept(&ids[0]).unwrap();
    open.review.reject(&ids[1]).unwrap();
    assert_eq!(desk.read("a.md"), TEXT.replace("cat", "lynx"));
    open.type_over("a.md", "One", "🌙 A");
    let before = open.show("a.md");
    open.close().unwrap();

    let open = desk.open();
    assert_eq!(open.catalog.drafts()[0].pending, 1);
    let after = open.show("a.md");
    assert_eq!(
        (after.id, after.text, after.suggestions),
        (before.id, before.text, before.suggestions)
    );
    let states: Vec<_> = open.review.outcomes(7).unwrap().iter().map(|made| made.state).collect();
    assert_eq!(states, [State::Accepted, State::Rejected, State::Pending]);
    assert_eq!(open.review.outcomes(8), Ok(vec![]));
    let listed = open.review.pending().unwrap().remove(0);
    assert_eq!((listed.line, &*listed.before, &*listed.after), (5, "Three ", "."));
    assert_eq!(open.suggest("a.md", "Two", "Ten"), [SuggestionId(4)]);
}

#[test]
fn an_accept_takes_all_its_suggestions_or_none() {
    let desk = Desk::with(&[("a.md", TEXT), ("b.md", TEXT)]);
    let open = desk.open();
    let (good, stale) =
        (open.suggest("a.md", "cat", "lynx")[0], open.suggest("b.md", "cat", "lynx")[0]);
    open.type_over("b.md", "cat", "rat");
    assert_eq!(open.review.accept(&[good, stale]), Err(Error::StaleSuggestion { id: stale.0 }));
    assert_eq!(open.review.accept(&[good, SuggestionId(99)]), Err(Error::NoSuggestion { id: 99 }));
    assert_eq!(desk.read("a.md"), TEXT);
    open.review.accept(&[good, good]).unwrap();
    assert_eq!(open.review.reject(&[stale, good]), Err(Error::NoSuggestion { id: good.0 }));
    assert_eq!(open.show("b.md").suggestions[0].state, State::Stale);
}

#[test]
fn a_suggested_draft_has_no_file_or_folder_until_it_is_accepted() {
    let desk = Desk::with(&[]);
    let open = desk.open();
    let path = open.catalog.resolve("new/序.md").unwrap();
    assert_eq!(
        open.proposals
            .write(&path, "# Opening\r\n\r\nSnow fell. It lay.\r\n", source())
            .unwrap()
            .words,
        5
    );
    let ids = open.suggest("new/序.md", "fell", "came");
    open.close().unwrap();

    let open = desk.open();
    assert!(desk.names().is_empty());
    let entry = open.catalog.drafts().remove(0);
    assert_eq!((entry.pending, entry.on_disk), (1, false));
    assert_eq!(open.catalog.drafts_under("new"), Ok(vec![path]));
    open.review.accept(&ids).unwrap();
    assert_eq!(desk.read("new/序.md"), "# Opening\n\nSnow came. It lay.\n");
    assert!(open.catalog.drafts()[0].on_disk);
}

#[test]
fn a_rejected_new_draft_leaves_the_list_and_an_undo_brings_it_back() {
    let desk = Desk::with(&[]);
    let open = desk.open();
    let ids = open
        .proposals
        .write(&open.catalog.resolve("new.md").unwrap(), "Snow.\n", source())
        .unwrap()
        .ids;
    let page = open.show("new.md");
    open.review.reject(&ids).unwrap();
    let lists = open.events.try_iter().filter_map(|event| match event {
        DraftEvent::Listed { drafts, .. } => Some(drafts.len()),
        _ => None,
    });
    assert_eq!(lists.collect::<Vec<_>>(), [1, 0]);
    assert_eq!(open.text("new.md"), Err(Error::NotFound { path: "new.md".to_owned() }));
    let undo = Step { splices: vec![], effects: vec![Effect::Unresolve { id: ids[0] }] };
    open.editor.push(page.id, page.version + 1, "page", vec![undo]).unwrap();
    assert_eq!(open.paths(), ["new.md"]);
    open.close().unwrap();
    assert!(desk.names().is_empty());
}

#[test]
fn a_draft_written_where_one_was_deleted_starts_from_nothing() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.suggest("a.md", "cat", "lynx");
    fs::remove_file(desk.path("a.md")).unwrap();
    assert_eq!(open.review.pending(), Ok(vec![]));
    let ids = open
        .proposals
        .write(&open.catalog.resolve("a.md").unwrap(), "Snow.\n", source())
        .unwrap()
        .ids;
    open.close().unwrap();
    desk.open().review.accept(&ids).unwrap();
    assert_eq!(desk.read("a.md"), "Snow.\n");
}

#[test]
fn an_accept_in_the_editor_is_saved_and_a_push_at_an_old_version_is_not_taken() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    let id = open.suggest("a.md", "cat", "lynx")[0];
    let page = open.show("a.md");
    let step =
        Step { splices: page.suggestions[0].hunks.clone(), effects: vec![Effect::Accept { id }] };
    open.suggest("a.md", "owls", "larks");
    assert_eq!(
        open.editor.push(page.id, page.version, "page", vec![step.clone()]),
        Ok(page.version + 1)
    );
    assert_eq!(open.show("a.md").text, TEXT);
    assert_eq!(
        open.editor.push(page.id, page.version + 1, "page", vec![step]),
        Ok(page.version + 2)
    );
    assert_eq!(open.wait_for_save(), SaveState::Saved);
    assert_eq!(desk.read("a.md"), TEXT.replace("cat", "lynx"));
}

#[test]
fn an_edit_that_cannot_be_stored_changes_nothing() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.database().with(|db| db.pragma_update(None, "query_only", true)).unwrap();
    let outcome =
        open.proposals.edit(&open.catalog.resolve("a.md").unwrap(), "cat", "lynx", false, source());
    assert!(matches!(outcome, Err(EditError::Workspace(Error::Storage { .. }))));
    assert_eq!(open.text("a.md").unwrap(), TEXT);
}

#[test]
fn a_selection_is_given_as_the_page_and_as_the_model_read_it() {
    let desk = Desk::with(&[("a.md", "🌙 One cat.\n\nTwo dogs.\n")]);
    let open = desk.open();
    open.suggest("a.md", "cat.", "cat.\n\nA pause.");
    open.suggest("a.md", "dogs", "wolves");
    let id = open.draft("a.md");
    let (from, to) = open.texts.locate(id, "Two dogs").unwrap();
    let selected = open.texts.passage(id, from, to).unwrap();
    assert_eq!(
        (from.0, &*selected.text, &*selected.proposed, selected.line),
        (13, "Two dogs", "Two wolves", 5)
    );
    assert!(matches!(open.texts.passage(id, to, from), Err(Error::BadChange { .. })));
}

#[test]
fn a_long_journal_is_folded_away_and_suggestions_keep_their_places() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.suggest("a.md", "owls", "larks");
    let page = open.show("a.md");
    let splice = Splice { from: Utf16(0), to: Utf16(0), insert: "\n".to_owned() };
    let steps = vec![Step { splices: vec![splice], effects: vec![] }; 2_100];
    open.editor.push(page.id, page.version, "page", steps).unwrap();
    open.close().unwrap();
    let count = "SELECT count(*) FROM journal";
    let entries: u32 =
        open.database().with(|db| db.query_row(count, [], |row| row.get(0))).unwrap();
    assert!(entries < 2_100);
    let expected = "\n".repeat(2_100) + &TEXT.replace("owls", "larks");
    assert_eq!(desk.open().text("a.md").unwrap(), expected);
}

#[test]
fn five_thousand_suggestions_in_a_novel_are_typed_among_restored_and_accepted() {
    let line = |n| format!("Line {n} has a cat. {}\n\n", "夜里下了雪，他没有回来。".repeat(13));
    let novel: String = (0..5_000).map(line).collect();
    let desk = Desk::with(&[("a.txt", &novel)]);
    let open = desk.open();
    let path = open.catalog.resolve("a.txt").unwrap();
    let ids = open.proposals.edit(&path, "a cat", "a lynx", true, source()).unwrap().ids;
    assert_eq!(ids.len(), 5_000);
    let page = open.show("a.txt");
    for key in 0..100 {
        let splice = Splice { from: Utf16(0), to: Utf16(0), insert: "x".to_owned() };
        let step = Step { splices: vec![splice], effects: vec![] };
        open.editor.push(page.id, page.version + key, "page", vec![step]).unwrap();
    }
    open.close().unwrap();
    desk.put("a.txt", desk.read("a.txt") + "End.\n");
    desk.open().review.accept(&ids).unwrap();
    assert!(desk.read("a.txt") == "x".repeat(100) + &novel.replace("cat", "lynx") + "End.\n");
}

#[test]
fn control_characters_are_refused_in_new_text_and_names_unless_the_draft_has_them() {
    let desk = Desk::with(&[("a.md", "One cat.\u{c}\nTwo dogs.")]);
    let open = desk.open();
    let write = |name, text| open.proposals.write(&open.catalog.resolve(name)?, text, source());
    let refusal = open.offer("a.md", "cat", "\u{1b}[31mcat", source()).unwrap_err();
    assert!(refusal.to_string().contains("control character U+001B"), "{refusal}");
    assert!(matches!(write("b.md", "One\0"), Err(EditError::Control { code: 0 })));
    assert!(write("n\nl.md", "One").unwrap_err().to_string().contains("control character"));
    assert!(open.catalog.create("a\u{1b}b").unwrap_err().to_string().contains("control character"));
    assert_eq!((open.paths(), open.catalog.drafts()[0].pending), (vec!["a.md".to_owned()], 0));
    assert!(!write("a.md", "One lynx.\u{c}\r\nTwo\tdogs.").unwrap().ids.is_empty());
}

#[test]
fn replacing_all_counts_the_matches_that_it_left_inside_longer_words() {
    let desk = Desk::with(&[("a.md", "Al met Alice in Albany. Colour, colours.")]);
    let open = desk.open();
    let all = |old, new| {
        open.proposals.edit(&open.catalog.resolve("a.md").unwrap(), old, new, true, source())
    };
    assert!(all("Al", "Bo").unwrap().report.to_string().contains("left alone: 2."));
    assert!(all("lour", "lor").unwrap_err().to_string().contains("left alone: 2."));
    assert_eq!(open.text("a.md").unwrap(), "Bo met Alice in Albany. Colour, colours.");
}
