//! What a draft reads as, and where each run stands in it.

use burnish_convert::flow::{Container, Content, Paragraph, Role, Shift};
use burnish_convert::read_draft;
use burnish_draft::prose::Syntax;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Its text, with `⏎` for a break, `‹›` around what is kept as source and `«»` around emphasis.
fn shown(paragraph: &Paragraph) -> String {
    let runs = paragraph.runs.iter().map(|run| match &run.content {
        Content::Text(text) if run.style.verbatim => format!("‹{text}›"),
        Content::Text(text) if run.style.shift == Some(Shift::Raised) => format!("⌈{text}⌉"),
        Content::Text(text) if run.style.shift == Some(Shift::Lowered) => format!("⌊{text}⌋"),
        Content::Text(text) if run.style.italic || run.style.bold => format!("«{text}»"),
        Content::Text(text) => text.clone(),
        Content::Break => "⏎".into(),
        other => format!("{other:?}"),
    });
    let hashes = if let Role::Heading(level) = paragraph.role { level } else { 0 };
    "#".repeat(hashes.into()) + &runs.collect::<String>()
}

#[track_caller]
fn check(syntax: Syntax, text: &str, expected: &[&str]) {
    assert_eq!(read_draft(text, syntax).paragraphs.iter().map(shown).collect::<Vec<_>>(), expected);
}

#[test]
fn wrapped_chinese_lines_join_with_no_space() {
    let line = "渡船六点开出，刚绕过岬角，甲板上的人就发现天上已经";
    check(
        Syntax::Markdown,
        &format!("{line}\n下了**雪。**\n\nlate\nsnow  \nfell"),
        &[&format!("{line}下了«雪。»"), "late⏎snow⏎fell"],
    );
}

#[test]
fn math_and_citation_keys_keep_their_source() {
    check(
        Syntax::Markdown,
        r"Let $a*b*c \, \{x_1\}$ hold [see @doe_a_, *ch.* 2].",
        &[r"Let ‹$a*b*c \, \{x_1\}$› hold ‹[see @doe_a_, *ch.* 2]›."],
    );
    check(Syntax::Markdown, "$$\na \\\\\n- b\n$$", &[r"‹$$›⏎‹a \\›⏎‹- b›⏎‹$$›"]);
    check(
        Syntax::Markdown,
        "From $5 *to* $9, or $5-$9; `$a*b$` to a@b.org",
        &["From $5 «to» $9, or $5-$9; $a*b$ to a@b.org"],
    );
}

#[test]
fn a_link_whose_label_has_an_at_sign_is_no_citation() {
    let text = "Ask [@Ann] or [her][@ann], says [@doe].\n\n[@ann]: https://example.com\n\n\
        [@doe]: he has more to say.\n";
    let flow = read_draft(text, Syntax::Markdown);
    let linked = flow.paragraphs[0].runs.iter().filter(|run| run.style.link.is_some());
    assert_eq!(Vec::from_iter(linked.map(|run| &text[run.source.clone()])), ["@Ann", "her"]);
    let kept = flow.paragraphs[0].runs.iter().filter(|run| run.style.verbatim);
    assert_eq!(Vec::from_iter(kept.map(|run| &text[run.source.clone()])), ["[@doe]"]);
}

#[test]
fn a_grid_table_keeps_its_lines() {
    let text = "+-----+---+\n| *a* | $b$ |\n+=====+===+\n\nAfter *it*.";
    check(Syntax::Markdown, text, &["+-----+---+⏎| *a* | $b$ |⏎+=====+===+", "After «it»."]);
}

#[test]
fn front_matter_comments_and_tags_are_not_text() {
    let text = "---\ntags: Ferry\n---\n\n<!-- private\n\nstill -->\n\nA<br>b <!-- no --><kbd>c</kbd>\n\n<div\n class=\"x\">\nd &amp; e\n<script>f()</script></div>";
    check(Syntax::Markdown, text, &["A⏎b c", "d & e"]);
}

