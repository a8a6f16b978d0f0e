//! With every suggestion accepted, the draft reads as the returned file does, and no suggestion
//! needs another to leave the markup whole.

use burnish_convert::{Chapter, Proposal, read_draft};
use burnish_draft::prose::{Syntax, split};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{accept, bring_back, exported, listed, markdown, returned, seen, tracked};

const WORDS: &[&str] = &[
    "ferry",
    "left",
    "at",
    "dawn.",
    "Nobody",
    "waved,",
    "the",
    "lamps",
    "were",
    "lit.",
    "Harbour",
    "gulls",
    "slept",
    "rope",
    "夜里",
    "下了雪。",
    "渡口",
    "&amp;",
    "1984\\.",
    "\\#",
    "it’s",
];
/// `§` stands for the words.
const PHRASES: &[&str] = &[
    "§",
    "§",
    "§",
    "§",
    "§",
    "§",
    "§",
    "§",
    "_§_",
    "**§**",
    "**so _§_ far**",
    "~~§~~",
    "`code`",
    "[§][ref]",
    "[§](https://example.com/b)",
    "§[^note]",
    "![A dot](dot.png)",
];
/// What stands before a block's first line, and before the others.
const BLOCKS: &[(&str, &str)] = &[
    ("", "\n"),
    ("", "\n"),
    ("", " "),
    ("", " "),
    ("## ", " "),
    ("> ", "\n> "),
    ("+ ", "\n  "),
    ("+ ", " "),
    ("1. ", " "),
    ("> - ", "\n>   "),
    ("| a | b |\n|---|---|\n| c | ", " "),
    ("| a | | b |\n|--:|:-:|:--|\n| c | | ", " "),
];

type Phrase = (&'static str, Vec<&'static str>);
type Block = ((&'static str, &'static str), Vec<Phrase>);

fn phrase() -> impl Strategy<Value = Phrase> + Clone {
    (select(PHRASES), prop::collection::vec(select(WORDS), 1..4))
}

fn block() -> impl Strategy<Value = Block> + Clone {
    (select(BLOCKS), prop::collection::vec(phrase(), 1..7))
}

fn write(blocks: &[Block]) -> String {
    let mut text = String::new();
    let mut notes = String::new();
    for (index, ((margin, wrap), phrases)) in blocks.iter().enumerate() {
        let is_tight = margin.starts_with('+') && index > 0 && blocks[index - 1].0.0 == *margin;
        text.extend([if is_tight || index == 0 { "" } else { "\n" }, margin]);
        for (number, (form, words)) in phrases.iter().enumerate() {
            let label = format!("[^{index}-{number}]");
            if form.contains("[^") {
                notes += &format!("\n{label}: See {}\n", words.join(" "));
            }
            text += [wrap, " ", " "][number % 3].get(..).filter(|_| number > 0).unwrap_or("");
            text += &form.replace('§', &words.join(" ")).replace("[^note]", &label);
        }
        text.push('\n');
    }
    text + "\n[ref]: https://example.com/a\n" + &notes
}

fn edit(blocks: &mut Vec<Block>, (kind, at, inner, new): (u8, Index, Index, Block)) {
    let at = at.index(blocks.len());
    let (count, phrases) = (blocks.len(), &mut blocks[at].1);
    let place = inner.index(phrases.len());
    match kind {
        0 => phrases[place].1 = new.1[0].1.clone(),
        1 => phrases[place].0 = new.1[0].0,
        2 => phrases.insert(place, new.1[0].clone()),
        3 => phrases[place].1.push(new.1[0].1[0]),
        4 if phrases.len() > 1 => drop(phrases.remove(place)),
        5 if place > 0 => {
            let rest = phrases.split_off(place);
            blocks.insert(at + 1, (blocks[at].0, rest));
        }
        6 if at + 1 < count => {
            let next = blocks.remove(at + 1).1;
            blocks[at].1.extend(next);
        }
        7 => blocks.insert(at + inner.index(2), new),
        8 if count > 1 => drop(blocks.remove(at)),
        9 => blocks[at].0 = new.0,
        _ => blocks.swap(at, inner.index(count)),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_export_that_comes_back_untouched_gives_nothing_whatever_it_tracks(
        mut blocks in prop::collection::vec(block(), 1..6),
        edits in prop::collection::vec((0..11_u8, any::<Index>(), any::<Index>(), block()), 0..4),
    ) {
        let earlier = markdown(&write(&blocks));
        edits.into_iter().for_each(|it| edit(&mut blocks, it));
        let text = write(&blocks);
        let proposal = |hunk| Proposal { author: "Burnish".into(), reason: "Why.".into(), hunks: vec![hunk] };
        let proposals = split(&earlier.text, &text).into_iter().map(proposal).collect();
        for draft in [tracked(&earlier, &text), Chapter { proposals, ..earlier.clone() }] {
            let drafts = [draft];
            let back = bring_back(&exported(&drafts), &drafts);
            let found = (listed(&drafts[0].text, &back.marks[0]), back.losses);
            prop_assert_eq!(found, (vec![], vec![]), "\n{}~~~\n{}", earlier.text, text);
        }
    }

    #[test]
    fn accepting_all_gives_the_returned_text_and_any_one_leaves_the_markup_whole(
        mut blocks in prop::collection::vec(block(), 1..6),
        edits in prop::collection::vec((0..11_u8, any::<Index>(), any::<Index>(), block()), 1..5),
        is_tracked: bool,
    ) {
        let drafts = [markdown(&write(&blocks))];
        edits.into_iter().for_each(|it| edit(&mut blocks, it));
        let (text, edited) = (&drafts[0].text, write(&blocks));
        let chapter = if is_tracked { tracked(&drafts[0], &edited) } else { markdown(&edited) };
        let file = returned(&drafts, &[chapter]);
        let back = bring_back(&file, &drafts);
        let changes = &back.marks[0].changes;
        let result = accept(text, changes.iter());
        let story = format!("\n{text}~~~\n{edited}~~~\n{result}~~~\n{changes:?}");
        let read = |text: &str| seen(&read_draft(text, Syntax::Markdown));
        let (found, wanted) = (read(&result), seen(&file.flow.accepted()));
        // An edit can make a short line of a wrapped one, and then the report says so.
        let unlined = |lines: &[String]| lines.concat().replace("Body", "").replace(char::is_whitespace, "").replace("‹›", "");
        prop_assert_eq!(unlined(&found), unlined(&wanted), "{}", story);
        prop_assert_eq!(back.losses.is_empty(), found == wanted, "{}\n{:?}", story, back.losses);
        for change in changes {
            // Only a footnote's definition can be accepted apart from its mark.
            if !text[change.1.range.clone()].trim_start().starts_with("[^") {
                let alone = read(&accept(text, [change].into_iter())).concat();
                let stray = ["*", "_", "~", "`", "](", "][", "[^"].iter().find(|mark| alone.contains(**mark));
                prop_assert_eq!(stray, None, "{}\n{}", story, alone);
            }
        }
    }
}
