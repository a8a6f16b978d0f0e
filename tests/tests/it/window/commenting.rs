//! A comment's life: edited, resolved, reopened, and moved with its passage.

use burnish_tests::Scratch;
use burnish_tests::window::{Key, Window};

use super::{CTRL, CTRL_SHIFT, saved, type_at_the_end};

const PASSAGE: &str = "The ferry left. 雨停了。";

/// With a comment on the first paragraph, which has the caret.
async fn commented(scratch: &Scratch, comment: &str) -> Window {
    let window = Window::open(Some(&scratch.workspace()), scratch.bare_environment()).await;
    window.click(".cm-line").await;
    window.chord(CTRL_SHIFT, 'm').await;
    window.counts(".new-comment textarea:focus", 1).await;
    window.type_text(comment).await;
    window.press(Key::Enter).await;
    window.reads(".margin-note p", &[comment]).await;
    window
}

async fn has_notes(window: &Window, count: usize) {
    window.reads(".locked", &vec![PASSAGE; count]).await;
    window.reads(".margin-note p", &vec!["When?"; count]).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_comment_and_a_lock_go_with_a_cut_paragraph_into_another_draft_too() {
    let text = format!("{PASSAGE}\n\nDawn.\n\n");
    let scratch = Scratch::new(&[("a.md", &text), ("b.md", "Later.\n\n")]);
    let window = commented(&scratch, "When?").await;
    window.chord(CTRL_SHIFT, 'l').await;
    has_notes(&window, 1).await;
    let cut_the_line = async || {
        window.press(Key::Home).await;
        window.chord(&[Key::Shift], Key::End).await;
        window.chord(CTRL, 'x').await;
        has_notes(&window, 0).await;
    };

    cut_the_line().await;
    window.chord(CTRL, Key::End).await;
    window.chord(CTRL, 'v').await;
    saved(&scratch, "a.md", &format!("\n\nDawn.\n\n{PASSAGE}")).await;
    has_notes(&window, 1).await;
    for (keys, count) in [(CTRL, 0), (CTRL, 1), (CTRL_SHIFT, 0), (CTRL_SHIFT, 1)] {
        window.chord(keys, 'z').await;
        has_notes(&window, count).await;
    }

    window.chord(CTRL, Key::End).await;
    cut_the_line().await;
    window.click("[data-path='b.md']").await;
    window.sees(".cm-content", "Later.").await;
    type_at_the_end(&window, "").await;
    window.chord(CTRL, 'v').await;
    has_notes(&window, 1).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_mistyped_comment_is_edited_and_a_resolved_one_is_found_and_reopened() {
    let scratch = Scratch::new(&[("a.md", PASSAGE)]);
    let window = commented(&scratch, "Whne?").await;
    window.click(".tie").await;
    window.click("[data-action=edit-comment]").await;
    window.reads(".new-comment textarea", &["Whne?"]).await;
    window.fill(".new-comment textarea", "When?").await;
    window.press(Key::Enter).await;
    window.reads(".margin-note p", &["When?"]).await;
    window.counts(".status-list", 0).await;

    window.click(".tie").await;
    window.click("[data-action=resolve]").await;
    window.counts(".margin-note", 0).await;
    window.click("[data-action=resolved]").await;
    window.reads(".status-list :is(.quote, .remark)", &[PASSAGE, "When?"]).await;
    window.click("[data-action=reopen]").await;
    window.reads(".margin-note p", &["When?"]).await;
    window.counts(".status-list", 0).await;
}
