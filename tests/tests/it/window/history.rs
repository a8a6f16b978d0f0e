//! Going back: to an earlier version, from a round's changes, and to an earlier prompt.

use burnish_tests::scripted::{Scripted, reply, say};
use burnish_tests::window::{Key, Window};
use burnish_tests::{Api, Scratch};

use super::{FERRY, ferry, saved};

/// Asks for a change, and accepts it.
async fn polish(window: &Window, scratch: &Scratch, prompt: &str, result: &str) {
    window.ask(prompt).await;
    window.sees(".reply", &format!("Done: {prompt}")).await;
    window.click("[data-action=accept-all]").await;
    saved(scratch, "ferry.md", result).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_version_is_compared_and_restored_by_keyboard_and_the_draft_it_replaced_is_kept() {
    let scratch = ferry();
    let model = Scripted::replies([
        reply().edit("ferry.md", "very cold", "bitterly cold", "Sharper."),
        say("Done: colder"),
    ]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;
    polish(&window, &scratch, "colder", &FERRY.replace("very", "bitterly")).await;

    window.click("[data-action=history]").await;
    window.reads(".version b", &["Now", "Before round 1"]).await;
    window.reads(".version q", &["colder"]).await;
    window.press(Key::Down).await;
    window.reads(".comparison :is(del, ins)", &["very", "bitterly"]).await;
    window.reads(".comparison .fold", &["3 unchanged paragraphs"]).await;
    window.sees(".version .actions", "Your current draft is kept too.").await;
    window.press(Key::Tab).await;
    window.press(Key::Enter).await;
    saved(&scratch, "ferry.md", FERRY).await;
    window.counts(".versions", 0).await;
    window.sees(".cm-content", "very cold").await;

    window.click("[data-action=history]").await;
    window.sees(".version b", "Before a restore").await;
    window.press(Key::Down).await;
    window.reads(".comparison :is(del, ins)", &["bitterly", "very"]).await;
    window.click(".comparison .fold").await;
    window.sees(".comparison .cm-line", "My father worked this crossing.").await;
    window.press(Key::Escape).await;
    window.reads(".reply", &["Done: colder"]).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn undoing_a_round_suggests_its_inverse_and_leaves_later_work() {
    let scratch = ferry();
    let model = Scripted::replies([
        reply().edit("ferry.md", "very cold", "bitterly cold", "Sharper.").edit(
            "ferry.md",
            "worked this",
            "knew this",
            "Closer.",
        ),
        say("Done: first"),
        reply().edit("ferry.md", "knew this", "loved this", "Warmer."),
        say("Done: second"),
    ]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;
    let colder = FERRY.replace("very", "bitterly");
    polish(&window, &scratch, "first", &colder.replace("worked", "knew")).await;
    polish(&window, &scratch, "second", &colder.replace("worked", "loved")).await;

    window.click(".round:first-child .prompt").await;
    window.click(".round:first-child [data-action=undo-round]").await;
    window.sees(".undone", "Made 1 suggestion").await;
    window.sees(".undone", "1 change could not be undone").await;
    window.reads(".change ins", &["very"]).await;
    window.click("[data-action=accept-all]").await;
    saved(&scratch, "ferry.md", &FERRY.replace("worked", "loved")).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn rewording_asks_first_then_returns_the_prompt_and_its_mode_beside_what_was_typed() {
    let scratch = ferry();
    let model = Scripted::replies([
        say("A fine title."),
        say("Begin on the river."),
        reply().edit("ferry.md", "very cold", "bitterly cold", "Sharper."),
        say("Colder now."),
        say("End on the bank."),
    ]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;
    let rounds = [("edit", "the title?"), ("plan", "the opening?"), ("edit", "colder")];
    for (number, (mode, prompt)) in (1..).zip(rounds) {
        window.click(&format!("[data-mode={mode}]")).await;
        window.ask(prompt).await;
        window.reads(".counter", &[&format!("Round {number}")]).await;
    }
    window.reads(".change ins", &["bitterly"]).await;
    window.type_text("a note").await;

    window.click(".round:nth-child(2) [data-action=reword]").await;
    window.sees(".round .aside", "This round and the one after it").await;
    window.counts(".round", 3).await;
    window.click("[data-action=confirm-reword]").await;
    window.reads(".prompt", &["the title?"]).await;
    window.reads(".composer textarea", &["a note\nthe opening?"]).await;
    window.counts("[data-mode=plan][aria-pressed=true]", 1).await;
    window.counts(".change", 0).await;

    window.ask("the ending?").await;
    window.reads(".reply", &["A fine title.", "End on the bank."]).await;
    window.reads(".counter", &["Round 2"]).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_file_that_was_deleted_outside_is_brought_back_from_its_notice() {
    let scratch = ferry();
    let window = Window::open(Some(&scratch.workspace()), scratch.bare_environment()).await;
    window.sees(".cm-content", "The ferry left at ten.").await;

    std::fs::remove_file(scratch.workspace().join("ferry.md")).unwrap();
    window.click(".failure [data-action=bring-back]").await;
    window.counts(".failure", 0).await;
    window.counts("[data-path='ferry.md']", 1).await;
    assert_eq!(scratch.read("ferry.md"), FERRY);
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_suggested_draft_leaves_the_page_when_it_is_rejected_and_that_can_be_undone() {
    let scratch = ferry();
    let model = Scripted::replies([reply().write("new.md", "A start.\n", "New."), say("Done.")]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;
    window.ask("start another").await;
    window.sees(".reply", "Done.").await;
    window.click("[data-path='new.md']").await;
    window.reads(".status .path", &["new.md"]).await;

    window.command("Reject all").await;
    window.reads(".status .path", &["ferry.md"]).await;
    window.counts(".cm-content:focus", 1).await;
    window.counts("[data-path='new.md']", 0).await;

    window.click(".toast button").await;
    window.reads(".status .path", &["new.md"]).await;
    window.counts(".cm-content:focus", 1).await;
    window.chord(&[Key::Control], 'z').await;
    window.counts("[data-path='new.md']", 1).await;
}
