//! Finding a quotation, and what a miss says.

use super::{WRAPPED, WRAPPED_CHINESE, apply, compare, edit, marked};
use crate::prose::{Miss, Syntax, locate};

/// Each case is a draft, a quotation, and the passage found or the message.
#[track_caller]
fn check(cases: &[[&str; 3]]) {
    let found = |text: &str, quote| {
        locate(text, quote).map_or_else(|miss| miss.to_string(), |at| text[at].to_owned())
    };
    compare(cases.iter().map(|[text, quote, passage]| (found(text, quote), *passage)));
}

#[test]
fn a_quotation_is_found_when_only_its_form_differs() {
    check(&[
        ["“It’s late,” Mara said.", "\"It's late,\"", "“It’s late,”"],
        ["她问：「走吗？」没人答。", "她问: \"走吗?\"", "她问：「走吗？」"],
        ["Wait—no… go.", "Wait -- no...", "Wait—no…"],
        ["他说——不……走。", "说—不...走", "说——不……走"],
        ["Dr.\u{A0}Wen ran 5\u{202F}km.", "Dr. Wen ran 5 km", "Dr.\u{A0}Wen ran 5\u{202F}km"],
        ["a won\u{AD}der\u{200B}ful day", "wonderful", "won\u{AD}der\u{200B}ful"],
        ["the cafe\u{301} shut", "café shut", "cafe\u{301} shut"],
        ["dawn\nnoon\ndusk\n", "dawn\r\nnoon", "dawn\nnoon"],
        ["He said ``go'' twice.", "said \"go\"", "said ``go''"],
        ["> one two\n> three", "two three", "two\n> three"],
        [WRAPPED, "the point the rain", "the point\nthe rain"],
        [WRAPPED_CHINESE, "甲板上的人", "甲板\n上的人"],
    ]);
}

#[test]
fn an_exact_match_wins_over_folded_ones() {
    assert_eq!(locate("it’s, it's", "it's"), Ok(8..12));
}

#[test]
fn matching_is_never_fuzzy_and_never_splits_a_grapheme() {
    let cases = [
        ("a grey day", "a gray day"),
        ("The end", "the end"),
        ("any one", "anyone"),
        ("one.\n\nTwo", "one. Two"),
        ("the start", " art "),
        ("cafe\u{301}", "cafe"),
        ("👩\u{200D}🚀", "👩"),
        ("🇨🇳🇺🇸", "🇳🇺"),
    ];
    for (text, quote) in cases {
        assert!(matches!(locate(text, quote), Err(Miss::NotFound { .. })), "{quote:?} in {text:?}");
    }
}

#[test]
fn a_miss_shows_the_nearest_passage_ready_to_copy() {
    let shown = |text, quote| match locate(text, quote) {
        Err(Miss::NotFound { nearest }) => nearest.map(|near| (near.place.line, near.place.text)),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        shown(WRAPPED, "Mara stood at the rail."),
        Some((4, "Mara stayed at the rail.".into()))
    );
    assert_eq!(
        shown(WRAPPED, "rain had come in so heavily"),
        Some((2, "rain had set in so heavily".into()))
    );
    assert_eq!(shown(WRAPPED_CHINESE, "她仍站在栏杆旁。"), Some((4, "她还站在栏杆边。".into())));
    assert_eq!(
        shown(WRAPPED, "A boat went, and by the time"),
        Some((1, "The ferry left at six, and by the time".into()))
    );
    assert_eq!(shown(WRAPPED, "Quarterly revenue grew in Asia"), None);
}

#[test]
fn a_miss_by_one_character_names_its_code_point() {
    check(&[[
        "Title\n\nThe c\u{430}t sat down.",
        "The cat sat down.",
        "old_string is not in the draft. The draft has '\u{430}' (U+0430) where you wrote 'a' (U+0061). The nearest \
         passage is at line 3. If you meant it, call again with this as old_string:\nThe c\u{430}t sat down.",
    ]]);
}

