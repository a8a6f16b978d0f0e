//! Warnings, adjusting, and taking back a round.

use burnish_draft::wire::{Effect, Splice};
use burnish_draft::{Origin, State, SuggestionId, Utf16};
use burnish_workspace::wire::{Cause, UndoCounts};

use crate::desk::{Desk, Open, in_round, source};

const TEXT: &str = "One cat.\n\nTwo dogs.\n\nThree owls.\n\nIt cost 40 pounds.\n";

fn waiting(open: &Open) -> Vec<SuggestionId> {
    open.review.pending().expect("a list").iter().map(|listed| listed.suggestion.id).collect()
}

#[test]
fn a_warning_is_against_the_accepted_text_and_is_stored() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.suggest("a.md", "cat", "lynx");
    open.suggest("a.md", "40", "50");
    open.suggest("a.md", "50", "60");
    drop(open);
    let [plain, number] = &desk.open().show("a.md").suggestions[..] else { panic!("two") };
    assert!(plain.warnings.is_empty());
    assert!(number.warnings[0].old.contains("40") && number.warnings[0].new.contains("60"));
}

#[test]
fn the_record_has_both_the_suggested_wording_and_the_writers_own() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    let id = open.suggest("a.md", "cat", "lynx")[0];
    let own = Splice { from: Utf16(4), to: Utf16(7), insert: "tiger".to_owned() };
    open.step("a.md", vec![own], Effect::Adjust { id });
    open.close().unwrap();
    assert_eq!(desk.read("a.md"), TEXT.replace("cat", "tiger"));
    let made = desk.open().review.outcomes(7).unwrap().remove(0);
    assert_eq!(
        (made.state, &*made.new, made.adjusted),
        (State::Accepted, "lynx", Some("tiger".into()))
    );
}

#[test]
fn every_round_knows_what_was_accepted_from_it_though_all_were_accepted_at_once() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.suggest("a.md", "cat", "lynx");
    open.offer("a.md", "owls", "larks", in_round(7, 2)).unwrap();
    assert_eq!(open.review.accepted_from(7, 2), Ok(vec![]));
    open.review.accept(&waiting(&open)).unwrap();
    for round in [1, 2] {
        assert_eq!(open.review.accepted_from(7, round), Ok(vec![(open.show("a.md").id, 1)]));
    }
}

#[test]
fn undoing_a_round_suggests_its_inverse_and_later_work_stays() {
    let desk = Desk::with(&[("a.md", TEXT), ("b.md", "Snow fell.")]);
    let open = desk.open();
    for (name, old, new) in
        [("a.md", "cat", "lynx"), ("a.md", "dogs", "wolves"), ("b.md", "Snow", "Rain")]
    {
        open.review.accept(&open.suggest(name, old, new)).unwrap();
    }
    open.review.accept(&open.offer("a.md", "owls", "larks", in_round(7, 2)).unwrap().ids).unwrap();
    open.type_over("a.md", "wolves", "foxes");
    assert_eq!(open.review.undo_round(7, 1), Ok(UndoCounts { proposed: 2, skipped: 1 }));
    assert_eq!(open.review.undo_round(7, 1).unwrap().proposed, 0);
    assert_eq!(desk.read("b.md"), "Rain fell.");
    open.review.accept(&waiting(&open)).unwrap();
    assert_eq!(desk.read("a.md"), TEXT.replace("dogs", "foxes").replace("owls", "larks"));
    assert_eq!(desk.read("b.md"), "Snow fell.");
}

