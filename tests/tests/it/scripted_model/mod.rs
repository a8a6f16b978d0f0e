//! The scripted model is as strict as the services that it stands in for. These tests speak to it
//! in plain HTTP, since every other test leans on its refusals.

mod anthropic;
mod attachments;
mod chat;
mod responses;

use burnish_tests::Api;
use burnish_tests::scripted::{Gate, HEAVY, KEY, LIGHT, Scripted, fail, say};
use serde_json::{Value, json};

fn client() -> reqwest::Client {
    reqwest::Client::builder().no_proxy().build().expect("a client can be built")
}

async fn post_with(model: &Scripted, api: Api, key: &str, body: &Value) -> reqwest::Response {
    let path = match api {
        Api::Anthropic => "v1/messages",
        Api::OpenaiChat => "chat/completions",
        Api::OpenaiResponses => "responses",
    };
    let request = client().post(format!("{}/{path}", model.base_url(api)));
    let request = request.bearer_auth(key).header("anthropic-version", "2023-06-01").json(body);
    request.send().await.expect("the model answers")
}

/// The events of the reply to a request that must be taken.
async fn events(model: &Scripted, api: Api, body: &Value) -> Vec<Value> {
    let response = post_with(model, api, KEY, body).await;
    let status = response.status();
    let text = response.text().await.expect("the body arrives");
    assert_eq!(status, 200, "{text}");
    text.lines()
        .filter_map(|line| serde_json::from_str(line.strip_prefix("data: ")?).ok())
        .collect()
}

/// The strings at one place in each event, joined.
fn joined(events: &[Value], pointer: &str) -> String {
    events.iter().filter_map(|event| event.pointer(pointer)?.as_str()).collect()
}

/// A change to a sound request, and words from the complaint that it earns.
type Fault = (fn(&mut Value), &'static str);

async fn check_faults(model: &Scripted, api: Api, sound: &Value, faults: &[Fault]) {
    events(model, api, sound).await;
    for (spoil, complaint) in faults {
        let mut body = sound.clone();
        spoil(&mut body);
        assert_eq!(post_with(model, api, KEY, &body).await.status(), 400, "{complaint}: {body}");
        let rejections = model.take_rejections();
        assert!(
            matches!(&rejections[..], [only] if only.contains(complaint)),
            "{complaint}: {rejections:?}"
        );
    }
}

fn array(value: &mut Value) -> &mut Vec<Value> {
    value.as_array_mut().expect("an array")
}

fn greeting() -> Value {
    json!({ "model": LIGHT, "max_tokens": 100, "stream": true, "messages": [{ "role": "user", "content": "Hello" }] })
}

#[tokio::test]
#[should_panic(expected = "the script has no reply left")]
async fn a_rejection_fails_the_test() {
    post_with(&Scripted::replies([]), Api::Anthropic, KEY, &greeting()).await;
}

#[tokio::test]
async fn a_wrong_key_or_model_is_refused_and_uses_up_no_reply() {
    let model = Scripted::replies([fail(529, "Overloaded"), fail(429, "Slow down")]);
    for (api, scripted) in [(Api::Anthropic, 529), (Api::OpenaiChat, 429)] {
        let mut unknown = greeting();
        unknown["model"] = json!("another");
        assert_eq!(post_with(&model, api, "wrong", &greeting()).await.status(), 401);
        assert_eq!(post_with(&model, api, KEY, &unknown).await.status(), 404);
        assert_eq!(post_with(&model, api, KEY, &greeting()).await.status(), scripted);
    }
}

#[tokio::test]
async fn the_model_list_needs_the_key() {
    let model = Scripted::replies([]);
    let list = || client().get(format!("{}/models", model.base_url(Api::OpenaiChat)));
    assert_eq!(list().send().await.unwrap().status(), 401);
    let listed: Value = list().bearer_auth(KEY).send().await.unwrap().json().await.unwrap();
    assert_eq!(listed["data"], json!([{ "id": LIGHT }, { "id": HEAVY }]));
}

#[tokio::test]
async fn a_held_stream_sends_what_came_before_and_goes_on_when_released() {
    let gate = Gate::new();
    let model = Scripted::replies([say("before").hold(&gate).say("after")]);
    let mut response = post_with(&model, Api::OpenaiChat, KEY, &greeting()).await;
    gate.reached().await;
    let mut head = String::new();
    while !head.contains("before") {
        head += str::from_utf8(&response.chunk().await.unwrap().unwrap()).unwrap();
    }
    assert!(!head.contains("after"));
    gate.release();
    assert!(response.text().await.unwrap().contains("after"));
}

#[tokio::test]
async fn a_gate_notices_a_client_that_hangs_up() {
    let gate = Gate::new();
    let model = Scripted::replies([say("before").hold(&gate)]);
    let response = post_with(&model, Api::Anthropic, KEY, &greeting()).await;
    gate.reached().await;
    drop(response);
    gate.abandoned().await;
}

#[tokio::test]
async fn a_stream_that_closes_early_has_no_finish() {
    let model = Scripted::answering(|_| say("half").close());
    let anthropic = events(&model, Api::Anthropic, &greeting()).await;
    assert_eq!(anthropic.last().unwrap()["delta"]["text"], "half");
    let chat = events(&model, Api::OpenaiChat, &greeting()).await;
    assert_eq!(chat.last().unwrap()["choices"][0]["delta"]["content"], "half");
}
