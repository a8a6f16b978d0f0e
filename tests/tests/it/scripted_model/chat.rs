//! What the scripted model takes and refuses as Chat Completions.

use burnish_tests::Api;
use burnish_tests::scripted::{Scripted, ToolResult, think};
use serde_json::{Value, json};

use super::{array, check_faults, events, greeting, joined};

fn reader() -> Scripted {
    Scripted::answering(|_| think("Read both before changing either.").read("a.md").read("b.md"))
}

/// A system message, a prompt, a reply with two calls, and their results.
async fn conversation(model: &Scripted) -> Value {
    let mut body = greeting();
    body["tools"] = json!([{ "type": "function", "function": { "name": "Read", "parameters": { "type": "object" } } }]);
    array(&mut body["messages"]).insert(0, json!({ "role": "system", "content": "You edit." }));
    let events = events(model, Api::OpenaiChat, &body).await;
    let ids = events.iter().filter_map(|event| event.pointer("/choices/0/delta/tool_calls/0/id"));
    let calls: Value = ids.clone().map(|id| json!({ "id": id, "type": "function", "function": { "name": "Read", "arguments": "{}" } })).collect();
    let reasoning = joined(&events, "/choices/0/delta/reasoning_content");
    let messages = array(&mut body["messages"]);
    messages.push(json!({ "role": "assistant", "content": null, "reasoning_content": reasoning, "tool_calls": calls }));
    messages
        .extend(ids.map(|id| json!({ "role": "tool", "tool_call_id": id, "content": "Snow." })));
    body
}

#[tokio::test]
async fn a_request_is_recorded_and_can_be_read_back() {
    let model = reader();
    events(&model, Api::OpenaiChat, &conversation(&model).await).await;
    let request = model.request(1);
    assert_eq!(request.system(), "You edit.");
    assert_eq!(request.tool_names(), ["Read"]);
    assert_eq!(request.last_user_text(), "Hello");
    assert_eq!(
        request.tool_results(),
        vec![ToolResult { text: "Snow.".into(), is_error: false }; 2]
    );
}

#[tokio::test]
async fn a_malformed_history_or_forbidden_parameter_is_rejected() {
    let model = reader();
    let faults: &[super::Fault] = &[
        (|body| drop(array(&mut body["messages"]).pop()), "need their tool messages"),
        (|body| drop(array(&mut body["messages"]).remove(2)), "need their tool messages"),
        (|body| array(&mut body["messages"]).swap(3, 4), "in order"),
        (
            |body| {
                array(&mut body["messages"]).insert(3, json!({ "role": "user", "content": "Go" }))
            },
            "need their tool messages",
        ),
        (|body| drop(array(&mut body["messages"]).remove(1)), "first message"),
        (|body| array(&mut body["messages"]).truncate(3), "prefill"),
        (|body| body["messages"][1]["content"] = json!(""), "non-empty"),
        (|body| body["messages"][2]["reasoning_content"] = Value::Null, "reasoning_content"),
        (
            |body| body["messages"][2]["tool_calls"][0]["function"]["arguments"] = json!("{"),
            "JSON object",
        ),
        (|body| body["temperature"] = json!(0.7), "temperature"),
        (|body| body["max_completion_tokens"] = json!(100), "cannot both"),
        (|body| body["tools"] = json!([]), "empty array"),
    ];
    check_faults(&model, Api::OpenaiChat, &conversation(&model).await, faults).await;
}
