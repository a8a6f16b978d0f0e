//! What the writer's selection, locks, comments and verdicts mean for the model.

use burnish_engine::agent::Mode;
use burnish_engine::agent::transcript::Outcome;
use burnish_engine::protocol::{Ask, Selection, SessionRequest};
use burnish_tests::scripted::{Scripted, reply, say};
use burnish_tests::writer::{Ending, Writer, prompt};
use burnish_tests::{Api, Scratch};
use serde_json::json;

use super::ESSAY;

fn failures(model: &Scripted, request: usize) -> Vec<bool> {
    model.request(request).tool_results().iter().map(|result| result.is_error).collect()
}

#[tokio::test]
async fn a_selection_fences_its_round_through_a_restart_and_no_later_one() {
    let scratch = Scratch::new(&[("essay.md", ESSAY), ("other.md", "Elsewhere.")]);
    let outside = reply().edit("essay.md", "come in", "return", "");
    let model = Scripted::replies([
        outside.clone().edit("other.md", "Elsewhere", "Here", "").write("new.md", "New.", ""),
        outside.clone().edit("essay.md", "in.\n\nNobody wears", "in.\n\nNo one wears", ""),
        say("Done."),
        outside,
        say("Done."),
    ]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    let workspace = writer.engine.workspace().unwrap();
    let draft = workspace.catalog.drafts()[0].id;
    let (from, to) = workspace.texts.locate(draft, "Nobody wears a watch.").unwrap();
    let (draft, selection) = (Some(draft), Some(Selection { from, to }));
    let ask = Ask { draft, selection, max_turns: Some(1), ..prompt("plainer") };
    assert_eq!(writer.send(ask).await.outcome, Outcome::MaxTurns { limit: 1 });
    writer.quit().await;

    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    writer.resume().await;
    writer.ask("now the opening").await;
    assert_eq!(failures(&model, 1), [true, true, true]);
    assert_eq!(failures(&model, 2), [true, false], "a quotation may reach outside");
    assert_eq!(failures(&model, 4), [false]);
}

#[tokio::test]
async fn the_model_reads_locks_and_comments_and_comments_only_outside_plan_mode() {
    let scratch = Scratch::new(&[("essay.md", ESSAY)]);
    let arguments = json!({ "file_path": "essay.md", "quote": "one man", "text": "Who?" });
    let comment = reply().call("Comment", arguments);
    let model = Scripted::replies([
        comment.clone(),
        say("A plan."),
        comment.edit("essay.md", "Nobody", "No one", "").read("essay.md"),
        say("Done."),
    ]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    let workspace = writer.engine.workspace().unwrap();
    let draft = workspace.catalog.drafts()[0].id;
    let (from, to) = workspace.texts.locate(draft, "Nobody wears a watch.").unwrap();
    workspace
        .notes
        .lock(draft, workspace.texts.snapshot(draft).unwrap().version, from, to)
        .unwrap()
        .unwrap();
    writer.send(Ask { mode: Mode::Plan, ..prompt("plan") }).await;
    writer.ask("critique").await;

    assert_eq!(failures(&model, 1), [true]);
    assert_eq!(failures(&model, 3), [false, true, false]);
    let read = &model.request(3).tool_results()[2].text;
    assert!(read.contains(r#"line 5, "Nobody wears a watch.": locked"#), "{read}");
    assert!(read.contains(r#"line 7, "one man": you noted "Who?""#), "{read}");
    assert_eq!(workspace.texts.snapshot(draft).unwrap().notes.len(), 2);
}

#[tokio::test]
async fn a_rejected_change_is_not_offered_again_in_its_session() {
    let scratch = Scratch::new(&[("essay.md", ESSAY)]);
    let model = Scripted::answering(|request| match request.index % 2 {
        0 => reply().edit("essay.md", "come in", "return", ""),
        _ => say("Done."),
    });
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    writer.ask("vary it").await;
    writer.engine.workspace().unwrap().review.reject(&[writer.pending()[0].suggestion.id]).unwrap();

    writer.ask("again").await;
    assert!(writer.pending().is_empty() && failures(&model, 3) == [true]);
    writer.session = None;
    writer.ask("vary it").await;
    assert_eq!(writer.pending().len(), 1);
}

#[tokio::test]
async fn a_rewind_cuts_the_tail_and_its_open_suggestions_and_keeps_what_was_accepted() {
    let scratch = Scratch::new(&[("essay.md", ESSAY)]);
    let no_one = reply().edit("essay.md", "Nobody", "No one", "");
    let model = Scripted::replies([
        say("Hello."),
        no_one.clone().edit("essay.md", "come in", "return", ""),
        say("Done."),
        no_one,
        say("Done."),
    ]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    writer.ask("hello").await;
    writer.ask("badly worded").await;
    writer.engine.workspace().unwrap().review.accept(&[writer.pending()[0].suggestion.id]).unwrap();
    writer.request(SessionRequest::Rewind { session: writer.session.unwrap(), round: 2 }).await;

    assert!(writer.pending().is_empty() && scratch.read("essay.md").contains("boats return."));
    assert_eq!(writer.ask("well worded").await, Ending::completed(2, 2));
    assert_eq!(model.request(3).messages()[..2], model.request(1).messages()[..2]);
    assert!(!model.request(3).body.to_string().contains("badly"));
    assert_eq!(writer.pending().len(), 1, "what a rewind set aside can be offered again");
}
