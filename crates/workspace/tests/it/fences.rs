//! A selection keeps a round's changes inside it.

use burnish_workspace::{EditError, Source};

use crate::desk::{Desk, Open, source};

const TEXT: &str = "He waited. It rained.\n\nHe waited. The cat sat. Dusk fell.\n\nHe waited.\n";

fn fenced(open: &Open, words: &str) -> Source {
    let id = open.draft("a.md");
    let (from, to) = open.texts.locate(id, words).expect("the words are there");
    Source { fence: open.notes.fence(id, from, to).ok(), ..source() }
}

#[test]
fn changes_outside_are_refused_in_every_draft_but_a_quotation_may_reach_outside() {
    let desk = Desk::with(&[("a.md", TEXT), ("b.md", TEXT)]);
    let open = desk.open();
    let source = fenced(&open, "The cat sat.");
    for outcome in [
        open.offer("a.md", "sat. Dusk", "lay. Night", source.clone()),
        open.offer("b.md", "cat", "lynx", source.clone()),
        open.proposals.write(&open.catalog.resolve("new.md").unwrap(), "Snow.", source.clone()),
    ] {
        assert!(matches!(outcome, Err(EditError::Fenced)));
    }
    open.offer("a.md", "cat sat. Dusk fell.", "lynx sat. Dusk fell.", source).unwrap();
    assert_eq!(open.text("a.md").unwrap(), TEXT.replace("cat", "lynx"));
    assert_eq!(open.paths(), ["a.md", "b.md"]);
}

#[test]
fn an_insertion_at_an_edge_is_inside_and_the_fence_takes_it_in_when_accepted() {
    for (old, new) in [
        ("The cat sat.", "The cat sat. It purred."),
        ("The cat sat.", "Hush now. The cat sat."),
        ("sat. Dusk", "sat. It purred. Dusk"),
    ] {
        let desk = Desk::with(&[("a.md", TEXT)]);
        let open = desk.open();
        let made = open.offer("a.md", old, new, fenced(&open, "The cat sat.")).unwrap();
        open.review.accept(&made.ids).unwrap();
        assert_eq!(desk.read("a.md"), TEXT.replace(old, new));
        assert!(open.noted("a.md")[0].len() > "The cat sat.".len());
    }
}

#[test]
fn a_quotation_that_stands_once_inside_is_unique_and_replace_all_stays_inside() {
    for all in [false, true] {
        let desk = Desk::with(&[("a.md", TEXT)]);
        let open = desk.open();
        let source = fenced(&open, "He waited. The cat sat.");
        open.proposals
            .edit(&open.catalog.resolve("a.md").unwrap(), "He waited.", "He left.", all, source)
            .unwrap();
        assert_eq!(open.text("a.md").unwrap(), TEXT.replace("waited. The", "left. The"));
    }
}

#[test]
fn a_fence_grows_with_typing_and_holds_after_a_restart_and_a_release() {
    let desk = Desk::with(&[("a.md", "The cat sat.\n\nDusk fell.")]);
    let open = desk.open();
    let source = fenced(&open, "The cat sat.");
    open.type_over("a.md", "", "Look. ");
    open.type_over("a.md", "cat", "fat cat");
    drop(open);
    let open = desk.open();
    assert_eq!(open.noted("a.md"), ["Look. The fat cat sat."]);
    open.notes.release_fences(&[source.fence.unwrap()]).unwrap();
    assert!(open.noted("a.md").is_empty());
    open.offer("a.md", "Look", "See", source.clone()).unwrap();
    assert!(matches!(open.offer("a.md", "Dusk", "Night", source), Err(EditError::Fenced)));
}

#[test]
fn a_sentence_at_either_end_can_be_cut_and_a_whole_selection_too() {
    let without_cat = TEXT.replace("The cat sat. ", "");
    for (selected, left) in [
        ("He waited. The cat sat.", &without_cat),
        ("The cat sat. Dusk fell.", &without_cat),
        ("The cat sat.", &TEXT.replace("The cat sat.", "")),
    ] {
        let desk = Desk::with(&[("a.md", TEXT)]);
        let open = desk.open();
        open.offer("a.md", "The cat sat. ", "", fenced(&open, selected)).unwrap();
        assert_eq!(&open.text("a.md").unwrap(), left);
    }
}

#[test]
fn edits_in_one_section_of_a_long_draft_do_what_they_would_with_no_fence() {
    let paragraph =
        |number| format!("“Boat {number} was late,” 她说。\nIt rained on {number}.\n\n");
    let part = |numbers: std::ops::Range<u32>| String::from_iter(numbers.map(paragraph));
    let code = format!("```\n{}```\n\n", "let a = 1;\n\n".repeat(1000));
    let text = [part(0..300), code, part(300..900)].concat();
    let edits = [
        // The first two have no fence, and one lies across the edge of what is read for the rest.
        (part(440..480), "All were late.\n\n".to_owned()),
        ("Boat 899 was".into(), "Boat 899 is".into()),
        ("Boat 301 was late".into(), "Boat 301 was \"late\"".into()),
        ("Boat 300 was late".into(), "Boat 300 was very late".into()),
        ("was very late".into(), "was 2 hours late".into()),
        ("301 was “late”".into(), "301 was late".into()),
        ("It rained on 302.".into(), "It snowed on 302.".into()),
        ("Boat 303 was late".into(), "Boat 303 was lost".into()),
        ("Boat 304 was lat,".into(), "Boat 304".into()),
    ];
    let [free, within] = [false, true].map(|is_fenced| {
        let desk = Desk::with(&[("a.md", &text)]);
        let open = desk.open();
        open.lock_words("a.md", "303 was late");
        let section = if is_fenced { fenced(&open, &part(300..320)) } else { source() };
        let outcomes = edits.iter().enumerate().map(|(index, (old, new))| {
            let source = if index < 2 { source() } else { section.clone() };
            open.offer("a.md", old, new, source).map(|it| it.ids).map_err(|it| it.to_string())
        });
        let (outcomes, shown) = (Vec::from_iter(outcomes), open.show("a.md").suggestions);
        drop(open);
        assert_eq!(desk.open().show("a.md").suggestions, shown);
        (outcomes, shown)
    });
    assert_eq!(free, within);
    assert_eq!(within.1.len(), 4);
}
