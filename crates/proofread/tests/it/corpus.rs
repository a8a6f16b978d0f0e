//! False alarms on published articles, which the repository does not hold.

use std::path::Path;

use burnish_draft::count;

use super::*;

/// None, with a word that the test was skipped, where the articles are absent.
pub fn article(name: &str) -> Option<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus/markdown");
    let text = std::fs::read_to_string(folder.join(name));
    text.inspect_err(|_| println!("skipped: {name} is absent")).ok()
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
