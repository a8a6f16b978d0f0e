//! A file in an older encoding, or with a bad byte, is converted where it is.

use std::fs;

use burnish_tests::scripted::Scripted;
use burnish_tests::window::{Key, Window};
use burnish_tests::{Api, Scratch};

use super::saved;

const GBK: &[u8] = b"\xd2\xb9\xc0\xef\xcf\xc2\xc1\xcb\xd1\xa9\xa1\xa3\nend\n";

#[tokio::test]
#[ignore = "needs the window"]
async fn a_gbk_file_is_converted_in_place_and_its_bytes_come_back_from_the_history() {
    let (scratch, model) = (Scratch::new(&[]), Scripted::replies([]));
    scratch.write("snow.txt", GBK);
    let file = scratch.workspace().join("snow.txt");
    let window = Window::open(Some(&file), scratch.environment(&model, Api::Anthropic)).await;

    window.sees(".encodings", "snow.txt is not UTF-8").await;
    window.sees("[data-encoding^=gb i]", "夜里下了雪。").await;
    window.click("[data-encoding^=gb i]").await;
    window.click("[data-action=convert]").await;
    window.reads(".cm-line", &["夜里下了雪。", "end", ""]).await;
    assert_eq!((&*scratch.read("snow.txt"), scratch.snapshot().len()), ("夜里下了雪。\nend\n", 1));

    window.click("[data-action=history]").await;
    window.sees(".versions", "The file in its old encoding").await;
    window.press(Key::Down).await;
    window.click("[data-action=restore]").await;
    window.counts("[data-action=choose-encoding]", 1).await;
    assert_eq!(fs::read(&file).unwrap(), GBK);
    window.click("[data-action=choose-encoding]").await;
    window.click("[data-action=convert]").await;
    window.counts(".encodings", 0).await;

    scratch.write("snow.txt", &GBK[4..]);
    window.click("[data-action=keep-page]").await;
    window.counts(".failure", 0).await;
    assert_eq!(scratch.read("snow.txt"), "夜里下了雪。\nend\n");
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_novel_with_one_bad_byte_opens_with_the_place_selected() {
    let (scratch, model) = (Scratch::new(&[]), Scripted::replies([]));
    let opening = "江上起了雾。\n\n".repeat(150);
    scratch.write("novel.md", [opening.as_bytes(), "夜里下了".as_bytes(), b"\xe9\x9b.\n"].concat());
    let file = scratch.workspace().join("novel.md");
    let window = Window::open(Some(&file), scratch.environment(&model, Api::Anthropic)).await;

    window.sees(".encodings", "novel.md is damaged at line 301").await;
    window.click("[data-action=convert]").await;
    window.sees(".cm-content:focus", "夜里下了\u{fffd}").await;
    window.type_text("雪").await;
    saved(&scratch, "novel.md", &format!("{opening}夜里下了雪.\n")).await;
}
