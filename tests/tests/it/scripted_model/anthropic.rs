//! What the scripted model takes and refuses as Anthropic Messages.

use burnish_tests::Api;
use burnish_tests::scripted::{HEAVY, LIGHT, Scripted, ToolResult, think};
use serde_json::{Value, json};

use super::{array, check_faults, events, greeting, joined};

fn reader() -> Scripted {
    Scripted::answering(|_| think("先读一遍，再动笔。").read("a.md").read("b.md"))
}

/// A prompt and three turns, each of thinking, two calls and their results.
async fn conversation(model: &Scripted) -> Value {
    let mut body = greeting();
    body["system"] = json!("You edit.");
    body["thinking"] = json!({ "type": "adaptive", "display": "summarized" });
    body["tools"] = ["Read", "Edit"]
        .map(|name| json!({ "name": name, "input_schema": { "type": "object" } }))
        .into();
    for _ in 0..3 {
        let events = events(model, Api::Anthropic, &body).await;
        let calls = events
            .iter()
            .map(|event| &event["content_block"])
            .filter(|block| block["type"] == "tool_use");
        let mut blocks = vec![json!({
            "type": "thinking",
            "thinking": joined(&events, "/delta/thinking"),
            "signature": joined(&events, "/delta/signature"),
        })];
        blocks.extend(calls.clone().cloned());
        let results: Value = calls.map(|call| json!({ "type": "tool_result", "tool_use_id": call["id"], "content": "Snow." })).collect();
        array(&mut body["messages"]).extend([
            json!({ "role": "assistant", "content": blocks }),
            json!({ "role": "user", "content": results }),
        ]);
    }
    body
}

fn content(body: &mut Value, message: usize) -> &mut Vec<Value> {
    array(&mut body["messages"][message]["content"])
}

#[tokio::test]
async fn a_request_is_recorded_and_can_be_read_back() {
    let model = reader();
    conversation(&model).await;
    let request = model.request(2);
    assert_eq!((request.model(), request.system().as_str()), (LIGHT, "You edit."));
    assert_eq!(request.tool_names(), ["Read", "Edit"]);
    assert_eq!(request.last_user_text(), "Hello");
    assert_eq!(
        request.tool_results(),
        vec![ToolResult { text: "Snow.".into(), is_error: false }; 2]
    );
    assert_eq!(request.messages()[1]["content"][0]["thinking"], "先读一遍，再动笔。");
}

#[tokio::test]
async fn thinking_has_no_words_unless_a_summary_is_asked_for() {
    let events = events(&reader(), Api::Anthropic, &greeting()).await;
    assert_eq!(joined(&events, "/delta/thinking"), "");
    assert_ne!(joined(&events, "/delta/signature"), "");
}

#[tokio::test]
async fn a_malformed_history_is_rejected() {
    let model = reader();
    let faults: &[super::Fault] = &[
        (|body| drop(content(body, 6).pop()), "need their tool_result"),
        (|body| drop(content(body, 5).pop()), "need their tool_result"),
        (|body| content(body, 6).reverse(), "in order"),
        (
            |body| content(body, 6).insert(0, json!({ "type": "text", "text": "Go" })),
            "before any text",
        ),
        (|body| content(body, 5)[1]["id"] = content(body, 1)[1]["id"].clone(), "unique"),
        (|body| content(body, 5)[1]["input"] = json!("{"), "must be an object"),
        (|body| drop(array(&mut body["messages"]).remove(0)), "first message"),
        (|body| drop(array(&mut body["messages"]).pop()), "prefill"),
        (|body| content(body, 6).clear(), "non-empty"),
        (|body| content(body, 5).push(json!({ "type": "text", "text": "\n" })), "non-empty"),
    ];
    check_faults(&model, Api::Anthropic, &conversation(&model).await, faults).await;
}

#[tokio::test]
async fn a_forbidden_parameter_is_rejected() {
    let model = reader();
    let faults: &[super::Fault] = &[
        (|body| body["temperature"] = json!(1), "temperature"),
        (|body| body["max_tokens"] = Value::Null, "max_tokens"),
        (|body| body["thinking"] = json!({ "type": "enabled", "budget_tokens": 1024 }), "adaptive"),
        (|body| body["thinking"]["block_binding"] = json!({}), "beta"),
        (|body| body["tool_choice"] = json!({ "type": "any" }), "tool_choice"),
    ];
    check_faults(&model, Api::Anthropic, &conversation(&model).await, faults).await;
}

#[tokio::test]
async fn thinking_is_rejected_once_it_or_anything_before_it_has_changed() {
    let model = reader();
    let bound = "bound to a different conversation";
    let faults: &[super::Fault] = &[
        (|body| body["system"] = json!("You edit. It is Monday."), bound),
        (|body| drop(array(&mut body["tools"]).pop()), bound),
        (|body| body["messages"][0]["content"] = json!("Hello again"), bound),
        (|body| content(body, 2)[0]["content"] = json!("[trimmed]"), bound),
        (|body| content(body, 5)[0]["thinking"] = json!("Other words."), bound),
        (|body| content(body, 5)[0]["signature"] = json!(""), bound),
        (|body| drop(content(body, 3).remove(0)), bound),
    ];
    check_faults(&model, Api::Anthropic, &conversation(&model).await, faults).await;
}

#[tokio::test]
async fn thinking_survives_the_changes_that_the_service_allows() {
    let model = reader();
    let sound = conversation(&model).await;
    let changes: [fn(&mut Value); 7] = [
        |body| body["model"] = json!(HEAVY),
        |body| array(&mut body["tools"]).reverse(),
        |body| content(body, 2)[1]["cache_control"] = json!({ "type": "ephemeral" }),
        |body| body["messages"][0]["content"] = json!([{ "text": "Hello", "type": "text" }]),
        |body| drop(content(body, 1).remove(0)),
        |body| drop(content(body, 5).remove(0)),
        |body| array(&mut body["messages"]).push(json!({ "role": "user", "content": "Go on" })),
    ];
    for change in changes {
        let mut body = sound.clone();
        change(&mut body);
        assert_eq!(
            joined(&events(&model, Api::Anthropic, &body).await, "/delta/stop_reason"),
            "tool_use"
        );
    }
}
