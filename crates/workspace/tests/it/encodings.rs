//! Files in older encodings.

use std::fs;

use burnish_workspace::{Error, encodings_of, import_text, read_text};
use encoding_rs::{BIG5, GBK, WINDOWS_1252};

use crate::desk::Desk;

#[test]
fn the_right_encoding_is_among_the_candidates_and_the_copy_is_utf_8() {
    for (encoding, line) in
        [(GBK, "夜里下了雪。"), (BIG5, "夜裡下了雪。"), (WINDOWS_1252, "“Café”")]
    {
        let desk = Desk::with(&[]);
        let text = format!("{}{line}\r\nend", "plain\r\n".repeat(99));
        let bytes = encoding.encode(&text).0;
        desk.put("a.txt", &bytes);
        let open = desk.open();
        assert!(matches!(open.text("a.txt"), Err(Error::Undecodable { .. })));
        let candidates = open.encodings(open.draft("a.txt")).unwrap();
        assert_eq!(encodings_of(&desk.path("a.txt")).unwrap(), candidates);
        let right = candidates.iter().find(|c| c.preview == format!("{line}\nend")).unwrap();
        let copy = open.convert(open.draft("a.txt"), &right.label).unwrap();
        assert_eq!(desk.read(open.path(copy).unwrap().as_str()), text);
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
        let offered = open.encodings(open.draft(name)).unwrap();
        assert!(offered.iter().all(|it| it.label.starts_with("UTF-16")));
        assert!(offered.iter().any(|it| it.label == label && it.preview == text));
        let copy = open.convert(open.draft(name), label).unwrap();
        assert_eq!(desk.read(open.path(copy).unwrap().as_str()), text);
    }
    assert!(matches!(open.text("zeros.md"), Err(Error::Undecodable { .. })));
    assert_eq!(open.encodings(open.draft("zeros.md")).unwrap(), []);
    assert_eq!(open.text("stray.md").unwrap(), "One\0 cat.");
}
