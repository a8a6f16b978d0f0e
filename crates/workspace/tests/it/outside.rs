//! Other programs change, move and delete drafts.

use std::fs;

use burnish_draft::wire::{Splice, Step};
use burnish_workspace::Error;
use burnish_workspace::wire::{DraftEvent, SaveState};

use crate::desk::{Desk, Open};

const TEXT: &str = "One cat.\n\nTwo dogs.\n\nThree owls.\n";

fn wait_for_list(open: &Open, paths: &[&str]) {
    open.wait_for(|event| match event {
        DraftEvent::Listed { drafts, .. } => drafts.iter().map(|d| &d.path).eq(paths).then_some(()),
        _ => None,
    });
}

#[test]
fn suggestions_keep_their_places_when_the_file_is_changed_while_closed() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    let (cat, owls) = (open.suggest("a.md", "cat", "lynx"), open.suggest("a.md", "owls", "larks"));
    open.close().unwrap();
    desk.put("a.md", "# 题\r\n\r\nOne rat.\r\n\r\nThree owls.\r\n");
    let open = desk.open();
    assert_eq!(open.review.accept(&cat), Err(Error::StaleSuggestion { id: cat[0].0 }));
    open.review.accept(&owls).unwrap();
    assert_eq!(desk.read("a.md"), "# 题\r\n\r\nOne rat.\r\n\r\nThree larks.\r\n");
}

#[test]
fn a_change_comes_in_live_as_an_update() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.watch();
    open.suggest("a.md", "owls", "larks");
    let version = open.show("a.md").version;
    desk.put("a.md", format!("Title\n\n{TEXT}"));
    let update = open.wait_for(|event| match event {
        DraftEvent::Updated { update, .. } if update.version > version => Some(update),
        _ => None,
    });
    assert_eq!((update.client, &*update.splices[0].insert), (None, "Title\n\n"));
    assert_eq!(open.text("a.md").unwrap(), format!("Title\n\n{}", TEXT.replace("owls", "larks")));
    assert_eq!(open.show("a.md").save, SaveState::Saved);
}

#[test]
fn a_file_that_is_only_touched_does_not_disturb_unsaved_typing() {
    let desk = Desk::with(&[("a.md", "one")]);
    let open = desk.open();
    open.type_over("a.md", "one", "one two");
    desk.put("a.md", "one");
    let page = open.show("a.md");
    assert_eq!((page.version, &*page.text), (1, "one two"));
}

#[test]
fn a_save_merges_with_an_unseen_change_that_does_not_overlap() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.suggest("a.md", "dogs", "wolves");
    open.type_over("a.md", "cat", "tiger");
    desk.put("a.md", TEXT.replace("owls", "hens"));
    open.close().unwrap();
    assert_eq!(desk.read("a.md"), "One tiger.\n\nTwo dogs.\n\nThree hens.\n");
    assert_eq!(desk.names(), ["a.md"]);
    assert_eq!(desk.open().text("a.md").unwrap(), "One tiger.\n\nTwo wolves.\n\nThree hens.\n");
}

#[test]
fn a_file_that_became_unreadable_is_not_overwritten() {
    let desk = Desk::with(&[("a.md", "one")]);
    let open = desk.open();
    open.type_over("a.md", "one", "two");
    desk.put("a.md", b"\xd2\xb9\xc0\xef");
    assert!(matches!(open.drafts.save(), Err(Error::Undecodable { .. })));
    assert_eq!(fs::read(desk.path("a.md")).unwrap(), b"\xd2\xb9\xc0\xef");
    assert_eq!(open.show("a.md").text, "two");
}

