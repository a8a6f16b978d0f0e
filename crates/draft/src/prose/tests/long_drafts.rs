//! Whole articles, and drafts so long that only parts of them are read closely.

use burnish_test_support::samples::{
    CHINESE_ARTICLE, ENGLISH_ARTICLE, chinese_novel, english_novel,
};

use super::{apply, edit, rewrite};
use crate::prose::{Syntax, difference};
use crate::script::columns;

#[test]
fn an_edit_at_the_end_of_a_long_wrapped_draft_is_found_and_takes_its_marks_and_width() {
    let last = "Nobody in the town could say where the lighthouse keeper’s daughter had\ngone that winter.";
    let text = format!("{}\n{last}\n", english_novel(12));
    let old = "the lighthouse keeper's daughter had gone that winter.";
    let added = " \"It's no secret,\" said the pilot--though he would tell it to none of us, however we asked.";
    let pieces = edit(&text, Syntax::Plain, old, &format!("{old}{added}"), false).unwrap();
    let [piece] = pieces.as_slice() else { panic!("{pieces:?}") };
    assert!(piece.range.is_empty() && piece.text.contains("“It’s no"), "{piece:?}");
    assert!(piece.text.contains("pilot—though"), "{piece:?}");
    assert!(apply(&text, &pieces).lines().all(|line| columns(line) <= 72), "{piece:?}");
}

#[test]
fn a_whole_text_sent_with_flat_marks_and_one_new_word_changes_only_that_word() {
    for (text, syntax, old, new) in [
        (ENGLISH_ARTICLE, Syntax::Markdown, "careful skipper", "prudent skipper"),
        (CHINESE_ARTICLE, Syntax::Markdown, "格外踏实", "十分踏实"),
        (&english_novel(4), Syntax::Plain, "stranger", "visitor"),
        (&chinese_novel(4), Syntax::Plain, "石桥", "木桥"),
    ] {
        let wanted = text.replacen(old, new, 1);
        let flat = wanted.replace(['“', '”'], "\"").replace('’', "'").replace('，', ",");
        let pieces = rewrite(text, syntax, &flat);
        assert!(pieces.len() == 1 && apply(text, &pieces) == wanted, "{old}: {pieces:?}");
    }
}

#[test]
fn a_name_changed_throughout_a_long_draft_gives_a_small_piece_for_each_place() {
    let text = chinese_novel(12);
    let (wanted, places) = (text.replace("阿禾", "阿麦"), text.matches("阿禾").count());
    let pieces = rewrite(&text, Syntax::Plain, &wanted);
    assert!(apply(&text, &pieces) == wanted);
    assert!(2 * pieces.len() > places && pieces.iter().all(|piece| piece.range.len() < 1000));
    assert_eq!(difference(&text, &wanted).len(), places);
}
