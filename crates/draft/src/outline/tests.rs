use burnish_test_support::{corpus, samples};

use super::*;

#[track_caller]
fn check(text: &str, syntax: Syntax, expected: &[(u8, &str)]) {
    let found = outline(text, syntax);
    let titles: Vec<_> = found.iter().map(|it| (it.level, it.title.as_str())).collect();
    assert_eq!(titles, expected);
    assert!(found.iter().all(|it| it.at == 0 || text[..it.at].ends_with('\n')));
}

#[test]
fn markdown_headings_read_without_their_marks_and_never_come_from_code_or_front_matter() {
    let text = "---\n# a note\ntitle: x\n---\n  # The *old* `ferry` <a id=x></a>\n\n```\n# code\n```\n\n    # more code\n\n> # quoted\n\n夜里\n下雪\n---\n\n#\n\n### **提示：**先存稿 ##\n\nChapter 2\n";
    check(text, Syntax::Markdown, &[(1, "The old ferry"), (2, "夜里下雪"), (3, "提示：先存稿")]);
    check("第一章 雪\n\n```\nChapter 2\n```\n", Syntax::Markdown, &[(1, "第一章 雪")]);
}

#[test]
fn attributes_are_no_part_of_a_title_and_a_scene_break_is_no_heading() {
    let text = "# Intro {#sec:intro .unnumbered}\n\n#\n\n# # #\n\n## The set {a, b}\n";
    check(text, Syntax::Markdown, &[(1, "Intro"), (2, "The set {a, b}")]);
}

#[test]
fn latex_headings_skip_comments_and_listings() {
    let text = "\\section*{Tides \\& \\emph{Time}}\\label{a}\n% \\section{Cut}\n\\begin{verbatim}\n\\section{Code}\n\\end{verbatim}\n  \\subsection[Short]{A long\n  title}\n\\sectionmark{x}";
    check(text, Syntax::Tex, &[(1, "Tides & Time"), (2, "A long title")]);
}

#[test]
fn plain_chapters_stand_under_their_parts() {
    let text = "My Novel\nPart One\nChapter 1\nIt rained.\nCHAPTER II: Fog\nIt lifted.\n\nChapter Twenty-one The End\nSo.\nEpilogue\n";
    let chapters = ["Chapter 1", "CHAPTER II: Fog", "Chapter Twenty-one The End", "Epilogue"];
    check(text, Syntax::Plain, &[&[(1, "Part One")], &chapters.map(|it| (2, it))[..]].concat());
    let text = "第一卷 北方\n　　第1章　雪\n下雪了。\n第二章风起\n起风了。\n第一节 夜\n";
    let expected = [(1, "第一卷 北方"), (2, "第1章 雪"), (2, "第二章风起"), (3, "第一节 夜")];
    check(text, Syntax::Plain, &expected);
}

#[test]
fn prose_that_names_a_chapter_is_no_heading() {
    let text = "Chapter 3 was the hardest.\n\nThe ferry and all who sailed in her are described at length in\nChapter 4. It sank.\n\nPart of me knew.\n\n第四回中已经说过，此处不提。\n第一章 写得太长了。\n";
    check(text, Syntax::Plain, &[]);
}

#[test]
fn a_table_of_contents_is_left_out_but_chapters_yet_to_be_written_are_not() {
    let chapters = "Chapter 1\nChapter 2\nChapter 3\n";
    let expected = [(1, "Chapter 1"), (1, "Chapter 2"), (1, "Chapter 3")];
    check(chapters, Syntax::Plain, &expected);
    let book = format!("{chapters}\n{}", chapters.replace('\n', "\nWords.\n"));
    check(&book, Syntax::Plain, &expected);
    assert_eq!(outline(&book, Syntax::Plain)[0].at, chapters.len() + 1);
}

#[test]
fn each_chapter_of_a_long_draft_is_found_once() {
    for (text, last) in
        [(samples::english_novel(12), "CHAPTER 12."), (samples::chinese_novel(12), "第12章")]
    {
        let found = outline(&text, Syntax::Plain);
        assert_eq!((found.len(), &*found[11].title), (12, last));
    }
}

#[test]
fn each_chapter_of_the_corpus_novels_is_found_once() {
    let Some(text) = corpus::draft("en/moby-dick.txt") else { return };
    let found = outline(&text, Syntax::Plain);
    let labels: Vec<_> = found.iter().filter_map(|it| it.title.split('.').next()).collect();
    let chapters = (1..=135).map(|number| format!("CHAPTER {number}"));
    assert_eq!(labels, Vec::from_iter(chapters.chain(["Epilogue".to_owned()])));
    assert!(text[found[0].at..found[1].at].contains("Call me Ishmael"));
    assert!(found[55].title.ends_with("the True Pictures of Whaling Scenes."));

    let Some(text) = corpus::draft("zh/hongloumeng.txt") else { return };
    let found = outline(&text, Syntax::Plain);
    assert_eq!(found.len(), 120);
    assert_eq!(found[0].title, "第一回 甄士隐梦幻识通灵 贾雨村风尘怀闺秀");
}

#[test]
fn the_corpus_articles_have_the_headings_that_stand_outside_their_code() {
    for (name, headings) in [
        ("en-joss-example-paper", 25),
        ("en-transducers", 36),
        ("zh-building-community", 17),
        ("zh-copywriting-guidelines", 23),
        ("zh-rust-book-hash-maps", 10),
    ] {
        let Some(text) = corpus::draft(&format!("markdown/{name}.md")) else { return };
        assert_eq!(outline(&text, Syntax::Markdown).len(), headings, "{name}");
    }
}
