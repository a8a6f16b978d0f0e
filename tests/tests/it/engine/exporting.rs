//! What the window's exports take, and what they may replace.

use burnish_engine::exchange::Format;
use burnish_engine::protocol::{ExchangeRequest, Request, SessionRequest};
use burnish_tests::scripted::{Scripted, reply, say};
use burnish_tests::writer::Writer;
use burnish_tests::{Api, Scratch};
use serde_json::json;

use super::ESSAY;

#[tokio::test]
async fn a_conversation_is_never_exported_over_a_draft() {
    let scratch = Scratch::new(&[("essay.md", ESSAY), ("../elsewhere/b.txt", "Mine.")]);
    let write = reply().call("Write", json!({ "file_path": "new.md", "content": "New.\n" }));
    let model = Scripted::replies([write, say("Done.")]);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    writer.ask("go on").await;
    let export = async |name: &str| {
        let path = scratch.workspace().join(name).display().to_string();
        let asked =
            SessionRequest::Export { session: writer.session.unwrap(), path, chinese: false };
        writer
            .engine
            .handle(Request::Session(asked))
            .await
            .map(drop)
            .map_err(|it| json!(it)["code"].take())
    };
    for name in ["essay.md", "new.md", "../elsewhere/b.txt"] {
        assert_eq!(export(name).await, Err("over_draft".into()), "{name}");
    }
    assert_eq!([scratch.read("essay.md"), scratch.read("../elsewhere/b.txt")], [ESSAY, "Mine."]);
    assert_eq!(export("talk.md").await, Ok(()));
    assert!(scratch.read("talk.md").starts_with("# go on"));
}

#[tokio::test]
async fn ticks_outlast_a_restart_and_a_new_name() {
    let drafts =
        [("STYLE.md", "As in @1.md."), ("1.md", "One."), ("2.md", "Two."), ("notes.md", "Secret.")];
    let (scratch, model) = (Scratch::new(&drafts), Scripted::replies([]));
    let writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    let workspace = writer.engine.workspace().unwrap();
    for (name, goes) in [("1.md", true), ("2.md", false), ("2.md", true), ("notes.md", false)] {
        let drafts = vec![workspace.catalog.id(&workspace.catalog.resolve(name).unwrap()).unwrap()];
        let tick = ExchangeRequest::Tick { folder: String::new(), drafts, goes };
        writer.engine.handle(Request::Exchange(tick)).await.unwrap();
    }
    workspace.arranger.rename("notes.md", "part/ideas.md").unwrap();
    writer.quit().await;

    let writer = Writer::open(&scratch, &model, Api::Anthropic).await;
    let out = scratch.workspace().join("book.html").display().to_string();
    let (path, format) = (String::new(), Format::with_ending("html").unwrap());
    let export =
        ExchangeRequest::Export { path, out, format, tracked: false, since: None, chinese: false };
    writer.engine.handle(Request::Exchange(export)).await.unwrap();
    let page = scratch.read("book.html");
    assert_eq!(drafts.map(|(_, text)| page.contains(text)), [false, true, true, false]);
}
