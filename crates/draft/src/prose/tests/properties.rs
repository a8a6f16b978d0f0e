//! Laws that hold for any text: ASCII, Chinese, emoji and combining marks.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::{apply, edit, rewrite};
use crate::prose::split::split;
use crate::prose::{Miss, Replacement, Syntax, difference, hunks, paragraphs};
use crate::search::Query;

const BITS: &[&str] = &[
    "the",
    "Rain",
    "it’s",
    "it's",
    "3.14",
    "Dr.",
    " ",
    " ",
    " ",
    ". ",
    ", ",
    "\n",
    "\n\n",
    "\u{A0}",
    "\u{3000}",
    "雨",
    "渡口",
    "。",
    "，",
    "“",
    "”",
    "\"",
    "'",
    "(",
    ")",
    "—",
    "--",
    "...",
    "*",
    "`",
    "```",
    "$",
    "> ",
    "- ",
    "# ",
    "\\",
    "e\u{301}",
    "é",
    "\u{301}",
    "👩\u{200D}🚀",
    "🇨🇳",
    "\u{200B}",
    "\u{200D}",
    "and a line that is long enough to be a wrap of\nsome",
];

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(select(BITS), 0..24).prop_map(|bits| bits.concat())
}

/// Two texts with parts in common, as a revision has.
fn revision() -> impl Strategy<Value = (String, String)> {
    let bit = || select(BITS);
    let pair = prop_oneof![4 => bit().prop_map(|a| (a, a)), 1 => (bit(), bit()), 1 => (bit(), Just("")), 1 => (Just(""), bit())];
    prop::collection::vec(pair, 0..40).prop_map(|pairs| pairs.into_iter().unzip())
}

fn syntax() -> impl Strategy<Value = Syntax> {
    select(&[Syntax::Markdown, Syntax::Plain, Syntax::Tex][..])
}

fn boundaries(text: &str) -> Vec<usize> {
    text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()]).collect()
}

/// Applies pieces that must each change something, in order, between graphemes.
fn applied(text: &str, pieces: &[Replacement]) -> String {
    let boundaries = boundaries(text);
    for piece in pieces {
        assert!(
            boundaries.contains(&piece.range.start) && boundaries.contains(&piece.range.end),
            "{piece:?}"
        );
        assert_ne!(text[piece.range.clone()], piece.text);
    }
    apply(text, pieces)
}

fn letters(text: &str) -> String {
    text.nfd().filter(|c| c.is_alphanumeric()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_diff_is_lossless((old, new) in revision()) {
        for diff in [hunks, difference, split] {
            prop_assert_eq!(&applied(&old, &diff(&old, &new)), &new);
        }
    }

    #[test]
    fn fitting_changes_the_form_of_a_rewrite_and_never_its_words((old, new) in revision(), syntax in syntax()) {
        match crate::prose::rewrite(&old, syntax, &new) {
            Err(Miss::Uncompilable { .. }) => prop_assert_eq!(syntax, Syntax::Tex),
            revision => prop_assert_eq!(letters(&applied(&old, &revision.unwrap().pieces)), letters(&new)),
        }
        prop_assert_eq!(rewrite(&old, syntax, &old), []);
    }

    #[test]
    fn an_edit_gives_the_words_asked_for(before in text(), (old, new) in revision(), after in text(), syntax in syntax()) {
        let text = format!("{before}\nZ{old}\nQ{after}");
        let result = match edit(&text, syntax, &format!("Z{old}\n"), &format!("Z{new}\n"), false) {
            Err(Miss::NoChange) => text.clone(),
            Err(Miss::Uncompilable { .. }) if syntax == Syntax::Tex => return Ok(()),
            pieces => applied(&text, &pieces.unwrap()),
        };
        prop_assert_eq!(letters(&result), letters(&format!("{before}\nZ{new}\nQ{after}")));
    }

    #[test]
    fn flattening_a_quotation_changes_nothing_else(before in text(), after in text(), syntax in syntax()) {
        let text = format!("A {before} ,Zed, {after} B");
        let flat = text.replace(['“', '”'], "\"").replace('’', "'").replace('，', ",").replace('\u{A0}', " ");
        let pieces = edit(&text, syntax, &flat, &flat.replace("Zed", "Zoe"), false).unwrap();
        prop_assert_eq!(applied(&text, &pieces), text.replace("Zed", "Zoe"));
    }

    #[test]
    fn any_quotation_is_edited_or_missed_cleanly(text in text(), old in select(BITS), more in select(BITS), new in text(), all: bool) {
        match edit(&text, Syntax::Markdown, &format!("{more}{old}"), &new, all) {
            Ok(pieces) => prop_assert_ne!(applied(&text, &pieces), text),
            Err(Miss::NotFound { nearest: Some(nearest) }) => prop_assert!(text.contains(&nearest.place.text)),
            Err(miss) => prop_assert_ne!(miss, Miss::EmptyQuote),
        }
    }

    #[test]
    fn hits_and_paragraphs_are_sorted_and_disjoint(text in text(), query in select(BITS), syntax in syntax()) {
        for ranges in [Query::of(query).places(&text), paragraphs(&text, syntax)] {
            prop_assert!(ranges.iter().all(|range| text.get(range.clone()).is_some_and(|found| !found.is_empty())));
            prop_assert!(ranges.windows(2).all(|pair| pair[0].end <= pair[1].start));
        }
    }
}
