//! Other programs change, move and delete drafts.

use std::fs;

use burnish_draft::wire::{Splice, Step};
use burnish_workspace::Error;
use burnish_workspace::wire::{DraftEvent, SaveState};

use crate::desk::{Desk, Open};

const TEXT: &str = "One cat.\n\nTwo dogs.\n\nThree owls.\n";

fn wait_for_list(open: &Open, paths: &[&str]) {
    open.wait_for(|event| match event {
        DraftEvent::Listed { drafts } => drafts.iter().map(|d| &d.path).eq(paths).then_some(()),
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
    assert_eq!(open.accept(&cat), Err(Error::StaleSuggestion { id: cat[0].0 }));
    open.accept(&owls).unwrap();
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
fn a_save_keeps_both_versions_when_they_overlap() {
    for (typed, theirs) in [("tiger", "lion"), ("bat", "cap")] {
        let desk = Desk::with(&[("a.md", TEXT)]);
        let open = desk.open();
        open.type_over("a.md", "cat", typed);
        desk.put("a.md", TEXT.replace("cat", theirs));
        open.save().unwrap();
        let [Error::KeptBoth { copy, .. }] = &open.notices()[..] else { panic!("no notice") };
        assert!(copy.starts_with("a (other version ") && open.paths().contains(copy));
        assert_eq!(desk.read("a.md"), TEXT.replace("cat", typed));
        assert_eq!(desk.read(copy), TEXT.replace("cat", theirs));
    }
}

#[test]
fn a_file_that_became_unreadable_is_not_overwritten() {
    let desk = Desk::with(&[("a.md", "one")]);
    let open = desk.open();
    open.type_over("a.md", "one", "two");
    desk.put("a.md", b"\xd2\xb9\xc0\xef");
    assert!(matches!(open.save(), Err(Error::Undecodable { .. })));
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
    open.save().unwrap();
    assert!(desk.names().is_empty() && open.drafts().is_empty());
    let (from, to) = open.locate(page.id, "one").unwrap();
    let splices = vec![Splice { from, to, insert: "two".to_owned() }];
    let step = Step { splices, effects: vec![] };
    open.push(page.id, page.version, "page", vec![step]).unwrap();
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
    open.accept(&ids).unwrap();
    assert_eq!(
        [desk.read("c.md"), desk.read("part/copy.md")],
        [&TEXT.replace("cat", "lynx"), TEXT]
    );
}
