//! Headings, lists, quotations, code and tables, in the ways that programs save them.

use burnish_convert::Feature;

use super::*;

fn styled(id: &str, runs: &str) -> String {
    p(&val("pStyle", id), runs)
}

#[test]
fn a_style_is_known_by_its_name_its_base_or_its_outline_level() {
    let styles = [
        style("1", "heading 1", ""),
        style("a3", "Quote", ""),
        style("a4", "章名", &val("basedOn", "1")),
        style("a5", "小节", &format!("<w:pPr>{}</w:pPr>", val("outlineLvl", 2))),
        style(
            "a6",
            "正文二",
            &format!("{}<w:pPr>{}</w:pPr>", val("basedOn", "1"), val("outlineLvl", 9)),
        ),
        style("Heading2", "Ring", &val("basedOn", "Heading2")),
    ];
    let body = ["1", "a3", "a4", "a5", "a6", "Heading2"].map(|id| styled(id, "{雪}")).concat();
    let docx = Docx::of(&body).part("styles", &styles.concat());
    docx.check("# 雪\n\n> 雪\n\n# 雪\n\n### 雪\n\n雪\n\n雪", &[]);
}

#[test]
fn character_styles_give_emphasis_and_code_unless_the_run_switches_them_off() {
    let styles =
        style("a7", "Strong", "") + &style("a8", "Emphasis", "") + &style("c", "HTML Code", "");
    let runs = [
        r(&val("rStyle", "a7"), "one"),
        r(&(val("rStyle", "a7") + &val("b", "false")), "two"),
        r(&val("rStyle", "a8"), "three"),
        r(&val("rStyle", "c"), "fo`ur"),
        r(&(val("b", 0) + &val("i", "off") + &val("u", "none") + &val("color", "333333")), "five"),
    ];
    let docx = Docx::of(&p("", &runs.join("{ }"))).part("styles", &styles);
    docx.check("**one** two *three* ``fo`ur`` five", &[]);
}

#[test]
fn a_strict_file_with_other_prefixes_and_part_names_reads_the_same() {
    let kind = "http://purl.oclc.org/ooxml/officeDocument/relationships/officeDocument";
    let outer =
        relations(&format!(r#"<Relationship Id="a" Type="{kind}" Target="/Text/Main%202.xml"/>"#));
    let main = r#"<document xmlns="http://purl.oclc.org/ooxml/wordprocessingml/main" xmlns:w="urn:other">
        <body><p><r><rPr><b/></rPr><t>Salt &amp; &#x96EA;</t><w:t>not text</w:t></r></p></body></document>"#;
    let utf16: Vec<u8> =
        format!("\u{FEFF}{main}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for main in [main.as_bytes(), &utf16] {
        let bytes = archive([("_rels/.rels", outer.as_bytes()), ("text\\main 2.xml", main)]);
        assert_eq!(import(&bytes).text, "**Salt & 雪**\n");
    }
}

#[test]
fn lists_nest_go_on_after_a_paragraph_and_restart_where_told() {
    let restart = format!(
        r#"<w:num w:numId="2">{}<w:lvlOverride w:ilvl="0">{}</w:lvlOverride></w:num>"#,
        val("abstractNumId", 1),
        val("startOverride", 7)
    );
    let numbering = list(1, &[("decimal", "%1."), ("bullet", "o")]) + &restart;
    let body = [
        p(&item(1, 0), "{a}"),
        p(&item(1, 1), "{b}"),
        p("", ""),
        p(&item(1, 0), "{c}"),
        p(&item(0, 0), "{Between.}"),
        p(&item(1, 0), "{d}"),
        p(&item(2, 0), "{e}"),
        p(&item(2, 0), "{f}"),
    ];
    let docx = Docx::of(&body.concat()).part("numbering", &numbering);
    docx.check("1. a\n   - b\n2. c\n\nBetween.\n\n3. d\n\n7) e\n8) f", &[]);
}

#[test]
fn a_style_may_bring_the_numbering_and_a_heading_keeps_its_number_as_text() {
    let numbering =
        list(1, &[("chineseCountingThousand", "第%1章")]) + &list(2, &[("lowerLetter", "(%1)")]);
    let styles = style("1", "heading 1", &format!("<w:pPr>{}</w:pPr>", item(1, 0)))
        + &style("n", "List Number", &format!("<w:pPr>{}</w:pPr>", item(2, 0)));
    let body = styled("1", &r("<w:b/>", "雪")).repeat(11) + &styled("n", "{one}");
    let draft = Docx::of(&body).part("styles", &styles).part("numbering", &numbering).draft();
    assert!(
        draft.text.ends_with("# 第九章 雪\n\n# 第十章 雪\n\n# 第十一章 雪\n\n(a) one\n"),
        "{}",
        draft.text
    );
    assert_eq!(features(&draft), []);
}

#[test]
fn lines_of_code_are_one_block_and_an_empty_ruled_paragraph_is_a_rule() {
    let code = ["{a * b}", "", "{  c}"].map(|runs| styled("c", runs)).concat();
    let body =
        code + &p(&format!("<w:pBdr>{}</w:pBdr>", val("bottom", "single")), "") + &p("", "{ }");
    let docx = Docx::of(&body).part("styles", &style("c", "HTML Preformatted", ""));
    docx.check("```\na * b\n\n  c\n```\n\n---", &[]);
}

#[test]
fn merged_and_nested_cells_keep_their_words() {
    let wide = format!("<w:tcPr>{}</w:tcPr>{}", val("gridSpan", 2), p("", "{Both}"));
    let inner = format!("<w:tbl>{}</w:tbl><w:p/>", row("", &[&p("", "{x}"), &p("", "{y|z}")]));
    let rows = row("", &[&wide, &p("", "{n}")])
        + &row("", &["<w:p/>", &inner, &p(&val("jc", "right"), "{1}")]);
    Docx::of(&format!("<w:tbl>{rows}</w:tbl>")).check(
        "| Both | | n |\n| --- | --- | --: |\n| | x<br>y\\|z | 1 |",
        &[Feature::MergedCells, Feature::NestedTable],
    );
}

#[test]
fn a_table_of_short_cells_is_known_again_when_it_comes_back() {
    let cell = p("", "{1}");
    let rows = row("", &[&*cell; 8]).repeat(12);
    let line = |cell: &str| format!("|{}", format!(" {cell} |").repeat(8));
    let lines = [vec![line("1"), line("---")], vec![line("1"); 11]].concat();
    Docx::of(&format!("<w:tbl>{rows}</w:tbl>")).check_both_ways(&lines.join("\n"));
}
