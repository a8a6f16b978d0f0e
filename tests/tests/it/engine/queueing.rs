//! The queue: a prompt goes when it should, to the words that it meant.

use burnish_engine::agent::Tier;
use burnish_engine::agent::transcript::{Body, Outcome};
use burnish_engine::draft::Utf16;
use burnish_engine::llm::Attachment;
use burnish_engine::protocol::QueueState::{Held, Waiting};
use burnish_engine::protocol::{
    Ask, Event, QueueEvent, QueueRequest, QueueState, QueuedPrompt, Request, Selection,
    SessionRequest,
};
use burnish_engine::workspace::error_code;
use burnish_tests::scripted::{Gate, Scripted, fail, reply, say};
use burnish_tests::writer::{Ending, Writer, prompt};
use burnish_tests::{Api, Scratch};
use serde_json::json;

const TEXT: &str = "Low tide: the ferry. High tide: the bell.\n";

/// A writer whose first round is under way until `gate` is released.
async fn in_a_round(scratch: &Scratch, model: &Scripted, gate: &Gate) -> Writer {
    let mut writer = Writer::open(scratch, model, Api::Anthropic).await;
    writer.start(prompt("look")).await;
    gate.reached().await;
    writer
}

async fn tell(writer: &Writer, request: QueueRequest) {
    writer.engine.handle(Request::Queue(request)).await.unwrap();
}

/// Ids count from 1.
async fn add(writer: &Writer, ask: Ask) {
    tell(writer, QueueRequest::Add { session: writer.session.unwrap(), ask, quote: None }).await;
}

/// Queues a prompt about "the ferry.", and then types over `from..to`.
async fn add_and_type(writer: &Writer, words: &str, (from, to, insert): (usize, usize, &str)) {
    let draft = writer.engine.workspace().unwrap().catalog.drafts()[0].id;
    let selection = Some(Selection { from: Utf16(10), to: Utf16(20) });
    add(writer, Ask { draft: Some(draft), selection, ..prompt(words) }).await;
    let steps = json!([{"splices": [{"from": from, "to": to, "insert": insert}], "effects": []}]);
    for request in [
        json!({"area": "draft", "type": "open", "draft": draft}),
        json!({"area": "draft", "type": "push", "draft": draft, "version": 0, "client": "page", "steps": steps}),
    ] {
        writer.engine.handle(serde_json::from_value(request).unwrap()).await.unwrap();
    }
}

/// Waits until the queue is announced with prompts in these states.
async fn queue_in(writer: &mut Writer, states: &[QueueState]) -> Vec<QueuedPrompt> {
    let pick = |event: &Event| match event {
        Event::Queue(QueueEvent::Listed { prompts }) => {
            prompts.iter().map(|it| &it.state).eq(states).then(|| prompts.clone())
        }
        _ => None,
    };
    writer.hear_event(pick).await
}

/// The session's prompts after the first, each with its selected words.
async fn sent(writer: &Writer) -> Vec<(String, Option<String>)> {
    let items = writer.transcript().await.into_iter().skip(1);
    let prompts = items.filter_map(|it| match it.item.body {
        Body::Prompt { text, selection, .. } => Some((text, selection)),
        _ => None,
    });
    prompts.collect()
}

#[tokio::test]
async fn one_prompt_goes_after_each_completed_round_with_its_selection_where_the_words_now_are() {
    let (scratch, first, second) = (Scratch::new(&[("a.md", TEXT)]), Gate::new(), Gate::new());
    let model = Scripted::replies([say("1").hold(&first), say("2").hold(&second), say("3")]);
    let mut writer = in_a_round(&scratch, &model, &first).await;
    add_and_type(&writer, "first", (0, 0, "雨🌙")).await;
    add(&writer, prompt("second")).await;
    queue_in(&mut writer, &[Waiting, Waiting]).await;
    first.release();

    assert_eq!(queue_in(&mut writer, &[Waiting]).await[0].prompt, "second");
    assert_eq!(sent(&writer).await, [("first".into(), Some("the ferry.".into()))]);
    second.release();
    assert_eq!(writer.ending().await, Ending::completed(2, 1));
    assert_eq!(writer.ending().await, Ending::completed(3, 1));
}

#[tokio::test]
async fn after_a_failure_a_prompt_waits_for_the_writer_even_when_a_later_round_completes() {
    let (scratch, gate) = (Scratch::new(&[("a.md", TEXT)]), Gate::new());
    let model = Scripted::replies([
        reply().hold(&gate).overload(),
        fail(400, "no"),
        say("2"),
        say("3"),
        say("4"),
    ]);
    let mut writer = in_a_round(&scratch, &model, &gate).await;
    add(&writer, prompt("first")).await;
    gate.release();
    queue_in(&mut writer, &[Held]).await;
    assert!(matches!(writer.ending().await.outcome, Outcome::Failed { .. }));
    assert_eq!(writer.ask("later").await, Ending::completed(2, 1));
    assert_eq!(writer.ask("later still").await, Ending::completed(3, 1));

    tell(&writer, QueueRequest::Release { id: 1, tier: Tier::Light }).await;
    assert_eq!(writer.ending().await, Ending::completed(4, 1));
    assert_eq!(sent(&writer).await[2], ("first".into(), None));
}

