//! An item has the label that Word shows, so that references to it stay true.

use super::*;

/// An item for each of `levels`, all of list 1.
fn items(levels: &[u32]) -> String {
    levels.iter().map(|&level| p(&item(1, level), "{x}")).collect()
}

#[test]
fn a_label_that_markdown_has_no_list_for_is_text() {
    for (format, pattern, start, labels) in [
        ("decimal", "第%1条", 1, ["第1条 ", "第2条 "]),
        ("decimal", "Article %1", 9, ["Article 9 ", "Article 10 "]),
        ("decimal", "%1)", 1, [r"1\) ", r"2\) "]),
        ("decimalZero", "%1.", 9, [r"09\. ", r"10\. "]),
        ("lowerLetter", "(%1)", 26, ["(z) ", "(aa) "]),
        ("upperRoman", "%1.", 4, ["IV. ", "V. "]),
        ("ordinal", "%1", 11, ["11th ", "12th "]),
        ("cardinalText", "Book %1", 20, ["Book Twenty ", "Book Twenty-one "]),
        ("ordinalText", "%1:", 19, ["Nineteenth: ", "Twentieth: "]),
        ("chineseCounting", "%1、", 10, ["十、", "十一、"]),
        ("chineseCountingThousand", "第%1条", 109, ["第一百零九条 ", "第一百一十条 "]),
        ("japaneseCounting", "（%1）", 1, ["（一）", "（二）"]),
        ("chineseLegalSimplified", "%1、", 2, ["贰、", "叁、"]),
        ("ideographLegalTraditional", "%1、", 2, ["貳、", "參、"]),
        ("ideographTraditional", "%1、", 1, ["甲、", "乙、"]),
        ("ideographDigital", "%1", 10, ["一〇 ", "一一 "]),
        ("decimalEnclosedCircleChinese", "%1", 1, ["① ", "② "]),
        ("decimalFullWidth", "%1．", 9, ["９．", "１０．"]),
        ("russianLower", "%1)", 1, ["а) ", "б) "]),
        ("none", "Note%1:", 1, ["Note: ", "Note: "]),
    ] {
        let numbering =
            list(1, &[(format, pattern)]).replace(&val("start", 1), &val("start", start));
        let docx = Docx::of(&items(&[0, 0])).part("numbering", &numbering);
        docx.check_both_ways(&format!("{}x\n\n{}x", labels[0], labels[1]));
    }
}

#[test]
fn a_legal_level_shows_the_levels_above_it_in_figures() {
    let numbering = list(1, &[("chineseCounting", "第%1章"), ("decimal", "%1.%2")]);
    let legal = numbering.replace(r#"w:ilvl="1">"#, r#"w:ilvl="1"><w:isLgl/>"#);
    let heading = |level| p(&(item(1, level) + &val("outlineLvl", level)), "{x}");
    for (numbering, second) in [(numbering, "一.1"), (legal, "1.1")] {
        let docx = |body: &str| Docx::of(body).part("numbering", &numbering);
        docx(&items(&[0, 1])).check_both_ways(&format!("第一章 x\n\n{second} x"));
        docx(&(heading(0) + &heading(1))).check_both_ways(&format!("# 第一章 x\n\n## {second} x"));
    }
}

#[test]
fn labels_and_markdowns_own_lists_nest_in_each_other() {
    let numbering = list(1, &[("decimal", "%1."), ("lowerLetter", "(%2)"), ("decimal", "%3.")]);
    let docx = Docx::of(&items(&[0, 1, 2, 1, 2, 0, 1])).part("numbering", &numbering);
    docx.check_both_ways("1. x\n\n   (a) x\n\n   1. x\n\n   (b) x\n\n   1. x\n2. x\n\n   (a) x");
}

#[test]
fn a_count_restarts_or_goes_on_as_word_is_told_and_an_empty_item_takes_its_number() {
    let numbering = list(1, &[("upperLetter", "%1"), ("decimal", "§%2")]);
    let check = |body: &str, numbering: &str, labels: &str| {
        let lines: Vec<_> = labels.split(' ').map(|label| format!("{label} x")).collect();
        Docx::of(body).part("numbering", numbering).check_both_ways(&lines.join("\n\n"));
    };
    check(&items(&[0, 1, 0, 1]), &numbering, "A §1 B §1");
    let never = numbering.replace(r#"w:ilvl="1">"#, r#"w:ilvl="1"><w:lvlRestart w:val="0"/>"#);
    check(&items(&[0, 1, 0, 1]), &never, "A §1 B §2");
    let with_gap = items(&[0]) + &p(&item(1, 0), "") + &items(&[0]);
    check(&with_gap, &numbering, "A C");
    check(&with_gap, &list(1, &[("decimal", "%1.")]), "1. 3)");
    let level = format!(
        r#"<w:lvl w:ilvl="0">{}{}</w:lvl>"#,
        val("numFmt", "lowerRoman"),
        val("lvlText", "%1")
    );
    let own = format!(
        r#"<w:num w:numId="2">{}<w:lvlOverride w:ilvl="0">{}{level}</w:lvlOverride></w:num>"#,
        val("abstractNumId", 1),
        val("startOverride", 4)
    );
    check(&(items(&[0]) + &p(&item(2, 0), "{x}").repeat(2)), &(numbering + &own), "A iv v");
}

#[test]
fn an_item_that_is_tracked_in_or_out_moves_the_labels_after_it() {
    let tracked = |kind: &str, words: &str| {
        let mark = format!(r#"<w:rPr><w:{kind} w:author="Ann"/></w:rPr>"#);
        p(&(item(1, 0) + &mark), &format!(r#"<w:{kind} w:author="Ann">{{{words}}}</w:{kind}>"#))
    };
    let kept = |words| p(&item(1, 0), words);
    let body =
        [kept("{one}"), tracked("ins", "new"), kept("{two}"), tracked("del", "old"), kept("{end}")];
    let numbering = list(1, &[("lowerLetter", "(%1)")]);
    let draft = Docx::of(&body.concat()).part("numbering", &numbering).draft();
    assert_eq!(draft.text, "(a) one\n\n(b) two\n\n(c) old\n\n(d) end\n");
    assert_eq!(accept(&draft, |_| true), "(a) one\n\n(b) new\n\n(c) two\n\n(d) end\n");
    assert!(suggestions(&draft).iter().all(|(author, ..)| *author == "Ann"));
}
