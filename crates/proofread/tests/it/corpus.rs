//! False alarms on whole articles: the project's own, and published ones that it does not hold.

use burnish_draft::count;
use burnish_test_support::{corpus, samples};

use super::*;

pub fn article(name: &str) -> Option<String> {
    corpus::text(&format!("markdown/{name}"))
}

/// `errors` are the lines of the real errors, as labelled by a model. Each must be found, and any
/// other finding is a false alarm.
#[track_caller]
fn measure(name: &str, errors: &[usize]) {
    let Some(text) = article(name) else { return };
    let mut missed = errors.to_vec();
    let mut false_alarms = Vec::new();
    for Found { range, new, .. } in in_markdown(&text) {
        let line = text[..range.start].matches('\n').count() + 1;
        match missed.iter().position(|&error| error == line) {
            Some(index) => drop(missed.remove(index)),
            None => false_alarms.push(format!("{line}: {} → {new}", &text[range])),
        }
    }
    let words = count::words(&text, Syntax::Markdown);
    println!("{name}: {words} words, {} errors, false alarms {false_alarms:?}", errors.len());
    assert_eq!(missed, [0; 0], "the lines of errors that were not found");
    assert!(1_000 * false_alarms.len() < 3 * words);
}

#[test]
fn articles_with_no_errors_raise_no_alarm() {
    for text in [samples::ENGLISH_ARTICLE, samples::CHINESE_ARTICLE] {
        leaves(text);
    }
}

#[test]
fn errors_planted_in_an_article_are_all_that_is_found_and_their_fixes_restore_it() {
    let english = [
        ("an even pace", "a even pace"),
        ("appointments", "apointments"),
        ("to trust", "to to trust"),
    ];
    let chinese = [("坏了，多数", "坏了,多数"), ("最简单的", "最简单的的"), ("用 PVC", "用PVC")];
    for (text, errors) in [(samples::ENGLISH_ARTICLE, english), (samples::CHINESE_ARTICLE, chinese)]
    {
        let plant = |text: String, (right, wrong)| text.replacen(right, wrong, 1);
        let spoilt = errors.into_iter().fold(text.to_owned(), plant);
        let found = in_markdown(&spoilt);
        assert_eq!(found.len(), errors.len(), "{found:?}");
        assert_eq!(apply(&spoilt, &found), text);
    }
}

#[test]
fn english_articles_raise_under_three_false_alarms_in_a_thousand_words() {
    measure("en-joss-example-paper.md", &[179, 261]);
    measure("en-transducers.md", &[1309, 1933, 2149]);
}

#[test]
fn chinese_articles_raise_under_three_false_alarms_in_a_thousand_words() {
    measure("zh-building-community.md", &[139, 139, 139, 252]);
    measure("zh-rust-book-hash-maps.md", &[]);
    // A style guide, which shows each error on purpose.
    measure(
        "zh-copywriting-guidelines.md",
        &[27, 29, 45, 47, 81, 83, 125, 125, 127, 127, 129, 131, 143],
    );
}
