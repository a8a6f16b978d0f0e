//! Markdown as its writers and their other programs mean it, in Word and in a page alike.

use burnish_convert::{Chapter, Destination, Proposal, rich_text, write_html};
use burnish_draft::prose::{Syntax, hunks};
use burnish_test_support::programs::pandoc;

use super::verdicts::after_verdict;
use super::{chapter, export, losses, picture};
use crate::archive::part;

fn page(text: &str) -> String {
    let written = write_html(&[chapter(text)], "Ferry", |_, address| picture(address));
    String::from_utf8(written.bytes).expect("a page is UTF-8")
}

/// What pandoc reads in the Word file, as its own Markdown.
fn word(text: &str) -> String {
    pandoc(&export(&[chapter(text)]).bytes, &["-f", "docx", "-t", "markdown-smart", "-s"])
}

#[track_caller]
fn assert_has(found: &str, parts: &[&str]) {
    for part in parts {
        assert!(
            found.contains(part),
            "{part:?} in {}",
            found.rsplit("</style>").next().unwrap_or(found)
        );
    }
}

#[test]
fn lines_break_as_the_page_shows_them() {
    for (text, shown) in [
        ("　　雨停了，他走出门。\n　　河边没有人。", "　　雨停了，他走出门。\n\n　　河边没有人。"),
        ("The tide comes in\non small *grey\nfeet*.", "The tide comes in\non small grey\nfeet."),
        ("\"You cut it,\" he said.\r\n\"I did.\"", "\"You cut it,\" he said.\n\n\"I did.\""),
        ("> 潮水退去，\n> 海鸥飞来。", "潮水退去，\n海鸥飞来。"),
    ] {
        assert_eq!(rich_text(&chapter(text), None, Destination::Wechat, picture).plain, shown);
        let written = export(&[chapter(text)]);
        let xml = part(&written.bytes, "word/document.xml");
        let lines = xml.matches("<w:p>").count() + xml.matches("<w:br/>").count();
        assert_eq!((lines, written.losses.len()), (text.lines().count(), 0), "{text}");
    }
    assert_has(&page("“Go.”\n“No.”\n\nYours,\nAnn"), &["<p>“Go.”</p>", "<p>Yours,<br>Ann</p>"]);
}

#[test]
fn wrapped_lines_and_a_papers_sentences_join_and_a_guess_is_reported() {
    let paragraph = "We measured the tide at three stations along the river.\n\
        Each gauge was read twice a day for the whole of a year.";
    let paper = format!("{paragraph}\n\n{paragraph}");
    assert_has(&word(&paper), &[&paragraph.replace('\n', " ")]);
    assert_eq!(export(&[chapter(&paper)]).losses, []);
    for (text, chosen) in
        [("It rained.\nHe left.", "kept"), ("Fog.\n\nIt rained.\nHe left.", "joined")]
    {
        let report = losses(&export(&[chapter(text)]));
        assert!(
            matches!(&report[..], [it] if it.contains(chosen) && it.contains("It rained.")),
            "{report:?}"
        );
    }
}

#[test]
fn only_a_blank_line_ends_a_paragraph_of_latex() {
    let long = format!("It rained. {}and so", "The ferry stayed at the quay ".repeat(6));
    let text = format!("{long}\n% Check.\nDid we. We left.\n\\[\nx\n\\]\n\nIt sank.");
    let rich = rich_text(
        &Chapter { syntax: Syntax::Tex, ..chapter(&text) },
        None,
        Destination::Anywhere,
        picture,
    );
    assert_eq!(rich.plain, format!("{long} Did we. We left.\n\\[\nx\n\\]\n\nIt sank."));
}

#[test]
fn an_image_that_is_written_as_html_is_exported() {
    for text in [
        "<img src=\"96x48.png\" style=\"zoom:50%;\" />",
        "See <IMG alt='a > b' SRC=96x48.png> it.",
        "<p align=\"center\">\n  <img alt=\"a &amp; b\"\n    src=\"96x48.png\">\n</p>",
    ] {
        assert_has(&part(&export(&[chapter(text)]).bytes, "word/document.xml"), &["<w:drawing>"]);
        assert_has(&page(text), &["<img src=\"data:image/png"]);
    }
    assert_has(&page("<img src=\"96x48.png\">\nThe *quay*."), &["<p>The <em>quay</em>.</p>"]);
    assert_eq!(export(&[chapter("<img src=\"96x48.png\">")]).losses, []);
}