#[test]
fn a_deleted_draft_stays_on_the_page_with_a_notice_and_typing_brings_its_file_back() {
    let desk = Desk::with(&[("a.md", "one")]);
    let open = desk.watch();
    let page = open.show("a.md");
    fs::remove_file(desk.path("a.md")).unwrap();
    let problem = Error::NotFound { path: "a.md".to_owned() };
    assert_eq!(open.wait_for_save(), SaveState::Failed { problem });
    open.drafts.save().unwrap();
    assert!(desk.names().is_empty() && open.catalog.drafts().is_empty());
    let (from, to) = open.texts.locate(page.id, "one").unwrap();
    let splices = vec![Splice { from, to, insert: "two".to_owned() }];
    let step = Step { splices, effects: vec![] };
    open.editor.push(page.id, page.version, "page", vec![step]).unwrap();
    open.close().unwrap();
    assert_eq!(desk.read("a.md"), "two");
}

#[test]
fn the_list_follows_new_and_moved_drafts_and_a_moved_one_keeps_its_suggestions() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.watch();
    let (id, ids) = (open.draft("a.md"), open.suggest("a.md", "cat", "lynx"));
    desk.put("part/copy.md", TEXT);
    wait_for_list(&open, &["a.md", "part/copy.md"]);
    fs::rename(desk.path("a.md"), desk.path("part/b.md")).unwrap();
    wait_for_list(&open, &["part/b.md", "part/copy.md"]);
    open.close().unwrap();
    fs::rename(desk.path("part/b.md"), desk.path("c.md")).unwrap();
    let open = desk.open();
    assert_eq!(open.draft("c.md"), id);
    open.review.accept(&ids).unwrap();
    assert_eq!(
        [desk.read("c.md"), desk.read("part/copy.md")],
        [&TEXT.replace("cat", "lynx"), TEXT]
    );
}

#[test]
fn a_moved_folder_and_renumbered_chapters_keep_suggestions_notes_and_history() {
    let desk = Desk::with(&[("p/1.md", "One cat.\n"), ("p/2.md", "Two dogs.\n")]);
    let open = desk.open();
    open.type_over("p/1.md", "One", "A");
    open.lock_words("p/1.md", "cat");
    open.suggest("p/2.md", "dogs", "owls");
    open.close().unwrap();
    for moves in [[("p/2.md", "p/3.md"), ("p/1.md", "p/2.md")], [("p", "x"), ("x", "q")]] {
        moves.iter().for_each(|(from, to)| fs::rename(desk.path(from), desk.path(to)).unwrap());
        desk.open().close().unwrap();
    }
    let open = desk.open();
    assert_eq!(open.noted("q/2.md"), ["cat"]);
    assert_eq!(open.history("q/2.md").len(), 2);
    assert_eq!(open.text("q/3.md").unwrap(), "Two owls.\n");
}

#[test]
fn a_backup_of_a_draft_that_was_then_changed_is_not_taken_for_it() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    desk.open().suggest("a.md", "cat", "lynx");
    desk.put("backup.md", TEXT);
    desk.put("a.md", TEXT.replace("owls", "hens"));
    assert_eq!(desk.open().review.pending().unwrap()[0].draft, "a.md");
}

#[test]
fn unsaved_typing_follows_a_draft_that_is_renamed_under_it() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.type_over("a.md", "cat", "tiger");
    fs::rename(desk.path("a.md"), desk.path("b.md")).unwrap();
    open.drafts.save().unwrap();
    assert_eq!(
        (desk.names(), desk.read("b.md")),
        (vec!["b.md".into()], TEXT.replace("cat", "tiger"))
    );
}

#[test]
fn a_draft_that_is_given_the_name_of_a_deleted_one_keeps_its_suggestions() {
    let desk = Desk::with(&[("a.md", "One cat."), ("final.md", "Old.")]);
    desk.open().suggest("a.md", "cat", "tiger");
    fs::remove_file(desk.path("final.md")).unwrap();
    desk.open().close().unwrap();
    fs::rename(desk.path("a.md"), desk.path("final.md")).unwrap();
    assert_eq!(desk.open().text("final.md").unwrap(), "One tiger.");
}
