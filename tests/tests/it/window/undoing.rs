//! Ctrl+Z takes back the last change, whoever made it.

use burnish_tests::Scratch;
use burnish_tests::window::{Key, Window};

use super::{CTRL, CTRL_SHIFT, saved, type_at_the_end};

#[tokio::test]
#[ignore = "needs the window"]
async fn a_restore_over_typed_words_is_undone_and_then_the_typing() {
    let scratch = Scratch::new(&[("a.md", "He mended the net")]);
    let window = Window::open(Some(&scratch.workspace()), scratch.bare_environment()).await;
    type_at_the_end(&window, "").await;
    window.chord(CTRL_SHIFT, Key::Left).await;
    window.type_text("船").await;
    saved(&scratch, "a.md", "He mended the 船").await;

    window.click("[data-action=history]").await;
    window.counts(".version", 2).await;
    window.press(Key::Down).await;
    window.reads(".comparison :is(del, ins)", &["net", "船"]).await;
    window.press(Key::Tab).await;
    window.press(Key::Enter).await;
    saved(&scratch, "a.md", "He mended the net").await;
    window.counts(".cm-content:focus", 1).await;

    for (keys, last_word) in [(CTRL, "船"), (CTRL, "net"), (CTRL_SHIFT, "船"), (CTRL_SHIFT, "net")]
    {
        window.chord(keys, 'z').await;
        saved(&scratch, "a.md", &format!("He mended the {last_word}")).await;
    }
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_replacement_is_undone_in_a_draft_that_was_not_on_the_page_and_far_from_the_caret() {
    let far = format!("{}Mara came home.", "The river ran on.\n\n".repeat(200));
    let scratch = Scratch::new(&[("1.md", "Mara waited."), ("2.md", &far)]);
    let window = Window::open(Some(&scratch.workspace()), scratch.bare_environment()).await;
    window.sees(".cm-content", "Mara waited.").await;
    window.chord(CTRL_SHIFT, 'f').await;
    window.fill(".search [name=query]", "Mara").await;
    window.reads(".search [role=status]", &["2 places in 2 drafts"]).await;
    window.fill(".search [name=with]", "Ina").await;
    window.click("[data-action=replace-all]").await;
    saved(&scratch, "2.md", &far.replace("Mara", "Ina")).await;

    window.chord(CTRL, 'p').await;
    window.pick("2").await;
    window.sees(".cm-content:focus", "The river ran on.").await;
    window.chord(CTRL, 'z').await;
    window.sees(".cm-content", "Mara came home.").await;
    saved(&scratch, "2.md", &far).await;
    assert_eq!(scratch.read("1.md"), "Ina waited.");
}
