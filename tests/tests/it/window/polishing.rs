//! The main job from end to end: ask, watch, review, quit, come back, ask again.

use burnish_tests::scripted::{Gate, Scripted, say, think};
use burnish_tests::window::{Key, Quit, Window};
use burnish_tests::{Api, Scratch};

use super::{FERRY, saved};

struct Story {
    locale: &'static str,
    api: Api,
    file: &'static str,
    draft: &'static str,
    prompts: [&'static str; 2],
    thinking: [&'static str; 2],
    /// The third paragraph, before and after.
    paragraph: [&'static str; 2],
    /// The words that its three sentences lose and gain.
    deleted: [&'static str; 3],
    inserted: [&'static str; 3],
    reason: &'static str,
    replies: [&'static str; 2],
    turns: [&'static str; 3],
    rounds: [&'static str; 2],
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_writer_polishes_a_paragraph_and_comes_back_to_it() {
    tell(Story {
        locale: "en_GB.UTF-8",
        api: Api::Anthropic,
        file: "ferry.md",
        draft: FERRY,
        prompts: ["tighten the third paragraph", "how does it read now?"],
        thinking: ["The third paragraph leans on weak words.", " I will read it first."],
        paragraph: [
            "It was very cold on deck. The engine made a noise. Nobody really minded.",
            "It was bitterly cold on deck. The engine made a drone. Nobody much minded.",
        ],
        deleted: ["very", "noise", "really"],
        inserted: ["bitterly", "drone", "much"],
        reason: "More exact words.",
        replies: ["I changed three words.", "It reads well."],
        turns: ["Turn 1", "Turn 2", "Turn 3"],
        rounds: ["Round 1", "Round 2"],
    })
    .await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn a_writer_on_a_chinese_system_does_the_same_in_chinese() {
    tell(Story {
        locale: "zh_CN.UTF-8",
        api: Api::OpenaiChat,
        file: "夜渡.md",
        draft: "# 夜渡\n\n渡船十点开。\n\n父亲撑了半辈子船。\n\n甲板上非常冷。机器一直在叫唤。船上没有人理会。\n",
        prompts: ["帮我把第三段润色一下", "现在读起来怎么样？"],
        thinking: ["第三段的用词偏弱。", "先读一遍原文。"],
        paragraph: [
            "甲板上非常冷。机器一直在叫唤。船上没有人理会。",
            "甲板上格外冷。机器一直在轰鸣。船上没有人介意。",
        ],
        deleted: ["非常", "叫唤", "理会"],
        inserted: ["格外", "轰鸣", "介意"],
        reason: "用词更准。",
        replies: ["换了三个词。", "读起来很顺。"],
        turns: ["第 1 步", "第 2 步", "第 3 步"],
        rounds: ["第 1 轮", "第 2 轮"],
    })
    .await;
}

async fn tell(story: Story) {
    let Story { file, draft, paragraph: [old, new], deleted, inserted, .. } = story;
    let gates = [Gate::new(), Gate::new(), Gate::new()];
    let model = Scripted::replies([
        think(story.thinking[0]).hold(&gates[0]).think(story.thinking[1]).read(file),
        think(story.reason).hold(&gates[1]).edit(file, old, new, story.reason),
        say(story.replies[0]).hold(&gates[2]),
        say(story.replies[1]),
    ]);
    let scratch = Scratch::new(&[(file, draft)]);
    let mut environment = scratch.environment(&model, story.api);
    environment.insert("LANG".into(), story.locale.into());
    let mut window = Window::open(Some(&scratch.workspace()), environment).await;
    window.sees(".cm-content", old).await;

    // The thinking shows while the first reply is still open, and the counter follows the turns.
    window.ask(story.prompts[0]).await;
    window.sees(".thinking", story.thinking[0]).await;
    for (gate, turn) in gates.iter().zip(story.turns) {
        window.reads(".counter", &[turn]).await;
        gate.release();
    }
    window.reads(".counter", &[story.rounds[0]]).await;
    window.sees(".thinking", &story.thinking.concat()).await;
    window.sees(".trace", file.trim_end_matches(".md")).await;
    window.sees(".reply", story.replies[0]).await;

    // The changes stand in the page, word by word, and not in the file.
    window.reads(".change del", &deleted).await;
    window.reads(".change ins", &inserted).await;
    assert_eq!(scratch.read(file), draft);

    window.click(".change ins").await;
    window.sees(".suggestion", story.reason).await;
    window.click(".suggestion [data-action=accept]").await;
    let accepted = draft.replace(deleted[0], inserted[0]);
    saved(&scratch, file, &accepted).await;
    window.reads(".change ins", &inserted[1..]).await;

    // The card has moved on to the next change, where Backspace rejects.
    window.press(Key::Backspace).await;
    window.reads(".change ins", &inserted[2..]).await;
    window.chord(&[Key::Control], 'z').await;
    window.reads(".change ins", &inserted[1..]).await;
    window.click(".change ins").await;
    window.counts(".suggestion:focus", 1).await;
    window.press(Key::Backspace).await;
    window.reads(".change ins", &inserted[2..]).await;

    window.quit(Quit::CloseWindow).await;
    assert_eq!(scratch.read(file), accepted);
    window.come_back().await;
    window.sees(".cm-content", inserted[0]).await;
    window.reads(".change del", &deleted[2..]).await;
    window.reads(".change ins", &inserted[2..]).await;
    window.sees(".prompt", story.prompts[0]).await;
    window.sees(".thinking", story.thinking[0]).await;
    window.sees(".reply", story.replies[0]).await;
    window.reads(".counter", &[story.rounds[0]]).await;

    window.ask(story.prompts[1]).await;
    window.sees(".reply", story.replies[1]).await;
    window.reads(".counter", &[story.rounds[1]]).await;
    assert!(model.request(3).assistant_texts().concat().contains(story.replies[0]));

    window.click(".review-bar [data-action=accept-all]").await;
    saved(&scratch, file, &accepted.replace(deleted[2], inserted[2])).await;
}
