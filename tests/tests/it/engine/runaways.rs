//! A model that goes round in circles is stopped; one that does long work is not.

use burnish_engine::agent::transcript::Outcome;
use burnish_tests::scripted::{Reply, Scripted, reply, say};
use burnish_tests::writer::{Ending, Writer};
use burnish_tests::{Api, Scratch};

/// How a round ends in which the model makes these replies, and then says that it is done.
async fn ending(draft: &str, replies: impl IntoIterator<Item = Reply>) -> (Outcome, u32) {
    let scratch = Scratch::new(&[("a.md", draft)]);
    let model = Scripted::replies(replies.into_iter().chain([say("Done.")]));
    let Ending { outcome, turns, .. } =
        Writer::open(&scratch, &model, Api::Anthropic).await.ask("work").await;
    (outcome, turns)
}

fn edit(old: &str, new: &str) -> Reply {
    reply().edit("a.md", old, new, "")
}

#[tokio::test]
async fn the_same_failing_call_three_times_is_stuck_and_continue_asks_for_another_way() {
    let scratch = Scratch::new(&[("a.md", "He waited.\n\nHe waited.\n\nHe waited.\n")]);
    let again = |reason| reply().edit("a.md", "He waited.", "He left.", reason);
    let replies = [again("one"), again("two"), reply().read("a.md"), again("three"), say("Which?")];
    let model = Scripted::replies(replies);
    let mut writer = Writer::open(&scratch, &model, Api::Anthropic).await;

    assert_eq!(writer.ask("vary").await, Ending { round: 1, turns: 4, outcome: Outcome::Stuck });
    assert_eq!(writer.resume().await, Ending::completed(1, 5));
    assert!(model.request(4).last_user_text().contains("another way"));
}

#[tokio::test]
async fn an_edit_flipped_back_and_forth_is_stuck_but_one_second_thought_is_not() {
    let flips = [edit("cold", "chill"), edit("chill", "cold"), edit("A cold", "A chill")];
    assert_eq!(ending("A cold day.", flips.clone()).await, (Outcome::Stuck, 3));
    assert_eq!(ending("A cold day.", flips[..2].to_vec()).await, (Outcome::Completed, 3));
}

#[tokio::test]
async fn a_call_that_never_fits_the_output_limit_is_stuck_but_a_long_answer_is_not() {
    let overlong = reply().call("Write", r#"{"content": "A"#).cut();
    assert_eq!(ending("A day.", vec![overlong; 3]).await, (Outcome::Stuck, 3));
    assert_eq!(ending("A day.", vec![say("And so").cut(); 4]).await, (Outcome::Completed, 5));
}

#[tokio::test]
async fn twenty_five_edits_with_misses_among_them_finish() {
    let draft: String = (10..35).map(|n| format!("Line {n} is slack.\n\n")).collect();
    let edits = (10..35).map(|n| {
        edit(&format!("{n} is slack"), &format!("{n} is taut")).edit("a.md", "absent", "here", "")
    });
    assert_eq!(ending(&draft, edits).await, (Outcome::Completed, 26));
}
