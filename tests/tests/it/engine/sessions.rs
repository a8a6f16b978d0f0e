//! The list of sessions.

use burnish_engine::agent::transcript::SessionId;
use burnish_engine::agent::{Error, Tier};
use burnish_engine::llm::Attachment;
use burnish_engine::protocol::{Ask, SessionRequest};
use burnish_tests::scripted::{Gate, Scripted, reply, say, think};
use burnish_tests::writer::{Writer, prompt};
use burnish_tests::{Api, Scratch, files};
use serde_json::json;

use super::ESSAY;

#[tokio::test]
async fn a_session_is_named_by_its_prompt_and_deleting_it_mid_round_keeps_its_suggestions() {
    let (scratch, gate) = (Scratch::new(&[("essay.md", ESSAY)]), Gate::new());
    let model = Scripted::replies([
        say("好。"),
        reply().edit("essay.md", "come in", "return", ""),
        think("Hm").hold(&gate),
    ]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    writer.ask("帮我把第三段润色一下\n别改引文").await;
    let first = writer.session.take().unwrap();
    let second = writer.start(prompt("vary it")).await;
    gate.reached().await;
    assert_eq!(writer.titles().await, ["vary it", "帮我把第三段润色一下"]);

    writer.request(SessionRequest::Rename { session: first, title: " it's; --".into() }).await;
    writer.request(SessionRequest::Delete { session: second }).await;
    assert_eq!(writer.titles().await, ["it's; --"]);
    assert_eq!(writer.pending().len(), 1);
}

#[tokio::test]
async fn a_prompt_that_cannot_start_a_round_says_why_and_stores_nothing() {
    let (scratch, gate) = (Scratch::new(&[]), Gate::new());
    let model = Scripted::replies([think("Hm").hold(&gate)]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    let session = Some(writer.start(prompt("first")).await);
    gate.reached().await;

    for (ask, error) in [
        (prompt(" \n"), Error::EmptyPrompt),
        (Ask { session, ..prompt("second") }, Error::Working),
        (Ask { session: Some(SessionId(9)), ..prompt("third") }, Error::NoSession { id: 9 }),
    ] {
        assert_eq!(writer.engine.ask(ask).await, Err(error.into()));
    }
    assert_eq!(writer.titles().await, ["first"]);
}

#[tokio::test]
async fn a_deleted_session_leaves_no_word_of_itself_or_its_brief_in_the_data_folder() {
    let scratch = Scratch::new(&[("essay.md", ESSAY)]);
    let model = Scripted::replies([
        think("canary thought").call("Brief", json!({ "voice": "canary voice" })),
        say("canary reply"),
        say("canary summary"),
        say("Hello."),
    ]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    let sessions = writer.engine.sessions().unwrap();
    let draft = Some(writer.engine.workspace().unwrap().catalog.drafts()[0].id);
    for text in ["canary start", "Thesis: canary"] {
        sessions.briefs.set(None, draft, text, None).unwrap();
    }
    let attachments = vec![Attachment::of("canary.png".into(), files::PNG)];
    let image = attachments[0].data.clone();
    writer.send(Ask { draft, attachments, ..prompt("canary prompt") }).await;
    let session = writer.session.take().unwrap();
    writer.request(SessionRequest::Compact { session, tier: Tier::Light }).await;
    let is_kept = |words: &str| String::from_utf8_lossy(&scratch.records()).contains(words);
    assert!(is_kept("canary") && is_kept(&image));

    writer.request(SessionRequest::Delete { session }).await;
    assert!(!is_kept("canary") && !is_kept(&image));
    writer.send(Ask { draft, ..prompt("afresh") }).await;
    assert!(!model.request(3).body.to_string().contains("canary"));
}
