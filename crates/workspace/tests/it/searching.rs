//! Searching and replacing across drafts.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use burnish_draft::Utf16;
use burnish_workspace::Error;
use burnish_workspace::wire::{Cause, Hit, Replaced};

use crate::desk::{Desk, Open};

fn replace_everywhere(open: &Open, query: &str, with: &str) -> Result<Replaced, Error> {
    let drafts: Vec<_> = open.drafts().iter().map(|entry| entry.id).collect();
    open.replace(query, with, false, &drafts)
}

#[test]
fn a_search_sees_unsaved_typing_but_no_suggestion_and_names_what_it_could_not_read() {
    let desk = Desk::with(&[("a.md", "# 🌙\nThe boat left."), ("b.md", "A ship.")]);
    desk.put("gbk.txt", b"\xcf\xc2\xd1\xa9");
    let open = desk.open();
    open.type_over("a.md", "boat", "Ferry");
    open.suggest("b.md", "ship", "ferry");
    let found = open.search("ferry", false).unwrap();
    let [before, text, after] = ["The ", "Ferry", " left."].map(String::from);
    let hit = Hit { from: Utf16(9), to: Utf16(14), line: 2, before, text, after };
    assert_eq!((found.total, &found.drafts[0].hits), (1, &vec![hit]));
    assert_eq!(found.unread, ["gbk.txt"]);
    assert_eq!(open.search("ferry", true).unwrap().total, 0);
}

#[test]
fn a_query_is_literal_but_is_not_hidden_by_a_wrapped_line() {
    let desk = Desk::with(&[("a.txt", "old\nferry, old\n\nferry, a.c abc ÉTÉ 宝\n玉")]);
    let open = desk.open();
    for (query, total) in [("old ferry", 1), ("a.c", 1), ("été", 1), ("宝玉", 1), ("(", 0), ("", 0)]
    {
        assert_eq!(open.search(query, false).unwrap().total, total, "{query}");
    }
    assert_eq!(open.search(&"s ".repeat(500), false).unwrap().total, 0);
    assert_eq!(open.search(&"a".repeat(1_001), false), Err(Error::QueryTooLong { limit: 1_000 }));
}

#[test]
fn a_search_lists_a_thousand_hits_and_counts_them_all() {
    let desk = Desk::with(&[("a.md", &"雪".repeat(1_500)), ("b.md", "雪雪")]);
    let found = desk.open().search("雪", true).unwrap();
    let counts: Vec<_> = found.drafts.iter().map(|it| (it.hits.len(), it.total)).collect();
    assert_eq!((found.total, counts), (1_502, vec![(1_000, 1_500), (0, 2)]));
}

#[test]
fn a_replacement_is_literal_is_saved_after_a_version_and_keeps_to_the_chosen_drafts() {
    let desk = Desk::with(&[("a.md", "Tom met tom.\r\nA dog.\r\n"), ("b.md", "Tom")]);
    let open = desk.open();
    open.suggest("a.md", "dog", "wolf");
    let replaced = open.replace("tom", "$0\\n", false, &[open.draft("a.md")]).unwrap();
    assert_eq!(replaced, Replaced { places: 2, drafts: 1, skipped: 0 });
    assert_eq!([desk.read("a.md"), desk.read("b.md")], ["$0\\n met $0\\n.\r\nA dog.\r\n", "Tom"]);
    assert_eq!(open.history("a.md"), [(Cause::Replace, "Tom met tom.\nA dog.\n".into())]);
    assert_eq!(open.pending().unwrap().len(), 1);
}

#[test]
fn one_undo_takes_a_replacement_back_in_every_draft_and_keeps_later_typing() {
    let desk = Desk::with(&[("a.md", "Tom met TOM. Tom left."), ("b.md", "宝玉TomTom，Thomas")]);
    let open = desk.open();
    replace_everywhere(&open, "tom", "Thomas").unwrap();
    open.type_over("a.md", " met", " and Thomas met");
    open.type_over("a.md", "mas left", "r left");
    open.rename("b.md", "c.md").unwrap();
    assert_eq!(replace_everywhere(&open, "nowhere", "x"), Ok(Replaced::default()));
    assert_eq!(open.undo_replace(), Ok(Replaced { places: 4, drafts: 2, skipped: 1 }));
    assert_eq!(desk.read("a.md"), "Tom and Thomas met TOM. Thor left.");
    assert_eq!(desk.read("c.md"), "宝玉TomTom，Thomas");
    assert_eq!(open.undo_replace(), Ok(Replaced::default()));
}

#[test]
fn only_the_last_replacement_is_undone_and_not_into_a_passage_that_was_cut() {
    let desk = Desk::with(&[("a.md", "A very old boat. A very new one."), ("b.md", "cat")]);
    let open = desk.open();
    replace_everywhere(&open, "cat", "dog").unwrap();
    replace_everywhere(&open, "very ", "").unwrap();
    open.type_over("a.md", " A new one.", "");
    assert_eq!(open.undo_replace(), Ok(Replaced { places: 1, drafts: 1, skipped: 1 }));
    assert_eq!([desk.read("a.md"), desk.read("b.md")], ["A very old boat.", "dog"]);
}

#[test]
fn if_one_draft_cannot_take_a_replacement_none_is_changed() {
    let desk = Desk::with(&[("a.md", "cat"), ("b.md", &"cat ".repeat(100))]);
    let open = desk.open();
    let outcome = replace_everywhere(&open, "cat", &"x".repeat(250_000));
    assert!(matches!(outcome, Err(Error::TooLarge { .. })));
    fs::set_permissions(desk.path("b.md"), PermissionsExt::from_mode(0o444)).unwrap();
    assert!(matches!(replace_everywhere(&open, "cat", "dog"), Err(Error::Unwritable { .. })));
    assert_eq!([open.show("a.md").text, desk.read("a.md")], ["cat", "cat"]);
}
