//! To the editor and back, through the system's own pickers.

use burnish_tests::window::{Key, Window};
use burnish_tests::word::{Editor, read_by_pandoc};

use super::{FERRY, ferry, saved};

#[tokio::test]
#[ignore = "needs the window"]
async fn a_writer_exports_goes_on_typing_and_reviews_the_editors_returned_changes() {
    let scratch = ferry();
    let draft = scratch.workspace().join("ferry.md");
    let window = Window::open(Some(&draft), scratch.bare_environment()).await;
    window.counts(".cm-content:focus", 1).await;
    window.chord(&[Key::Control], Key::End).await;
    window.type_text("We slept.").await;

    window.command("Export…").await;
    window.counts("[data-action=export]:focus", 1).await;
    window.press(Key::Enter).await;
    window.choose_file(&scratch.root().join("sent")).await;
    window.sees(".mention", "Exported sent.docx.").await;
    let file = scratch.root().join("sent.docx");
    assert!(read_by_pandoc(&file, "accept").ends_with("minded. We slept.\n"));

    let editor = Editor::opens("Editor", &file).tracks("worked", "sailed");
    editor.tracks("very cold", "bitter").comments("The ferry", "From where?").saves();
    window.counts(".cm-content:focus", 1).await;
    window.type_text(" Dawn came.").await;

    window.command("Bring back changes…").await;
    window.choose_file(&file).await;
    window.reads(".exchange-report .people li > *", &["Editor", "2 suggestions · 1 comment"]).await;
    window.counts("[data-action=go]:focus", 1).await;
    window.press(Key::Enter).await;
    window.sees(".suggestion:focus", "Suggested by Editor.").await;
    window.reads(".change ins", &["sailed", "bitter"]).await;
    window.press(Key::Enter).await;
    window.counts(".change ins", 1).await;
    window.press(Key::Backspace).await;
    window.counts(".change", 0).await;
    window.sees(".margin-note", "From where?").await;
    window.sees(".margin-note", "Editor").await;
    let expected = FERRY.replace("worked", "sailed") + "We slept. Dawn came.";
    saved(&scratch, "ferry.md", &expected).await;

    window.click("[data-action=history]").await;
    window.sees(".version b", "Exported").await;
    window.command("Import Word document…").await;
    window.choose_file(&file).await;
    window.click("[data-action=go]").await;
    window.sees("[data-path='sent.md']", "sent").await;
    window.reads(".change ins", &["sailed", "bitter"]).await;
}
