//! Tracked changes arrive as suggestions.

use burnish_convert::{Feature, write_markdown};
use burnish_draft::markdown::blocks;
use proptest::prelude::*;

use super::markdown::seeded;
use super::*;

fn by(kind: &str, author: &str, runs: &str) -> String {
    format!(r#"<w:{kind} w:author="{author}">{runs}</w:{kind}>"#)
}

fn ins(runs: &str) -> String {
    by("ins", "Editor", runs)
}

fn del(runs: &str) -> String {
    by("del", "Editor", runs)
}

fn mark(change: &str) -> String {
    format!("<w:rPr>{change}</w:rPr>")
}

#[track_caller]
fn check(docx: Docx, rejected: &str, changes: &[(&str, &str)]) {
    let draft = docx.draft();
    assert_eq!(draft.text, format!("{rejected}\n"));
    let changes: Vec<_> = changes.iter().map(|&(old, new)| ("Editor", old, new)).collect();
    assert_eq!(suggestions(&draft), changes);
    assert_eq!(draft.losses, []);
}

#[test]
fn a_deletion_and_the_insertion_beside_it_are_one_suggestion() {
    let runs =
        ["{The }", &del("{cat}"), &ins("{cart}"), "{ stood}", &ins("{ still}"), "{.}"].concat();
    check(Docx::of(&p("", &runs)), "The cat stood.", &[("cat", "cart"), ("", " still")]);
}

#[test]
fn changes_by_two_people_stay_apart_unless_they_touch() {
    let runs = [&del("{a}"), "{ }", &by("del", "Reader", "{b}"), &ins("{c}"), "{.}"].concat();
    let draft = Docx::of(&p("", &format!("{{So }}{runs}"))).draft();
    assert_eq!(suggestions(&draft), [("Editor", "a", ""), ("Reader, Editor", "b", "c")]);
}

#[test]
fn a_deletion_inside_an_insertion_is_in_neither_text_and_is_listed() {
    let runs = "{Go}".to_owned() + &ins(&format!("{{ on}}{}", by("del", "Reader", "{ and on}")));
    let draft = Docx::of(&p("", &runs)).draft();
    assert_eq!(suggestions(&draft), [("Editor, Reader", "", " on")]);
    assert_eq!(features(&draft), [Feature::Withdrawn]);
}

#[test]
fn a_move_is_a_deletion_and_an_insertion() {
    let runs =
        [by("moveFrom", "Editor", "{甲。}"), "{乙。}".into(), by("moveTo", "Editor", "{甲。}")];
    check(Docx::of(&p("", &runs.concat())), "甲。乙。", &[("甲。", ""), ("", "甲。")]);
}

#[test]
fn tracked_marks_split_join_add_and_remove_paragraphs() {
    let body = [
        p(&mark(&ins("")), "{One.}"),
        p("", "{Two.}"),
        p(&mark(&del("")), "{Three.}"),
        p("", "{Four.}"),
        p(&mark(&del("")), &del("{Five.}")),
        p(&mark(&ins("")), "{Six.}"),
        p("", ""),
        p(&mark(&ins("")), "{Seven.}"),
        p("", &ins("{Eight.}")),
    ];
    check(
        Docx::of(&body.concat()),
        "One.Two.\n\nThree.\n\nFour.\n\nFive.\n\nSix.\n\nSeven.",
        &[("", "\n\n"), ("\n\n", ""), ("Five.\n\n", ""), ("", "\n\nEight.")],
    );
}

#[test]
fn a_change_of_format_or_of_style_is_a_suggestion() {
    let bolded = r(&format!("<w:b/>{}", by("rPrChange", "Editor", "<w:rPr/>")), "now");
    let promoted = val("outlineLvl", 1) + &by("pPrChange", "Editor", "<w:pPr/>");
    let body = p("", &format!("{{Go }}{bolded}{{.}}")) + &p(&promoted, "{Later}");
    check(Docx::of(&body), "Go now.\n\nLater", &[("now", "**now**"), ("", "## ")]);
}

#[test]
fn a_tracked_change_that_markdown_cannot_show_is_listed() {
    let larger = r(&(val("sz", 40) + &by("rPrChange", "Editor", "<w:rPr/>")), "Big");
    Docx::of(&p("", &larger)).check("Big", &[Feature::TrackedLook]);
}

#[test]
fn an_inserted_item_renumbers_those_after_it_in_the_same_suggestion() {
    let body = p(&item(1, 0), "{a}")
        + &p(&(item(1, 0) + &mark(&ins(""))), &ins("{b}"))
        + &p(&item(1, 0), "{c}").repeat(2);
    let draft = Docx::of(&body).part("numbering", &list(1, &[("decimal", "%1.")])).draft();
    assert_eq!((&*draft.text, draft.marks.changes.len()), ("1. a\n2. c\n3. c\n", 1));
    assert_eq!(accept(&draft, |_| true), "1. a\n2. b\n3. c\n4. c\n");
}

#[test]
fn a_paragraph_that_left_a_list_is_its_first_item_again_when_that_is_rejected() {
    let was_item = by("pPrChange", "Editor", &format!("<w:pPr>{}</w:pPr>", item(1, 0)));
    let body = p(&was_item, "{a}") + &p(&item(1, 0), "{b}");
    let draft = Docx::of(&body).part("numbering", &list(1, &[("decimal", "%1.")])).draft();
    assert_eq!((&*draft.text, &*accept(&draft, |_| true)), ("1. a\n2. b\n", "a\n\n1. b\n"));
}

#[test]
fn tracked_rows_come_and_go_whole() {
    let line = |change: &str, word: &str| row(change, &[&p("", word), &p("", word)]);
    let rows = [line(&del(""), "{a}"), line("", "{b}"), line("", "{c}"), line(&ins(""), "{d}")];
    let draft = Docx::of(&format!("<w:tbl>{}</w:tbl>", rows.concat())).draft();
    assert_eq!(accept(&draft, |index| index == 0), "| b | b |\n| --- | --- |\n| c | c |\n");
    assert_eq!(
        accept(&draft, |index| index == 1),
        "| a | a |\n| --- | --- |\n| b | b |\n| c | c |\n| d | d |\n"
    );
}

#[test]
fn a_footnote_comes_and_goes_with_its_definition() {
    let cite = |id: u32| format!(r#"<w:r><w:footnoteReference w:id="{id}"/></w:r>"#);
    let note =
        |id: u32, text: &str| format!(r#"<w:footnote w:id="{id}">{}</w:footnote>"#, p("", text));
    let runs = ["{a}", &ins(&cite(1)), "{ b}", &del(&cite(2)), "{ c}", &cite(3)].concat();
    let notes = note(1, "{New.}") + &note(2, "{Old.}") + &note(3, "{Kept.}");
    let draft = Docx::of(&p("", &runs)).part("footnotes", &notes).draft();
    assert_eq!(draft.text, "a b[^1] c[^2]\n\n[^1]: Old.\n\n[^2]: Kept.\n");
    assert_eq!(accept(&draft, |_| true), "a[^3] b c[^2]\n\n[^3]: New.\n\n[^2]: Kept.\n");
    assert!(suggestions(&draft).iter().all(|(author, ..)| *author == "Editor"));
}

#[test]
fn a_new_footnote_is_one_suggestion_with_its_words() {
    let cite = r#"<w:r><w:footnoteReference w:id="1"/></w:r>"#;
    let note = format!(r#"<w:footnote w:id="1">{}</w:footnote>"#, p("", &ins("{New.}")));
    let last = p("", &format!("{{Last}}{}", ins("{ words}")));
    let added = p(&mark(&ins("")), &ins(&format!("{{Added}}{cite}")));
    for (body, noted) in [
        (
            p("", &format!("{{One}}{}{{ two.}}", ins(cite))) + &last,
            "One[^1] two.\n\n[^1]: New.\n\nLast\n",
        ),
        (p("", &format!("{{One}}{}", ins(cite))), "One[^1]\n\n[^1]: New.\n"),
        (p("", "{One}") + &added, "One\n\nAdded[^1]\n\n[^1]: New.\n"),
        (added, "Added[^1]\n\n[^1]: New.\n"),
    ] {
        let draft = Docx::of(&body).part("footnotes", &note).draft();
        assert_eq!(accept(&draft, |index| index == 0), noted);
        assert!(!accept(&draft, |index| index > 0).contains("[^"));
    }
}

#[test]
fn five_thousand_changes_in_one_paragraph_are_five_thousand_suggestions() {
    let runs = format!("{}{}{}", r("<w:b/>", "夜里"), del("{下了}"), ins("{落了}")).repeat(5000);
    assert_eq!(Docx::of(&p("", &runs)).draft().marks.changes.len(), 5000);
}

fn any_paragraph() -> impl Strategy<Value = String> {
    let words = prop::sample::select(&["snow", "雪夜", " ", "late ", "。", "“a”", ", b"][..]);
    let looks =
        prop::sample::select(&["", "", "<w:b/>", "<w:i/>", "<w:b/><w:i/>", "<w:strike/>"][..]);
    let run = (words, looks, 0..8, 0..6).prop_map(|(words, looks, change, link)| {
        let restyled = if change == 3 {
            by("rPrChange", "Reader", "<w:rPr><w:i/></w:rPr>")
        } else {
            String::new()
        };
        let run = r(&format!("{looks}{restyled}"), words);
        let run =
            if link == 0 { format!(r#"<w:hyperlink r:id="h">{run}</w:hyperlink>"#) } else { run };
        [ins(&run), del(&run), by("ins", "Reader", &run)]
            .get(change as usize)
            .cloned()
            .unwrap_or(run)
    });
    let shapes = vec![String::new(), String::new(), item(1, 0), item(1, 1), val("outlineLvl", 0)];
    let ends = vec![String::new(), String::new(), mark(&ins("")), mark(&del(""))];
    (prop::sample::select(shapes), prop::sample::select(ends), prop::collection::vec(run, 0..6))
        .prop_map(|(shape, end, runs)| p(&(shape + &end), &runs.concat()))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn accepting_all_gives_the_accepted_text_and_any_subset_leaves_no_stray_markup(
        paragraphs in prop::collection::vec(any_paragraph(), 1..5),
        subset in any::<u32>(),
    ) {
        let docx = Docx::of(&paragraphs.concat())
            .part("numbering", &list(1, &[("decimal", "%1."), ("bullet", "o")]))
            .external("h", "hyperlink", "https://example.com");
        let file = read_docx(&docx.bytes()).unwrap();
        let draft = to_draft(&file, "");
        prop_assert_eq!(&draft.text, &write_markdown(&file.flow.rejected()));
        prop_assert_eq!(accept(&draft, |_| true), write_markdown(&file.flow.accepted()));
        for pair in draft.marks.changes.windows(2) {
            prop_assert!(pair[0].1.range.end < pair[1].1.range.start);
        }
        prop_assert!(draft.marks.changes.iter().all(|(author, _)| author.is_some()));
        let mixed = accept(&draft, |index| subset >> (index % 32) & 1 == 1);
        let html: String = blocks(&mixed).into_iter().map(|block| block.html).collect();
        prop_assert!(!html.contains(['*', '~', '[', ']']), "{mixed:?} from {:?}: {:?}", draft.text, suggestions(&draft));
    }
}
