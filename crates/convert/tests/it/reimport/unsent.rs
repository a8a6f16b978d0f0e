//! What never went to Word, or went in another form, is safe when the file comes back.

use burnish_convert::{Chapter, read_docx};
use burnish_draft::prose::Syntax;

use super::{accept, assert_nothing, bring_back, chapter, exported, markdown, returned, tracked};

fn samples() -> [Chapter; 2] {
    [markdown(include_str!("export-3.md")), chapter(include_str!("export-3.tex"), Syntax::Tex)]
}

/// Each case is a draft, what the editor made of what they saw, and the draft with all accepted.
#[track_caller]
fn check(syntax: Syntax, cases: &[[&str; 3]]) {
    let mut wrong = Vec::new();
    for [text, edited, expected] in cases {
        let drafts = [chapter(text, syntax)];
        let back = bring_back(&returned(&drafts, &[chapter(edited, syntax)]), &drafts);
        let result = accept(text, back.marks[0].changes.iter());
        if result != *expected || !back.losses.is_empty() {
            wrong.push(format!("{result:?} for {expected:?}: {:?}", back.losses));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_unchanged_file_gives_nothing() {
    assert_nothing(&bring_back(&exported(&samples()), &samples()), &samples(), "");
}

/// The first release printed comments and pandoc's marks, and joined all lines.
#[test]
fn nor_does_one_that_the_first_release_made_of_the_same_drafts() {
    let file = read_docx(include_bytes!("export-3.docx")).expect("it is a Word file");
    assert_nothing(&bring_back(&file, &samples()), &samples(), "");
}

#[test]
fn a_private_comment_outlives_the_words_around_it() {
    check(
        Syntax::Markdown,
        &[
            ["It left %%why?%% very late.\n", "It sailed early.", "It sailed early %%why?%%.\n"],
            [
                "One.\n\nIt left. %%why?%% Late.\n\nTwo.\n",
                "One.\n\nTwo.",
                "One.\n\n%%why?%%\n\nTwo.\n",
            ],
            ["One.\n\n%%a\n\nb%%\n\nTwo.\n\nThree.\n", "Three.", "%%a\n\nb%%\n\nThree.\n"],
            [
                "It left. %%a\n\nb%%\n\nTwo.\n",
                "It left.\n\nNew.\n\nTwo.",
                "It left. %%a\n\nb%%\n\nNew.\n\nTwo.\n",
            ],
            ["It left {>>why?<<} late.\n", "# It left late.", "# It left {>>why?<<} late.\n"],
            ["It left. %%why?%%\n", "> It left.", "> It left. %%why?%%\n"],
        ],
    );
    check(
        Syntax::Tex,
        &[
            [
                "It left very % why?\nlate that day.\n",
                "It left early that day.",
                "It left early % why?\n that day.\n",
            ],
            ["One.\n\nIt left. % why?\n\nTwo.\n", "One.\n\nTwo.", "One.\n\n% why?\n\nTwo.\n"],
            ["It left. % why?\n", "It left. Late.", "It left. Late. % why?\n"],
        ],
    );
}

#[test]
fn lines_that_one_enter_parts_come_back_in_that_form() {
    let story = "　　雨停了，他走出门。\n　　河边没有人。\n　　天黑了。\n";
    let (changed, added) =
        (story.replace("没有人", "有人"), story.replace("天黑", "狗叫了。\n　　天黑"));
    let poem = "The tide comes in\non small grey feet.\n";
    let longer = "The tide comes in\nat night\non small grey feet.\n";
    let cut = story.replace("　　河边没有人。\n", "");
    check(
        Syntax::Markdown,
        &[
            [story, &changed, &changed],
            [story, &added, &added],
            [story, &cut, &cut],
            [poem, longer, longer],
        ],
    );
}

#[test]
fn changes_to_what_pandoc_marks_keep_its_marks() {
    let text = "---\ntitle: The tides\ntags: [a]\nauthor: 'Ann Lee'\nabstract: |\n  They rise\n  and fall.\n---\n\n\
        # Intro {#sec:intro}\n\nIt holds CO~2~ now.^[A short note.] It is deep.\n\n::: {.theorem}\nAll boats float.\n:::\n\n\
        | a | b |\n|---|---|\n| c | d | extra |\n\n: Fares today\n\n![The quay](dot.png){#fig:quay}\n";
    let edit = |old, new| text.replace(old, new);
    let same = [
        ("The tides", "The floods"),
        ("The tides", "'The tides: a study'"),
        ("Ann Lee", "Ann O''Lee"),
        ("and fall", "and sink: fast"),
        ("# Intro", "# Opening"),
        ("# Intro", "## Intro"),
        ("CO~2~ now", "CO~2~ today"),
        ("short note", "brief note"),
        ("^[A short note.]", ""),
        ("boats float", "boats sink"),
        ("extra", "more"),
        ("Fares today", "Tolls today"),
        ("The quay", "The pier"),
        ("The quay", ""),
    ];
    let edited = same.map(|(old, new)| edit(old, new));
    check(Syntax::Markdown, &edited.each_ref().map(|it| [text, it, it]));
    let added = edit("# Intro", "Dear all.\n\n# Intro");
    let drafts = [markdown(text)];
    let back = bring_back(&returned(&drafts, &[markdown(&added)]), &drafts);
    assert_eq!(accept(text, back.marks[0].changes.iter()).replace("\n\n\n", "\n\n"), added);
}

#[test]
fn a_title_block_that_is_cut_leaves_front_matter_that_parses() {
    let text =
        "---\nabstract: They rise.\nauthor: [Ann, Wen]\ntitle: Tides\n---\n\nIt left at six.\n";
    let cut = "---\nabstract: \nauthor: ['', '']\ntitle: \n---\n\nIt left at six.\n";
    let fewer = text.replace("Ann", "''");
    check(Syntax::Markdown, &[[text, "It left at six.", cut], [text, &fewer, &fewer]]);
}

#[test]
fn a_tracked_change_to_a_caption_bears_its_authors_name() {
    let drafts = [markdown("One.\n\n![The quay](dot.png)\n")];
    let edited = drafts[0].text.replace("quay", "pier");
    let mut file = returned(&drafts, &drafts);
    let words = exported(&[tracked(&markdown("The quay"), "The pier")]).flow.paragraphs.remove(0);
    file.flow.paragraphs[2].runs = words.runs;
    let changes = &bring_back(&file, &drafts).marks[0].changes;
    assert_eq!(accept(&drafts[0].text, changes.iter()), edited);
    assert_eq!(changes[0].0.as_deref(), Some("Ann"));
}
