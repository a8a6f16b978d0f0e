//! `brief`, the commands in a prompt, and `sessions --export`.

use burnish_tests::scripted::{Gate, fail, reply, say};
use serde_json::json;

use super::polish;
use super::program::Burnish;

const BRIEF: &str = "Thesis: 港口没有死\n- no epigraph";

#[tokio::test]
async fn a_brief_set_before_any_session_starts_the_next_and_then_belongs_to_it() {
    let burnish = Burnish::new(["A.", "B."].map(say));
    assert_eq!(burnish.ok(&["brief"]).await.out, "");
    let set = burnish.ok(&["brief", "--set", BRIEF, "--json"]).await.json();
    assert_eq!(set, json!({ "session": null, "text": BRIEF }));

    burnish.ok(&["ask", "go", "--draft", "ferry.md"]).await;
    assert!(burnish.model.request(0).last_user_text().contains(BRIEF));
    let shown = burnish.ok(&["brief", "--json"]).await.json();
    assert_eq!(shown, json!({ "session": "1", "text": BRIEF }));

    assert_eq!(burnish.ok(&["brief", "--set", "Voice: dry"]).await.out, "Voice: dry\n");
    burnish.ok(&["ask", "more", "--continue"]).await;
    assert!(burnish.model.request(1).last_user_text().contains("Voice: dry"));
}

#[tokio::test]
async fn the_brief_can_be_read_but_not_set_while_another_command_works() {
    let gate = Gate::new();
    let burnish = Burnish::new([say("Wait").hold(&gate)]);
    burnish.ok(&["brief", "--set", "Voice: dry"]).await;
    let ask = burnish.start(&["ask", "go"]);
    gate.reached().await;
    assert_eq!(burnish.ok(&["brief"]).await.out, "Voice: dry\n");
    let refused = burnish.run(&["brief", "--set", "", "--json"]).await.exited(1);
    assert_eq!(refused.json()["code"], "busy");
    gate.release();
    ask.finish().await.exited(0);
}

#[tokio::test]
async fn a_change_that_the_model_makes_to_the_brief_is_shown_in_both_outputs() {
    let set = |voice| [reply().call("Brief", json!({ "voice": voice })), say("Noted.")];
    let burnish = Burnish::new([set("dry"), set("warm")].concat());
    let events = burnish.ok(&["ask", "go", "--json"]).await.events();
    assert!(events.contains(&json!({ "type": "brief", "before": "", "after": "Voice: dry" })));
    let out = burnish.ok(&["ask", "warmer", "--continue"]).await.out;
    assert!(out.contains("· The brief changed\n    - Voice: dry\n    + Voice: warm\n"), "{out}");
}

#[tokio::test]
async fn compact_shows_its_summary_and_adds_no_round() {
    let burnish = Burnish::new(["A.", "B.", "First summary.", "C.", "Second summary."].map(say));
    burnish.run(&["ask", "/compact", "--json"]).await.failed("not_found", "no session to compact");
    burnish.ok(&["ask", "one"]).await;
    burnish.ok(&["ask", "two", "--continue"]).await;

    let out = burnish.ok(&["ask", "/compact"]).await.out;
    assert_eq!(out, "· The conversation was summarised to make room\n    First summary.\n");
    assert_eq!(burnish.ok(&["ask", "three", "--continue", "--json"]).await.json()["round"], 3);
    assert!(burnish.model.request(3).user_texts()[0].contains("First summary."));

    let events = burnish.ok(&["ask", "/compact", "--session", "1", "--json"]).await.events();
    let expected =
        json!({ "type": "compaction", "how": "summarised", "summary": "Second summary." });
    assert_eq!(events, [expected]);
    assert_eq!(burnish.ok(&["sessions", "--json"]).await.json()[0]["rounds"], 3);
}

#[tokio::test]
async fn a_compaction_in_the_middle_of_a_round_is_shown() {
    let overflow = fail(400, "prompt is too long");
    let burnish = Burnish::new([reply().read("ferry.md"), overflow, say("Done.")]);
    let events = burnish.ok(&["ask", "go", "--json"]).await.events();
    assert!(events.contains(&json!({ "type": "compaction", "how": "trimmed", "summary": null })));
}

#[tokio::test]
async fn new_and_plan_stand_for_their_flags_and_alone_add_no_round() {
    let edit = reply().edit("ferry.md", "very late", "overdue", "Shorter.");
    let burnish = Burnish::new([say("A."), edit, say("1. Trim.")]);
    burnish.ok(&["ask", "one"]).await;
    for command in ["/new", "/plan"] {
        let ran = burnish.ok(&["ask", command, "--continue", "--json"]).await;
        assert_eq!(ran.json()["type"], "notice");
    }
    burnish.run(&["ask", "/compact the ending"]).await.exited(2);
    burnish.run(&["ask", "/shine it", "--json"]).await.failed("not_found", "no command /shine");

    let end = burnish.ok(&["ask", "/new /plan a trim", "--continue", "--json"]).await.json();
    assert_eq!([&end["session"], &end["suggestions"]], [&json!("2"), &json!([])]);
    let sessions = burnish.ok(&["sessions", "--json"]).await.json();
    assert_eq!([&sessions[0]["title"], &sessions[1]["rounds"]], [&json!("a trim"), &json!(1)]);
}

#[tokio::test]
async fn a_session_is_exported_as_markdown() {
    let burnish = Burnish::new(polish());
    burnish.ok(&["ask", "tighten it"]).await;
    let markdown = burnish.ok(&["sessions", "--export", "1"]).await.out;
    assert!(markdown.starts_with("# tighten it\n\n## Round 1\n"), "{markdown}");
    assert!(markdown.ends_with("I tightened two sentences.\n"), "{markdown}");
    let exported = burnish.ok(&["sessions", "--export", "1", "--json"]).await.json();
    assert_eq!(exported, json!({ "session": "1", "markdown": markdown }));
    burnish.run(&["sessions", "--export", "2", "--json"]).await.failed("not_found", "no session 2");
}
