//! An export with nothing tracked.

use base64::prelude::{BASE64_STANDARD, Engine};
use burnish_convert::{Stamp, write_html};
use burnish_draft::reading::front_matter;
use burnish_test_support::programs::pandoc;
use burnish_test_support::samples;

use super::{assert_same, chapter, export, losses, picture};
use crate::archive::part;

fn as_markdown(docx: &[u8]) -> String {
    pandoc(docx, &["-f", "docx", "-t", "gfm+footnotes"])
}

#[test]
fn pandoc_reads_back_each_kind_of_markup() {
    let text = "# One\n\n###### Six\n\nSome *light*, **heavy**, ~~cut~~ and `coded` words, a [link](https://example.com/?a=1&b=2) and a note.[^1]\n\n\
        > Quoted.\n\n3.  three\n    -   nested\n    -   again\n4.  four\n\nBetween.\n\n1.  anew\n\n\
        | a | b |\n|---|---|\n| c | d |\n\n```\nlet x = 1;\n  y\n```\n\n[^1]: The [note](https://example.org/).\n";
    let written = export(&[chapter(text)]);
    let loose = |markdown: String| {
        markdown.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    };
    let expected = pandoc(text.as_bytes(), &["-f", "gfm+footnotes", "-t", "gfm+footnotes"]);
    assert_eq!(loose(as_markdown(&written.bytes)), loose(expected));
    assert_eq!(written.losses, []);
}

#[test]
fn whole_articles_keep_all_their_words_in_order() {
    for (name, text) in samples::articles() {
        let docx = export(&[chapter(&text)]).bytes;
        let letters =
            |plain: String| plain.chars().filter(|c| c.is_alphabetic()).collect::<String>();
        let found = letters(pandoc(&docx, &["-f", "docx", "-t", "plain"]));
        let body = &text[front_matter(&text).map_or(0, |block| block.end)..];
        let expected = letters(pandoc(
            body.as_bytes(),
            &["-f", "gfm+footnotes+attributes+bracketed_spans", "-t", "plain"],
        ));
        // The export also has the addresses of missing images, and the words inside raw HTML.
        let mut rest = found.chars();
        let lost = expected.char_indices().find(|&(_, c)| !rest.any(|found| found == c));
        assert_same(&expected[..lost.map_or(expected.len(), |(at, _)| at)], &expected, name);
        assert!(found.len() < expected.len() * 5 / 4, "{name}");
    }
}

#[test]
fn chinese_has_its_emphasis_indent_and_full_width_marks() {
    let docx = export(&[chapter("**提示：**先存*“稿”*——别说“don’t”。\n\nHe said “go”.")]).bytes;
    assert_eq!(as_markdown(&docx), "**提示：**先存*“稿”*——别说“don’t”。\n\nHe said “go”.\n");
    let xml = part(&docx, "word/document.xml");
    let hinted = |words| {
        xml.split("<w:r>").find(|run| run.contains(words)).unwrap().contains("w:hint=\"eastAsia\"")
    };
    assert!(hinted("——") && hinted("“稿”") && !hinted(">’<") && !hinted("He said"));
    assert!(xml.contains("BodyTextFirstIndent"));
}

#[test]
fn chapters_start_on_new_pages_and_keep_their_own_notes_and_numbers() {
    let written = export(&[
        chapter("1. a[^n] b[^N]\n\n[^n]: First[^in]\n\n[^in]: Inner\n\n[^spare]: Spare"),
        chapter("1. c[^n]\n\n[^n]: Second"),
    ]);
    let markdown = as_markdown(&written.bytes);
    let notes: Vec<_> = markdown.lines().filter(|line| line.starts_with("[^")).collect();
    assert_eq!(notes, [r"[^1]: First\[^in\]", r"[^2]: First\[^in\]", "[^3]: Second"]);
    assert!(markdown.contains("1.  a[^1] b[^2]") && markdown.contains("1.  c[^3]"), "{markdown}");
    assert_eq!(part(&written.bytes, "word/document.xml").matches("nextPage").count(), 2);
    assert_eq!(
        losses(&written),
        [
            "draft.md: the footnote [^in] is not cited in the text, and is left out",
            "draft.md: the footnote [^spare] is not cited in the text, and is left out"
        ]
    );
}

