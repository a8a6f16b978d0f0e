//! Files in older encodings.

use std::fs;

use burnish_workspace::{Error, encodings_of, import_text};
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
