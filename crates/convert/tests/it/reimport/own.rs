//! What Burnish itself put in a file gives nothing when it comes back.

use burnish_convert::flow::Revision;
use burnish_convert::{Chapter, Loss, Proposal, Sent, Stamp, WordFile, read_docx, reimport};
use burnish_draft::Comment;
use burnish_draft::prose::{Replacement, hunks};

use super::{
    accept, assert_nothing, bring_back, exported, listed, markdown, on_disk, returned, sent,
    tracked,
};

const TEXT: &str = "The ferry left at dawn with _nobody_ aboard.\n\nIt came back at dusk.\n";

fn with_suggestions() -> [Chapter; 1] {
    let proposal = |old, new| Proposal {
        author: "Burnish".into(),
        reason: "Plainer.".into(),
        hunks: hunks(TEXT, &TEXT.replace(old, new)),
    };
    let proposals = vec![proposal("dawn", "six"), proposal("dusk.", "dusk.\n\nNobody saw it.")];
    let comments = vec![Comment { author: "Writer".into(), range: 4..9, text: "Which?".into() }];
    [Chapter { proposals, comments, ..markdown(TEXT) }]
}

#[test]
fn suggestions_give_nothing_whether_they_were_left_accepted_or_rejected_in_word_or_here() {
    let drafts = with_suggestions();
    let file = exported(&drafts);
    let accepted = TEXT.replace("dawn", "six") + "\nNobody saw it.\n";
    let decided = Sent { now: accepted, pending: Vec::new(), ..sent(&drafts[0]) };
    for flow in [file.flow.clone(), file.flow.accepted(), file.flow.rejected()] {
        let file = WordFile { flow, ..file.clone() };
        for draft in [sent(&drafts[0]), decided.clone()] {
            let back = reimport(&file, &[draft], on_disk).expect("it is this one");
            assert_eq!((&back.marks[0].changes, &back.marks[0].comments), (&vec![], &vec![]));
        }
    }
}

#[test]
fn a_suggestion_that_was_rejected_in_word_is_reported_and_one_that_was_accepted_is_not() {
    let drafts = with_suggestions();
    let file = exported(&drafts);
    let reported = |flow| {
        let losses = bring_back(&WordFile { flow, ..file.clone() }, &drafts).losses;
        losses.iter().map(Loss::to_string).collect::<Vec<_>>()
    };
    let line = "draft: a suggestion was rejected in the file, and still waits in the draft";
    assert_eq!(
        reported(file.flow.rejected()),
        [format!("{line}: “dawn” → “six”"), format!("{line}: “” → “Nobody saw it.”")]
    );
    assert_eq!([reported(file.flow.accepted()), reported(file.flow.clone())], [[""; 0]; 2]);
}

#[test]
fn the_editors_change_is_found_in_a_sentence_whose_suggestion_they_accepted() {
    let drafts = with_suggestions();
    let edited = TEXT.replace("ferry left at dawn", "boat left at six").replace("aboard", "there");
    let back = bring_back(&returned(&drafts, &[markdown(&edited)]), &drafts);
    assert_eq!(listed(TEXT, &back.marks[0]), ["?: ferry → boat", "?: aboard → there"]);
}

#[test]
fn an_editor_who_works_in_the_minute_of_the_export_is_not_taken_for_burnish() {
    let drafts = with_suggestions();
    let [Chapter { comments, .. }] = drafts.clone();
    let reply =
        Comment { author: "Ann".into(), text: "The old one.".into(), ..comments[0].clone() };
    let comments = vec![comments[0].clone(), reply.clone()];
    let mut file =
        exported(&[Chapter { comments, ..tracked(&drafts[0], &TEXT.replace("came", "went")) }]);
    file.stamp = exported(&drafts).stamp;
    let marks = &bring_back(&file, &drafts).marks[0];
    assert_eq!(
        (listed(TEXT, marks), &marks.comments),
        (vec!["Ann: came → went".into()], &vec![reply])
    );
}

#[test]
fn a_change_that_bears_no_name_is_given_none() {
    let drafts = [markdown(TEXT)];
    let since = Some((TEXT.into(), String::new()));
    let file = returned(&drafts, &[Chapter { since, ..markdown(&TEXT.replace("came", "went")) }]);
    assert_eq!(listed(TEXT, &bring_back(&file, &drafts).marks[0]), ["?: came → went"]);
}

