//! To the editor and back, through the system's own pickers.

use burnish_tests::Scratch;
use burnish_tests::window::{Key, Quit, Window};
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
    window.sees(".toast", "Exported sent.docx.").await;
    let file = scratch.root().join("sent.docx");
    assert!(read_by_pandoc(&file, "accept").ends_with("\nWe slept.\n"));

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

#[tokio::test]
#[ignore = "needs the window"]
async fn the_dialog_says_what_goes_and_what_is_unfinished_and_the_ticks_are_remembered() {
    let scratch = Scratch::new(&[
        ("STYLE.md", "Follow @terms.md."),
        ("terms.md", "Say ferry."),
        ("1.md", "It left. %%ask about the rent%%\n\nRents rose [source needed].\n"),
        ("1 (other version 2026-01-02 03.04).md", "It sank."),
        ("2.md", "渡船晚了【待补出处】。"),
        ("notes.md", "Secret."),
    ]);
    let draft = scratch.workspace().join("1.md");
    let mut window = Window::open(Some(&draft), scratch.bare_environment()).await;
    let export_everything = async |window: &Window| {
        window.counts(".cm-content:focus", 1).await;
        window.command("Export…").await;
        window.reads("[data-list=left_behind] .kind > *", &["1 private comment", "line 1"]).await;
        window.click("[name=scope] option:last-child").await;
    };
    const TICKED: &str = ".going input:checked + *";
    export_everything(&window).await;
    window.reads(TICKED, &["1", "2", "notes"]).await;
    window.reads(".going .hint", &["Conflict copy", "House style", "House style"]).await;
    window
        .reads("[data-list=unfinished] :is(b, .lines)", &["2 placeholders", "line 3", "line 1"])
        .await;
    window.click("[name='notes.md']").await;
    window.sees(".going h3", "2 of 6").await;
    window.click("[data-list=unfinished] li:last-child button").await;
    window.sees(".cm-content:focus", "渡船晚了").await;
    window.click("[data-path='1.md']").await;
    window.sees(".cm-content", "It left.").await;
    window.quit(Quit::CloseWindow).await;

    window.come_back().await;
    export_everything(&window).await;
    window.reads(TICKED, &["1", "2"]).await;
    window.click("[data-action=export]").await;
    window.choose_file(&scratch.root().join("book")).await;
    window.sees(".toast", "Exported book.docx.").await;
    let sent = read_by_pandoc(&scratch.root().join("book.docx"), "accept");
    assert!(
        sent.contains("渡船") && !["Secret", "sank", "ferry"].iter().any(|it| sent.contains(it))
    );
}
