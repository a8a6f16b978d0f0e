//! How many errors are corrected, of those seeded in published articles.

use std::ops::Range;

use burnish_draft::prose::paragraphs;
use burnish_draft::reading::Reading;
use regex::Regex;

use super::*;

const SEEDS_OF_A_KIND: usize = 30;

/// A name, a pattern whose group is spoilt, how it is spoilt, and the least percentage to correct.
type Kind = (&'static str, &'static str, fn(&str, usize) -> String, usize);

const WORD: &str = r" ([a-z]{5,}) ";

const ENGLISH: &[Kind] = &[
    ("a or an", r" (an) [a-z]{3}", |_, _| "a".into(), 90),
    ("confused word", r" (than|their|its|your|too) [a-z]", |word, _| confuse(word), 25),
    (
        "agreement",
        r"\b(?:[Ii]t|[Ww]e|[Tt]hey|[Tt]his) (is|are|has|have) ",
        |verb, _| confuse(verb),
        30,
    ),
    ("repeated word", r" ([a-z]{2,4}) [a-z]", |word, _| format!("{word} {word}"), 85),
    (
        "swapped letters",
        WORD,
        |w, at| [&w[..at], &w[at + 1..at + 2], &w[at..=at], &w[at + 2..]].concat(),
        90,
    ),
    ("dropped letter", WORD, |w, at| [&w[..at], &w[at + 1..]].concat(), 70),
    ("doubled letter", WORD, |w, at| [&w[..=at], &w[at..]].concat(), 90),
    ("wrong letter", WORD, |w, at| [&w[..at], "k", &w[at + 1..]].concat(), 85),
];

const CHINESE: &[Kind] = &[
    ("half-width mark", r"\p{Han}([，。？：])\p{Han}", |mark, _| confuse(mark), 90),
    ("stray space", r"\p{Han}(，)\p{Han}", |mark, _| format!("{mark} "), 90),
    ("repeated 的", r"\p{Han}(的)\p{Han}", |word, _| word.repeat(2), 80),
];

const SPACING: &[Kind] =
    &[("missing space", r"\p{Han}( [A-Za-z]+)", |word, _| word.trim().into(), 80)];

fn confuse(word: &str) -> String {
    let pairs = "than then their there its it's your you're too to is are are is has have have has \
        ， , 。 . ？ ? ： :";
    let pairs: Vec<_> = pairs.split(' ').collect();
    pairs.chunks(2).find(|pair| pair[0] == word).map_or(word, |pair| pair[1]).into()
}

struct Seed {
    kind: &'static str,
    right: String,
    wrong: String,
    at: usize,
}

/// In order, well apart, and only in prose.
fn seeds(text: &str, kinds: &[Kind]) -> Vec<Seed> {
    let mut random = fastrand::Rng::with_seed(6);
    let mut prose = paragraphs(text, Syntax::Markdown);
    // What is left of the code that these articles keep in templates.
    prose.retain(|range| !text[range.clone()].contains(['{', '}', '/', '$', '=']));
    let reading = Reading::of(text, Syntax::Markdown);
    let mut seeds: Vec<Seed> = Vec::new();
    for &(kind, pattern, spoil, _) in kinds {
        let pattern = Regex::new(pattern).expect("the pattern is valid");
        let mut sites: Vec<_> = pattern.captures_iter(text).filter_map(|it| it.get(1)).collect();
        sites.retain(|site| prose.iter().any(|range| range.contains(&site.start())));
        sites.retain(|site| reading.is_prose(site.start()));
        random.shuffle(&mut sites);
        let enough = seeds.len() + SEEDS_OF_A_KIND;
        for site in sites {
            let (right, at) = (site.as_str().to_owned(), site.start());
            let wrong = spoil(&right, random.usize(1..right.len().max(3) - 1));
            let is_apart = seeds.iter().all(|seed| seed.at.abs_diff(at) > 40);
            if seeds.len() < enough && is_apart && wrong != right {
                seeds.push(Seed { kind, right, wrong, at });
            }
        }
    }
    seeds.sort_by_key(|seed| seed.at);
    seeds
}

/// Whether some wording of some finding gives back the text around a seed.
fn is_corrected(text: &str, found: &[Found], spoilt: Range<usize>, right: &str) -> bool {
    let near = |it: &&Found| it.range.start <= spoilt.end && spoilt.start <= it.range.end;
    found.iter().filter(near).any(|Found { range, new, alternatives, .. }| {
        let (from, to) = (range.start.min(spoilt.start), range.end.max(spoilt.end));
        let original = [&text[from..spoilt.start], right, &text[spoilt.end..to]].concat();
        let gives = |new: &String| [&text[from..range.start], new, &text[range.end..to]].concat();
        alternatives.iter().chain([new]).any(|new| gives(new) == original)
    })
}

fn measure(article: &str, kinds: &[Kind]) {
    let Some(original) = corpus::article(article) else { return };
    let seeds = seeds(&original, kinds);
    let (mut text, mut copied, mut places) = (String::new(), 0, Vec::new());
    for seed in &seeds {
        text += &original[copied..seed.at];
        places.push(text.len()..text.len() + seed.wrong.len());
        text += &seed.wrong;
        copied = seed.at + seed.right.len();
    }
    text += &original[copied..];

    let found = in_markdown(&text);
    for &(kind, _, _, least) in kinds {
        let of_kind = || seeds.iter().zip(&places).filter(|(seed, _)| seed.kind == kind);
        let missed: Vec<_> = of_kind()
            .filter(|&(seed, place)| !is_corrected(&text, &found, place.clone(), &seed.right))
            .map(|(seed, _)| &seed.wrong)
            .collect();
        let (seeded, corrected) = (of_kind().count(), of_kind().count() - missed.len());
        println!("{kind}: {corrected} of {seeded}; missed {missed:?}");
        assert!(seeded > 0 && 100 * corrected >= least * seeded, "{kind}");
    }
}

#[test]
fn most_errors_seeded_in_english_are_corrected() {
    measure("en-transducers.md", ENGLISH);
}

#[test]
fn most_errors_seeded_in_chinese_are_corrected() {
    measure("zh-building-community.md", CHINESE);
    measure("zh-rust-book-hash-maps.md", SPACING);
}