#[test]
fn raised_and_lowered_text_stays_so_whatever_its_characters() {
    let text = "10<sup>1.5</sup>7 t of CO<SUB>2</SUB>, the 4<sup>th</sup> 2<sup>-1\n\n3";
    check(Syntax::Markdown, text, &["10⌈1.5⌉7 t of CO⌊2⌋, the 4⌈th⌉ 2⌈-1⌉", "3"]);
    let text = "H~2~O, (OH)~2~, ^14^C, m^-2^s^-1^, Ca^2+^, *x*^*n*^ 和 P~额定~ 与浓度~max~。";
    let read = "H⌊2⌋O, (OH)⌊2⌋, ⌈14⌉C, m⌈-2⌉s⌈-1⌉, Ca⌈2+⌉, «x»⌈n⌉ 和 P⌊额定⌋ 与浓度⌊max⌋。";
    check(Syntax::Markdown, text, &[read]);
}

#[test]
fn ranges_powers_faces_and_addresses_keep_their_signs() {
    for text in [
        "3~5天，7~9天",
        "10~20%/30~40%",
        "好~呀~",
        "x^2+y^2 and a^n+b^n",
        "^_^ (^o^)",
        "~5 to ~7",
        "https://example.org/~ann~b",
    ] {
        check(Syntax::Markdown, text, &[text]);
    }
    check(Syntax::Markdown, r"`a^b^` 2\^3^", &["a^b^ 2^3^"]);
}

#[test]
fn a_task_keeps_its_box_in_a_tight_or_loose_list() {
    check(Syntax::Markdown, "- [x] a\n- [ ] b", &["☑ a", "☐ b"]);
    check(Syntax::Markdown, "- [x] a\n\n  more\n\n- [ ] *b*", &["☑ a", "more", "☐ «b»"]);
}

#[test]
fn plain_text_has_paragraphs_verse_and_chapters_but_no_markup() {
    let story = "第一回　风起\n\n　　他到了*渡口*。天还没亮。\n　　船没有来。他坐下了。\n\n床前明月光，\n疑是地上霜。\n";
    check(
        Syntax::Plain,
        story,
        &[
            "#第一回　风起",
            "他到了*渡口*。天还没亮。",
            "船没有来。他坐下了。",
            "床前明月光，⏎疑是地上霜。",
        ],
    );
    let lines = [
        "The ferry left before it was light, and those who had",
        "come down to see it go stood about on the stones until",
        "the fog lifted.",
    ];
    check(Syntax::Plain, &lines.join("\n"), &[&lines.join(" ")]);
    check(Syntax::Tex, "\\section{Fog}\nIt was \\emph{late}.", &["#Fog", "It was \\emph{late}."]);
}

#[test]
fn runs_and_paragraphs_know_their_place_in_the_source() {
    let text = "# A\n\n- b\\*c &amp; `d`\n  e\n";
    let flow = read_draft(text, Syntax::Markdown);
    let item = &flow.paragraphs[1];
    let sources: Vec<_> = item.runs.iter().map(|run| &text[run.source.clone()]).collect();
    assert_eq!(sources, ["b", "\\*", "c ", "&amp;", " ", "d", "\n", "e"]);
    assert_eq!(&text[item.source.clone()], "- b\\*c &amp; `d`\n  e");
    assert!(matches!(item.within[..], [Container::Item(item)] if item.opens));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        cases: 1000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_runs_of_any_text_are_in_order_and_inside_it(
        text in r"(\*|\*\*|`|```|\n|\n\n|\r\n|\t|> |- |1\. |\||\|-\||\[x\] |雪|：|a| |\\|\$|\$\$|\[@|\[\^a\]:?|!?\[|\]|\]\(x\)|<b>|<!--|-->|<div>|&amp;|第一章|%%|%|\^|~|\^\[|\{#a\}|::: |#|<img src=|>|: |。){0,40}"
    ) {
        for syntax in [Syntax::Markdown, Syntax::Plain, Syntax::Tex] {
            let mut end = 0;
            for paragraph in read_draft(&text, syntax).paragraphs {
                prop_assert!(text.get(paragraph.source.clone()).is_some());
                for run in paragraph.runs {
                    prop_assert!(end <= run.source.start && text.get(run.source.clone()).is_some(), "{run:?}");
                    end = run.source.end;
                }
            }
        }
    }
}
