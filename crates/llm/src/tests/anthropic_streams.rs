//! Synthetic Messages streams.

use serde_json::json;

use super::*;
use crate::{Stop, Usage};

fn start(index: u32, block: Value) -> Value {
    json!({ "type": "content_block_start", "index": index, "content_block": block })
}

fn delta(index: u32, kind: &str, field: &str, piece: &str) -> Value {
    json!({ "type": "content_block_delta", "index": index, "delta": { "type": kind, field: piece } })
}

fn message(events: &[Value], reason: &str) -> String {
    let usage = json!({
        "input_tokens": 5, "cache_read_input_tokens": 70, "cache_creation_input_tokens": 20,
        "output_tokens": 1,
    });
    let delta = json!({ "stop_reason": reason, "stop_details": { "explanation": "Not this." } });
    sse(&[json!({ "type": "message_start", "message": { "usage": usage } })])
        + &sse(events)
        + &sse(&[
            json!({ "type": "message_delta", "delta": delta, "usage": { "output_tokens": 9 } }),
            json!({ "type": "message_stop" }),
        ])
}

fn edit(arguments: &str) -> [Value; 2] {
    [
        start(0, json!({ "type": "tool_use", "id": "t1", "name": "Edit", "input": {} })),
        delta(0, "input_json_delta", "partial_json", arguments),
    ]
}

#[test]
fn blocks_keep_their_order_and_signatures_empty_ones_too() {
    let empty = json!({ "type": "thinking", "thinking": "", "signature": "" });
    let events = [
        start(0, json!({ "type": "text", "text": "" })),
        delta(0, "text_delta", "text", "雨停了🌙"),
        start(1, empty.clone()),
        delta(1, "thinking_delta", "thinking", ""),
        delta(1, "signature_delta", "signature", "one"),
        json!({ "type": "a_new_kind_of_event" }),
        start(2, json!({ "type": "redacted_thinking", "data": "sealed" })),
        start(3, empty),
        delta(3, "thinking_delta", "thinking", "先读"),
        delta(3, "signature_delta", "signature", "two"),
        start(4, json!({ "type": "text", "text": "" })),
        start(5, json!({ "type": "tool_use", "id": "t1", "name": "Edit", "input": {} })),
        delta(5, "input_json_delta", "partial_json", r#"{"a":"雨"#),
        delta(5, "input_json_delta", "partial_json", r#"🌙"}"#),
    ];
    let (reply, deltas) = play(Api::Anthropic, &message(&events, "tool_use"));
    let reply = reply.unwrap();
    assert_eq!(
        reply.blocks,
        [text("雨停了🌙"), thinking("先读"), call("t1", "Edit", r#"{"a":"雨🌙"}"#)]
    );
    let raw = json!([
        { "type": "text", "text": "雨停了🌙" },
        { "type": "thinking", "thinking": "", "signature": "one" },
        { "type": "redacted_thinking", "data": "sealed" },
        { "type": "thinking", "thinking": "先读", "signature": "two" },
        { "type": "tool_use", "id": "t1", "name": "Edit", "input": { "a": "雨🌙" } },
    ]);
    assert_eq!(reply.raw, Some(raw));
    assert_eq!(reply.usage, Usage { input: 5, cache_read: 70, cache_write: 20, output: 9 });
    assert_eq!(deltas[1], Delta::Thinking(String::new()), "withheld thinking still shows life");
    assert_eq!(deltas.last(), Some(&Delta::Call));
}

#[test]
fn only_a_whole_reply_may_run_its_calls() {
    let stop = |reason| {
        feed(Api::Anthropic, [message(&edit("{}"), reason).as_bytes()]).0.map(|reply| reply.stop)
    };
    assert_eq!(stop("tool_use"), Ok(Stop::Finished));
    for reason in ["max_tokens", "model_context_window_exceeded", "a_new_reason"] {
        assert_eq!(stop(reason), Ok(Stop::Cut));
    }
    assert_eq!(stop("refusal"), Ok(Stop::Refused { explanation: Some("Not this.".into()) }));
    assert!(matches!(stop("schema_enforcement_failed"), Err(Error::Interrupted { .. })));
}

#[test]
fn invalid_arguments_reach_the_tool_as_written_and_replay_as_an_object() {
    let reply = play(Api::Anthropic, &message(&edit("{oops"), "tool_use")).0.unwrap();
    assert_eq!(reply.blocks, [call("t1", "Edit", "{oops")]);
    assert_eq!(reply.raw.unwrap()[0]["input"], json!({ "invalid_json": "{oops" }));
}

#[test]
fn thinking_cut_off_before_its_signature_is_not_replayed() {
    let events = [
        start(0, json!({ "type": "text", "text": "Hm." })),
        start(1, json!({ "type": "thinking", "thinking": "If", "signature": "" })),
    ];
    let reply = play(Api::Anthropic, &message(&events, "max_tokens")).0.unwrap();
    assert_eq!(reply.raw, Some(json!([{ "type": "text", "text": "Hm." }])));
}

#[test]
fn a_close_at_any_byte_before_the_last_event_is_an_interruption() {
    let body = message(&edit(r#"{"a":"雨"}"#), "tool_use");
    let body = body.trim_end().as_bytes();
    for end in 0..body.len() {
        let reply = feed(Api::Anthropic, [&body[..end]]).0;
        assert!(matches!(reply, Err(Error::Interrupted { .. })), "{end}: {reply:?}");
    }
    assert!(feed(Api::Anthropic, [body]).0.is_ok(), "the last blank line may be missing");
}

#[test]
fn an_error_event_ends_the_reply_after_the_text_so_far() {
    let events = [
        start(0, json!({ "type": "text", "text": "So" })),
        json!({ "type": "error", "error": { "type": "overloaded_error", "message": "Busy" } }),
    ];
    let (reply, deltas) = play(Api::Anthropic, &message(&events, "end_turn"));
    assert!(matches!(reply, Err(Error::Unavailable { detail, .. }) if detail == "Busy"));
    assert_eq!(deltas, [Delta::Text("So".into())]);
}
