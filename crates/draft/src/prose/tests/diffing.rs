//! Differences as a reader sees them, and as a merge needs them.

use super::{apply, compare, marked};
use crate::prose::{difference, hunks};

#[track_caller]
fn check(cases: &[[&str; 3]]) {
    compare(cases.iter().map(|[old, new, shown]| (marked(old, &hunks(old, new)), *shown)));
}

#[test]
fn hunks_are_whole_words_with_sensible_spaces() {
    check(&[
        [
            "he walked slowly to the door",
            "he walks slowly to the gate",
            "he [walked→walks] slowly to the [door→gate]",
        ],
        ["It rose 15% in May.", "It rose 50% in May.", "It rose [15%→50%] in May."],
        ["a very good day", "a good day", "a [very →]good day"],
        ["a good day", "a good long day", "a good [→long ]day"],
        ["it was late, I think.", "it was late.", "it was late[, I think→]."],
        [
            "we saw one big dog there",
            "we saw two small cats there",
            "we saw [one big dog→two small cats] there",
        ],
    ]);
}

#[test]
fn chinese_hunks_are_short_runs_and_near_ones_merge() {
    check(&[
        [
            "他慢慢地走回了那间屋子里",
            "他悄悄地溜回了那间屋子里",
            "他[慢慢地走→悄悄地溜]回了那间屋子里",
        ],
        ["他慢慢走回了那间屋子", "他悄悄走回了那间草房", "他[慢慢→悄悄]走回了那间[屋子→草房]"],
    ]);
}

#[test]
fn a_sentence_that_mostly_changed_is_shown_whole() {
    check(&[[
        "Owing to circumstances, the meeting that everybody expected slipped. It rained hard.",
        "Sadly the board postponed that long discussion. It rained softly.",
        "[Owing to circumstances, the meeting that everybody expected slipped→Sadly the board postponed that long \
         discussion]. It rained [hard→softly].",
    ]]);
}

#[test]
fn a_difference_is_as_tight_as_graphemes_allow() {
    let (old, new) = ("He walked.\nSame.\ncafe\u{301}, 👍🏻", "He walks.\nSame.\ncafe\u{300}, 👍🏿");
    assert_eq!(
        marked(old, &difference(old, new)),
        "He walk[ed→s].\nSame.\ncaf[e\u{301}→e\u{300}], [👍🏻→👍🏿]"
    );
}

#[test]
fn long_texts_that_repeat_or_share_nothing_are_compared_losslessly() {
    let old = "He waited. ".repeat(10_000);
    for new in
        [format!("So. {}End.", old.replacen("waited", "ran", 3000)), "雨还在下。".repeat(10_000)]
    {
        assert_eq!(apply(&old, &difference(&old, &new)), new);
    }
}
