//! Versions: when they are kept, what they cost, and going back to one.

use std::fs;
use std::path::Path;

use burnish_draft::Utf16;
use burnish_draft::compare::{DiffBlock, RunKind};
use burnish_draft::wire::{Effect, Splice, Step};
use burnish_workspace::Error;
use burnish_workspace::wire::{Cause, VersionId};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::desk::{Desk, in_round};

const TEXT: &str = "One cat.\n\nTwo dogs.\n\nThree owls.\n";

#[test]
fn a_version_is_kept_before_each_rounds_first_accept_from_the_editor_or_without_one() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.review.accept(&open.suggest("a.md", "cat", "lynx")).unwrap();
    open.review.accept(&open.suggest("a.md", "dogs", "wolves")).unwrap();
    let between = desk.read("a.md");
    let id = open.offer("a.md", "owls", "larks", in_round(7, 2)).unwrap().ids[0];
    open.step("a.md", open.show("a.md").suggestions[0].hunks.clone(), Effect::Accept { id });
    open.close().unwrap();
    let round = |round| Cause::Round { session: 7, round };
    assert_eq!(desk.open().history("a.md"), [(round(1), TEXT.to_owned()), (round(2), between)]);
}

#[test]
fn versions_are_kept_around_typing_and_before_a_reload_and_never_twice() {
    let desk = Desk::with(&[("a.md", "one")]);
    let open = desk.open();
    open.type_over("a.md", "one", "one two");
    open.drafts.save().unwrap();
    open.type_over("a.md", "two", "three");
    open.type_over("a.md", "three", "two");
    open.drafts.save().unwrap();
    assert_eq!(
        open.history("a.md"),
        [(Cause::Start, "one".into()), (Cause::Pause, "one two".into())]
    );
    desk.put("a.md", "four");
    let id = open.show("a.md").id;
    assert_eq!(open.history("a.md")[1..], [(Cause::Reload, "one two".into())]);
    assert_eq!(open.history.versions(id).unwrap()[0].words, 2);
}

#[test]
fn restoring_keeps_the_text_that_it_replaces_and_suggestions_keep_their_places() {
    let desk = Desk::with(&[("a.md", &TEXT.replace('\n', "\r\n"))]);
    let open = desk.open();
    open.review.accept(&open.suggest("a.md", "cat", "great tiger")).unwrap();
    let (id, ids) = (open.draft("a.md"), open.suggest("a.md", "owls", "larks"));
    open.history.restore(id, VersionId(1)).unwrap();
    assert_eq!(desk.read("a.md"), TEXT.replace('\n', "\r\n"));
    assert_eq!(open.history("a.md")[1], (Cause::Restore, TEXT.replace("cat", "great tiger")));
    open.review.accept(&ids).unwrap();
    assert_eq!(
        open.history.restore(id, VersionId(9)),
        Err(Error::NoVersion { path: "a.md".into(), id: 9 })
    );
}

#[test]
fn a_deleted_draft_can_be_restored_after_a_restart() {
    let desk = Desk::with(&[("part/a.md", TEXT)]);
    let open = desk.open();
    let id = open.show("part/a.md").id;
    fs::remove_dir_all(desk.path("part")).unwrap();
    open.editor.open(id).unwrap();
    open.close().unwrap();
    let open = desk.open();
    assert_eq!(open.history("part/a.md"), [(Cause::Deleted, TEXT.to_owned())]);
    open.history.restore(id, VersionId(1)).unwrap();
    assert_eq!((&*desk.read("part/a.md"), open.paths().len()), (TEXT, 1));
}

