//! What each format sends.

use serde_json::json;

use super::*;
use crate::{Effort, Message, Request, Stop, ToolResult, ToolSpec, Usage};

pub fn body(model: &Model, messages: &[Message]) -> Value {
    let schema = json!({ "type": "object" });
    let tools = &[ToolSpec { name: "Read".into(), description: "Reads.".into(), schema }];
    let request =
        Request { system: "Edit.", tools, messages, effort: Effort::High, max_tokens: 8000 };
    (model.api.format().body)(model, &request)
}

fn user(text: &str) -> Message {
    Message::user(text)
}

fn assistant(api: Api, provider: &str, blocks: &[Block], raw: Value) -> Message {
    Message::Assistant(Reply {
        blocks: blocks.to_vec(),
        stop: Stop::Finished,
        usage: Usage::default(),
        charged: None,
        api,
        provider: provider.into(),
        model: "another".into(),
        raw: Some(raw),
    })
}

fn result(id: &str, text: &str, is_error: bool) -> Message {
    Message::Results {
        results: vec![ToolResult { call_id: id.into(), text: text.into(), is_error }],
    }
}

#[test]
fn anthropic_is_asked_for_visible_thinking_and_caching() {
    let mut model = model(Api::Anthropic);
    let mut expected = json!({
        "model": "small", "max_tokens": 8000, "stream": true,
        "cache_control": { "type": "ephemeral" },
        "output_config": { "effort": "high" },
        "thinking": { "type": "adaptive", "display": "summarized" },
        "system": [{ "type": "text", "text": "Edit.", "cache_control": { "type": "ephemeral" } }],
        "tools": [{ "name": "Read", "description": "Reads.", "input_schema": { "type": "object" } }],
        "messages": [{ "role": "user", "content": [{ "type": "text", "text": "Hi" }] }],
    });
    assert_eq!(body(&model, &[user("Hi")]), expected);

    model.dialect.first_party = true;
    expected["thinking"]["block_binding"] = json!({ "prefix_mismatch_behavior": "drop_block" });
    expected["tools"][0]["eager_input_streaming"] = true.into();
    assert_eq!(body(&model, &[user("Hi")]), expected);
    let headers = (Api::Anthropic.format().headers)(&model);
    assert!(headers.contains(&("anthropic-version", "2026-10-21".into())));
    assert!(headers.contains(&("anthropic-beta", "thinking-binding-controls-2026-08-01".into())));
}

#[test]
fn an_older_claude_gets_a_budget_below_its_cap_and_no_effort() {
    let mut model = model(Api::Anthropic);
    model.dialect.thinking_budget = true;
    let body = body(&model, &[user("Hi")]);
    assert_eq!(body["thinking"], json!({ "type": "enabled", "budget_tokens": 4000 }));
    assert_eq!(body.get("output_config"), None);
}

#[test]
fn chat_is_asked_for_usage_and_nothing_unusual() {
    let function =
        json!({ "name": "Read", "description": "Reads.", "parameters": { "type": "object" } });
    let expected = json!({
        "model": "small", "max_tokens": 8000, "stream": true,
        "stream_options": { "include_usage": true },
        "tools": [{ "type": "function", "function": function }],
        "messages": [{ "role": "system", "content": "Edit." }, { "role": "user", "content": "Hi" }],
    });
    assert_eq!(body(&model(Api::OpenaiChat), &[user("Hi")]), expected);
}

#[test]
fn thinking_goes_back_unchanged_to_its_own_provider_and_to_no_other() {
    let blocks = [thinking("private"), text("Yes")];
    let signed = json!([
        { "type": "thinking", "thinking": "private", "signature": "s" },
        { "type": "text", "text": "Yes" },
    ]);
    let reasoned = json!({ "role": "assistant", "content": "Yes", "reasoning": "private" });
    for (api, other, raw, place) in [
        (Api::Anthropic, Api::OpenaiChat, signed, "/messages/1/content"),
        (Api::OpenaiChat, Api::Anthropic, reasoned, "/messages/2"),
    ] {
        let history =
            |provider| [user("Hi"), assistant(api, provider, &blocks, raw.clone()), user("On")];
        assert_eq!(body(&model(api), &history("Mock")).pointer(place), Some(&raw));
        for sent in [body(&model(api), &history("Other")), body(&model(other), &history("Mock"))] {
            assert!(!sent.to_string().contains("private") && sent.to_string().contains("Yes"));
        }
    }
}