#[test]
fn several_matches_are_listed_with_their_lines_up_to_a_limit() {
    let message = locate("He waited. Rain.\n\nHe waited. Snow.\nHe waited.", "He waited.")
        .unwrap_err()
        .to_string();
    assert!(message.starts_with("old_string occurs 3 times."), "{message}");
    assert!(
        message
            .ends_with("\nline 1: He waited. Rain.\nline 3: He waited. Snow.\nline 4: He waited."),
        "{message}"
    );
    let many = locate(&"He waited.\n".repeat(50), "waited").unwrap_err().to_string();
    assert!(many.ends_with("line 8: He waited.\nand 42 more"), "{many}");
    assert!(matches!(locate("no, no, no", "no, no"), Err(Miss::Ambiguous { count: 2, .. })));
    assert!(matches!(locate("“a” 「a」", "\"a\""), Err(Miss::Ambiguous { count: 2, .. })));
}

#[test]
fn a_line_with_several_matches_is_listed_once() {
    let message = locate("The cat sat. The category is big.\nA cat.", "cat").unwrap_err();
    let listed = ".\nline 1 (2 times): The cat sat. The category is big.\nline 2: A cat.";
    assert!(message.to_string().ends_with(listed), "{message}");
}

#[test]
fn an_empty_quotation_or_an_edit_that_changes_nothing_is_refused() {
    assert_eq!(edit("Hi.", Syntax::Plain, "", "x", false), Err(Miss::EmptyQuote));
    assert_eq!(edit("Hi.", Syntax::Plain, "Hi", "Hi", false), Err(Miss::NoChange));
    assert_eq!(edit("“Hi.”", Syntax::Plain, "\"Hi.\"", "\"Hi.\"", false), Err(Miss::NoChange));
}

#[test]
fn replacing_all_reaches_words_in_every_form_but_marks_only_as_quoted() {
    let all = |text, old, new| marked(text, &edit(text, Syntax::Plain, old, new, true).unwrap());
    assert_eq!(
        all("A red sea. A red\nsea.", "red sea", "red bay"),
        "A red [sea→bay]. A red\n[sea→bay]."
    );
    assert_eq!(all("风,雨。云、雾。", ",", "，"), "风[,→，]雨。云、雾。");
}

#[test]
fn in_a_long_draft_a_word_is_found_behind_any_disguise_and_a_miss_has_its_line() {
    let filler = "Nothing happens on this line.\n".repeat(2000);
    let text = format!("{filler}The ﬁsher\u{AD}man’s boat.\n{filler}她在渡\n口等。\n{filler}");
    assert_eq!(&text[locate(&text, "The fisherman's boat").unwrap()], "The ﬁsher\u{AD}man’s boat");
    assert_eq!(&text[locate(&text, "在渡口等.").unwrap()], "在渡\n口等。");
    let twice = format!("{text}The fisherman’s boat.");
    assert!(matches!(locate(&twice, "fisherman's"), Err(Miss::Ambiguous { count: 2, .. })));
    assert!(locate(&text, "她在渡口站").unwrap_err().to_string().contains("line 4002"));
}

#[test]
fn the_nearest_passage_allows_for_a_changed_ending() {
    let miss = locate(
        "They teach or serve as guides. One of the files serves as a map.",
        "files serve as",
    );
    assert!(miss.unwrap_err().to_string().ends_with("\nfiles serves as"));
}

#[test]
fn replacing_a_word_everywhere_leaves_the_longer_words_that_hold_it() {
    let everywhere =
        |text, old, new| apply(text, &edit(text, Syntax::Plain, old, new, true).unwrap());
    assert_eq!(everywhere("Al met Alice at Al’s.", "Al", "Bo"), "Bo met Alice at Bo’s.");
    let parts = edit("We realise, and are wise.", Syntax::Plain, "ise", "ize", true);
    assert!(matches!(parts, Err(Miss::NotTheWord(_))));
    assert_eq!(everywhere("🇨🇳🇳🇨🇨🇳🇨🇳", "🇳🇨", "x"), "🇨🇳x🇨🇳🇨🇳");
}
