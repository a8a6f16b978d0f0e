//! Files in older encodings.

use std::fs;

use burnish_workspace::wire::{Cause, Keep, SaveState, VersionId};
use burnish_workspace::{Error, encodings_of, import_text, read_text};
use encoding_rs::{BIG5, GBK, WINDOWS_1252};

use crate::desk::Desk;

#[test]
fn the_right_encoding_is_among_the_candidates_and_the_file_is_converted_in_place() {
    for (encoding, line) in
        [(GBK, "夜里下了雪。"), (BIG5, "夜裡下了雪。"), (WINDOWS_1252, "“Café”")]
    {
        let desk = Desk::with(&[]);
        let text = format!("{}{line}\r\nend", "plain\r\n".repeat(99));
        let bytes = encoding.encode(&text).0;
        desk.put("a.txt", &bytes);
        let open = desk.open();
        assert!(matches!(open.text("a.txt"), Err(Error::Undecodable { .. })));
        let candidates = open.encodings.candidates(open.draft("a.txt")).unwrap();
        assert_eq!(encodings_of(&desk.path("a.txt")).unwrap(), candidates);
        let right = candidates.iter().find(|c| c.preview == format!("{line}\nend")).unwrap();
        let original =
            open.encodings.convert(open.draft("a.txt"), &right.label).unwrap().unwrap().original;
        assert_eq!((desk.read("a.txt"), desk.names().len()), (text.clone(), 1));
        open.history.restore(open.draft("a.txt"), original).unwrap();
        assert_eq!(fs::read(desk.path("a.txt")).unwrap(), *bytes);
    }
}

#[test]
fn an_import_names_what_is_wrong_and_overwrites_nothing() {
    let desk = Desk::with(&[("taken.md", "mine")]);
    desk.put("old.txt", GBK.encode("夜里下了雪。").0);
    let import = |label, out| import_text(&desk.path("old.txt"), label, &desk.path(out));
    assert!(matches!(import(None, "a.md"), Err(Error::Undecodable { .. })));
    assert!(matches!(import(Some("klingon"), "a.md"), Err(Error::UnknownEncoding { .. })));
    assert!(matches!(import(Some("utf-8"), "a.md"), Err(Error::WrongEncoding { .. })));
    assert!(matches!(import(Some("gbk"), "taken.md"), Err(Error::Exists { .. })));
    import(Some("GB2312"), "a.md").unwrap();
    assert_eq!([desk.read("a.md"), desk.read("taken.md")], ["夜里下了雪。", "mine"]);
}

#[test]
fn a_file_full_of_nuls_is_refused_and_utf_16_without_a_mark_can_be_imported() {
    let text = "One cat.\nTwo dogs.";
    let desk = Desk::with(&[("stray.md", "One\0 cat.")]);
    desk.put("le.md", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    desk.put("be.md", Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes)));
    desk.put("zeros.md", [0; 64]);
    let open = desk.open();
    for (name, label) in [("le.md", "UTF-16LE"), ("be.md", "UTF-16BE")] {
        assert!(matches!(open.text(name), Err(Error::Undecodable { .. })));
        assert!(matches!(read_text(&desk.path(name)), Err(Error::Undecodable { .. })));
        let offered = open.encodings.candidates(open.draft(name)).unwrap();
        assert!(offered.iter().all(|it| it.label.starts_with("UTF-16")));
        assert!(offered.iter().any(|it| it.label == label && it.preview == text));
        open.encodings.convert(open.draft(name), label).unwrap();
        assert_eq!(desk.read(name), text);
    }
    assert!(matches!(open.text("zeros.md"), Err(Error::Undecodable { .. })));
    assert_eq!(open.encodings.candidates(open.draft("zeros.md")).unwrap(), []);
    assert_eq!(open.text("stray.md").unwrap(), "One\0 cat.");
}