#[test]
fn a_picture_fits_the_page_and_one_that_is_absent_leaves_a_placeholder() {
    let text = "![wide](4000x1000.png) ![small](96x48.png) ![tall](100x9000.png) ![lost](a.png) ![far](https://example.com/b.png)";
    let written = export(&[chapter(text)]);
    let xml = part(&written.bytes, "word/document.xml");
    for expected in [
        r#"<wp:extent cx="5731510" cy="1432877"/>"#,
        r#"<wp:extent cx="914400" cy="457200"/>"#,
        r#"<wp:extent cx="88633" cy="7976970"/>"#,
        r#"descr="wide""#,
        "![lost](a.png)",
    ] {
        assert!(xml.contains(expected), "{expected} in {xml}");
    }
    assert!(!part(&written.bytes, "word/_rels/document.xml.rels").contains("example.com"));
    assert_eq!(
        losses(&written),
        [
            "draft.md: the image a.png is missing, or is not a kind that can be included",
            "draft.md: the image https://example.com/b.png is on the web, and is not fetched"
        ]
    );
}

#[test]
fn a_picture_that_the_draft_holds_in_its_address_is_in_the_file() {
    let data = BASE64_STANDARD.encode(picture("96x48.png").expect("it is found").bytes);
    let text = format!("![held][1]\n\n[1]: <data:image/png;base64,{data}>");
    let written = export(&[chapter(&text)]);
    assert!(part(&written.bytes, "word/document.xml").contains(r#"<wp:extent cx="914400""#));
    assert_eq!(written.losses, []);

    let unread = export(&[chapter(&format!("![](data:image/png;base64,{})", "A".repeat(4000)))]);
    assert!(matches!(&losses(&unread)[..], [loss] if loss.len() < 200));
}

#[test]
fn word_and_html_take_the_same_drafts_for_chinese() {
    for (text, is_chinese) in
        [("用 HashMap 和 BTreeMap 存", true), ("Паром ушёл в десять: 渡", false), ("1984", false)]
    {
        let word = part(&export(&[chapter(text)]).bytes, "word/document.xml");
        let page = String::from_utf8(write_html(&[chapter(text)], "", |_, _| None).bytes).unwrap();
        let found = (word.contains("BodyTextFirstIndent"), page.contains(r#"<html lang="zh">"#));
        assert_eq!(found, (is_chinese, is_chinese), "{text}");
    }
}

#[test]
fn what_is_left_out_or_kept_as_source_is_listed() {
    let text = "---\ntitle: \"A & B\"\nauthor: Wen\ntags: [a]\n---\n\n$x$ $y$ [@doe] <u>u</u> [a](file:///notes) [b](b.md)\n\nbell\u{7}\u{FFFE} \\</w:t>";
    let written = export(&[chapter(text)]);
    assert_eq!(
        pandoc(&written.bytes, &["-f", "docx", "-t", "plain"]),
        "$x$ $y$ [@doe] u a b\n\nbell </w:t>\n"
    );
    assert!(!part(&written.bytes, "word/_rels/document.xml.rels").contains("hyperlink"));
    assert!(
        part(&written.bytes, "docProps/core.xml")
            .contains("<dc:title>A &amp; B</dc:title><dc:creator>Wen<")
    );
    let codes =
        written.losses.iter().map(|loss| serde_json::to_value(loss).unwrap()["code"].clone());
    assert_eq!(
        codes.collect::<Vec<_>>(),
        [
            "front_matter_fields",
            "html_tags",
            "math_source",
            "citation_source",
            "dead_links",
            "control_characters"
        ]
    );
    assert!(losses(&written).contains(&"draft.md: math is kept as its source (2)".into()));
}

#[test]
fn a_table_has_its_alignment_and_a_repeating_head() {
    let xml = part(&export(&[chapter("|a|b|\n|:-:|-:|\n|c|")]).bytes, "word/document.xml");
    let count = |markup| xml.matches(markup).count();
    assert_eq!(
        [
            count("<w:tblHeader/>"),
            count("<w:tc>"),
            count("jc w:val=\"center\""),
            count("\"right\"")
        ],
        [1, 4, 2, 2]
    );
}

#[test]
fn the_stamp_names_every_chapter_in_properties_that_word_will_not_cut() {
    let chapters: Vec<_> = (1..=13).map(|number| chapter(&number.to_string())).collect();
    let xml = part(&export(&chapters).bytes, "docProps/custom.xml");
    assert!(xml.contains(&format!("name=\"Burnish 2\"><vt:lpwstr>{}<", Stamp::fingerprint("13"))));
    assert!(xml.contains("name=\"Burnish date\"><vt:lpwstr>2026-03-01T09:30:00Z<"));
}

#[test]
fn an_empty_draft_is_an_empty_document() {
    assert_eq!(as_markdown(&export(&[chapter("")]).bytes).trim(), "");
}