#[test]
fn a_comparison_folds_the_paragraphs_that_did_not_change() {
    let desk = Desk::with(&[("a.md", &format!("{TEXT}\nFour hens.\n"))]);
    let open = desk.open();
    open.type_over("a.md", "dogs", "wolves");
    let passages = open.history.compare(open.draft("a.md"), VersionId(1)).unwrap();
    let [
        DiffBlock::Folded { paragraphs: 1, .. },
        DiffBlock::Changed { runs },
        DiffBlock::Folded { paragraphs: 2, text: folded },
    ] = &passages[..]
    else {
        panic!("{passages:?}")
    };
    assert_eq!(folded, "Three owls.\n\nFour hens.");
    let runs: Vec<_> = runs.iter().map(|run| (run.kind, &*run.text)).collect();
    assert_eq!(
        runs,
        [
            (RunKind::Same, "Two "),
            (RunKind::Del, "dogs"),
            (RunKind::Ins, "wolves"),
            (RunKind::Same, ".")
        ]
    );
}

fn size_of(folder: &Path) -> u64 {
    let entries = folder.read_dir().expect("a folder").flatten().map(|entry| entry.path());
    entries
        .map(|path| {
            if path.is_dir() {
                size_of(&path)
            } else {
                path.metadata().map_or(0, |file| file.len())
            }
        })
        .sum()
}

/// 30,000 keystrokes, each journalled, in 30 stretches with a pause after each.
#[test]
fn a_days_typing_in_a_novel_adds_under_twenty_megabytes() {
    let novel: String =
        (0..25_000).map(|n| format!("第{n:05}段：{}\n", "夜里下了雪。".repeat(5))).collect();
    assert!(novel.len() > 2_500_000);
    let desk = Desk::with(&[("a.txt", &novel)]);
    let open = desk.open();
    let id = open.draft("a.txt");
    let (mut version, mut caret, mut most) = (0, 400_000, 0);
    for _ in 0..30 {
        for letter in "他推开门，雪已经停了".chars().cycle().take(1_000) {
            let splice =
                Splice { from: Utf16(caret), to: Utf16(caret), insert: letter.to_string() };
            let step = Step { splices: vec![splice], effects: vec![] };
            (version, caret) =
                (open.editor.push(id, version, "page", vec![step]).unwrap(), caret + 1);
        }
        open.drafts.save().unwrap();
        (caret, most) = (caret + 500, most.max(size_of(&desk.top().join("data"))));
    }
    println!("the data folder grew to {most} bytes");
    assert!(most < 20_000_000, "{most}");
    assert!(open.history.text(id, VersionId(1)).unwrap() == novel);
    assert!(open.history.text(id, VersionId(31)).unwrap() == desk.read("a.txt"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_version_reads_back_and_compares_truly(
        edits in vec((0..60_usize, 0..6_usize, select(&["", "night ", "\n\n", "雪。", "👩‍👧", "e\u{301}"][..])), 1..25),
    ) {
        let mut texts = vec![TEXT.repeat(4)];
        let desk = Desk::with(&[("a.md", &texts[0])]);
        let open = desk.open();
        for (at, length, new) in edits {
            let mut letters: Vec<_> = open.show("a.md").text.chars().collect();
            let at = at.min(letters.len());
            letters.splice(at..letters.len().min(at + length), new.chars());
            texts.push(letters.into_iter().collect());
            open.type_over("a.md", &texts[texts.len() - 2], &texts[texts.len() - 1]);
            open.drafts.save().unwrap();
        }
        drop(open);
        texts.dedup();
        let open = desk.open();
        prop_assert_eq!(&open.history("a.md").into_iter().map(|(_, text)| text).collect::<Vec<_>>(), &texts);
        for passage in open.history.compare(open.draft("a.md"), VersionId(1)).unwrap() {
            let DiffBlock::Changed { runs } = passage else { continue };
            let without = |kind| runs.iter().filter(|run| run.kind != kind).map(|run| &*run.text).collect::<String>();
            prop_assert!(texts[0].contains(&without(RunKind::Ins)));
            prop_assert!(texts[texts.len() - 1].contains(&without(RunKind::Del)));
        }
    }
}