const PAPER: &str = "---\nabstract: |\n  Tides *rise*\n  and fall.\n\n  Twice.\n\
    author: [Ann Lee, \"Wen, Jr.\"]\ntitle: '1. The river''s tides'\n---\n\n\
    # Intro {#sec:intro}\n\nIt holds CO~2~.^[A *note* [@wen].] [See]{.smallcaps} [this](#sec:intro) {a, b}.\n\n\
    ::: {.theorem #thm:a}\nAll boats float.\n:::\n\n| a | b |\n|---|---|\n| c | d |\n\n: Fares {#tbl:fares}\n\n\
    ![The quay](96x48.png){#fig:quay width=50%}\n\n```\n# Code {#id}\n::: x\n```\n";

#[test]
fn pandocs_markdown_is_converted_for_word() {
    let read = word(PAPER);
    assert_has(
        &read,
        &[
            "title: 1. The river's tides",
            "- Ann Lee\n- Wen, Jr.",
            "Tides *rise* and fall.\n\n  Twice.",
            "# Intro\n",
            "It holds CO~2~.[^1] See this {a, b}.",
            "[^1]: A *note* ",
            "\n\nAll boats float.\n\n",
            "\nFares\n",
            "# Code {#id}\n    ::: x",
        ],
    );
    let xml = part(&export(&[chapter(PAPER)]).bytes, "word/document.xml");
    assert_has(&xml, &["\"TableCaption\"", "\"ImageCaption\"", ">The quay<"]);
    assert!(!xml.contains("#fig") && !xml.contains("theorem"));
}

#[test]
fn pandocs_markdown_is_converted_for_a_page() {
    assert_has(
        &page(PAPER),
        &[
            "<title>1. The river's tides</title>",
            "class=\"title\">1. The river's tides</h1>\n<p class=\"author\">Ann Lee</p>",
            "<p class=\"abstract\">Tides <em>rise</em> and fall.</p>",
            "<h1 id=\"intro\">Intro</h1>",
            "CO<sub>2</sub>.<sup><a href=\"#note:1\"",
            "See <a href=\"#intro\">this</a> {a, b}.</p>\n<p>All boats float.</p>",
            "<p class=\"caption\">Fares</p>",
            "<p class=\"caption\">The quay</p>",
            "A <em>note</em> [@wen].",
        ],
    );
}

#[test]
fn a_title_is_said_once_and_the_other_fields_are_named_in_the_report() {
    for matter in [
        "---\ntitle: >-\n  The\n  ferry\ntags: [a]\nauthors:\n  - name: Wen\n    affiliations:\n      - name: Kent\n---",
        "+++\ntitle = \"The ferry\"\ntags = []\nauthors = [\"Wen\"]\n+++",
    ] {
        let text = format!("{matter}\n\n# The Ferry\n\nLate.");
        assert_has(&page(&text), &["The Ferry</h1>\n<p class=\"author\">Wen</p>\n<p>Late.</p>"]);
        assert_eq!(page(&text).matches("<h1").count(), 1);
        let report = ["draft.md: these fields of the front matter are left out: tags"];
        assert_eq!(losses(&export(&[chapter(&text)])), report);
    }
}

#[test]
fn changes_to_a_title_a_note_or_a_caption_are_tracked() {
    for (old, new) in [
        ("tides'", "floods'"),
        ("A *note*", "A remark"),
        ("The quay", "The pier"),
        ("Fares", "Tolls"),
    ] {
        let proposed = PAPER.replace(old, new);
        let proposal = Proposal {
            author: "Burnish".into(),
            reason: "Plainer.".into(),
            hunks: hunks(PAPER, &proposed),
        };
        let tracked = export(&[Chapter { proposals: vec![proposal], ..chapter(PAPER) }]).bytes;
        for (accept, text) in [(false, PAPER), (true, &proposed)] {
            assert_eq!(
                after_verdict(&tracked, accept),
                after_verdict(&export(&[chapter(text)]).bytes, accept)
            );
        }
    }
}

