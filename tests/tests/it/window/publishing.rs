//! Rich text goes out through the system's clipboard, and comes in through it as Markdown.

use burnish_tests::scripted::Scripted;
use burnish_tests::window::{Key, Window};
use burnish_tests::{Api, Scratch};

use super::safety::Canary;
use super::saved;

/// A GIF of one dot, and the same in base64.
const DOT: &[u8] = b"GIF89a\x01\0\x01\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\0;";
const DOT_64: &str = "R0lGODlhAQABAAAAACwAAAAAAQABAAACADs=";

#[tokio::test]
#[ignore = "needs the window"]
async fn a_column_is_copied_as_rich_text_and_a_page_is_pasted_as_markdown() {
    let column =
        "渡船\n十点开，见[时刻表](https://example.com/t)。\n\n![](dot.gif) ![](gone.png)\n";
    let scratch = Scratch::new(&[("column.md", column)]);
    scratch.write("dot.gif", DOT);
    let (model, canary) = (Scripted::replies([]), Canary::new());
    let window = Window::on_draft(&scratch, "column.md", &model, Api::OpenaiChat).await;
    window.click(".cm-line").await;

    window.chord(&[Key::Control, Key::Shift], 'c').await;
    window.sees(".toast", "Copied the draft as rich text. One image could not be read.").await;
    let html = window.clipboard("text/html");
    for part in ["<p style=", "渡船<br>十点开", "href=\"https://example.com/t\"", DOT_64] {
        assert!(html.contains(part), "{part} is not in {html}");
    }

    window.command("Copy for WeChat").await;
    window.sees(".toast", "One link became an endnote.").await;
    assert!(!window.clipboard("text/html").contains("href"));
    assert!(window.clipboard("UTF8_STRING").ends_with("[1] 时刻表：https://example.com/t"));

    let url = canary.url();
    window.offer(
        "text/html",
        &format!(
            r#"<meta charset="utf-8"><h2>潮汐</h2><details open ontoggle="window.probe=1"><b>Ebb</b></details>
            <p><a href="javascript:window.probe=1">n</a> <img src="{url}" onerror="window.probe=1">
            <img src="data:image/gif;base64,{DOT_64}"></p><script>window.probe=1</script>"#
        ),
    )
    .await;
    window.click(".cm-line").await;
    window.chord(&[Key::Control], Key::End).await;
    window.press_natively(&["ctrl+v"]);
    window.sees(".cm-content", "Ebb").await;
    let files = scratch.snapshot();
    let mut names = files.keys().filter_map(|path| path.file_name()?.to_str());
    let image = names.find(|name| name.starts_with("column-image-")).expect("the image is saved");
    let pasted = format!("{column}\n## 潮汐\n\n**Ebb**\n\nn ![]({url}) ![]({image})");
    saved(&scratch, "column.md", &pasted).await;
    assert_eq!(window.run("return 'probe' in window").await, false);
    assert!(!canary.was_reached());

    window.chord(&[Key::Control], 'z').await;
    saved(&scratch, "column.md", column).await;

    window.chord(&[Key::Control, Key::Shift], 'c').await;
    window.sees(".toast", "as rich text").await;
    window.press_natively(&["ctrl+shift+v"]);
    saved(&scratch, "column.md", &format!("{column}渡船\n十点开，见时刻表。\n\n ")).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_paste_from_word_keeps_its_symbols_labels_and_footnotes() {
    let copy = r##"<meta charset="utf-8"><p style="text-indent:-.25in;mso-list:l0 level1 lfo1"><span
        style="mso-list:Ignore">(a)<span>&nbsp; </span></span>Take 10<sup>1.5</sup> <span
        style="font-family:Symbol">m</span>g.<a href="#_ftn1" name="_ftnref1">[1]</a></p>
        <div id="ftn1"><p><a href="#_ftnref1" name="_ftn1">[1]</a> Daily.</p></div>"##;
    for (name, pasted) in [
        ("dose.md", "Dose\n\n(a) Take 10<sup>1.5</sup> μg.[^1]\n\n[^1]: Daily.\n"),
        ("dose.txt", "Dose\n\n(a) Take 10^(1.5) μg.[1]\n\n[1] Daily."),
    ] {
        let (scratch, model) = (Scratch::new(&[(name, "Dose\n\n")]), Scripted::replies([]));
        let window = Window::on_draft(&scratch, name, &model, Api::OpenaiChat).await;
        window.offer("text/html", copy).await;
        window.click(".cm-line").await;
        window.chord(&[Key::Control], Key::End).await;
        window.press_natively(&["ctrl+v"]);
        saved(&scratch, name, pasted).await;
    }
}
