//! The brief and the house style are in every request.

use burnish_engine::agent::Error;
use burnish_engine::agent::transcript::{Body, PlanStep};
use burnish_engine::protocol::{Ask, SessionRequest};
use burnish_tests::scripted::{Gate, Scripted, reply, say, think};
use burnish_tests::writer::{Writer, prompt};
use burnish_tests::{Api, Scratch};
use serde_json::json;

use super::ESSAY;

fn times(model: &Scripted, request: usize, text: &str) -> usize {
    model.request(request).user_texts().concat().matches(text).count()
}

#[tokio::test]
async fn the_brief_is_stated_once_and_again_whenever_the_writer_or_the_model_changes_it() {
    let (scratch, gate) = (Scratch::new(&[("essay.md", ESSAY)]), Gate::new());
    let model = Scripted::replies([
        reply().read("essay.md"),
        reply().call("Brief", json!({ "audience": "渔民", "decision": "Past tense." })),
        think("Hm").hold(&gate).read("essay.md"),
        say("Done."),
    ]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    writer.set_brief("A port can  shrink without dying.").await;
    writer.start(prompt("look")).await;
    gate.reached().await;
    writer.set_brief("Thesis: ports die.").await;
    gate.release();
    writer.ending().await;

    let revised = "A port can  shrink without dying.\n读者：渔民\nDecision: Past tense.";
    assert_eq!([0, 1].map(|request| times(&model, request, "A port can  shrink")), [1, 1]);
    assert_eq!(times(&model, 2, revised), 1);
    assert!(model.request(3).last_user_text().contains("Thesis: ports die."));
    let change =
        Body::Brief { before: "A port can  shrink without dying.".into(), after: revised.into() };
    assert!(writer.transcript().await.iter().any(|it| it.item.body == change));
}

#[tokio::test]
async fn a_plan_fills_the_brief_and_a_new_session_on_the_same_draft_starts_from_it() {
    let scratch = Scratch::new(&[("essay.md", ESSAY), ("other.md", "Other.")]);
    let model = Scripted::answering(|_| say("Done."));
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    let drafts = writer.engine.workspace().unwrap().catalog.drafts();
    let plan = ["Fleet", "Wall"].map(|title| PlanStep { title: title.into(), detail: "x".into() });
    writer.send(Ask { draft: Some(drafts[0].id), plan: plan.into(), ..prompt("Carry out") }).await;
    for draft in drafts {
        writer.session = None;
        writer.send(Ask { draft: Some(draft.id), ..prompt("again") }).await;
    }

    assert_eq!([0, 1, 2].map(|request| times(&model, request, "Plan: Fleet → Wall")), [1, 1, 0]);
}

#[tokio::test]
async fn the_house_style_comes_with_its_imports_and_a_change_holds_from_the_next_round() {
    let scratch = Scratch::new(&[
        (
            "STYLE.md",
            "\u{feff}Use British spelling. Ask ina@skerra.md.\r\n参见@rules/数字.md。\r\n",
        ),
        ("rules/数字.md", "Spell out ten.\n\n@../STYLE.md\n@house terms.txt\n"),
        ("rules/house terms.txt", "Quay, not dock."),
    ]);
    let model = Scripted::replies([
        think("Signed.").edit("STYLE.md", "British", "American", ""),
        say("Done."),
        say("Not yet."),
        say("Now."),
    ]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    writer.ask("one").await;
    writer.ask("two").await;
    writer.engine.workspace().unwrap().review.accept(&[writer.pending()[0].suggestion.id]).unwrap();
    writer.ask("three").await;

    let system = model.request(0).system();
    for rule in ["Use British spelling.", "Spell out ten.", "Quay, not dock."] {
        assert_eq!(system.matches(rule).count(), 1, "{system}");
    }
    assert_eq!(model.request(2).system(), system, "a pending suggestion binds nobody");
    assert_eq!(model.request(3).system(), system.replace("British", "American"));
}

#[tokio::test]
async fn a_style_that_cannot_be_used_is_refused_before_anything_is_sent() {
    let scratch = Scratch::new(&[("STYLE.md", "")]);
    std::fs::write(scratch.root().join("outside.md"), "canary").unwrap();
    let model = Scripted::replies([]);
    let writer = Writer::with_window(&scratch, &model, Api::Anthropic, 8000).await;

    for (style, cause) in [
        ("@../outside.md".into(), "outside the workspace"),
        ("@gone.md".into(), "there is no gone.md"),
        ("用词要平实。".repeat(800), "shorten them"),
    ] {
        scratch.write("STYLE.md", style);
        let problem = writer.engine.ask(prompt("look")).await.unwrap_err();
        assert!(problem.to_string().contains(cause), "{problem}");
    }
    scratch.write("STYLE.md", "");
    let problem = writer.engine.ask(prompt(&"长".repeat(5000))).await;
    assert!(matches!(problem, Err(burnish_engine::Problem::Session(Error::PromptTooLong { .. }))));
    assert!(writer.titles().await.is_empty());
}

#[tokio::test]
async fn rewording_takes_back_a_rounds_comments_and_its_change_to_a_brief_edited_since() {
    let scratch = Scratch::new(&[("essay.md", ESSAY)]);
    let comment = json!({ "file_path": "essay.md", "quote": "one man", "text": "Who?" });
    let model = Scripted::replies([
        say("Hello."),
        reply()
            .call("Brief", json!({ "thesis": "ports shrink", "voice": "dry" }))
            .call("Comment", comment),
        say("Noted."),
    ]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    writer.set_brief("Thesis: ports die").await;
    writer.ask("one").await;
    writer.ask("two").await;
    writer.set_brief("Thesis: ports shrink\nVoice: dry\nKeep it short").await;
    writer.request(SessionRequest::Rewind { session: writer.session.unwrap(), round: 2 }).await;

    let brief = writer.engine.sessions().unwrap().briefs.get(writer.session, None).unwrap();
    assert_eq!(brief.text, "Thesis: ports die\nKeep it short");
    let workspace = writer.engine.workspace().unwrap();
    assert!(workspace.texts.snapshot(workspace.catalog.drafts()[0].id).unwrap().notes.is_empty());
}
