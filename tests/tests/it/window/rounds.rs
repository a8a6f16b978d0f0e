//! Steering a round: stopping it, going past the fuse, and carrying out a plan.

use burnish_tests::Api;
use burnish_tests::scripted::{Gate, HEAVY, LIGHT, Scripted, reply, say, think};
use burnish_tests::window::{Key, Window};
use serde_json::json;

use super::ferry;

#[tokio::test]
#[ignore = "needs the window"]
async fn escape_stops_a_round_mid_stream_and_the_session_goes_on_with_the_heavy_model() {
    let (scratch, gate) = (ferry(), Gate::new());
    let model = Scripted::replies([think("Half a thought").hold(&gate), say("Here I am.")]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;

    window.ask("rewrite everything").await;
    window.sees(".thinking", "Half a thought").await;
    window.press(Key::Escape).await;
    gate.abandoned().await;
    window.sees(".notice", "Stopped").await;
    window.sees(".thinking", "Half a thought").await;

    window.click("[data-tier=heavy]").await;
    window.ask("only the title, then").await;
    window.sees(".reply", "Here I am.").await;
    window.reads(".counter", &["Round 2"]).await;
    assert_eq!([model.request(0).model(), model.request(1).model()], [LIGHT, HEAVY]);
}

#[tokio::test]
#[ignore = "needs the window"]
async fn the_fuse_ends_a_round_at_thirty_turns_and_continue_adds_no_round() {
    let scratch = ferry();
    let model = Scripted::answering(|request| match request.index {
        turn @ ..30 => reply().call("Search", json!({ "query": format!("word {turn}") })),
        _ => say("Nothing found."),
    });
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::OpenaiChat).await;

    window.ask("look everywhere").await;
    window.sees(".notice", "30-turn limit").await;
    assert_eq!(model.requests().len(), 30);

    window.click("[data-action=continue]").await;
    window.sees(".reply", "Nothing found.").await;
    window.reads(".counter", &["Round 1"]).await;
    window.counts("[data-action=continue]", 0).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_plan_changes_nothing_until_the_writer_has_amended_it_and_carries_it_out() {
    let scratch = ferry();
    let edit = || reply().edit("ferry.md", "very cold", "bitterly cold", "Sharper.");
    let model = Scripted::replies([
        edit(),
        say("My plan:\n\n1. **Opening**: start on the river.\n2. **Cold**: sharpen it.\n"),
        edit(),
        say("Done."),
    ]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;

    window.click("[data-mode=plan]").await;
    window.ask("how should I revise this?").await;
    window.counts(".plan li", 2).await;
    assert!(model.request(1).tool_results()[0].is_error);
    window.counts(".change", 0).await;

    window.fill(".plan [aria-label='What to do in step 2']", "make the reader shiver").await;
    window.click(".plan [aria-label='Remove step 1']").await;
    window.click("[data-action=carry-out]").await;
    window.reads(".change ins", &["bitterly"]).await;
    window.reads(".counter", &["Round 2"]).await;
    let asked = model.request(2).last_user_text();
    assert!(asked.contains("make the reader shiver") && !asked.contains("river"), "{asked}");
}
