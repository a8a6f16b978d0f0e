//! `import` of text files in older encodings.

use serde_json::json;

use super::FERRY;
use super::program::Burnish;

const GBK: &[u8] = b"\xd2\xb9\xc0\xef\xcf\xc2\xc1\xcb\xd1\xa9\xa1\xa3\r\nend\r\n";

#[tokio::test]
async fn a_file_is_copied_as_utf_8_and_the_original_stays() {
    for (label, bytes, text) in [
        ("gbk", GBK, "夜里下了雪。\r\nend\r\n"),
        ("Big5", b"\xa4\xa4\xa4\xe5", "中文"),
        ("windows-1252", b"\x93Caf\xe9\x94\n", "“Café”\n"),
    ] {
        let burnish = Burnish::new([]);
        burnish.scratch.write("old.txt", bytes);
        let ran =
            burnish.ok(&["import", "old.txt", "--encoding", label, "-o", "new.md", "--json"]).await;
        assert_eq!(ran.json(), json!({"imported": "new.md"}));
        assert_eq!(burnish.scratch.read("new.md"), text);
        assert_eq!(burnish.bytes("old.txt"), bytes);
    }
}

#[tokio::test]
async fn with_no_label_nothing_is_guessed_and_the_candidates_are_shown() {
    let burnish = Burnish::new([]);
    std::fs::write(burnish.scratch.root().join("old.txt"), GBK).unwrap();
    let before = burnish.scratch.snapshot();
    let ran = burnish.run(&["import", "../old.txt", "-o", "new.md", "--json"]).await;
    assert_eq!(
        ran.json()["candidates"][0],
        json!({"label": "GBK", "preview": "夜里下了雪。\nend\n"})
    );
    assert!(ran.error.contains("--encoding GBK\n    夜里下了雪。\n"), "{}", ran.error);
    ran.failed("encoding", "not UTF-8");
    assert_eq!(burnish.scratch.snapshot(), before);
}

#[tokio::test]
async fn a_wrong_label_or_an_existing_file_is_refused() {
    let burnish = Burnish::new([]);
    burnish.scratch.write("old.txt", GBK);
    let before = burnish.scratch.snapshot();
    for (label, out, code, words) in [
        ("klingon", "new.md", "encoding", "not the name of an encoding"),
        ("utf-8", "new.md", "encoding", "is not utf-8 text"),
        ("gbk", "ferry.md", "workspace", "already exists"),
        ("gbk", "old.txt", "workspace", "already exists"),
    ] {
        let ran =
            burnish.run(&["import", "old.txt", "--encoding", label, "-o", out, "--json"]).await;
        ran.failed(code, words);
    }
    assert_eq!(burnish.scratch.snapshot(), before);
    assert_eq!(burnish.scratch.read("ferry.md"), FERRY);
}
