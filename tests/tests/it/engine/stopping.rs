//! Stop, quit and crash: the work so far stays, and the session goes on.

use burnish_engine::agent::transcript::{Body, Outcome, ToolStatus};
use burnish_tests::scripted::{Gate, Scripted, reply, say, think};
use burnish_tests::writer::{Ending, Writer, prompt};
use burnish_tests::{Api, Scratch};

use super::{ESSAY, FORMATS};

#[tokio::test]
async fn stop_hangs_up_mid_stream_and_keeps_what_was_said_and_suggested() {
    for api in FORMATS {
        let (scratch, gate) = (Scratch::new(&[("essay.md", ESSAY)]), Gate::new());
        let model = Scripted::replies([
            reply().edit("essay.md", "come in", "return", ""),
            think("Next, the").hold(&gate).edit("essay.md", "Nobody", "No one", ""),
            say("Where were we?"),
        ]);
        let mut writer = Writer::open(&scratch, &model, api).await;
        writer.start(prompt("vary it")).await;
        writer.hear_text("Next, the").await;

        assert_eq!(writer.stop().await, Ending { round: 1, turns: 1, outcome: Outcome::Stopped });
        gate.abandoned().await;
        assert_eq!(writer.pending().len(), 1);
        let thinking = Body::Thinking { text: "Next, the".into() };
        assert!(writer.transcript().await.iter().any(|it| it.item.body == thinking));
        assert_eq!(writer.ask("go on").await, Ending::completed(2, 1));
    }
}

#[tokio::test]
async fn quitting_mid_round_ends_it_as_stopped_and_it_can_be_continued() {
    let (scratch, gate) = (Scratch::new(&[("essay.md", ESSAY)]), Gate::new());
    let model = Scripted::replies([think("Hm").hold(&gate), say("Done.")]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    writer.start(prompt("look")).await;
    gate.reached().await;
    writer.quit().await;

    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    let last = writer.transcript().await.pop().unwrap();
    assert_eq!(last.item.body, Body::Ending(Outcome::Stopped));
    assert_eq!(writer.resume().await, Ending::completed(1, 1));
}

#[tokio::test]
async fn after_a_failure_between_an_edit_and_its_result_the_model_hears_truly_what_ran() {
    let scratch = Scratch::new(&[("essay.md", ESSAY)]);
    let model = Scripted::replies([
        reply().edit("essay.md", "come in", "return", "").edit("essay.md", "Nobody", "No one", ""),
        say("Going on."),
    ]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    // From the first Edit's suggestions on, nothing more of the transcript can be stored, which
    // leaves the database as a crash at that moment would.
    let full_disk = "CREATE TEMP TRIGGER full_disk BEFORE INSERT ON items
        WHEN new.body ->> 'status' = 'done' OR new.body ->> 'type' = 'ending'
        BEGIN SELECT raise(FAIL, 'disk full'); END";
    writer.engine.workspace().unwrap().database().with(|db| db.execute_batch(full_disk)).unwrap();
    assert!(matches!(writer.ask("vary it").await.outcome, Outcome::Failed { .. }));
    writer.quit().await;

    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    let shown: Vec<_> = writer.transcript().await.into_iter().map(|it| it.item.body).collect();
    assert!(matches!(&shown[1], Body::Tool(tool) if tool.status == ToolStatus::Done));
    assert_eq!(shown[2], Body::Ending(Outcome::Stopped));
    assert_eq!(writer.ask("go on").await, Ending::completed(2, 1));
    let results = model.request(1).tool_results();
    assert!(!results[0].is_error && results[0].text.contains("This ran"), "{results:?}");
    assert!(results[1].is_error && results[1].text.contains("suggested nothing"), "{results:?}");
    assert_eq!(writer.pending().len(), 1);
}
