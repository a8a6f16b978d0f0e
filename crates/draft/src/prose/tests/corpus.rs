//! Real books and articles, where the corpus is present.

use burnish_test_support::corpus;

use super::{apply, edit, rewrite};
use crate::prose::{Syntax, difference, paragraphs};
use crate::script::columns;

#[test]
fn an_edit_in_a_wrapped_novel_takes_its_marks_and_width() {
    let Some(text) = corpus::draft("en/moby-dick.txt") else { return };
    let old = "tucked it under my arm, and started for Cape Horn and the Pacific.";
    let added = " \"It's now or never,\" I told myself--though nobody had asked me, and nobody on that street would have cared.";
    let pieces = edit(&text, Syntax::Plain, old, &format!("{old}{added}"), false).unwrap();
    let [piece] = pieces.as_slice() else { panic!("{pieces:?}") };
    assert!(
        piece.range.is_empty()
            && piece.text.contains("“It’s now")
            && piece.text.contains("myself—though"),
        "{piece:?}"
    );
    let after = apply(&text, &pieces);
    assert!(
        after[piece.range.start..].lines().take(5).all(|line| columns(line) <= 72),
        "{piece:?}"
    );
}

#[test]
fn a_flattened_copy_with_one_word_changed_changes_only_that_word() {
    let cases = [
        ("en/moby-dick.txt", Syntax::Plain, "Call me Ishmael", "Call me Ismael"),
        ("zh/luxun-kong-yiji.txt", Syntax::Plain, "鲁镇的酒店", "鲁镇的酒馆"),
        ("zh/luxun-baicaoyuan.txt", Syntax::Plain, "很大的园", "极大的园"),
        ("markdown/zh-building-community.md", Syntax::Markdown, "现在的你", "如今的你"),
        ("markdown/zh-copywriting-guidelines.md", Syntax::Markdown, "与大家共勉", "和大家共勉"),
        ("markdown/zh-rust-book-hash-maps.md", Syntax::Markdown, "注意必须首先", "注意必须先"),
        ("markdown/en-joss-example-paper.md", Syntax::Markdown, "Open Journals", "Free Journals"),
    ];
    for (name, syntax, old, new) in cases {
        let Some(text) = corpus::draft(name) else { continue };
        let text = &text[..text.floor_char_boundary(100_000)];
        let wanted = text.replacen(old, new, 1);
        let flat = wanted
            .replace(['“', '”', '「', '」'], "\"")
            .replace(['‘', '’'], "'")
            .replace('，', ",")
            .replace('？', "?");
        let pieces = rewrite(text, syntax, &flat);
        assert!(pieces.len() == 1 && apply(text, &pieces) == wanted, "{name}: {pieces:?}");
    }
}

#[test]
fn a_name_changed_throughout_a_novel_gives_small_pieces() {
    let Some(text) = corpus::draft("zh/hongloumeng.txt") else { return };
    let text = &text[..text.floor_char_boundary(400_000)];
    let wanted = text.replace("宝玉", "宝石");
    let pieces = rewrite(text, Syntax::Plain, &wanted);
    assert!(apply(text, &pieces) == wanted);
    assert!(pieces.len() > 400 && pieces.iter().all(|piece| piece.range.len() < 1000));
    assert_eq!(difference(text, &wanted).len(), text.matches("宝玉").count());
}

#[test]
fn the_third_paragraph_is_the_one_a_reader_would_count() {
    let Some(text) = corpus::draft("zh/luxun-kong-yiji.txt") else { return };
    let third = paragraphs(&text, Syntax::Plain)[2].clone();
    assert!(text[third.clone()].starts_with("我从此便整天的站在柜台里"), "{}", &text[third]);
}
