//! The list of sessions.

use burnish_tests::Api;
use burnish_tests::scripted::{Scripted, say};
use burnish_tests::window::{Key, Window};

use super::ferry;

#[tokio::test]
#[ignore = "needs the window"]
async fn sessions_are_renamed_deleted_and_reopened() {
    let scratch = ferry();
    let model =
        Scripted::replies([say("On the title."), say("On the ending."), say("Still good.")]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;

    window.ask("title").await;
    window.reads(".counter", &["Round 1"]).await;
    window.click("[data-action=new-session]").await;
    window.ask("ending").await;
    window.reads(".reply", &["On the ending."]).await;
    window.reads(".counter", &["Round 1"]).await;

    window.click("[data-action=sessions]").await;
    window.counts(".sessions li", 2).await;
    window.click(".sessions [aria-label='Rename “title”']").await;
    window.fill(".sessions input", "标题").await;
    window.press(Key::Enter).await;
    window.sees(".sessions li", "标题").await;
    window.click(".sessions [aria-label='Delete “ending”']").await;
    window.click(".sessions [data-action=confirm-delete]").await;
    window.counts(".sessions li", 1).await;

    // A reloaded page knows only what was stored, and has to subscribe again.
    window.reload().await;
    window.counts(".cm-content", 1).await;
    window.click("[data-action=sessions]").await;
    window.sees(".sessions li", "标题").await;
    window.counts(".sessions li", 1).await;
    window.click(".sessions li button").await;
    window.reads(".reply", &["On the title."]).await;
    window.ask("and now?").await;
    window.sees(".reply", "Still good.").await;
    window.reads(".counter", &["Round 2"]).await;
}
