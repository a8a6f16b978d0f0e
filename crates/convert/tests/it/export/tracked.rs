//! Rejecting every tracked change gives the original's export, and accepting gives the proposal's.

use burnish_convert::{Chapter, Proposal};
use burnish_draft::Comment;
use burnish_draft::prose::{Replacement, Syntax, hunks, paragraphs};
use burnish_draft::reading::Reading;
use burnish_test_support::programs::pandoc;
use burnish_test_support::samples;

use super::{assert_same, chapter, export, losses};
use crate::archive::part;

fn proposal(author: &str, reason: &str, hunks: Vec<Replacement>) -> Proposal {
    Proposal { author: author.into(), reason: reason.into(), hunks }
}

fn swap(text: &str, old: &str, new: &str) -> Vec<Replacement> {
    let start = text.find(old).expect("the text holds it");
    vec![Replacement { range: start..start + old.len(), text: new.into() }]
}

pub(super) fn proposing(old: &str, hunks: Vec<Replacement>) -> Chapter {
    let proposals = hunks.into_iter().map(|hunk| proposal("Burnish", "Why.", vec![hunk])).collect();
    Chapter { proposals, ..chapter(old) }
}

pub(super) fn applied(text: &str, hunks: &[Replacement]) -> String {
    let mut text = text.to_owned();
    hunks.iter().rev().for_each(|hunk| text.replace_range(hunk.range.clone(), &hunk.text));
    text
}

fn read(chapter: Chapter, changes: &str, format: &str) -> String {
    pandoc(&export(&[chapter]).bytes, &["-f", "docx", "-t", format, "--track-changes", changes])
}

/// `view` is what of pandoc's reading is compared.
#[track_caller]
fn check(tracked: &Chapter, old: &str, new: &str, format: &str, view: fn(String) -> String) {
    let [old, new] = [old, new].map(|text| view(read(chapter(text), "accept", format)));
    assert_ne!(old, new);
    assert_same(&view(read(tracked.clone(), "reject", format)), &old, "rejected");
    assert_same(&view(read(tracked.clone(), "accept", format)), &new, "accepted");
}

/// Pandoc puts a space where paragraphs join, leaves the shell of a row or an item that goes, and
/// carries words past a heading that they should join. So only the letters are compared.
fn letters(plain: String) -> String {
    let mut letters: Vec<_> = plain.chars().filter(|c| c.is_alphabetic()).collect();
    letters.sort_unstable();
    String::from_iter(letters)
}

/// A column is as wide as the words of both texts need, and pandoc closes emphasis at a space
/// before a change.
fn evened(markdown: String) -> String {
    let unpadded = |line: &str| match line.starts_with('|') {
        true => line.replace([' ', '-'], ""),
        false => line.replace("** **", " ").replace("* *", " "),
    };
    markdown.lines().map(unpadded).collect::<Vec<_>>().join("\n")
}

/// About one edit in `every` characters, each chosen by `edit` from the character that it is at.
fn seeded(
    text: &str,
    every: usize,
    edit: impl Fn(&mut fastrand::Rng, usize) -> Option<Replacement>,
) -> Vec<Replacement> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut hunks: Vec<Replacement> = Vec::new();
    for (at, _) in text.char_indices() {
        if random.usize(..every) == 0 && hunks.last().is_none_or(|last| last.range.end < at) {
            hunks.extend(edit(&mut random, at));
        }
    }
    hunks
}

#[test]
fn pandoc_rejects_and_accepts_reworded_articles_exactly() {
    for (name, text) in samples::articles() {
        let prose = paragraphs(&text, Syntax::Markdown);
        let reading = Reading::of(&text, Syntax::Markdown);
        let hunks = seeded(&text, 25, |random, at| {
            let word: String =
                text[at..].chars().take_while(|c| c.is_alphabetic()).take(4).collect();
            let is_prose = prose.iter().any(|range| range.contains(&at)) && reading.is_prose(at);
            // Rewording a link that is its own label would undo the link.
            let is_prose = is_prose && text[..at].rfind('[') <= text[..at].rfind(']');
            let (length, new) =
                random.choice([(word.len(), "渡口"), (0, "and so"), (word.len(), "x")])?;
            (is_prose && !word.is_empty())
                .then(|| Replacement { range: at..at + length, text: new.into() })
        });
        assert!(hunks.len() > 10, "{name}");
        let new = applied(&text, &hunks);
        check(&proposing(&text, hunks), &text, &new, "gfm+footnotes", evened);
    }
}

