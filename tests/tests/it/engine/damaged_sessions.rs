//! One unreadable row of a session costs one row: the writer is told, and the session goes on.

use burnish_engine::agent::Mode;
use burnish_engine::agent::pass::Manuscript;
use burnish_engine::agent::transcript::{Body, Outcome};
use burnish_engine::llm::Attachment;
use burnish_engine::protocol::{Ask, SessionRequest};
use burnish_engine::workspace::Error;
use burnish_tests::scripted::{Scripted, reply, say, think};
use burnish_tests::writer::{Ending, Writer, prompt};
use burnish_tests::{Api, Scratch, files};
use serde_json::json;

use super::{ESSAY, FORMATS};

/// A session of two rounds. Its context is a prompt with a file, two calls, their results, the
/// brief, a reply, a prompt with a verdict, and a reply.
async fn session(api: Api) -> (Scratch, Scripted, Writer) {
    let scratch = Scratch::new(&[("essay.md", ESSAY)]);
    // The scripted Chat Completions takes no call back without its thinking, even after a reset.
    let start = if api == Api::OpenaiChat { say("canary") } else { think("canary") };
    let model = Scripted::answering(move |request| match request.index {
        0 => (start.clone())
            .edit("essay.md", "come in", "return", "")
            .call("Brief", json!({ "thesis": "canary tides" })),
        _ => think("Hm.").say("canary reply"),
    });
    let mut writer = Writer::open(&scratch, &model, api).await;
    let attachments = vec![Attachment::of("canary.png".into(), files::PNG)];
    writer.send(Ask { attachments, ..prompt("canary prompt") }).await;
    writer.engine.workspace().unwrap().review.reject(&[writer.pending()[0].suggestion.id]).unwrap();
    writer.ask("canary again").await;
    (scratch, model, writer)
}

/// Changes the records, and opens the workspace again.
async fn damaged(
    writer: Writer,
    scratch: &Scratch,
    model: &Scripted,
    api: Api,
    sql: &str,
) -> Writer {
    let changed = writer.engine.workspace().unwrap().database().with(|db| db.execute(sql, []));
    assert_eq!(changed.unwrap(), 1, "{sql}");
    writer.quit().await;
    Writer::open(scratch, model, api).await
}

fn was_told(writer: &Writer) -> bool {
    writer.engine.workspace().unwrap().notices() == [Error::RowSetAside]
}

