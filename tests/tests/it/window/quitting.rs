//! No way of leaving loses a word.

use std::fs;

use burnish_tests::Api;
use burnish_tests::scripted::Scripted;
use burnish_tests::window::{Key, Quit, Window};

use super::{FERRY, ferry, saved};

#[tokio::test]
#[ignore = "needs the window"]
async fn words_typed_just_before_quitting_are_in_the_file_whichever_way_it_ends() {
    let (scratch, model) = (ferry(), Scripted::replies([]));
    let mut window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;
    let mut expected = FERRY.to_owned();

    for how in [Quit::CloseWindow, Quit::Command, Quit::Signal("TERM"), Quit::Signal("INT")] {
        window.click(".cm-line").await;
        window.chord(&[Key::Control], Key::End).await;
        window.type_text("最后一句").await;
        window.quit(how).await;
        expected += "最后一句";
        assert_eq!(scratch.read("ferry.md"), expected, "after {how:?}");
        window.come_back().await;
    }

    // With the page gone, nothing answers the request to close.
    window.sees(".cm-content", "最后一句").await;
    window.run("location = document.querySelector('link[rel=stylesheet]').href").await;
    window.counts(".cm-content", 0).await;
    window.quit(Quit::CloseWindow).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_draft_that_cannot_be_saved_holds_up_quitting_once_and_is_saved_on_coming_back() {
    let (scratch, model) = (ferry(), Scripted::replies([]));
    let mut window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;

    // Permissions do not stop root, but a folder in the file's place stops anyone.
    let file = scratch.workspace().join("ferry.md");
    window.click(".cm-line").await;
    window.chord(&[Key::Control], Key::End).await;
    fs::remove_file(&file).and_then(|()| fs::create_dir(&file)).unwrap();
    window.type_text("The end.").await;

    window.ask_to_quit(Quit::CloseWindow);
    window.sees(".notices [role=alert]", "ferry.md").await;
    window.sees(".notices [role=alert]", "If you quit again").await;
    window.counts(".status [data-save=failed]", 1).await;
    window.ask_to_quit(Quit::CloseWindow);
    assert_eq!(window.exit_status().await, "1");

    fs::remove_dir(&file).unwrap();
    scratch.write("ferry.md", FERRY);
    window.come_back().await;
    saved(&scratch, "ferry.md", &format!("{FERRY}The end.")).await;
}