#[test]
fn pandoc_finds_the_words_of_both_texts_after_edits_of_every_kind() {
    let inserts = [
        "",
        "新的",
        "\n\n",
        "\n\n## Added\n\n",
        "\n- item\n",
        " **bold** ",
        " [a](https://example.com) ",
        "\n\n> ",
        "[^x]\n\n[^x]: Noted.\n\n",
        "\n\n|a|b|\n|-|-|\n|c|d|\n\n",
    ];
    for (_, text) in samples::articles() {
        let hunks = seeded(&text, 150, |random, at| {
            let end = text.floor_char_boundary(at + random.choice([0, 6, 90])?);
            Some(Replacement { range: at..end, text: random.choice(inserts)?.into() })
        });
        let new = applied(&text, &hunks);
        check(&proposing(&text, hunks), &text, &new, "plain", letters);
    }
}

#[test]
fn pandoc_rejects_and_accepts_changes_of_markup_exactly() {
    for (old, new) in [
        ("", "Wholly new.\n\n第二段。"),
        ("One.\n\nTwo.\n\nThree.", "One.\n\nThree.\n\nFour."),
        ("First. Second.", "First.\n\nSecond."),
        ("The end.", "A start.\n\nAn end."),
        ("A plain word, *and* one.", "A **plain** word, and one."),
        ("# Old title\n\n- a cat\n- b", "# New title\n\n- a dog\n- b"),
        (
            "Fog.[^1] Rain.\n\n[^1]: At dawn.",
            "Fog.[^1] Rain.[^2]\n\n[^1]: At dusk.\n\n[^2]: Later.",
        ),
        ("|a|b|\n|-|-|\n|cat|d|", "|a|b|\n|-|-|\n|dog|d|"),
        ("See [the old map](https://example.com).", "See [the new map](https://example.com)."),
    ] {
        check(&proposing(old, hunks(old, new)), old, new, "gfm+footnotes", |it| it);
    }
}

fn changes(chapter: Chapter) -> String {
    read(chapter, "all", "markdown").replace(" date=\"2026-03-01T09:30:00Z\"", "")
}

#[test]
fn changes_keep_their_authors_and_neighbours_share_a_reason() {
    let text = "The old grey ferry left late.";
    let proposals = vec![
        proposal("Burnish", "Plainer.", swap(text, "old ", "")),
        proposal("Burnish", "Plainer.", swap(text, "ferry", "boat")),
        proposal("Wen", "", swap(text, "late", "early")),
    ];
    assert_eq!(
        changes(Chapter { proposals, ..chapter(text) }),
        "The [Plainer.]{.comment-start id=\"0\" author=\"Burnish\"}[old]{.deletion author=\"Burnish\"} grey \
         [ferry]{.deletion author=\"Burnish\"}[boat]{.insertion author=\"Burnish\"}[]{.comment-end id=\"0\"} left \
         [late]{.deletion author=\"Wen\"}[early]{.insertion author=\"Wen\"}.\n"
    );
}

#[test]
fn a_margin_note_surrounds_its_passage_and_one_in_a_footnote_its_mark() {
    let text = "夜里下了**大雪**。[^1]\n\nNext.\n\n[^1]: Source.";
    let note = |words: &str| Comment {
        author: "Wen".into(),
        range: swap(text, words, "")[0].range.clone(),
        text: "?".into(),
    };
    assert_eq!(
        changes(Chapter { comments: vec![note("里下"), note("Source")], ..chapter(text) }),
        "夜[?]{.comment-start id=\"0\" author=\"Wen\"}里下[]{.comment-end id=\"0\"}了**大雪**。\
         [?]{.comment-start id=\"1\" author=\"Wen\"}[^1][]{.comment-end id=\"1\"}\n\nNext.\n\n[^1]: Source.\n"
    );
}

#[test]
fn revisions_since_a_version_combine_with_suggestions() {
    let (earlier, text) =
        ("The ferry left the quay.\n\nIt rained.", "The slow ferry left the quay.");
    let tracked = Chapter {
        since: Some((earlier.into(), "Wen".into())),
        ..proposing(text, swap(text, "slow", "last"))
    };
    check(&tracked, earlier, "The last ferry left the quay.", "gfm", |it| it);
    let docx = export(&[tracked]).bytes;
    assert!(part(&docx, "docProps/custom.xml").contains("name=\"Burnish since\"><vt:lpwstr>Wen<"));
    let xml = part(&docx, "word/document.xml");
    let around = xml.split("<w:ins ").find(|insertion| insertion.contains(">slow<")).unwrap();
    assert!(around.find("\"Wen\"").unwrap() < around.find("<w:del ").unwrap(), "{around}");
}

#[test]
fn a_suggestion_that_word_cannot_show_is_listed() {
    let text = "---\ntags: Ferry\n---\n\nFog.";
    let written = export(&[proposing(text, swap(text, "Ferry", "Boat"))]);
    assert_eq!(
        losses(&written)[1],
        "draft.md: a change alters nothing that Word shows, and is left out: “Ferry → Boat”"
    );
    assert!(!part(&written.bytes, "word/comments.xml").contains("Why."));
}
