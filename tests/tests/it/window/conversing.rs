//! The input box and the cards beside it do what the writer meant, and lose nothing.

use burnish_tests::scripted::{Gate, Scripted, reply, say, think};
use burnish_tests::window::{Key, Quit, Window};
use burnish_tests::{Api, Scratch, files};
use serde_json::json;

use super::long_work::drop_file;
use super::{FERRY, ferry};

const BOX: &str = ".composer textarea";
const OUTLINE: &str = "My plan:\n\n1. **Opening**: start on the river.\n2. **Cold**: sharpen it.\n";

async fn open(scratch: &Scratch, model: &Scripted) -> Window {
    Window::on_draft(scratch, "ferry.md", model, Api::Anthropic).await
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_command_needs_no_space_and_an_unknown_name_is_said_before_sending() {
    let (scratch, model) = (ferry(), Scripted::replies([say("好。"), say("Very well.")]));
    let window = open(&scratch, &model).await;

    window.ask("/plan帮我列个提纲").await;
    window.reads(".round h3", &["Round 1 · Plan"]).await;
    window.reads(".prompt", &["帮我列个提纲"]).await;
    window.reads(".counter", &["Round 1"]).await;

    window.ask("compare @fery with it").await;
    window.sees(".refusal", "@fery").await;
    assert_eq!(model.requests().len(), 1);
    window.press(Key::Enter).await;
    window.sees(".reply", "Very well.").await;
    window.counts(".refusal", 0).await;

    window.ask("／pass改错别字").await;
    window.reads(".pass-sheet textarea", &["改错别字"]).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_revised_plan_reaches_the_model_and_outlasts_a_restart() {
    let (scratch, model) = (ferry(), Scripted::replies([say(OUTLINE), say("It will do.")]));
    let mut window = open(&scratch, &model).await;

    window.ask("/plan revise this").await;
    window.fill(".plan [aria-label='What to do in step 2']", "make them shiver").await;
    window.ask("is that too much?").await;
    window.sees(".reply", "It will do.").await;
    assert!(model.request(1).last_user_text().contains("2. Cold: make them shiver"));

    window.click(".plan [aria-label='Remove step 1']").await;
    window.quit(Quit::CloseWindow).await;
    window.come_back().await;
    window.reads(".plan textarea", &["Cold", "make them shiver"]).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_plan_is_not_fenced_to_a_stray_selection_and_a_match_of_find_fences_nothing() {
    let edit = |old, new| reply().edit("ferry.md", old, new, "");
    let model = Scripted::replies([
        say(OUTLINE),
        edit("very cold", "bitter"),
        say("Done."),
        edit("really minded", "cared"),
        say("Done too."),
    ]);
    let scratch = ferry();
    let window = open(&scratch, &model).await;

    window.ask("/plan revise this").await;
    window.counts(".plan li", 2).await;
    window.click(".cm-line").await;
    window.press(Key::End).await;
    window.chord(&[Key::Shift], Key::Left).await;
    window.counts(".chip", 1).await;
    window.click("[data-action=carry-out]").await;
    window.sees(".reply", "Done.").await;
    assert!(!model.request(2).tool_results()[0].is_error);

    window.click(".cm-line").await;
    window.chord(&[Key::Control], 'f').await;
    window.counts("input:focus", 1).await;
    window.type_text("father").await;
    window.press(Key::Enter).await;
    window.counts(".on-match", 1).await;
    window.counts(".chip", 0).await;
    window.ask("and the end").await;
    window.sees(".reply", "Done too.").await;
    assert!(!model.request(4).tool_results()[0].is_error);
}

#[tokio::test]
#[ignore = "needs the window"]
async fn the_models_change_to_the_brief_is_kept_when_its_open_editor_is_saved() {
    let (scratch, gate) = (ferry(), Gate::new());
    let change = think("Hm").hold(&gate).call("Brief", json!({ "voice": "dry" }));
    let model = Scripted::replies([change, say("Noted.")]);
    let window = open(&scratch, &model).await;

    window.ask("settle the voice").await;
    window.sees(".thinking", "Hm").await;
    window.click("[data-action=brief]").await;
    window.counts(".brief textarea:focus", 1).await;
    window.type_text("rivers remember").await;
    gate.release();
    window.sees(".reply", "Noted.").await;
    window.click("[data-action=done-brief]").await;
    window.reads(".brief dd", &["rivers remember", "dry"]).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_double_click_on_send_stops_nothing() {
    let (scratch, gate) = (ferry(), Gate::new());
    let model = Scripted::replies([think("Hm").hold(&gate).say("All of it.")]);
    let window = open(&scratch, &model).await;

    window.fill(BOX, "go").await;
    window.double_click("[data-action=send]").await;
    window.sees(".thinking", "Hm").await;
    gate.release();
    window.sees(".reply", "All of it.").await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn escape_closes_a_sheet_that_has_lost_the_focus_and_stops_nothing() {
    let (scratch, gate) = (ferry(), Gate::new());
    let model = Scripted::replies([think("Hm").hold(&gate).say("All of it.")]);
    let window = open(&scratch, &model).await;

    window.ask("go").await;
    window.sees(".thinking", "Hm").await;
    window.chord(&[Key::Control], ',').await;
    window.counts("dialog.settings", 1).await;
    // As when Connect, which has the focus, is disabled during its test.
    window.run("document.activeElement.blur()").await;
    window.press(Key::Escape).await;
    window.counts("dialog.settings", 0).await;
    gate.release();
    window.sees(".reply", "All of it.").await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_pass_goes_on_after_a_question_about_its_first_section() {
    let scratch = Scratch::new(&[("ferry.md", FERRY), ("pier.md", "The pier.\n")]);
    let model = Scripted::answering(|_| say("Nothing to mend."));
    let window = open(&scratch, &model).await;

    window.ask("/pass mend the commas").await;
    window.click(".pass-sheet option[value='']").await;
    window.sees(".estimate", "2 sections").await;
    window.click("[data-action=pass-first]").await;
    window.sees(".notice", "Stopped with 1 to go").await;
    window.ask("why no change?").await;
    window.reads(".counter", &["Round 2"]).await;
    window.click("[data-action=continue]").await;
    window.sees(".pass", "2 of 2 sections").await;
    window.reads(".counter", &["Round 2"]).await;
    window.counts("[data-action=continue]", 0).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_reworded_prompt_gets_its_file_back_and_keeps_it_through_a_restart() {
    let (scratch, model) = (ferry(), Scripted::replies([say("A chart."), say("A tide chart.")]));
    let mut window = open(&scratch, &model).await;

    drop_file(&window, "chart.png", files::PNG).await;
    window.ask("what is it?").await;
    window.reads(".counter", &["Round 1"]).await;
    window.click(".round .prompt").await;
    window.click("[data-action=reword]").await;
    window.click("[data-action=confirm-reword]").await;
    window.reads(".chip", &["chart.png"]).await;

    window.quit(Quit::CloseWindow).await;
    window.come_back().await;
    window.reads(".chip", &["chart.png"]).await;
    window.click("[data-action=send]").await;
    window.sees(".reply", "A tide chart.").await;
    assert_eq!(model.request(1).attachments(), ["image/png"]);
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_deleted_sessions_brief_is_not_the_next_ones() {
    let scratch = ferry();
    let model =
        Scripted::replies([reply().call("Brief", json!({ "thesis": "canary" })), say("Noted.")]);
    let window = open(&scratch, &model).await;

    window.ask("secret").await;
    window.reads(".counter", &["Round 1"]).await;
    window.click("[data-action=new-session]").await;
    window.reads(".thesis", &["canary"]).await;
    window.click("[data-action=sessions]").await;
    window.click(".sessions [aria-label='Delete “secret”']").await;
    window.click("[data-action=confirm-delete]").await;
    window.counts(".sessions li", 0).await;
    window.click("[data-action=sessions]").await;
    window.counts(".thesis.unset", 1).await;
    assert!(!String::from_utf8_lossy(&scratch.records()).contains("canary"));
}

#[tokio::test]
#[ignore = "needs the window"]
async fn opening_another_folder_reports_nothing() {
    let (scratch, model) = (ferry(), Scripted::replies([think("Hm").stall()]));
    let other = Scratch::new(&[("pier.md", "The pier.")]);
    let window = open(&scratch, &model).await;

    window.ask("go").await;
    window.sees(".thinking", "Hm").await;
    // The window gets the focus back from the folder picker at some moment of the change.
    window.run("window.focusing = setInterval(() => dispatchEvent(new Event('focus')), 4)").await;
    window.open_from_outside(&other.workspace());
    window.reads(".cm-content", &["The pier."]).await;
    window.run("clearInterval(window.focusing)").await;
    assert_eq!(window.run("return document.querySelector('.notices').textContent").await, "");
}
