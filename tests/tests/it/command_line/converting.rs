//! A draft that is not UTF-8 is converted or restored in place, and its old bytes can be had back.

use serde_json::json;

use super::program::Burnish;
use super::{FERRY, polish};

const GBK: &[u8] = b"\xd2\xb9\xc0\xef\xcf\xc2\xc1\xcb\xd1\xa9\xa1\xa3\r\nend\r\n";

#[tokio::test]
async fn a_gbk_chapter_is_converted_in_place_and_its_folder_can_then_be_exported() {
    let burnish = Burnish::new([]);
    burnish.scratch.write("snow.txt", GBK);
    let export = ["export", ".", "-o", "../book.html", "--json"];
    burnish.run(&export).await.failed("encoding", "burnish convert");
    let asked = burnish.run(&["convert", "snow.txt", "--json"]).await;
    assert_eq!(asked.json()["candidates"][0]["label"], "GBK");
    asked.failed("encoding", "not UTF-8");

    let done = burnish.ok(&["convert", "snow.txt", "--encoding", "gbk", "--json"]).await.json();
    assert_eq!(done, json!({"draft": "snow.txt", "original": "1", "damaged_lines": []}));
    assert_eq!(burnish.scratch.read("snow.txt"), "夜里下了雪。\r\nend\r\n");
    assert_eq!(burnish.scratch.snapshot().len(), 2);
    burnish.ok(&export).await;

    let again = burnish.ok(&["convert", "snow.txt", "--encoding", "big5", "--json"]).await.json();
    assert_eq!(again["original"], json!(null));
    burnish.ok(&["restore", "snow.txt", "1"]).await;
    assert_eq!(burnish.bytes("snow.txt"), GBK);
}

#[tokio::test]
async fn a_draft_that_another_program_saved_as_gbk_is_restored_and_those_bytes_are_kept() {
    let burnish = Burnish::new(polish());
    burnish.ok(&["ask", "tighten it", "--accept"]).await;
    burnish.scratch.write("ferry.md", GBK);
    burnish.ok(&["restore", "ferry.md", "1"]).await;
    assert_eq!(burnish.scratch.read("ferry.md"), FERRY.replace('\n', "\r\n"));

    let versions = burnish.ok(&["history", "ferry.md", "--json"]).await.json();
    let original = versions.as_array().unwrap().iter().find(|it| it["cause"] == "original");
    burnish.ok(&["restore", "ferry.md", original.unwrap()["id"].as_str().unwrap()]).await;
    assert_eq!(burnish.bytes("ferry.md"), GBK);
}

#[tokio::test]
async fn one_bad_byte_is_named_by_its_line_and_marked_by_the_conversion() {
    let burnish = Burnish::new([]);
    let mut bytes = "第一章\n\n夜里下了雪。\n".as_bytes().to_vec();
    bytes.remove("第一章\n\n夜里".len() + 1);
    burnish.scratch.write("novel.md", &bytes);
    burnish.run(&["count", "novel.md", "--json"]).await.failed("encoding", "line 3");
    let offered = burnish.run(&["convert", "novel.md", "--json"]).await.json();
    assert_eq!(
        offered["candidates"][0],
        json!({"label": "UTF-8", "preview": "夜里\u{fffd}了雪。\n", "damaged_lines": [3]})
    );
    let copied = burnish.ok(&["import", "novel.md", "--encoding", "utf-8", "-o", "copy.md"]).await;
    let converted = burnish.ok(&["convert", "novel.md", "--encoding", "utf-8"]).await;
    for (ran, name) in [(copied, "copy.md"), (converted, "novel.md")] {
        assert!(ran.error.contains("line 3"), "{ran:?}");
        assert_eq!(burnish.scratch.read(name), "第一章\n\n夜里\u{fffd}了雪。\n");
    }
}
