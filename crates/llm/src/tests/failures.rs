//! How complaints and addresses are read.

use serde_json::json;

use super::*;
use crate::{base_url, failure::classify, is_loopback};

#[test]
fn each_complaint_is_sorted_by_what_the_writer_can_do_about_it() {
    let error =
        |kind: &str, message: &str| json!({ "error": { "type": kind, "message": message } });
    let capped =
        json!({ "error": { "details": { "error_code": "enforced_spend_limit_reached" } } });
    for (status, body, expected) in [
        (401, error("", "who?"), "bad_key"),
        (400, json!([error("", "API key not valid.")]), "bad_key"),
        (402, error("", "pay"), "no_credit"),
        (429, error("insufficient_quota", "none left"), "no_credit"),
        (429, capped, "no_credit"),
        (429, error("rate_limit_error", "slow down"), "rate_limited"),
        (404, json!({ "error": "model 'small' not found" }), "no_model"),
        (404, json!("page not found"), "rejected"),
        (400, error("", "prompt is too long: 9 tokens > 8 maximum"), "too_long"),
        (400, error("exceed_context_size_error", "too big"), "too_long"),
        (400, error("", "The block is bound to a different conversation"), "thinking_rejected"),
        (400, error("", "Invalid `signature` in `thinking` block"), "thinking_rejected"),
        (400, error("", "thinking.type: adaptive is not supported"), "rejected"),
        (403, error("permission_error", "not in your region"), "rejected"),
        (529, error("overloaded_error", "busy"), "unavailable"),
    ] {
        let error = classify(&model(Api::Anthropic), Some(status), &body.to_string());
        assert_eq!(json!(error)["code"], expected, "{status} {body}");
    }
}

#[test]
fn a_detail_is_one_short_line_without_the_key() {
    let mut model = model(Api::OpenaiChat);
    let body = format!("bad\n\u{1b}[2J key={KEY}. {}", "长".repeat(5000));
    let message = classify(&model, Some(401), &body).to_string();
    assert!(message.contains("HTTP 401: bad [2J key=[key]."), "{message}");
    assert!(message.chars().count() < 500);
    assert!(!format!("{model:?}").contains(KEY));

    model.key = Some(Key::new("x".into()));
    assert!(classify(&model, Some(401), "key x expired").to_string().contains("key [key] expired"));
}

#[test]
fn a_success_that_is_no_stream_says_what_it_is() {
    let page = play(Api::OpenaiChat, "<!doctype html>\n<p>Sign in</p>").0.unwrap_err();
    assert!(page.to_string().contains("check that http://127.0.0.1 is the address"), "{page}");
    let error = play(Api::OpenaiChat, r#"{"error":{"code":402,"message":"pay"}}"#).0;
    assert!(matches!(error, Err(Error::NoCredit { .. })));
}

#[test]
fn a_pasted_address_is_tidied_or_refused() {
    for pasted in [" https://A.test/x/ ", "https://a.test:443/x/v1", "https://a.test/x/v1/messages"]
    {
        assert_eq!(base_url(Api::Anthropic, pasted).unwrap(), "https://a.test/x");
    }
    let whole = base_url(Api::OpenaiChat, "http://a.test:81/v1/chat/completions");
    assert_eq!(whole.unwrap(), "http://a.test:81/v1");
    for bad in
        ["", "localhost:11434", "ftp://a.test", "https://me:pw@a.test", "https://a.test?key=k"]
    {
        assert!(base_url(Api::OpenaiChat, bad).is_err(), "{bad}");
    }
}

#[test]
fn only_this_computer_counts_as_loopback() {
    assert!(
        ["http://localhost:1", "http://127.0.0.2", "https://[::1]:1"].into_iter().all(is_loopback)
    );
    assert!(!["http://localhost.test", "http://127.0.0.1.test"].into_iter().any(is_loopback));
}
