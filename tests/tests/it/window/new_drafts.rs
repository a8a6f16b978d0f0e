//! What becomes of the file of a draft that began as a suggestion.

use burnish_tests::Api;
use burnish_tests::scripted::{Scripted, reply, say};
use burnish_tests::window::{Key, Window, eventually};

use super::ferry;

#[tokio::test]
#[ignore = "needs the window"]
async fn a_draft_that_the_model_wrote_is_emptied_by_deleting_and_removed_only_by_undoing() {
    let scratch = ferry();
    let model = Scripted::replies([
        reply().write("snow.md", "Snow fell.", "A start."),
        say("Written."),
        reply().edit("snow.md", "Snow fell.", "Snow fell. It lay.", "More."),
        say("Added."),
    ]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;
    window.ask("write of snow").await;
    window.sees(".reply", "Written.").await;
    window.click("[data-path='snow.md']").await;
    window.sees(".cm-content", "Snow fell.").await;
    window.click("[data-action=accept-all]").await;
    let file = scratch.workspace().join("snow.md");
    let holds = async |text: Option<&str>| {
        eventually(async || {
            let found = std::fs::read_to_string(&file).ok();
            (found.as_deref() == text).then_some(()).ok_or(format!("the file has {found:?}"))
        })
        .await;
    };
    holds(Some("Snow fell.")).await;
    window.ask("go on").await;
    window.sees(".reply", "Added.").await;

    window.click(".cm-line").await;
    window.chord(&[Key::Control], 'a').await;
    window.press(Key::Backspace).await;
    holds(Some("")).await;
    window.chord(&[Key::Control], 'z').await;
    holds(Some("Snow fell.")).await;
    window.chord(&[Key::Control], 'z').await;
    holds(None).await;
}
