//! Accepting several suggestions takes both halves of a move, or neither.

use burnish_draft::{Found, Origin, SuggestionId};

use crate::desk::{Desk, Open, in_round};

/// Accepts all that may be, and says how many are left.
fn accept_all(open: &Open, with_warnings: bool) -> usize {
    let ids: Vec<_> =
        open.review.pending().expect("a list").iter().map(|it| it.suggestion.id).collect();
    let acceptable = open.review.acceptable(&ids, with_warnings).expect("the ids are known");
    open.review.accept(&acceptable.taken).expect("they are pending");
    acceptable.left.len()
}

const TEXT: &str =
    "The ferry was late. Mara did not mind.\n\nGulls stood about.\n\nIt rained all day.\n";
const CUT: (&str, &str) = ("late. Mara did not mind.", "late.");

/// The text, the cut, and an addition with a warning of its own.
const MOVES: [[&str; 5]; 7] = [
    [TEXT, CUT.0, CUT.1, "all day.", "all day, but Mara did not mind."],
    [TEXT, CUT.0, CUT.1, "all day.", "for 3 days, though Mara hardly minded."],
    [
        "船晚了。她并不在乎。\n\n海鸥站着。\n\n雨下了一天。\n",
        "她并不在乎。",
        "",
        "一天。",
        "一天，但她并不在乎。",
    ],
    [
        "船晚了。她並不在乎。\n\n海鷗站著。\n\n雨下了一天。\n",
        "她並不在乎。",
        "",
        "一天。",
        "三天，可她也不太在乎。",
    ],
    [
        "He came. Silence.\n\nA bell rang.\n\nShe left at 3.\n",
        " Silence.",
        "",
        "left at 3.",
        "left. Silence. It was 4.",
    ],
    // Here the cut has the warning, and the addition would double the words.
    [
        "We had 40 nets on board. It was cold.\n\nGulls.\n\nWe sailed.\n",
        "We had 40 nets on board. ",
        "",
        "We sailed.",
        "We sailed. On board we had 40 nets.",
    ],
    [
        "We rowed, with the wind behind us, to the pier.\n\nGulls.\n\nWe had 2 oars.\n",
        ", with the wind behind us,",
        "",
        "had 2 oars",
        "had 3 oars and the wind behind us",
    ],
];

#[test]
fn a_warning_on_one_half_holds_back_both_whatever_edit_or_draft_each_is_in() {
    for [text, cut, rest, place, added] in MOVES {
        for (other, round) in [("a.md", 1), ("a.md", 2), ("b.md", 1)] {
            let desk = Desk::with(&[("a.md", text), ("b.md", text)]);
            let open = desk.open();
            open.offer("a.md", cut, rest, in_round(7, 1)).unwrap();
            open.offer(other, place, added, in_round(7, round)).unwrap();
            let proposed = open.text(other).unwrap();
            accept_all(&open, false);
            assert_eq!([desk.read("a.md"), desk.read("b.md")], [text; 2], "{added}");
            assert_eq!(accept_all(&open, true), 0);
            assert_eq!(desk.read(other), proposed);
        }
    }
}

fn clean_move(open: &Open, other: &str) -> [SuggestionId; 2] {
    let cut = open.suggest("a.md", "Gulls stood about.\n\n", "");
    [cut[0], open.suggest(other, "all day.", "all day. Gulls were standing about.")[0]]
}

fn long_text() -> String {
    "The sea was flat.\n\n".repeat(5) + TEXT
}

#[test]
fn a_move_with_no_warning_is_taken_whole_and_never_in_part() {
    for other in ["a.md", "b.md"] {
        let desk = Desk::with(&[("a.md", &long_text()), ("b.md", TEXT)]);
        let open = desk.open();
        let ids = clean_move(&open, other);
        for (id, with_warnings) in ids.into_iter().zip([false, true]) {
            let acceptable = open.review.acceptable(&[id], with_warnings).unwrap();
            assert_eq!((acceptable.left, acceptable.warned), (vec![id], 0));
        }
        let halves = open.review.move_halves().unwrap();
        let pairs: Vec<_> = halves.iter().map(|it| ([it.id, it.other], it.cuts)).collect();
        assert_eq!(pairs, [(ids, true), ([ids[1], ids[0]], false)]);
        assert_eq!(halves[0].elsewhere.as_deref(), Some(other).filter(|&it| it != "a.md"));
        assert_eq!(accept_all(&open, false), 0);
    }
}

#[test]
fn the_second_half_follows_an_accepted_one_and_never_a_rejected_or_rewritten_one() {
    for first in 0..2 {
        let desk = Desk::with(&[("a.md", &long_text())]);
        let open = desk.open();
        let ids = clean_move(&open, "a.md");
        open.review.accept(&[ids[first]]).unwrap();
        assert_eq!(accept_all(&open, false), 0);

        let desk = Desk::with(&[("a.md", &long_text())]);
        let open = desk.open();
        let ids = clean_move(&open, "a.md");
        open.review.reject(&[ids[first]]).unwrap();
        assert_eq!(accept_all(&open, true), 1);
        assert!(open.review.move_halves().unwrap()[0].alone);
    }
    let desk = Desk::with(&[("a.md", &long_text())]);
    let open = desk.open();
    clean_move(&open, "a.md");
    open.type_over("a.md", "stood", "sat");
    assert_eq!(accept_all(&open, true), 1);
}

#[test]
fn a_sentence_that_changes_its_meaning_as_it_moves_is_held_back() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.suggest("a.md", CUT.0, CUT.1);
    open.suggest("a.md", "all day.", "all day. Mara did mind.");
    assert_eq!(accept_all(&open, false), 2);
}

fn by_editor(open: &Open, text: &str, changes: &[(&str, &str)]) {
    let found = changes.iter().map(|&(old, new)| {
        let range = text.find(old).map(|at| at..at + old.len()).expect("the words are there");
        let (alternatives, reason) = (Vec::new(), String::new());
        Found { range, new: new.into(), alternatives, reason, spelling: false, guess: false }
    });
    let origin = Origin::Person { name: "Ed".into() };
    let path = open.catalog.resolve("a.md").expect("a draft's name");
    open.findings.suggest(&path, origin, text, found.collect()).expect("the changes fit");
}

#[test]
fn a_persons_move_and_a_footnote_with_its_text_go_together_too() {
    for changes in [
        [(" Mara did not mind.", ""), ("all day", "for 3 days, but Mara did not mind")],
        [("late.", "late.[^1]"), ("all day.\n", "all day.\n\n[^1]: By the harbour clock.\n")],
    ] {
        let desk = Desk::with(&[("a.md", TEXT)]);
        let open = desk.open();
        by_editor(&open, TEXT, &changes);
        assert_eq!(accept_all(&open, false), 2);
        assert_eq!(accept_all(&open, true), 0);
    }
}

#[test]
fn a_wipe_is_left_for_a_look() {
    for content in ["", "The ferry was late. Mara did not mind.\n"] {
        let desk = Desk::with(&[("a.md", TEXT)]);
        let open = desk.open();
        open.proposals
            .write(&open.catalog.resolve("a.md").unwrap(), content, in_round(7, 1))
            .unwrap();
        assert_eq!(accept_all(&open, false), 1);
        assert_eq!(desk.read("a.md"), TEXT);
    }
}