#[test]
fn taking_back_an_accepted_new_draft_leaves_no_file() {
    let desk = Desk::with(&[("empty.md", "")]);
    let open = desk.open();
    for name in ["new.md", "empty.md"] {
        let id = open
            .proposals
            .write(&open.catalog.resolve(name).unwrap(), "Snow.", source())
            .unwrap()
            .ids[0];
        open.review.accept(&[id]).unwrap();
        let cut = Splice { from: Utf16(0), to: Utf16(5), insert: String::new() };
        open.step(name, vec![cut], Effect::Unresolve { id });
    }
    open.close().unwrap();
    assert_eq!(desk.names(), ["empty.md"]);
    let open = desk.open();
    open.review.accept(&waiting(&open)).unwrap();
    assert_eq!(desk.read("new.md"), "Snow.");
    open.review.undo_round(7, 1).unwrap();
    open.review.accept(&waiting(&open)).unwrap();
    assert_eq!((desk.names(), open.paths()), (vec!["empty.md".into()], vec!["empty.md".into()]));
}

#[test]
fn a_new_draft_that_the_writer_empties_keeps_its_file() {
    let asides: [fn(&Open); 4] = [
        |_| {},
        |open| _ = open.suggest("new.md", "Snow.", "Snow. Rain."),
        |open| open.review.reject(&open.suggest("new.md", "Snow.", "Snow. Rain.")).unwrap(),
        |open| {
            open.review
                .accept(&open.offer("new.md", "Snow", "Hail", in_round(7, 2)).unwrap().ids)
                .unwrap();
            open.review.undo_round(7, 2).unwrap();
            open.review.accept(&waiting(open)).unwrap();
        },
    ];
    for aside in asides {
        let desk = Desk::with(&[]);
        let open = desk.open();
        let path = open.catalog.resolve("new.md").unwrap();
        open.review.reject(&open.proposals.write(&path, "Sleet.", source()).unwrap().ids).unwrap();
        open.review.accept(&open.proposals.write(&path, "Snow.", source()).unwrap().ids).unwrap();
        aside(&open);
        open.type_over("new.md", "Snow.", "");
        open.close().unwrap();
        assert_eq!(desk.read("new.md"), "");
    }
}

#[test]
fn rewinding_rejects_the_later_rounds_suggestions_and_they_bar_nothing() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    let first = open.suggest("a.md", "cat", "lynx");
    open.review.reject(&open.offer("a.md", "dogs", "wolves", in_round(7, 2)).unwrap().ids).unwrap();
    open.offer("a.md", "owls", "hens", in_round(7, 3)).unwrap();
    open.offer("a.md", "hens", "larks", in_round(7, 3)).unwrap();
    open.review.rewind(7, 2).unwrap();
    drop(open);
    let open = desk.open();
    assert_eq!((waiting(&open), open.review.outcomes(7).unwrap().len()), (first, 1));
    let rejected = open.review.rejected(open.draft("a.md")).unwrap();
    assert_eq!(
        rejected.into_iter().map(|view| view.origin).collect::<Vec<_>>(),
        [Origin::Rewound, Origin::Rewound]
    );
    assert_eq!(open.offer("a.md", "dogs", "wolves", in_round(7, 2)).unwrap().ids.len(), 1);
}

#[test]
fn a_version_from_a_rewound_round_is_not_put_down_to_the_round_that_takes_its_number() {
    let desk = Desk::with(&[("a.md", TEXT)]);
    let open = desk.open();
    open.review.accept(&open.suggest("a.md", "cat", "lynx")).unwrap();
    open.review.rewind(7, 1).unwrap();
    open.review.accept(&open.suggest("a.md", "dogs", "wolves")).unwrap();
    let causes: Vec<_> = open.history("a.md").into_iter().map(|(cause, _)| cause).collect();
    assert_eq!(causes, [0, 1].map(|round| Cause::Round { session: 7, round }));
}

#[test]
fn the_words_around_a_listed_suggestion_are_whole() {
    let line = "Notwithstanding considerable misgivings, everybody boarded the ferry without complaining about overcrowding afterwards.";
    let desk = Desk::with(&[("a.md", line)]);
    let open = desk.open();
    open.suggest("a.md", "ferry", "boat");
    let listed = open.review.pending().unwrap().remove(0);
    assert_eq!(listed.before, "…misgivings, everybody boarded the ");
    assert_eq!(listed.after, " without complaining about overcrowding…");
}
