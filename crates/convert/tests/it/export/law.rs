//! The law of a tracked export, to the last mark and list number, which pandoc cannot check: it
//! does not undo a tracked change of style, row or item.

use burnish_convert::flow::Content;
use burnish_convert::{Chapter, read_docx};
use burnish_draft::Comment;
use burnish_draft::prose::{Replacement, hunks};

use super::tracked::{applied, proposing};
use super::verdicts::after_verdict;
use super::{chapter, export};

const BLOCKS: [&str; 12] = [
    "# The ferry",
    "It left *before* light,\nand **no one** saw.[^a]",
    "夜里下了\n**大雪。**船没有来。",
    "- one\n- two\n  - inner\n- three",
    "1. first\n2. second\n3. third",
    "> Quoted\n>\n> twice.",
    "| a | b |\n|---|--:|\n| c | d |\n| e | f |",
    "```\nlet a;\nlet b;\n```",
    "***",
    "See [the map](https://example.com) and ![it](4x4.png).",
    "Costs $x_1$ &amp; \\*more.[^b]",
    "Last words.",
];
const NOTES: &str = "\n\n[^a]: A note.\n\n[^b]: Another.\n\n    And more.\n";
const WORDS: [&str; 9] = ["", "", "new", "新", "**", "\n\n", "\n- added", "\n| x | y |", "[^a]"];

fn edits(random: &mut fastrand::Rng, text: &str) -> Vec<Replacement> {
    let mut starts: Vec<_> = (0..random.usize(1..5))
        .map(|_| text.floor_char_boundary(random.usize(..=text.len())))
        .collect();
    starts.sort_unstable();
    starts.dedup();
    let limits = starts.iter().skip(1).copied().chain([text.len()]);
    let edit = |(&start, limit): (&usize, usize)| {
        let end = text.floor_char_boundary(start + [0, 3, 40][random.usize(..3)]).min(limit);
        let block = format!("\n\n{}\n\n", BLOCKS[random.usize(..BLOCKS.len())]);
        let text =
            if random.usize(..4) == 0 { block } else { WORDS[random.usize(..WORDS.len())].into() };
        Replacement { range: start..end, text }
    };
    starts.iter().zip(limits).map(edit).collect()
}

#[track_caller]
fn check(tracked: Chapter, old: &str, new: &str) {
    let tracked = export(&[tracked]).bytes;
    for (accept, text) in [(false, old), (true, new)] {
        let plain = export(&[chapter(text)]).bytes;
        assert_eq!(
            after_verdict(&tracked, accept),
            after_verdict(&plain, accept),
            "{old:?} to {new:?}"
        );
    }
}

#[test]
fn rejecting_gives_the_original_and_accepting_gives_the_proposal() {
    for seed in 0..200 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let blocks: Vec<_> =
            (0..random.usize(1..5)).map(|_| BLOCKS[random.usize(..BLOCKS.len())]).collect();
        let earlier = blocks.join("\n\n") + NOTES;
        let revised = seed % 3 == 0;
        let text =
            if revised { applied(&earlier, &edits(random, &earlier)) } else { earlier.clone() };
        let hunks = edits(random, &text);
        let new = applied(&text, &hunks);
        let note = |hunk: Replacement| Comment {
            author: "Wen".into(),
            range: hunk.range,
            text: "?".into(),
        };
        let comments = edits(random, &text).into_iter().map(note).collect();
        let since = revised.then(|| (earlier.clone(), "Wen".into()));
        check(Chapter { since, comments, ..proposing(&text, hunks) }, &earlier, &new);
    }
}

#[test]
fn a_change_of_structure_leaves_the_words_around_it_untracked() {
    for (old, new, tracked) in [
        ("1. a\n2. c", "1. a\n2. b\n3. c", "b"),
        ("Title\n\nText.", "# Title\n\nText.", ""),
        ("First. Second.", "First.\n\nSecond.", " "),
        ("|a|b|\n|-|-|\n|c|d|", "|a|b|\n|-|-|\n|c|d|\n|x|y|", "xy"),
        ("Fog.[^1] Rain.\n\n[^1]: Note.", "Fog. Rain.", ""),
    ] {
        let chapter = proposing(old, hunks(old, new));
        check(chapter.clone(), old, new);
        let runs = read_docx(&export(&[chapter]).bytes)
            .unwrap()
            .flow
            .paragraphs
            .into_iter()
            .flat_map(|paragraph| paragraph.runs);
        let changed = runs.filter(|run| run.tracked != Default::default());
        let words = changed.filter_map(|run| {
            if let Content::Text(text) = run.content { Some(text) } else { None }
        });
        assert_eq!(words.collect::<String>(), tracked, "{new}");
    }
}
