//! Synthetic Responses streams.

use serde_json::json;

use super::*;
use crate::{Stop, Usage};

const API: Api = Api::OpenaiResponses;

fn item(stage: &str, item: &Value) -> Value {
    json!({ "type": format!("response.output_item.{stage}"), "item": item })
}

fn delta(kind: &str, id: &str, piece: &str) -> Value {
    json!({ "type": format!("response.{kind}.delta"), "item_id": id, "delta": piece })
}

fn ending(status: &str, reason: Option<&str>) -> Value {
    let usage = json!({ "input_tokens": 30, "input_tokens_details": { "cached_tokens": 20 }, "output_tokens": 5 });
    let response =
        json!({ "incomplete_details": { "reason": reason }, "usage": usage, "error": null });
    json!({ "type": format!("response.{status}"), "response": response })
}

fn edit(id: &str, arguments: &str) -> Value {
    json!({ "type": "function_call", "id": format!("fc_{id}"), "call_id": id, "name": "Edit", "arguments": arguments })
}

fn reasoning(sealed: &str) -> Value {
    json!({ "type": "reasoning", "id": "rs", "summary": [], "encrypted_content": sealed })
}

#[test]
fn items_keep_their_order_and_are_replayed_as_they_were_finished() {
    let part = json!({ "type": "response.reasoning_summary_part.added", "item_id": "rs" });
    let message =
        json!({ "type": "message", "id": "m", "role": "assistant", "phase": "commentary" });
    let arguments = r#"{"new":"雨停了🌙"}"#;
    let (reply, deltas) = play(
        API,
        &sse(&[
            item("added", &reasoning("par")),
            part.clone(),
            delta("reasoning_summary_text", "rs", "One"),
            part,
            delta("reasoning_summary_text", "rs", "Two"),
            item("done", &reasoning("whole")),
            item("added", &message),
            delta("output_text", "m", "雨停了🌙"),
            item("done", &message),
            item("added", &edit("a", "")),
            delta("function_call_arguments", "fc_a", arguments),
            item("done", &edit("a", arguments)),
            ending("completed", None),
        ]),
    );
    let reply = reply.unwrap();
    assert_eq!(
        reply.blocks,
        [thinking("One\n\nTwo"), text("雨停了🌙"), call("a", "Edit", arguments)]
    );
    assert_eq!(shown(&deltas), ("One\n\nTwo".into(), "雨停了🌙".into()));
    assert_eq!(reply.usage, Usage { input: 10, cache_read: 20, cache_write: 0, output: 5 });
    assert_eq!(reply.raw, Some(json!([reasoning("whole"), message, edit("a", arguments)])));
}

#[test]
fn withheld_reasoning_is_announced_with_no_words_and_never_replayed_alone() {
    let events =
        [item("added", &reasoning("")), item("done", &reasoning("x")), ending("completed", None)];
    let (reply, deltas) = play(API, &sse(&events));
    assert_eq!(deltas, [Delta::Thinking(String::new())]);
    assert_eq!(reply.map(|reply| (reply.blocks, reply.raw)), Ok((vec![], Some(json!([])))));
}

#[test]
fn items_given_whole_and_thinking_in_tags_are_shown_too() {
    let content = json!([{ "type": "output_text", "text": "<think>Hm</think>Yes" }]);
    let (reply, deltas) = play(
        API,
        &sse(&[
            item("done", &json!({ "type": "message", "content": content })),
            item("done", &edit("", "[1")),
            item("done", &edit("", "")),
            ending("completed", None),
        ]),
    );
    let reply = reply.unwrap();
    let calls = [call("call_0", "Edit", "[1"), call("call_1", "Edit", "{}")];
    assert_eq!(reply.blocks, [[thinking("Hm"), text("Yes")], calls].concat());
    assert_eq!(shown(&deltas), ("Hm".into(), "Yes".into()));
    assert_eq!(reply.raw.unwrap()[1]["arguments"], r#"{"invalid_json":"[1"}"#);
}

#[test]
fn only_a_completed_response_may_run_its_calls() {
    let stop = |last: &[Value]| {
        let begun = [item("added", &edit("a", "")), delta("function_call_arguments", "fc_a", "{")];
        play(API, &sse(&[&begun, last].concat())).0.map(|reply| reply.stop)
    };
    assert_eq!(stop(&[ending("incomplete", Some("max_output_tokens"))]), Ok(Stop::Cut));
    assert_eq!(stop(&[ending("incomplete", Some("something_new"))]), Ok(Stop::Cut));
    assert_eq!(
        stop(&[ending("incomplete", Some("content_filter"))]),
        Ok(Stop::Refused { explanation: None })
    );
    let refusal =
        item("done", &json!({ "type": "message", "id": "m", "content": [{ "refusal": "No." }] }));
    assert_eq!(
        stop(&[refusal, ending("completed", None)]),
        Ok(Stop::Refused { explanation: Some("No.".into()) })
    );
}

#[test]
fn an_error_is_sorted_whichever_event_carries_it() {
    let failed = |code| json!({ "type": "response.failed", "response": { "error": { "code": code, "message": "m" } } });
    for (event, expected) in [
        (failed("server_error"), "unavailable"),
        (failed("context_length_exceeded"), "too_long"),
        (json!({ "type": "error", "code": "rate_limit_exceeded", "message": "m" }), "rate_limited"),
        (json!({ "type": "error", "error": { "code": "insufficient_quota" } }), "no_credit"),
    ] {
        let error = play(API, &sse(&[delta("output_text", "m", "So"), event])).0.unwrap_err();
        assert_eq!(json!(error)["code"], expected);
    }
}

#[test]
fn a_close_at_any_byte_before_the_last_event_is_an_interruption() {
    let body = sse(&[
        delta("output_text", "m", "雨"),
        item("done", &edit("a", "{}")),
        ending("completed", None),
    ]);
    let body = body.trim_end().as_bytes();
    for end in 0..body.len() {
        let reply = feed(API, [&body[..end]]).0;
        assert!(matches!(reply, Err(Error::Interrupted { .. })), "{end}: {reply:?}");
    }
    assert_eq!(feed(API, [body]).0.unwrap().blocks, [text("雨"), call("a", "Edit", "{}")]);
}
