//! `count` and `proofread`, which need no model.

use burnish_tests::scripted::{reply, say};
use serde_json::json;

use super::program::Burnish;

#[tokio::test]
async fn a_count_leaves_out_markup_and_says_what_accepting_would_make_it() {
    let edit = reply().edit("a.md", "draft two", "prose", "Plainer.");
    let burnish = Burnish::new([edit, say("Done.")]);
    burnish.scratch.write("a.md", "---\ntitle: x\n---\n\n# 今天改了**draft two**，很累。\n");
    assert_eq!(burnish.ok(&["count", "a.md"]).await.out, "10 words\n");

    burnish.ok(&["ask", "go"]).await;
    let counted = burnish.ok(&["count", "a.md", "--json"]).await.json();
    assert_eq!(counted, json!({ "draft": "a.md", "words": 10, "words_if_accepted": 9 }));
    burnish.run(&["count", "b.md", "--json"]).await.failed("not_found", "b.md");
}

#[tokio::test]
async fn proofreading_with_no_key_suggests_corrections_and_changes_nothing_until_they_are_taken() {
    const SLIPS: &str = "夜里下了雪，很冷。他醒了,没有点灯。\n";
    let mut burnish = Burnish::new([]);
    burnish.environment = burnish.scratch.bare_environment();
    burnish.scratch.write("a.md", SLIPS);
    let found = burnish.ok(&["proofread", "a.md", "--json"]).await.json();
    assert_eq!(found, burnish.ok(&["suggestions", "--json"]).await.json());
    assert_eq!(burnish.scratch.read("a.md"), SLIPS);

    let again = burnish.ok(&["proofread", "a.md"]).await;
    assert!(again.out.contains("1 suggestion waiting.") && again.error.is_empty(), "{again:?}");
    burnish.ok(&["accept", "--all"]).await;
    assert_eq!(burnish.scratch.read("a.md"), "夜里下了雪，很冷。他醒了，没有点灯。\n");
    let clean = burnish.ok(&["proofread", "a.md"]).await.out;
    assert_eq!(clean, "Found nothing to correct in a.md.\n");
    burnish.run(&["proofread", "b.md", "--json"]).await.failed("not_found", "b.md");
}

#[tokio::test]
async fn a_guess_at_a_spelling_is_left_by_accept_all_however_few_its_candidates() {
    let burnish = Burnish::new([]);
    burnish.scratch.write("a.md", "He was in the boat, wich lay in the watre.\n");
    let out = burnish.ok(&["proofread", "a.md"]).await.out;
    assert!(out.contains("  ? Or: "), "{out}");
    let pending = burnish.ok(&["suggestions", "--json"]).await.json();
    let unsure = pending.as_array().unwrap().iter();
    let left = burnish.ok(&["accept", "--all", "--json"]).await.json();
    assert!(burnish.scratch.read("a.md").ends_with("wich lay in the watre.\n"));
    assert_eq!(left["left"], json!(unsure.map(|it| &it["id"]).collect::<Vec<_>>()));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn ctrl_c_keeps_and_shows_what_the_proofreader_has_found() {
    let burnish = Burnish::new([]);
    let rest = "The boat lay on the water, and nobody came for it.\n\n".repeat(10_000);
    burnish.scratch.write("a.md", format!("He saw the the boat.\n\n{rest}"));
    let mut check = burnish.start_on_terminal("proofread a.md");
    check.until_printed("Proofreading… 2%").await;
    check.type_in("\x03").await;

    let out = check.finish().await.exited(130).out;
    assert!(out.contains("1 suggestion waiting."), "{out}");
    assert_eq!(burnish.pending_ids().await.len(), 1);
}
