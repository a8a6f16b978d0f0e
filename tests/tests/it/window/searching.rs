//! Find, and replacing a name, in one draft and in all.

use burnish_tests::Scratch;
use burnish_tests::window::{Key, Window};

use super::{CTRL, CTRL_SHIFT, saved};

const NAMES: &str = "Will will see Mr. Willoughby. It’s Will’s day.\n";

async fn open(scratch: &Scratch) -> Window {
    let draft = scratch.workspace().join("1.md");
    let window = Window::open(Some(&draft), scratch.bare_environment()).await;
    window.counts(".cm-content:focus", 1).await;
    window
}

#[tokio::test]
#[ignore = "needs the window"]
async fn find_and_search_see_through_a_curly_quote_and_a_wrap_but_not_across_a_heading() {
    let scratch = Scratch::new(&[("1.md", "It’s late.\n\n你好，\n世界。\n\n# 你好，\n世界\n")]);
    let window = open(&scratch).await;
    for words in ["你好，世界", "It's"] {
        window.chord(CTRL, 'f').await;
        window.fill(".find [name=find]", words).await;
        window.reads(".find .matches", &["1 of 1"]).await;
        window.chord(CTRL_SHIFT, 'f').await;
        window.fill(".search [name=query]", words).await;
        window.reads(".search [role=status]", &["1 place in 1 draft"]).await;
    }
    window.reads(".cm-content .match.selected", &["It’s"]).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn finds_replace_all_leaves_other_words_and_says_so() {
    let scratch = Scratch::new(&[("1.md", NAMES)]);
    let window = open(&scratch).await;
    window.chord(CTRL, 'h').await;
    window.fill(".find [name=find]", "Will").await;
    window.fill(".find [name=replace]", "Tom").await;
    window.click(".find [data-action=replace-all]").await;
    saved(&scratch, "1.md", "Tom will see Mr. Willoughby. It’s Tom’s day.\n").await;
    window.sees(".find .left", "2 left").await;
    window.reads(".cm-content .match", &["will", "Will"]).await;
}

#[tokio::test]
#[ignore = "needs the window"]
async fn each_hit_has_a_tick_and_only_the_exact_ones_begin_ticked() {
    let scratch = Scratch::new(&[("1.md", NAMES), ("2.md", "Will you come, WILL?\n")]);
    let window = open(&scratch).await;
    window.chord(CTRL_SHIFT, 'f').await;
    window.fill(".search [name=query]", "Will").await;
    window.fill(".search [name=with]", "Tom").await;
    window.counts(".hits .hit", 6).await;
    window.counts(".hits .hit[aria-checked=true]", 3).await;

    window.click(".hits > :nth-child(7) .tick").await;
    window.sees(".cm-content", "you come").await;
    window.click(".hits > :nth-child(8) .tick").await;
    window.reads(".hits del", &["Will", "Will", "WILL"]).await;
    window.click(".cm-content").await;
    window.chord(CTRL, Key::Home).await;
    window.type_text("Oh! ").await;
    window.click(".search [data-action=replace-all]").await;
    saved(&scratch, "1.md", "Tom will see Mr. Willoughby. It’s Tom’s day.\n").await;
    saved(&scratch, "2.md", "Oh! Will you come, Tom?\n").await;
}