#[test]
fn foreign_calls_get_valid_unique_ids_and_results_come_before_text() {
    let read = |arguments| {
        assistant(Api::OpenaiChat, "Kimi", &[call("f.Read:0", "Read", arguments)], json!({}))
    };
    let history = [
        user("Hi"),
        read("{}"),
        result("f.Read:0", "", false),
        read("{oops"),
        result("f.Read:0", "Not JSON", true),
        user("On"),
    ];
    let sent = &body(&model(Api::Anthropic), &history)["messages"];
    assert_eq!(sent[1]["content"][0]["id"], "f_Read_0");
    let first =
        json!([{ "type": "tool_result", "tool_use_id": "f_Read_0", "content": "(no output)" }]);
    assert_eq!(sent[2]["content"], first);
    let input = json!({ "invalid_json": "{oops" });
    let again = json!([{ "type": "tool_use", "id": "f_Read_0_1", "name": "Read", "input": input }]);
    assert_eq!(sent[3]["content"], again);
    let second = json!([
        { "type": "tool_result", "tool_use_id": "f_Read_0_1", "content": "Not JSON", "is_error": true },
        { "type": "text", "text": "On" },
    ]);
    assert_eq!(sent[4]["content"], second);
}

#[test]
fn a_provider_that_insists_on_reasoning_or_a_signature_gets_a_stand_in() {
    let mut model = model(Api::OpenaiChat);
    model.dialect.needs_reasoning = true;
    model.dialect.unsigned_call.insert("extra_content".into(), "stand-in".into());
    let foreign = assistant(Api::Anthropic, "Other", &[call("t", "Read", "{}")], json!([]));
    let sent = &body(&model, &[user("Hi"), foreign, result("t", "Rain.", false)])["messages"];
    assert_eq!(sent[2]["reasoning_content"], " ");
    assert_eq!(sent[2]["tool_calls"][0]["extra_content"], "stand-in");
    assert_eq!(sent[3], json!({ "role": "tool", "tool_call_id": "t", "content": "Rain." }));
}

#[test]
fn empty_messages_are_left_out_and_their_neighbours_joined() {
    let messages = |api| {
        let silent = assistant(api, "Mock", &[thinking("Hm"), text("\n")], json!([]));
        let none = Message::Results { results: Vec::new() };
        body(&model(api), &[user("a"), silent, none, user(" "), user("b")])["messages"].take()
    };
    let content = json!([{ "type": "text", "text": "a" }, { "type": "text", "text": "b" }]);
    assert_eq!(messages(Api::Anthropic), json!([{ "role": "user", "content": content }]));
    let chat =
        json!([{ "role": "system", "content": "Edit." }, { "role": "user", "content": "a\n\nb" }]);
    assert_eq!(messages(Api::OpenaiChat), chat);
}

#[test]
fn responses_stores_nothing_and_gives_foreign_calls_no_item_id() {
    let foreign = assistant(
        Api::OpenaiChat,
        "Kimi",
        &[thinking("Hm"), call("f.Read:0", "Read", "{}")],
        json!({}),
    );
    let history = [user("Hi"), foreign, result("f.Read:0", "Rain.", false)];
    let tool = json!({ "type": "function", "name": "Read", "description": "Reads.", "parameters": { "type": "object" }, "strict": false });
    let expected = json!({
        "model": "small", "max_output_tokens": 8000, "stream": true, "store": false,
        "include": ["reasoning.encrypted_content"], "reasoning": { "summary": "auto" },
        "instructions": "Edit.", "tools": [tool],
        "input": [
            { "type": "message", "role": "user", "content": "Hi" },
            { "type": "function_call", "call_id": "f_Read_0", "name": "Read", "arguments": "{}" },
            { "type": "function_call_output", "call_id": "f_Read_0", "output": "Rain." },
        ],
    });
    assert_eq!(body(&model(Api::OpenaiResponses), &history), expected);
}

#[test]
fn long_foreign_ids_are_shortened_and_stay_distinct() {
    let id = "x".repeat(90);
    let read = || assistant(Api::Anthropic, "Other", &[call(&id, "Read", "{}")], json!([]));
    let history = [user("Hi"), read(), result(&id, "a", false), read(), result(&id, "b", false)];
    let sent = &body(&model(Api::OpenaiChat), &history)["messages"];
    let ids = [2, 4].map(|at| sent[at]["tool_calls"][0]["id"].as_str().unwrap());
    assert!(ids[0] != ids[1] && ids.iter().all(|id| id.len() <= 40), "{ids:?}");
    assert_eq!([&sent[3]["tool_call_id"], &sent[5]["tool_call_id"]], ids);
}

#[test]
fn a_router_gets_one_vendors_thinking_back_for_that_vendor_only() {
    let named = |name: &str| Model { name: name.into(), ..model(Api::OpenaiChat) };
    let raw = json!({ "role": "assistant", "content": "Yes", "reasoning": "private" });
    let reply = Reply::new(
        &named("north/small"),
        vec![text("Yes")],
        Stop::Finished,
        Usage::default(),
        Some(raw),
    );
    let history = [user("Hi"), Message::Assistant(reply), user("On")];
    let sees = |name| body(&named(name), &history).to_string().contains("private");
    assert_eq!(["north/big", "south/big"].map(sees), [true, false]);
}
