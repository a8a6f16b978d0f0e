//! A rejected change is not offered again, and the writer can change their mind.

use burnish_draft::wire::Effect;
use burnish_workspace::EditError;

use crate::desk::{Desk, Open, in_round, source};

const TEXT: &str = "The very old ferry came in late today.\n\nIt was late.\n\n夜里下了很大的雪。\n";

fn refuse(open: &Open, old: &str, new: &str) {
    open.review.reject(&open.suggest("a.md", old, new)).expect("it is pending");
}

fn is_barred(open: &Open, old: &str, new: &str) -> bool {
    matches!(open.offer("a.md", old, new, in_round(7, 2)), Err(EditError::Rejected))
}

#[test]
fn the_same_change_is_barred_however_it_is_quoted_and_after_typing_and_a_restart() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    refuse(&open, "very old", "old");
    refuse(&open, "很大的雪", "大雪");
    open.type_over("a.md", "", "# Title\n\n");
    drop(open);
    let open = desk.open();
    assert!(is_barred(&open, "The very", "The"));
    assert!(is_barred(&open, "The very old ferry came", "The old ferry came"));
    assert!(is_barred(&open, "夜里下了很大的雪。", "夜里下了大雪。"));
    assert_eq!(open.review.pending(), Ok(vec![]));
}

#[test]
fn a_rejected_change_is_left_out_of_a_bundle_and_the_same_words_elsewhere_are_not() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    refuse(&open, "in late", "in early");
    let content = TEXT.replace("late", "early").replace("old", "grey");
    let made =
        open.proposals.write(&open.catalog.resolve("a.md").unwrap(), &content, source()).unwrap();
    assert_eq!((made.ids.len(), made.already_rejected), (2, 1));
    assert_eq!(open.text("a.md").unwrap(), content.replace("in early", "in late"));
}

#[test]
fn part_of_a_rejected_bundle_is_barred_but_a_new_wording_that_shares_a_word_stays_whole() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    refuse(&open, "old ferry came in late", "grey ferry came in early");
    assert!(is_barred(&open, "old", "grey"));
    open.suggest("a.md", "old ferry came in late", "grey ferry came in slowly");
    assert!(open.text("a.md").unwrap().contains("grey ferry came in slowly"));
}

#[test]
fn another_session_may_offer_it() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    refuse(&open, "old", "grey");
    assert_eq!(open.offer("a.md", "old", "grey", in_round(8, 1)).unwrap().ids.len(), 1);
}

#[test]
fn dismissing_a_stale_suggestion_bars_nothing() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    let ids = open.suggest("a.md", "old", "grey");
    open.type_over("a.md", "old", "new");
    open.review.reject(&ids).unwrap();
    open.type_over("a.md", "new", "old");
    assert_eq!(open.suggest("a.md", "old", "grey").len(), 1);
}

#[test]
fn the_rejected_are_listed_latest_first_and_one_can_be_brought_back() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    let ids = [("old", "grey"), ("was", "grew"), ("雪", "雨")]
        .map(|(old, new)| open.suggest("a.md", old, new)[0]);
    [1, 2, 0].iter().for_each(|&at| open.review.reject(&[ids[at]]).unwrap());
    let rejected = open.review.rejected(open.draft("a.md")).unwrap();
    assert_eq!(rejected.iter().map(|view| view.id).collect::<Vec<_>>(), [ids[0], ids[2], ids[1]]);
    open.step("a.md", vec![], Effect::Unresolve { id: ids[0] });
    open.suggest("a.md", "grey ferry", "grey boat");
    assert!(open.text("a.md").unwrap().contains("grey boat"));
}