#[test]
fn a_wrong_choice_of_encoding_is_taken_back_and_typing_has_a_version_of_its_own() {
    let (desk, bytes) = (Desk::with(&[]), GBK.encode("夜里下了雪。").0);
    desk.put("a.txt", &bytes);
    let open = desk.open();
    let id = open.draft("a.txt");
    let original = open.encodings.convert(id, "windows-1252").unwrap().unwrap().original;
    open.show("a.txt");
    open.history.restore(id, original).unwrap();
    assert!(matches!(
        open.show("a.txt").save,
        SaveState::Failed { problem: Error::Undecodable { .. } }
    ));
    open.encodings.convert(id, "gbk").unwrap();
    assert_eq!(open.show("a.txt").save, SaveState::Saved);
    open.type_over("a.txt", "雪", "雨");
    let before = open.history.versions(id).unwrap().remove(0);
    assert_eq!(before.cause, Cause::Start);
    open.history.restore(id, before.id).unwrap();
    assert_eq!(desk.read("a.txt"), "夜里下了雪。");
}

#[test]
fn an_open_draft_that_is_saved_as_gbk_is_merged_with_the_typing_or_written_over() {
    let theirs = GBK.encode("夜里下了雪。\n\n天亮了。\n").0;
    for (converts, result) in
        [(true, "夜里下了雨。\n\n天亮了。\n"), (false, "夜里下了雨。\n\n天黑了。\n")]
    {
        let desk = Desk::with(&[("a.md", "夜里下了雪。\n\n天黑了。\n")]);
        let open = desk.open();
        let id = open.draft("a.md");
        open.type_over("a.md", "雪", "雨");
        desk.put("a.md", &theirs);
        match converts {
            true => _ = open.encodings.convert(id, "gbk").unwrap(),
            false => open.editor.resolve_conflict(id, Keep::Mine).unwrap(),
        }
        assert_eq!((&*desk.read("a.md"), open.show("a.md").save), (result, SaveState::Saved));
        open.history.restore(id, VersionId(2)).unwrap();
        assert_eq!(fs::read(desk.path("a.md")).unwrap(), *theirs);
    }
}

#[test]
fn damage_is_found_and_marked_in_any_encoding_and_with_any_line_ending() {
    let snow = "夜里下了雪。".repeat(40);
    let wide = format!("\u{feff}One\n{snow}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(Vec<u8>, &[u8], &str); 5] = [
        (b"One\r\ncaf".into(), b"\xc3 au lait", "UTF-8"),
        ("One\r“Yes,” she said 🌙".into(), b"\xf0\x9f\x8c", "UTF-8"),
        ("\u{feff}One\n雪".into(), b"\x9b\xaa.", "UTF-8"),
        (GBK.encode(&format!("One\n{snow}")).0.into(), b"\xd2\n", "GBK"),
        (wide, b"\x00", "UTF-16LE"),
    ];
    for (sound, damage, label) in cases {
        let desk = Desk::with(&[]);
        desk.put("a.md", [&sound, damage].concat());
        let open = desk.open();
        assert_eq!(open.text("a.md"), Err(Error::Undecodable { path: "a.md".into(), line: 2 }));
        let offered = open.encodings.candidates(open.draft("a.md")).unwrap();
        let right = offered.iter().find(|it| it.label == label).unwrap();
        assert!(right.preview.contains('\u{fffd}') && right.damaged_lines == [2], "{right:?}");
        open.encodings.convert(open.draft("a.md"), label).unwrap();
        assert_eq!(open.text("a.md").unwrap().matches('\u{fffd}').count(), 1);
    }
}

#[test]
fn a_file_that_ends_in_nuls_is_refused_with_the_line_where_they_begin() {
    let desk = Desk::with(&[]);
    desk.put("a.md", format!("One.\r\nTwo.\r\n{}", "\0".repeat(99)));
    assert_eq!(desk.open().text("a.md"), Err(Error::Undecodable { path: "a.md".into(), line: 3 }));
}