#[tokio::test]
async fn a_prompt_whose_selection_was_deleted_is_never_sent_for_the_whole_draft() {
    let (scratch, gate) = (Scratch::new(&[("a.md", TEXT)]), Gate::new());
    let model = Scripted::replies([say("1").hold(&gate), say("2")]);
    let mut writer = in_a_round(&scratch, &model, &gate).await;
    add_and_type(&writer, "cut this", (5, 25, "other words, and many of them")).await;
    gate.release();
    assert!(queue_in(&mut writer, &[Held]).await[0].lost);
    assert_eq!(sent(&writer).await, []);

    tell(&writer, QueueRequest::ClearSelection { id: 1 }).await;
    tell(&writer, QueueRequest::Release { id: 1, tier: Tier::Light }).await;
    queue_in(&mut writer, &[]).await;
    assert_eq!(sent(&writer).await, [("cut this".into(), None)]);
}

#[tokio::test]
async fn a_refused_prompt_stays_and_so_do_those_behind_it() {
    let (scratch, gate) = (Scratch::new(&[("a.md", TEXT)]), Gate::new());
    let model = Scripted::replies([say("1").hold(&gate)]);
    let mut writer = in_a_round(&scratch, &model, &gate).await;
    add(&writer, prompt("/x")).await;
    add(&writer, prompt("second")).await;
    gate.release();

    let queue = queue_in(&mut writer, &[Held, Held]).await;
    assert_eq!(error_code(queue[0].problem.as_ref().unwrap()), "no_job");
}

#[tokio::test]
async fn a_prompt_that_is_being_edited_goes_once_the_writer_leaves_it_unless_it_is_empty() {
    let (scratch, gate) = (Scratch::new(&[("a.md", TEXT)]), Gate::new());
    let model = Scripted::replies([say("1").hold(&gate), say("2")]);
    let mut writer = in_a_round(&scratch, &model, &gate).await;
    add(&writer, prompt("firs")).await;
    add(&writer, prompt("second")).await;
    tell(&writer, QueueRequest::Edit { id: 1, prompt: "firs".into(), editing: true }).await;
    gate.release();
    writer.ending().await;
    tell(&writer, QueueRequest::Edit { id: 2, prompt: " ".into(), editing: false }).await;
    assert_eq!(queue_in(&mut writer, &[Waiting]).await[0].prompt, "firs");

    tell(&writer, QueueRequest::Edit { id: 1, prompt: "first".into(), editing: false }).await;
    assert_eq!(writer.ending().await, Ending::completed(2, 1));
    assert_eq!(sent(&writer).await, [("first".into(), None)]);
}

#[tokio::test]
async fn a_prompt_whose_session_is_gone_is_handed_back_with_its_files() {
    let (scratch, gate) = (Scratch::new(&[("a.md", TEXT)]), Gate::new());
    let model = Scripted::replies([say("1").hold(&gate)]);
    let mut writer = in_a_round(&scratch, &model, &gate).await;
    let files = vec![Attachment { name: "chart.png".into(), data: "QQ==".into() }];
    add(&writer, Ask { attachments: files.clone(), ..prompt("first") }).await;
    writer.request(SessionRequest::Delete { session: writer.session.unwrap() }).await;

    let returned = writer.hear_event(|event| match event {
        Event::Queue(QueueEvent::Returned { prompt, attachments }) => {
            Some((prompt.clone(), attachments.clone()))
        }
        _ => None,
    });
    assert_eq!(returned.await, ("first".into(), files));
}

#[tokio::test]
async fn a_prompt_follows_a_summary_that_the_writer_asked_for() {
    let (scratch, gate) = (Scratch::new(&[("a.md", TEXT)]), Gate::new());
    let model = Scripted::replies([say("1"), say("We looked.").hold(&gate), say("2")]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    writer.ask("look").await;
    let compact = SessionRequest::Compact { session: writer.session.unwrap(), tier: Tier::Light };
    tokio::join!(writer.request(compact), async {
        gate.reached().await;
        add(&writer, prompt("first")).await;
        gate.release();
    });

    assert_eq!(writer.ending().await, Ending::completed(2, 1));
}

#[tokio::test]
async fn the_files_of_queued_prompts_are_kept_with_those_in_the_box() {
    let (scratch, gate) = (Scratch::new(&[("a.md", TEXT)]), Gate::new());
    let model = Scripted::replies([reply().hold(&gate)]);
    let writer = in_a_round(&scratch, &model, &gate).await;
    let file = |name: &str| vec![Attachment { name: name.into(), data: "QQ==".into() }];
    add(&writer, Ask { attachments: file("queued.png"), ..prompt("first") }).await;
    writer.request(SessionRequest::SetUnsentAttachments { attachments: file("box.png") }).await;
    writer.quit().await;

    let writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    let kept = json!(writer.request(SessionRequest::UnsentAttachments).await);
    assert_eq!(kept["value"], json!([file("queued.png"), file("box.png")].concat()));
}
