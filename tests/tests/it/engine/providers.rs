//! Setting up providers, changing them in mid-session, and where keys and requests go.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Json, Router};
use burnish_engine::agent::Tier;
use burnish_engine::protocol::Ask;
use burnish_tests::scripted::{HEAVY, KEY, LIGHT, Scripted, fail, say, think};
use burnish_tests::writer::{Ending, Writer, prompt};
use burnish_tests::{Api, Scratch};
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::{ESSAY, FORMATS};

/// A request as the page sends it, and the value or the problem that the page gets.
async fn settings(writer: &Writer, kind: &str, mut request: Value) -> Value {
    (request["area"], request["type"]) = (json!("settings"), json!(kind));
    let request = serde_json::from_value(request).expect("the request is well formed");
    let reply = writer.engine.handle(request).await;
    reply.map_or_else(|problem| json!(problem), |reply| json!(reply)["value"].take())
}

async fn connect(writer: &Writer, light: &Value, heavy: &Value) -> Value {
    settings(writer, "connect", json!({ "light": light, "heavy": heavy })).await
}

fn pick(model: &Scripted, api: Api) -> Value {
    let provider = match api {
        Api::Anthropic => "custom-anthropic",
        Api::OpenaiChat => "custom-openai",
        Api::OpenaiResponses => "custom-responses",
    };
    json!({ "provider": provider, "base_url": model.base_url(api), "key": KEY })
}

async fn newcomer(scratch: &Scratch) -> Writer {
    Writer::with_environment(scratch, scratch.bare_environment()).await
}

/// Reads twice and answers, and signs every thought with `name`.
fn thinker(name: &'static str) -> Scripted {
    Scripted::answering(move |request| {
        let reply = think(&format!("{name} ponders"));
        match request.tool_results().len() {
            _ if request.tool_names() == ["Echo"] => say("OK"),
            0 => reply.say("Looking.").read("essay.md").call("List", "{oops"),
            _ => reply.say(&format!("{name} has read it.")),
        }
    })
}

fn heavy(text: &str) -> Ask {
    Ask { tier: Tier::Heavy, ..prompt(text) }
}

#[tokio::test]
async fn a_session_moves_between_any_two_providers_and_each_sees_only_its_own_thinking() {
    for (first, second) in FORMATS.into_iter().flat_map(|first| FORMATS.map(|it| (first, it))) {
        let scratch = Scratch::new(&[("essay.md", ESSAY)]);
        let (north, south) = (thinker("North"), thinker("South"));
        let mut writer = newcomer(&scratch).await;
        let view = connect(&writer, &pick(&north, first), &pick(&south, second)).await;
        assert_eq!(view["connection"]["heavy"]["base_url"], south.base_url(second), "{view}");

        assert_eq!(writer.ask("one").await, Ending::completed(1, 2));
        assert_eq!(writer.send(heavy("two")).await, Ending::completed(2, 2));
        assert_eq!(writer.ask("three").await, Ending::completed(3, 2));
        assert_eq!(writer.send(heavy("four")).await, Ending::completed(4, 2));

        for (model, own, other) in [(&north, "North", "South"), (&south, "South", "North")] {
            let last = model.requests().pop().unwrap().body.to_string();
            assert!(last.contains(&format!("{own} ponders")), "{first:?}, {second:?}");
            assert!(last.contains(&format!("{other} has read it.")), "{first:?}, {second:?}");
            assert!(!last.contains(&format!("{other} ponders")), "{first:?}, {second:?}");
        }
    }
}

#[tokio::test]
async fn a_round_that_failed_between_turns_is_finished_in_another_format() {
    for (first, second) in FORMATS.into_iter().flat_map(|first| FORMATS.map(|it| (first, it))) {
        let scratch = Scratch::new(&[("essay.md", ESSAY)]);
        let north = Scripted::replies([say("OK"), think("Hm.").read("essay.md"), fail(402, "Pay")]);
        let south = Scripted::replies([say("OK"), say("It reads well.")]);
        let mut writer = newcomer(&scratch).await;
        let named = |model, api| {
            let mut pick = pick(model, api);
            pick["model"] = json!(LIGHT);
            pick
        };
        connect(&writer, &named(&north, first), &named(&north, first)).await;
        writer.ask("read it").await;
        connect(&writer, &named(&south, second), &named(&south, second)).await;
        assert_eq!(writer.resume().await, Ending::completed(1, 2));
        assert!(south.request(1).tool_results()[0].text.contains("Nobody wears a watch."));
    }
}

