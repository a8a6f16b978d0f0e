//! The page as a place to write: proofreading, a real input method, and text that is left alone.

use burnish_test_support::{corpus, samples};
use burnish_tests::Scratch;
use burnish_tests::scripted::{Gate, Scripted, reply, say, think};
use burnish_tests::window::{Key, Quit, Window, eventually};
use serde_json::Value;

use super::saved;

#[tokio::test]
#[ignore = "needs the window"]
async fn a_first_run_with_no_key_comes_to_an_accepted_correction() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::open(None, scratch.bare_environment()).await;
    window.sees(".cm-content", "The Harbour Clock").await;

    window.click("[data-action=proofread-offline]").await;
    window.sees(".suggestion:focus", "A word is repeated.").await;
    window.press(Key::Enter).await;
    window.sees(".suggestion:focus [data-action=learn]", "somthing").await;
    window.press(Key::Enter).await;
    window.counts(".change", 0).await;

    window.click(".status [data-action=proofread]").await;
    window.sees(".status", "Nothing found").await;

    window.quit(Quit::CloseWindow).await;
    window.come_back().await;
    window.sees(".cm-content", "how far the water has").await;
    window.sees(".cm-content", "look for something to mend").await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn pinyin_lands_at_the_caret_in_the_page_and_its_enter_sends_nothing() {
    let middle = "江水很平。\n".repeat(26);
    let text = format!("**黎明**\n那天夜里非常冷。\n他认得水声。\n{middle}到了");
    let (scratch, gate) = (Scratch::new(&[("夜渡.md", &text)]), Gate::new());
    let model = Scripted::replies([
        reply().edit("夜渡.md", "夜里非常冷", "晚间非常寒", "更冷。"),
        think("再看一句。").hold(&gate).edit("夜渡.md", "认得", "听得出", "更准。"),
        say("改了两处。"),
    ]);
    let window = Window::with_input_method(&scratch, "夜渡.md", &model).await;

    // In the input box, the first Enter only confirms the letters.
    window.click(".composer textarea").await;
    window.switch_to_pinyin().await;
    window.strike("gaozi");
    window.candidates_below(0).await;
    window.strike("\rnihao \r");
    window.reads(".prompt", &["gaozi你好"]).await;
    gate.reached().await;
    window.counts(".change", 1).await;

    window.click(".cm-line").await;
    window.switch_to_pinyin().await;
    window.press(Key::End).await;
    window.strike("huanghun");
    let on_first_line = window.candidates_below(0).await;
    window.strike(" ");
    let text = text.replace("**黎明**", "**黎明**黄昏");
    saved(&scratch, "夜渡.md", &text).await;
    window.reads(".cm-content strong", &["黎明"]).await;

    // Inside one suggestion, while another arrives.
    for _ in 0.."\n那天夜里非".chars().count() {
        window.press(Key::Right).await;
    }
    window.strike("huang");
    window.candidates_below(on_first_line).await;
    gate.release();
    window.sees(".reply", "改了两处。").await;
    window.counts(".change", 2).await;
    window.strike("hun ");
    let text = text.replace("非常", "非黄昏常");
    saved(&scratch, "夜渡.md", &text).await;
    window.sees(".change ins", "听").await;

    window.chord(&[Key::Control], Key::End).await;
    window.strike("huanghun");
    window.candidates_below(on_first_line + 300).await;
    window.strike(" ");
    assert_eq!(text.lines().count(), 30);
    saved(&scratch, "夜渡.md", &format!("{text}黄昏")).await;
}

/// Opens each of `paths`, cuts its whole text and pastes it back, and returns what was cut.
/// An extension that fails is only logged by the editor, so the log is returned in its place.
const CUT_AND_PASTE: &str = "
    const texts = [], logged = [];
    console.error = (...words) => logged.push(words.join(' '));
    const page = () => document.querySelector('.cm-content');
    const shows = (path) => document.querySelector('.status .path').textContent === path;
    return (async () => {
        for (const path of paths) {
            document.querySelector(`[data-path='${path}']`).click();
            while (!shows(path) || document.activeElement !== page()) await new Promise(requestAnimationFrame);
            const event = { bubbles: true, cancelable: true, clipboardData: new DataTransfer() };
            page().dispatchEvent(new KeyboardEvent('keydown', { ...event, key: 'a', ctrlKey: true }));
            page().dispatchEvent(new ClipboardEvent('cut', event));
            const text = event.clipboardData.getData('text/plain');
            page().dispatchEvent(new ClipboardEvent('paste', event));
            texts.push(logged.pop() ?? text);
        }
        return texts;
    })();";

#[tokio::test]
#[ignore = "needs the window"]
async fn every_commonmark_example_goes_through_the_editor_unchanged() {
    let Some(json) = corpus::text("commonmark-0.31.2-examples.json") else { return };
    let examples: Vec<Value> = serde_json::from_str(&json).expect("a list of examples");
    assert_eq!(examples.len(), 652);
    let paths: Vec<String> = examples.iter().map(|one| format!("{}.md", one["example"])).collect();
    let drafts: Vec<(&str, &str)> = (paths.iter().zip(&examples))
        .map(|(path, one)| (path.as_str(), one["markdown"].as_str().expect("a text")))
        .collect();
    cut_and_paste_each(&drafts).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn awkward_markdown_goes_through_the_editor_unchanged() {
    let paths = Vec::from_iter((1..=samples::AWKWARD_MARKDOWN.len()).map(|it| format!("{it}.md")));
    let drafts = paths.iter().map(String::as_str).zip(samples::AWKWARD_MARKDOWN);
    cut_and_paste_each(&Vec::from_iter(drafts)).await;
}

async fn cut_and_paste_each(drafts: &[(&str, &str)]) {
    let scratch = Scratch::new(drafts);
    let before = scratch.snapshot();
    let window = Window::open(Some(&scratch.workspace()), scratch.bare_environment()).await;
    window.counts(".cm-content", 1).await;

    for some in drafts.chunks(10) {
        let (paths, texts): (Vec<&str>, Vec<&str>) = some.iter().copied().unzip();
        let cut = window.run(&format!("const paths = {paths:?}; {CUT_AND_PASTE}")).await;
        assert_eq!(cut, Value::from(texts), "in {paths:?}");
    }
    window.quit(Quit::CloseWindow).await;
    assert!(scratch.snapshot() == before, "a file was changed");
}

#[tokio::test]
#[ignore = "needs the window"]
async fn the_text_fits_the_page_at_whatever_size_the_window_is_given() {
    let scratch = Scratch::new(&[("tides.md", &"The tide came in over the flats. ".repeat(400))]);
    let path = scratch.workspace().join("tides.md");
    let window = Window::open(Some(&path), scratch.bare_environment()).await;
    window.counts(".cm-content:focus", 1).await;

    for width in [900, 1440, 1000] {
        window.resize(width, 600).await;
        let fits = format!(
            "const text = new Range();
             text.selectNodeContents(document.querySelector('.cm-line'));
             const column = text.getBoundingClientRect();
             const desk = document.querySelector('.desk').getBoundingClientRect();
             return Math.abs(innerWidth - {width}) < 20 && column.width > 400 && column.right < desk.right"
        );
        eventually(async || {
            let fits = window.run(&fits).await == true;
            fits.then_some(()).ok_or(format!("the text does not fit at {width} pixels"))
        })
        .await;
    }
}
