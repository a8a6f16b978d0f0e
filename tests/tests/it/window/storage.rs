//! The data folder, as Settings and Help show it.

use burnish_tests::Api;
use burnish_tests::scripted::{Scripted, say};
use burnish_tests::window::{Key, Window};

use super::{FERRY, ferry};

#[tokio::test]
#[ignore = "needs the window"]
async fn the_log_is_shown_and_copied_and_a_workspace_is_forgotten() {
    let scratch = ferry();
    let model = Scripted::replies([say("On the title.")]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;
    window.ask("title").await;
    window.reads(".counter", &["Round 1"]).await;

    window.command("Show log").await;
    window.sees(".log pre", "round ended").await;
    assert_eq!(window.barriers().await, [""; 0]);
    window.click("[data-action=copy-log]").await;
    window.reads("[data-action=copy-log]", &["Copied"]).await;
    assert!(window.clipboard("UTF8_STRING").contains("round ended"));
    window.press(Key::Escape).await;

    scratch.write("../other/notes.md", "Other notes.\n");
    window.open_from_outside(&scratch.root().join("other"));
    window.sees(".cm-content", "Other notes.").await;
    window.command("Settings").await;
    window.click(".storage summary").await;
    window.sees(".storage li", "In use").await;
    window.counts(".storage [data-action=forget]", 1).await;
    window.click(".storage [data-action=forget]").await;
    window.sees(".storage [role=alert]", "Its drafts stay as they are.").await;
    assert_eq!(window.barriers().await, [""; 0]);
    window.click("[data-action=confirm-forget]").await;
    window.counts(".storage li", 1).await;
    window.press(Key::Escape).await;
    let recent = scratch.home().join("recent-workspaces.json");
    assert!(!std::fs::read_to_string(recent).unwrap().contains("drafts"));

    window.open_from_outside(&scratch.workspace());
    window.sees(".cm-content", "The ferry left at ten.").await;
    window.click("[data-action=sessions]").await;
    window.counts(".sessions > .hint", 1).await;
    assert_eq!(scratch.read("ferry.md"), FERRY);
}
