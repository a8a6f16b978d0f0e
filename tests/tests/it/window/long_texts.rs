//! In a whole novel or a long conversation, a key or a word from the model touches only what is
//! near it. How fast that is, the benchmarks say.

use burnish_test_support::{corpus, samples};
use burnish_tests::scripted::{Gate, Scripted, reply, say};
use burnish_tests::window::{Key, Window, eventually};
use burnish_tests::writer::Writer;
use burnish_tests::{Api, Scratch};

use super::{FERRY, ferry, saved};

/// Records the length of each request that the page sends to the engine.
const WEIGH_REQUESTS: &str = "const send = window.fetch;
    window.lengths = [];
    window.fetch = (address, options) => {
      lengths.push(options.body.length);
      return send(address, options);
    };";

#[tokio::test]
#[ignore = "needs the window"]
async fn typing_anywhere_in_a_novel_draws_a_screenful_and_sends_only_the_keys() {
    for (name, novel, middle) in [
        ("the project's own", Some(samples::chinese_novel(200)), "第101章"),
        ("Hongloumeng", corpus::text("zh/hongloumeng.txt"), "第六十一回"),
        ("Moby-Dick", corpus::text("en/moby-dick.txt"), "Ahab’s harpoon"),
    ] {
        let Some(novel) = novel else { continue };
        let scratch = Scratch::new(&[("novel.txt", &novel)]);
        let path = scratch.workspace().join("novel.txt");
        let window = Window::open(Some(&path), scratch.bare_environment()).await;
        window.counts(".cm-content:focus", 1).await;
        window.run(WEIGH_REQUESTS).await;

        window.type_text("起start").await;
        window.chord(&[Key::Control], 'f').await;
        window.counts("input:focus", 1).await;
        window.type_text(middle).await;
        window.press(Key::Enter).await;
        window.sees(".cm-line", middle).await;
        window.press(Key::Escape).await;
        window.counts(".cm-content:focus", 1).await;
        window.type_text("中middle").await;
        let drawn = window.run("return document.querySelector('.cm-content').textContent").await;
        assert!(drawn.as_str().unwrap().len() < novel.len() / 20, "{name} is drawn whole");
        window.chord(&[Key::Control], Key::End).await;
        window.type_text("终end").await;

        let expected = format!("起start{novel}终end");
        eventually(async || {
            let typed = scratch.read("novel.txt");
            let is_whole =
                typed.contains("中middle") && typed.replace("中middle", middle) == expected;
            is_whole.then_some(()).ok_or(format!("{name} is not as it was typed"))
        })
        .await;
        let pushes = window.run("return lengths.filter((length) => length < 1000).length").await;
        let longest = window.run("return Math.max(...lengths)").await;
        assert!(
            pushes.as_u64() >= Some(3) && longest.as_u64() < Some(20_000),
            "{pushes} {longest}"
        );
    }
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_long_stream_redraws_no_earlier_message_or_paragraph_and_costs_no_key() {
    let (scratch, gate) = (ferry(), Gate::new());
    let paragraph = format!("{}\n\n", "雨停了，河还在涨。 ".repeat(30));
    let thinking: Vec<char> = paragraph.repeat(100).chars().collect();
    let stream = thinking
        .chunks(2)
        .fold(reply().think("First of all.\n\nNext").hold(&gate), |stream, two| {
            stream.think(&String::from_iter(two))
        });
    let earlier = std::iter::repeat_n(say("It will do."), 125);
    let model = Scripted::replies(earlier.chain([stream.think("At last.").stall()]));
    let mut writer = Writer::open(&scratch, &model, Api::OpenaiChat).await;
    for round in 0..125 {
        writer.ask(&format!("and line {round}?")).await;
    }
    writer.quit().await;
    let window = Window::on_draft(&scratch, "ferry.md", &model, Api::OpenaiChat).await;

    window.sees(".prompt", "and line 124?").await;
    window.ask("and the river?").await;
    let first = "return getComputedStyle(document.querySelector('.round-group')).contentVisibility";
    assert_eq!(window.run(first).await, "auto", "rounds that are out of sight are laid out");
    window.sees(".thinking", "Next").await;
    window
        .run(
            "window.touched = 0;
             const watch = new MutationObserver((changes) => (touched += changes.length));
             const earlier = [...document.querySelectorAll('.round')].slice(0, -1);
             window.first = document.querySelector('.thinking .block p');
             for (const done of [...earlier, first])
               watch.observe(done, { subtree: true, childList: true, characterData: true });",
        )
        .await;
    window.click(".cm-line").await;
    window.press(Key::End).await;
    gate.release();
    window.type_text(", and the river that it crossed").await;

    window.sees(".thinking .block:last-child", "At last.").await;
    assert_eq!(
        window.run("return [touched, first.isConnected]").await,
        serde_json::json!([0, true])
    );
    let typed = FERRY.replace("Night Ferry", "Night Ferry, and the river that it crossed");
    saved(&scratch, "ferry.md", &typed).await;
}
