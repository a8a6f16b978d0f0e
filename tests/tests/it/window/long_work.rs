//! Work that outlasts a round: the brief, the input box, the queue and a whole-manuscript pass.

use burnish_tests::scripted::{Gate, Scripted, reply, say, think};
use burnish_tests::window::{Key, Quit, Window};
use burnish_tests::{Api, Scratch, files};
use serde_json::json;

use super::{FERRY, ferry};

const BOX: &str = ".composer textarea";

#[tokio::test]
#[ignore = "needs the window"]
async fn a_job_and_a_draft_are_completed_and_the_conversation_is_then_summarised() {
    let scratch =
        Scratch::new(&[("ferry.md", FERRY), ("notes/潮汐 表.md", "High water at nine.\n")]);
    let gate = Gate::new();
    let model = Scripted::replies([
        reply().read("ferry.md"),
        say("Tightened."),
        reply().hold(&gate),
        say("We spoke of the tides."),
    ]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;

    window.fill(BOX, "/").await;
    window.sees(".choices [role=option]", "Learn my style").await;
    window.press(Key::Down).await;
    window.press(Key::Enter).await;
    window.type_text("against @潮").await;
    window.click(".choices [role=option]").await;
    window.reads(BOX, &["/tighten against @notes/潮汐 表.md"]).await;
    window.press(Key::Enter).await;
    window.sees(".reply", "Tightened.").await;
    let asked = model.request(0).last_user_text();
    assert!(asked.contains("do no work") && asked.contains("High water at nine."), "{asked}");

    window.reads(".counter", &["Round 1"]).await;
    window.ask("/compact").await;
    gate.reached().await;
    window.sees(".compaction", "Summarising").await;
    window.click("[data-action=stop]").await;
    window.sees(".compaction", "Not summarised").await;
    window.counts("[data-action=stop]", 0).await;
    window.ask("/comp").await;
    window.click(".compaction summary").await;
    window.sees(".compaction", "We spoke of the tides.").await;
    window.reads(".counter", &["Round 1"]).await;
    window.reads(".reply", &["Tightened."]).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn the_writer_sets_the_brief_and_undoes_what_the_model_makes_of_it() {
    let scratch = ferry();
    let model = Scripted::replies([
        reply().call("Brief", json!({ "thesis": "Ferries are cold" })),
        say("Noted."),
        say("As you wish."),
    ]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;

    window.click("[data-action=brief]").await;
    window.counts(".brief textarea:focus", 1).await;
    window.type_text("A river remembers").await;
    window.ask("what is this about?").await;
    window.reads(".thesis", &["Ferries are cold"]).await;
    window.reads(".brief-change del", &["Thesis: A river remembers"]).await;
    assert!(model.request(0).user_texts().concat().contains("Thesis: A river remembers"));

    window.sees(".reply", "Noted.").await;
    window.click("[data-action=undo-brief]").await;
    window.reads(".thesis", &["A river remembers"]).await;
    window.counts("[data-action=undo-brief]", 0).await;
    window.ask("keep mine").await;
    window.sees(".reply", "As you wish.").await;
    let told = model.request(2).user_texts().concat();
    assert!(told.rfind("A river remembers") > told.rfind("Ferries are cold"), "{told}");

    window.click("[data-action=new-session]").await;
    window.counts(".round", 0).await;
    window.reads(".thesis", &["A river remembers"]).await;
}

pub async fn drop_file(window: &Window, name: &str, bytes: &[u8]) {
    let script = format!(
        "const dataTransfer = new DataTransfer();
         dataTransfer.items.add(new File([new Uint8Array({bytes:?})], {name:?}, {{ type: 'image/png' }}));
         const drop = new DragEvent('drop', {{ dataTransfer, bubbles: true, cancelable: true }});
         document.querySelector('.composer').dispatchEvent(drop)"
    );
    window.run(&script).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_file_that_is_refused_costs_neither_the_prompt_nor_the_other_file() {
    let scratch = ferry();
    let model = Scripted::replies([say("A fine chart.")]);
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;

    drop_file(&window, "chart.png", files::PNG).await;
    drop_file(&window, "broken.png", b"no picture").await;
    window.ask("what does it show?").await;
    window.sees(".refusal", "broken.png").await;
    window.reads(".chip", &["chart.png", "broken.png"]).await;
    window.reads(BOX, &["what does it show?"]).await;

    window.click("[aria-label='Leave out broken.png']").await;
    window.press(Key::Enter).await;
    window.sees(".reply", "A fine chart.").await;
    window.reads(".round .quoted", &["chart.png"]).await;
    window.counts(".chip", 0).await;
    assert_eq!(model.request(0).attachments(), ["image/png"]);
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_queued_prompt_follows_a_completed_round_and_waits_for_the_writer_after_a_stop() {
    let (scratch, first, second) = (ferry(), Gate::new(), Gate::new());
    let model = Scripted::replies([
        think("On the title").hold(&first).say("It will do."),
        think("On the ending").hold(&second),
        say("It is cold enough.").hold(&Gate::new()),
    ]);
    let mut window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;

    window.ask("the title?").await;
    window.sees(".thinking", "On the title").await;
    for (waiting, prompt) in ["the ending?", "the cold?"].into_iter().enumerate() {
        window.ask(prompt).await;
        window.counts(".queue li", waiting + 1).await;
    }
    first.release();
    window.sees(".thinking", "On the ending").await;
    window.reads(".queue textarea", &["the cold?"]).await;

    window.click("[data-action=stop]").await;
    window.sees(".notice", "Stopped").await;
    window.sees(".queue", "Not sent").await;
    window.fill(".queue textarea", "the deck?").await;
    window.click("[data-action=send-queued]").await;
    window.sees(".reply", "It is cold enough.").await;
    window.reads(".prompt", &["the title?", "the ending?", "the deck?"]).await;
    window.counts(".queue li", 0).await;

    window.ask("the far bank?").await;
    window.reads(".queue textarea", &["the far bank?"]).await;
    window.quit(Quit::CloseWindow).await;
    window.come_back().await;
    window.reads(BOX, &["the far bank?"]).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_pass_is_tried_on_one_section_stopped_and_finished_after_a_restart() {
    let scratch = Scratch::new(&[
        ("book/1.md", "# Dusk\n\nThe tide came in.\n"),
        ("book/2.md", "# Night\n\nThe tide stood.\n"),
        ("book/3.md", "# Dawn\n\nThe tide went out.\n"),
        ("notes.md", "No part of the book.\n"),
    ]);
    let gate = Gate::new();
    let mut once = Some(gate.clone());
    let model = Scripted::answering(move |request| {
        match once.take_if(|_| request.last_user_text().contains("went out")) {
            Some(gate) => reply().hold(&gate),
            None => say("Nothing to mend."),
        }
    });
    let folder = scratch.workspace();
    let mut window = Window::open(Some(&folder), scratch.environment(&model, Api::Anthropic)).await;

    window.counts(".cm-content", 1).await;
    window.ask("/pass mend the commas").await;
    window.click(".pass-sheet option[value=book]").await;
    window.sees(".estimate", "3 sections · up to about $").await;
    assert!(model.requests().is_empty());
    window.click("[data-action=pass-first]").await;
    window.sees(".notice", "Stopped with 2 to go").await;

    window.click("[data-action=continue]").await;
    gate.reached().await;
    window.counts("progress[value='2'][max='3']", 1).await;
    window.click("[data-action=stop]").await;
    window.sees(".notice", "Stopped with 1 to go").await;

    window.quit(Quit::CloseWindow).await;
    window.come_back().await;
    window.sees(".pass", "2 of 3 sections").await;
    window.click("[data-action=continue]").await;
    window.sees(".pass", "3 of 3 sections").await;
    window.click(".last-words summary").await;
    window.reads(".section .block", &["Nothing to mend."; 3]).await;
    window.reads(".counter", &["Round 1"]).await;
    assert_eq!(model.requests().len(), 4);
}