#[test]
fn a_cut_inside_a_suggestion_is_reported() {
    let drafts = with_suggestions();
    let mut file = exported(&drafts);
    let run = file.flow.paragraphs[0].runs.iter_mut().find(|run| run.tracked.inserted.is_some());
    let ann = Revision { author: "Ann".into(), date: String::new() };
    run.expect("it is tracked").tracked.deleted = Some(ann);
    let loss = Loss::CutFromSuggestion { author: "Ann".into(), excerpt: "six".into() };
    assert_eq!(bring_back(&file, &drafts).losses, [loss]);
}

#[test]
fn the_writers_revisions_give_nothing_unless_the_editor_rejected_them() {
    let drafts = [tracked(&markdown(&TEXT.replace("dawn", "noon")), TEXT)];
    let mut file = exported(&drafts);
    assert_nothing(&bring_back(&file, &drafts), &drafts, "");
    file.flow = file.flow.rejected();
    assert_eq!(listed(TEXT, &bring_back(&file, &drafts).marks[0]), ["?: dawn → noon"]);
}

#[test]
fn a_file_gives_nothing_once_its_changes_are_waiting_or_accepted() {
    let drafts = [markdown(TEXT)];
    let edited = TEXT.replace("dawn with", "first light, with") + "\nThe lamps were lit.\n";
    let untracked = returned(&drafts, &[markdown(&edited)]);
    let first = &bring_back(&untracked, &drafts).marks[0].changes;
    assert_eq!(accept(TEXT, first.iter()), edited);
    let waiting = first
        .iter()
        .map(|(_, it)| vec![Replacement { range: it.range.clone(), text: it.new.clone() }]);
    let draft = Sent { pending: waiting.collect(), ..sent(&drafts[0]) };
    assert_nothing(
        &reimport(&untracked, &[draft], on_disk).expect("it is this one"),
        &drafts,
        "waiting",
    );

    let mut unstamped = exported(&[tracked(&drafts[0], &edited)]);
    unstamped.stamp = None;
    let drafts = [markdown(&edited)];
    assert_nothing(&bring_back(&unstamped, &drafts), &drafts, "accepted");
}

/// A file may be with an editor for months. This one is as the first release wrote it, and never
/// changes.
#[test]
fn a_file_from_an_earlier_release_is_known_by_its_stamp_and_gives_nothing() {
    let drafts = [markdown("# The ferry\n\nThe boat was was late. 夜里下了雪。\n")];
    let file = read_docx(include_bytes!("export-1.docx")).expect("it is a Word file");
    let stamp = file.stamp.as_ref().expect("it has a stamp");
    assert_eq!(stamp.chapters, [Stamp::fingerprint(&drafts[0].text)]);
    assert_nothing(&bring_back(&file, &drafts), &drafts, "");
}

/// As the last, with the stamp that knows its pictures and comments.
#[test]
fn a_file_whose_stamp_has_pictures_gives_nothing_though_they_are_gone_from_the_disk() {
    let drafts = [markdown("The boat was late.\n\n![A dot](dot.png)\n")];
    let file = read_docx(include_bytes!("export-2.docx")).expect("it is a Word file");
    let stamp = file.stamp.as_ref().expect("it has a stamp");
    assert_eq!((stamp.pictures.len(), stamp.comments.len(), file.comments.len()), (1, 1, 1));
    let back = reimport(&file, &[sent(&drafts[0])], |_, _| None).expect("it is this one");
    assert_nothing(&back, &drafts, "");
}

#[test]
fn the_editors_words_are_found_in_an_item_that_they_renumbered_and_the_writer_has_typed_in() {
    let drafts = [markdown("1. Untie the rope.\n2. Row to the far bank.\n3. Land there.\n")];
    let file = returned(&drafts, &[markdown("1. Sail to the far bank.\n2. Land there.\n")]);
    let draft = Sent { now: drafts[0].text.replace("far bank", "far shore"), ..sent(&drafts[0]) };
    let back = reimport(&file, &[draft], on_disk).expect("it is this one");
    assert!(accept(&drafts[0].text, back.marks[0].changes.iter()).starts_with("1. Sail to"));
}

#[test]
fn a_suggested_picture_that_was_accepted_in_word_is_not_the_editors_swap() {
    let text = "The ferry left.\n\n![A dot](dot.png)\n";
    let hunks = hunks(text, &text.replace("dot.png", "spot.png"));
    let proposals = vec![Proposal { author: "Burnish".into(), reason: "Clearer.".into(), hunks }];
    let drafts = [Chapter { proposals, ..markdown(text) }];
    let file = exported(&drafts);
    let file = WordFile { flow: file.flow.accepted(), ..file };
    assert_nothing(&bring_back(&file, &drafts), &drafts, "");
}
