//! `brief`, the commands in a prompt, and `sessions --export`.

use burnish_tests::Api;
use burnish_tests::files::PNG;
use burnish_tests::scripted::{Gate, Scripted, fail, reply, say};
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

#[tokio::test]
async fn commands_need_no_space_and_may_be_typed_in_full_width() {
    let burnish = Burnish::with(Scripted::answering(|_| say("好。")), Api::Anthropic);
    let last_asked = || burnish.model.requests().pop().unwrap().last_user_text();
    burnish.ok(&["ask", "/plan帮我列个提纲"]).await;
    assert!(last_asked().contains("Plan mode") && last_asked().ends_with("\n帮我列个提纲"));
    let end = burnish.ok(&["ask", "／new：／tighten一点", "--continue", "--json"]).await.json();
    assert!(end["session"] == "2" && last_asked().contains("do no work"));
    let events = burnish.ok(&["ask", "/pass改错别字", "--json"]).await.events();
    assert!(events[0]["type"] == "estimate" && last_asked().ends_with("\n改错别字"));
    assert_eq!(burnish.ok(&["ask", "／compact。", "--json"]).await.json()["type"], "compaction");
    burnish.run(&["ask", "/compact保留结尾"]).await.exited(2);
}

#[tokio::test]
async fn a_name_that_is_no_drafts_is_said() {
    let burnish = Burnish::new([say("A.")]);
    let error = burnish.ok(&["ask", "对照＠Ferry和@fery.md, for me@pier.org"]).await.error;
    assert_eq!(error, "burnish: no single draft is named @fery.md, so none is included\n");
    assert!(burnish.model.request(0).last_user_text().contains("Mara waited"));
}

#[tokio::test]
async fn titles_to_choose_from_are_no_plan() {
    for (prompt, titles) in [
        ("What shall I call it?", "1. The Night Ferry\n2. Slack Water\n3. The Pier"),
        ("Give me five titles", "1. **Slack Water**: calm\n2. **The Pier**: plain"),
        ("叫什么好", "几个备选：\n\n1. **夜渡**：含蓄\n2. **等船**：直白"),
        ("Any thoughts?", "- **Slack Water**: calm\n- **The Pier**: plain"),
    ] {
        let events =
            Burnish::new([say(titles)]).ok(&["ask", prompt, "--plan", "--json"]).await.events();
        let reply = events.iter().find(|event| event["type"] == "reply").unwrap();
        assert_eq!(reply["plan"], json!([]), "{titles}");
    }
}

#[tokio::test]
async fn an_attached_image_is_stored_once_however_often_the_house_style_changes() {
    let burnish = Burnish::with(Scripted::answering(|_| say("Seen.")), Api::Anthropic);
    burnish.scratch.write("pier.png", [PNG, &vec![0; 300_000]].concat());
    burnish.ok(&["ask", "Look.", "--attach", "pier.png"]).await;
    let first = burnish.scratch.records().len();
    for rule in 0..4 {
        burnish.scratch.write("STYLE.md", format!("Rule {rule}."));
        burnish.ok(&["ask", "Again.", "--continue"]).await;
    }
    assert!(burnish.scratch.records().len() < first + 300_000);
    assert_eq!(burnish.model.request(4).files(), burnish.model.request(0).files());
}
