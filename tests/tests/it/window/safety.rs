//! Text from a draft, a model or the clipboard stays text, and the page stays in its box.

use std::io::ErrorKind;
use std::net::TcpListener;

use burnish_tests::scripted::{Scripted, say, think};
use burnish_tests::window::Window;
use burnish_tests::{Api, Scratch};
use serde_json::json;

use super::ferry;

/// A port that nothing should connect to.
pub struct Canary(TcpListener);

impl Canary {
    pub fn new() -> Canary {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a loopback port is free");
        listener.set_nonblocking(true).expect("the listener need not block");
        Canary(listener)
    }

    pub fn url(&self) -> String {
        format!("http://{}/c.png?t=canary", self.0.local_addr().expect("it is bound"))
    }

    pub fn was_reached(&self) -> bool {
        !self.0.accept().is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }
}

#[tokio::test]
#[ignore = "needs the window"]
async fn markup_from_a_draft_a_model_or_the_clipboard_runs_nothing_and_fetches_nothing() {
    let canary = Canary::new();
    let url = canary.url();
    let details = r#"<details open ontoggle="window.probe=1">"#;
    let markup = format!("{details}\n\n[n](javascript:window.probe=1) ![]({url})");
    let scratch = Scratch::new(&[("odd.md", &format!("Plain words.\n\n{markup}\n"))]);
    let model = Scripted::replies([
        think(&markup).edit("odd.md", "Plain words.", &format!("Plain ![]({url}) words."), details),
        say(&markup),
    ]);
    let window = Window::on_draft(&scratch, "odd.md", &model, Api::OpenaiChat).await;

    window.ask("look at this").await;
    window.reads(".counter", &["Round 1"]).await;
    window.click(".change ins").await;
    for place in [".cm-content", ".thinking", ".reply", ".suggestion"] {
        window.sees(place, details).await;
    }
    window.sees(".reply .image", &url).await;
    window.sees(".change ins", &url).await;

    let html = json!(format!("{details}<img src='{url}'>pasted"));
    window
        .run(&format!(
            "const clipboardData = new DataTransfer();
            clipboardData.setData('text/html', {html});
            clipboardData.setData('text/plain', 'pasted');
            document.querySelector('.cm-content').dispatchEvent(
                new ClipboardEvent('paste', {{ bubbles: true, cancelable: true, clipboardData }}));"
        ))
        .await;
    window.sees(".cm-content", "pasted").await;

    let live =
        "return document.querySelectorAll('[ontoggle], [href^=javascript], [src*=canary]').length";
    assert_eq!(window.run(live).await, 0);
    assert_eq!(window.run("return 'probe' in window").await, false);
    assert!(!canary.was_reached());
}

#[tokio::test]
#[ignore = "needs the window"]
async fn markup_that_did_get_into_the_page_could_not_run_fetch_or_leave() {
    let (scratch, model, canary) = (ferry(), Scripted::replies([]), Canary::new());
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::Anthropic).await;
    let url = canary.url();

    // CodeMirror's own styles are let through.
    let scroller = "return getComputedStyle(document.querySelector('.cm-scroller')).display";
    assert_eq!(window.run(scroller).await, "flex");

    let script = format!(
        r#"return new Promise((resolve) => {{
            const refused = new Set();
            document.addEventListener('securitypolicyviolation', (event) => {{
                if (refused.add(event.effectiveDirective).size === 3) resolve([...refused].sort());
            }});
            document.body.insertAdjacentHTML('beforeend', '<img src="{url}" onerror="window.probe=1">');
            fetch('{url}').catch(() => {{}});
        }})"#
    );
    assert_eq!(window.run(&script).await, json!(["connect-src", "img-src", "script-src-attr"]));

    window.run(&format!("window.open('{url}'); location = '{url}'")).await;
    let refusal = async |call: &str| {
        window.run(&format!("return __TAURI_INTERNALS__.invoke({call}).catch((e) => e)")).await
    };
    let link = "'request', { request: { area: 'shell', type: 'open_link', url: 'javascript:0' } }";
    assert_eq!(refusal(link).await["code"], "bad_link");
    assert!(refusal("'plugin:window|title'").await.to_string().contains("not allowed"));

    window.sees(".cm-content", "The ferry left at ten.").await;
    assert_eq!(window.run("return 'probe' in window").await, false);
    assert!(!canary.was_reached());
}