#[tokio::test]
async fn the_picker_lists_the_providers_own_models_and_stores_nothing() {
    let (scratch, model) = (Scratch::new(&[]), Scripted::replies([]));
    let writer = newcomer(&scratch).await;
    for api in FORMATS {
        assert_eq!(settings(&writer, "models", pick(&model, api)).await, json!([LIGHT, HEAVY]));
    }
    let keyless =
        json!({ "provider": "custom-openai", "base_url": model.base_url(Api::OpenaiChat) });
    assert_eq!(settings(&writer, "models", keyless).await["code"], "bad_key");
    assert_eq!(settings(&writer, "get", json!({})).await["connection"], Value::Null);
}

/// Whether each file under a folder holds these bytes.
fn holding(folder: &Path, secret: &str) -> HashMap<String, bool> {
    let mut found = HashMap::new();
    for entry in fs::read_dir(folder).expect("the folder can be listed").flatten() {
        match fs::read(entry.path()) {
            Ok(bytes) => {
                let name = entry.file_name().to_string_lossy().into_owned();
                found.insert(name, String::from_utf8_lossy(&bytes).contains(secret));
            }
            Err(_) => found.extend(holding(&entry.path(), secret)),
        }
    }
    found
}

#[tokio::test]
async fn a_key_that_the_provider_echoes_reaches_no_reply_event_error_or_database() {
    for api in FORMATS {
        let scratch = Scratch::new(&[("essay.md", ESSAY)]);
        let echo = || fail(401, &format!("The key {KEY} has expired"));
        let model = Scripted::replies([echo(), say("OK"), think("Hm.").read("essay.md"), echo()]);
        let mut writer = newcomer(&scratch).await;
        let mut pick = pick(&model, api);
        pick["model"] = json!(LIGHT);
        let refused = connect(&writer, &pick, &pick).await;
        let connected = connect(&writer, &pick, &pick).await;
        writer.ask("read it").await;
        let seen = json!([refused, connected, writer.heard, writer.transcript().await]).to_string();
        assert!(
            seen.matches("The key [key] has expired").count() >= 3 && !seen.contains(KEY),
            "{seen}"
        );

        writer.quit().await;
        let holders = |secret| {
            let files = holding(scratch.root(), secret).into_iter();
            Vec::from_iter(files.filter_map(|(name, holds)| holds.then_some(name)))
        };
        assert!(!holders("[key] has expired").is_empty(), "the search covers the database");
        assert_eq!(holders(KEY), ["keys.toml"]);
    }
}

/// What a stand-in for Ollama has loaded, and the output cap of the last request that it got.
#[derive(Default)]
struct Ollama {
    window: Option<u32>,
    max_tokens: Value,
}

async fn serve(state: &Arc<Mutex<Ollama>>) -> String {
    let listed =
        json!({ "data": [{ "id": "nomic-embed" }, { "id": "big:cloud" }, { "id": "small" }] });
    let (loaded, asked) = (Arc::clone(state), Arc::clone(state));
    let running = async move || {
        Json(json!({ "models": [{ "name": "small", "context_length": loaded.lock().window }] }))
    };
    let answer = async move |Json(body): Json<Value>| {
        asked.lock().max_tokens = body["max_tokens"].clone();
        "data: {\"choices\":[{\"delta\":{\"content\":\"OK\"}}]}\n\ndata: [DONE]\n\n"
    };
    let router = Router::new()
        .route("/v1/models", get(async move || Json(listed)))
        .route("/api/ps", get(running))
        .route("/v1/chat/completions", post(answer));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.expect("a port is free");
    let address = listener.local_addr().expect("the listener has an address");
    tokio::spawn(axum::serve(listener, router).into_future());
    format!("http://{address}/v1")
}

#[tokio::test]
async fn a_running_local_server_is_offered_and_rounds_fit_the_window_that_it_gives() {
    let state = Arc::new(Mutex::new(Ollama { window: Some(16_000), ..Ollama::default() }));
    let (address, locked) = (serve(&state).await, Scripted::replies([]));
    let scratch = Scratch::new(&[("essay.md", ESSAY)]);
    let mut environment = scratch.bare_environment();
    let list = format!("ollama={address},llama-cpp={}", locked.base_url(Api::OpenaiChat));
    environment.insert("BURNISH_LOCAL_SERVERS".into(), list);
    let mut writer = Writer::with_environment(&scratch, environment).await;

    let found =
        json!({ "provider": "ollama", "name": "Ollama", "base_url": address, "models": ["small"] });
    assert_eq!(settings(&writer, "local", json!({})).await, json!([found]));
    assert_eq!(connect(&writer, &found, &found).await["connection"]["heavy"]["local"], true);

    // A quarter of the window is kept for output. An idle model is unloaded, and cannot say.
    for (window, max_tokens) in [(None, 4000), (Some(32_000), 8000), (None, 8000)] {
        state.lock().window = window;
        writer.ask("hello").await;
        assert_eq!(state.lock().max_tokens, max_tokens);
    }
}