#[tokio::test]
async fn any_one_row_can_be_lost_and_deleting_the_session_still_leaves_no_word_of_it() {
    for (sql, items_lost) in [
        ("UPDATE items SET body = 'canary {' WHERE id = 1", 1),
        (r#"UPDATE items SET body = '{"type":"canary"}' WHERE id = 3"#, 1),
        ("UPDATE items SET turn = 'x' WHERE id = 2", 1),
        ("UPDATE replies SET reply = 'canary' WHERE id = 1", 0),
        ("UPDATE rounds SET outcome = '{' WHERE number = 2", 0),
        ("UPDATE rounds SET mode = '7' WHERE number = 2", 0),
        ("UPDATE told SET state = 'x'", 0),
        ("UPDATE briefs SET text = x'ff'", 0),
        ("UPDATE contexts SET style = x'ff'", 0),
        ("UPDATE messages SET message = 'canary' WHERE id = 1", 0),
        ("UPDATE attachments SET data = x'ff'", 0),
        ("UPDATE sessions SET title = x'ff'", 0),
        ("UPDATE sessions SET system = x'ff'", 0),
        ("UPDATE sessions SET tools = 'canary'", 0),
    ] {
        let (scratch, model, writer) = session(Api::OpenaiChat).await;
        let items = writer.transcript().await.len();
        let mut writer = damaged(writer, &scratch, &model, Api::OpenaiChat, sql).await;
        let (sessions, session) = (writer.engine.sessions().unwrap(), writer.session.unwrap());

        assert_eq!(writer.ask("go on").await, Ending::completed(3, 1), "{sql}");
        assert_eq!(model.request(3).tool_names(), model.request(0).tool_names(), "{sql}");
        assert_eq!(writer.transcript().await.len(), items - items_lost + 4, "{sql}");
        assert_eq!(sessions.costs(session).unwrap().rounds.len(), 3, "{sql}");
        assert!(!sessions.model_view(session, 1).unwrap().turns.is_empty(), "{sql}");
        assert!(sessions.export(session, false).unwrap().contains("go on"), "{sql}");
        assert!(was_told(&writer), "{sql}");

        writer.request(SessionRequest::Delete { session }).await;
        assert!(!String::from_utf8_lossy(&scratch.records()).contains("canary"), "{sql}");
    }
}

/// The scripted model refuses a call without its result, and thinking that is out of its place.
#[tokio::test]
async fn a_context_that_lost_any_one_message_is_still_one_that_every_provider_takes() {
    for (api, id) in FORMATS.into_iter().flat_map(|api| (1..=7).map(move |id| (api, id))) {
        let (scratch, model, writer) = session(api).await;
        let sql = format!("UPDATE messages SET message = '{{' WHERE id = {id}");
        let mut writer = damaged(writer, &scratch, &model, api, &sql).await;

        assert_eq!(writer.ask("go on").await, Ending::completed(3, 1), "{api:?} {id}");
        let sent = model.request(3).body.to_string();
        assert!(sent.contains("damaged") && sent.contains("canary reply"), "{sent}");
        assert!(was_told(&writer));
    }
}

#[tokio::test]
async fn a_round_whose_limits_cannot_be_read_can_be_retried_but_changes_nothing() {
    let scratch = Scratch::new(&[("essay.md", ESSAY)]);
    let edit = reply().edit("essay.md", "come in", "return", "");
    let model = Scripted::replies([reply().read("essay.md"), edit, say("Done.")]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    writer.send(Ask { mode: Mode::Edit, max_turns: Some(1), ..prompt("vary it") }).await;
    let sql = "UPDATE rounds SET fence = 'x'";
    let mut writer = damaged(writer, &scratch, &model, Api::Anthropic, sql).await;

    assert_eq!(writer.resume().await.outcome, Outcome::Completed);
    assert!(writer.pending().is_empty() && was_told(&writer));
}

#[tokio::test]
async fn a_pass_goes_on_without_a_section_that_is_lost_and_a_session_without_its_pass() {
    for (sql, requests) in [
        ("UPDATE sections SET section = '{' WHERE number = 2", 3),
        ("UPDATE passes SET budget = 'x'", 2),
    ] {
        let drafts = ["a.md", "b.md", "c.md", "d.md"].map(|path| (path, ESSAY));
        let (scratch, model) = (Scratch::new(&drafts), Scripted::answering(|_| say("Fine.")));
        let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
        let manuscript = Some(Manuscript { path: String::new(), first_only: true });
        writer.send(Ask { manuscript, ..prompt("check it all") }).await;
        let mut writer = damaged(writer, &scratch, &model, Api::Anthropic, sql).await;

        assert_eq!(writer.resume().await.outcome, Outcome::Completed, "{sql}");
        assert_eq!(model.requests().len(), requests, "{sql}");
        assert!(was_told(&writer), "{sql}");
    }
}

#[tokio::test]
async fn a_rewind_deletes_what_was_set_aside_of_the_rounds_that_it_removes() {
    let (_scratch, _model, mut writer) = session(Api::Anthropic).await;
    let (workspace, session) = (writer.engine.workspace().unwrap(), writer.session.unwrap());
    let sql = "UPDATE items SET body = '{' WHERE turn = 0;
               UPDATE messages SET message = '{' WHERE id = 7;
               INSERT INTO briefs (text) VALUES (x'ff')";
    workspace.database().with(|db| db.execute_batch(sql)).unwrap();
    writer.ask("go on").await;
    writer.engine.sessions().unwrap().briefs.get(None, None).unwrap();
    let count = "SELECT count(*) FROM set_aside";
    let kept =
        || workspace.database().with(|db| db.query_row(count, [], |row| row.get::<_, u32>(0)));
    assert_eq!(kept().unwrap(), 4);

    for (round, left) in [(2, 2), (1, 0)] {
        writer.request(SessionRequest::Rewind { session, round }).await;
        assert_eq!(kept().unwrap(), left);
    }
}

#[tokio::test]
async fn a_tool_that_was_made_up_is_known_for_that_in_an_older_transcript() {
    let (scratch, api) = (Scratch::new(&[]), Api::Anthropic);
    let model = Scripted::replies([reply().call("Polish", "{}"), say("Done.")]);
    let mut writer = Writer::open(&scratch, &model, api).await;
    writer.ask("work").await;
    let sql = "UPDATE items SET body = json_remove(body, '$.made_up') WHERE body ->> 'made_up'";
    let writer = damaged(writer, &scratch, &model, api, sql).await;

    assert!(matches!(&writer.transcript().await[1].item.body, Body::Tool(call) if call.made_up));
}
