//! What the scripted model takes and refuses as OpenAI Responses.

use burnish_tests::Api;
use burnish_tests::scripted::{HEAVY, KEY, LIGHT, Scripted, think};
use serde_json::{Value, json};

use super::{array, check_faults, events, post_with};

const API: Api = Api::OpenaiResponses;

fn reader() -> Scripted {
    Scripted::answering(|_| think("Read both before changing either.").read("a.md").read("b.md"))
}

/// A prompt, reasoning, two calls, and their outputs.
async fn conversation(model: &Scripted) -> Value {
    let mut body = json!({
        "model": LIGHT, "max_output_tokens": 100, "stream": true, "store": false,
        "instructions": "You edit.", "reasoning": { "summary": "auto" },
        "tools": [{ "type": "function", "name": "Read", "parameters": { "type": "object" } }],
        "input": [{ "role": "user", "content": "Hello" }],
    });
    let mut last = events(model, API, &body).await.pop().expect("the stream has an end");
    let output = array(&mut last["response"]["output"]);
    let answer = |call: &Value| json!({ "type": "function_call_output", "call_id": call["call_id"], "output": "Snow." });
    array(&mut body["input"]).extend(output.iter().cloned().chain(output[1..].iter().map(answer)));
    body
}

#[tokio::test]
async fn a_request_is_recorded_and_can_be_read_back() {
    let model = reader();
    events(&model, API, &conversation(&model).await).await;
    let request = model.request(1);
    assert_eq!([request.system(), request.last_user_text()], ["You edit.", "Hello"]);
    assert_eq!((request.tool_names(), request.signers()), (vec!["Read"], vec![LIGHT]));
    assert_eq!(request.assistant_texts(), [""]);
    assert_eq!(Vec::from_iter(request.tool_results().into_iter().map(|it| it.text)), ["Snow."; 2]);
}

#[tokio::test]
async fn a_malformed_history_or_forbidden_parameter_is_rejected() {
    let model = reader();
    let faults: &[super::Fault] = &[
        (|body| drop(array(&mut body["input"]).pop()), "need their outputs"),
        (|body| array(&mut body["input"]).swap(4, 5), "in order"),
        (|body| drop(array(&mut body["input"]).remove(0)), "first message"),
        (|body| drop(array(&mut body["input"]).remove(1)), "required 'reasoning' item"),
        (|body| drop(array(&mut body["input"]).remove(2)), "required following item"),
        (|body| array(&mut body["input"]).truncate(4), "prefill"),
        (|body| body["input"][0]["content"] = json!(""), "non-empty"),
        (|body| body["input"][1]["summary"] = json!([]), "could not be verified"),
        (|body| body["input"][2]["call_id"] = json!("f.Read:0"), "call_id"),
        (|body| body["temperature"] = json!(0.7), "temperature"),
        (|body| body["store"] = Value::Null, "store"),
        (|body| body["tools"][0]["name"] = Value::Null, "needs a name"),
    ];
    check_faults(&model, API, &conversation(&model).await, faults).await;
}

#[tokio::test]
async fn another_models_thinking_is_refused_on_request() {
    for (model, status) in [(reader(), 200), (reader().refusing_other_models_thinking(), 400)] {
        let mut body = conversation(&model).await;
        events(&model, API, &body).await;
        body["model"] = json!(HEAVY);
        assert_eq!(post_with(&model, API, KEY, &body).await.status(), status);
    }
}