#[test]
fn a_line_of_hashes_is_a_scene_break_that_can_be_seen() {
    for text in
        ["One.\n\n#\n\nTwo.", "One.\n# \nTwo.", "One.\n\n# # #\n\nTwo.", "One.\n\n###\n\nTwo."]
    {
        assert_has(&page(text), &["<p>One.</p>\n<hr><p>Two.</p>"]);
        let xml = part(&export(&[chapter(text)]).bytes, "word/document.xml");
        assert!(xml.contains("HorizontalRule") && !xml.contains("Heading"), "{text}");
    }
}

#[test]
fn a_row_that_is_longer_than_the_head_keeps_its_cells() {
    for (text, shown) in [
        ("| a | b |\n|---|---|\n| c | d | e |\n| f |", "a\tb\t\nc\td\te\nf\t\t"),
        ("a | b\r\n--|--\r\nc | d | e \\| f | g", "a\tb\t\t\nc\td\te | f\tg"),
        ("> | a |\n> |-|\n> | b | $|x|$ |\n> | c | |", "a\t\nb\t$|x|$\nc\t"),
    ] {
        assert_eq!(rich_text(&chapter(text), None, Destination::Anywhere, picture).plain, shown);
    }
    assert_has(&word("| a |\n|-|\n| b | extra |"), &["extra"]);
}

#[test]
fn traditional_chinese_has_its_own_language_and_faces() {
    let (traditional, simplified) = ("這裡沒有渡船。\n\n天黑了，人走了。", "这里没有渡船。");
    assert_has(&page(traditional), &["<html lang=\"zh-Hant\">", "<p>天黑了"]);
    let docx = export(&[chapter(traditional), chapter(traditional), chapter(simplified)]).bytes;
    let fixed = part(&docx, "word/styles.xml") + &part(&docx, "word/settings.xml");
    assert!(fixed.contains("zh-TW") && fixed.contains("PMingLiU"));
    assert!(!fixed.contains("zh-CN") && !fixed.contains("SimSun"));
    assert_eq!(part(&docx, "word/document.xml").matches("w:eastAsia=\"zh-CN\"").count(), 1);
    assert_has(
        &part(&export(&[chapter(simplified)]).bytes, "word/styles.xml"),
        &["zh-CN", "SimSun"],
    );
}

#[test]
fn free_verse_keeps_its_lines_and_the_report_says_so() {
    for poem in [
        "The river does not ask what we have carried down\nfrom the hills, nor why we stand here\n\
         with our coats open to the first of the cold rain\nwaiting.\n\n\
         My father knew the names of all the boats\nand the men who had drowned from them, and said them\n\
         under his breath\nlike a grace.",
        "I saw the ferry go out in the grey of the morning,\n\
         and I thought of the years that it carried me over,\nand the rope, and the bell.",
    ] {
        assert_eq!(rich_text(&chapter(poem), None, Destination::Anywhere, picture).plain, poem);
        assert_has(&losses(&export(&[chapter(poem)])).concat(), &["kept"]);
    }
}

#[test]
fn prose_that_only_looks_like_pandocs_marks_stays_as_typed() {
    for text in [
        "A~Z和a~z",
        "图A~图C和图D~图F",
        "Dr.~A.~Lee",
        "~/a:~/b",
        "~about ten~",
        "HEAD^..HEAD^",
        ":::::",
        "::: Chapter One :::",
        "#tag {x=1}",
    ] {
        assert_has(&page(text), &[&format!("<p>{text}</p>")]);
    }
    assert_has(&page("# Head \\{#a}"), &["Head {#a}</h1>"]);
    assert_has(&page("So {x=1}\n\n---\n\nV~样品1~为"), &["<p>So {x=1}</p>", "V<sub>样品1</sub>为"]);
}

#[test]
fn an_image_whose_path_has_spaces_is_exported() {
    let load = |_, address: &str| picture(address.strip_prefix("my maps/")?);
    let page =
        write_html(&[chapter("![](my maps/4x4.png) [1](see example.org)")], "Ferry", load).bytes;
    assert_has(
        &String::from_utf8_lossy(&page),
        &["<img src=\"data:image/png", "[1](see example.org)"],
    );
}
