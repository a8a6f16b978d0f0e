//! Each test lists the spans of a draft as `Part:text`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn read(text: &str, syntax: Syntax) -> Vec<String> {
    let reading = Reading::of(text, syntax);
    reading.spans().iter().map(|it| format!("{:?}:{}", it.part, &text[it.range.clone()])).collect()
}

#[track_caller]
fn markdown(text: &str, spans: &[&str]) {
    assert_eq!(read(text, Syntax::Markdown), spans);
}

#[track_caller]
fn tex(text: &str, spans: &[&str]) {
    assert_eq!(read(text, Syntax::Tex), spans);
}

#[track_caller]
fn shows(text: &str, shown: &str) {
    assert_eq!(without_private(text, Syntax::Markdown), shown);
}

#[test]
fn comments_of_every_kind_are_private_over_any_number_of_paragraphs() {
    shows("The ferry left. %%ask about the rent%% Late.", "The ferry left.  Late.");
    shows("a %%b\n\n```\n\nc%% d", "a  d");
    shows("a <!-- b\r\n\r\nc --> d {>> e\n\nf <<}g", "a  d g");
    shows("第3%%核对%%章", "第3章");
    shows("\tIt left. %%a%%\n\nb {/* c */}{{/* d */}}", "\tIt left. \n\nb ");
    shows("a\n\n::: {.hidden}\n::: note\nb\n:::\n\nc\n:::\n\nd", "a\n\n\n\nd");
    shows("- a\n\n    b %%c%%\n\n[^1]: d\n\n\te <!-- f -->", "- a\n\n    b \n\n[^1]: d\n\n\te ");
    shows("a ` b\n\nc %%d%% ` e", "a ` b\n\nc  ` e");
    shows("$$\n\na %%b%%", "$$\n\na ");
}

#[test]
fn a_rate_neither_opens_a_comment_nor_shows_the_next_one() {
    shows("It is 5%%.\n\nKept.\n\n%%\na\n%%", "It is 5%%.\n\nKept.\n\n");
    shows("I am 100%% sure. %%a%% b", "I am 100%% sure.  b");
    shows("增长5%%，不多。%%核对%%", "增长5%%，不多。");
    shows("In 2023%%or 2024%% and 1999%% a %%, 第3%%或4%%章", "In 2023 and 1999, 第3章");
}

#[test]
fn a_templates_comment_and_what_latex_is_told_to_skip_are_private() {
    shows("a{% comment %}b\n\nc{% endcomment %}d", "ad");
    assert_eq!(without_private("a\\if0 b\\fi c", Syntax::Tex), "a c");
}

#[test]
fn a_first_scene_between_rules_is_no_front_matter() {
    for text in [
        "---\n# One\n\nIt rained.\n\n---\n\nb",
        "---\n# 一\n\n雨停了。\n\n---\n",
        "---\nHe said: go.\n\nShe left.\n---\n",
    ] {
        shows(text, text);
    }
    shows("---\nnote: a\n\nand more\n---\nb", "\nb");
}

#[test]
fn a_comment_left_open_hides_the_rest_only_from_the_start_of_a_line() {
    shows("a\n\n%%\nb\n\nc", "a\n\n");
    shows("a\n<!-- b\n\nc", "a\n");
    for text in ["a %% b\n\nc", "a <!-- b\n\nc", "{>> a", "from 5%% to 7%%", r"\%%a\%% \<!-- b -->"]
    {
        shows(text, text);
    }
}

#[test]
fn a_comments_marks_in_code_or_in_a_plain_draft_are_text() {
    for text in [
        "`a %% b` and `c %% d`",
        "```\n<!-- a -->\n```",
        "a\n\n    <!-- b -->",
        "{{< highlight html >}}\n`a` <!-- b -->\n{{< /highlight >}}",
        "- ```\n  %%a%%\n  ```",
    ] {
        shows(text, text);
    }
    assert_eq!(without_private("a %%b%%", Syntax::Plain), "a %%b%%");
}

#[test]
fn a_hidden_element_is_private_with_all_that_it_holds() {
    shows("a\n\n<div hidden>\n<div>b</div>\n\nc\n</DIV>\n\nd", "a\n\n\n\nd");
    shows("a <span style='color: red; display : none'>b</span> c", "a  c");
    shows("a <span hidden=\"\">b\n\nc <img hidden src=d> e", "a \n\nc  e");
    shows("<script>\nif (a <script) b\n\n</script>c", "c");
    let shown = "<p title=\"a hidden b\" aria-hidden=\"true\">c</p>";
    shows(shown, shown);
}

#[test]
fn front_matter_may_have_blank_lines_but_prose_between_rules_is_none() {
    shows("---\n\ntitle: a\ntags:\n- b\n---\nc", "\nc");
    shows("\r\n---\r\nTitle: a\r\n---\r\nc", "\r\nc");
    for text in
        ["---\n\nMara: Go.\n\n---\n", "---\n\n# One\n\nIt was: late.\n\n---\n", "\n---\nb\n---"]
    {
        shows(text, text);
    }
}

#[test]
fn an_address_holds_its_path_in_any_script_and_not_its_sentences_last_mark() {
    let address = "https://example.org/wiki/渡口_(地名)?q=河,船";
    markdown(&format!("见 {address} 一文。"), &[&format!("Address:{address}")]);
    markdown("(见https://example.org/2008年,夏).", &["Address:https://example.org/2008年,夏"]);
    markdown(
        "见www.example.org了解,或写信给a.b@example.org.",
        &["Address:www.example.org", "Address:a.b@example.org"],
    );
}

#[test]
fn tags_wiki_links_and_initials_are_verbatim() {
    markdown("# 题\n\n#写作/第1稿 用C#写 #1", &["Hashtag:#写作/第1稿"]);
    markdown(
        "[[用Rust写作,第1篇]] ![[a's.png]]",
        &["WikiLink:[[用Rust写作,第1篇]]", "WikiLink:![[a's.png]]"],
    );
    markdown(
        "T.S.艾略特和约翰·F.肯尼迪用.NET...so did I.",
        &["Identifier:T.S.", "Identifier:F.", "Identifier:.NET"],
    );
}

#[test]
fn an_entry_of_a_bibliography_is_verbatim() {
    let entry = "[1] 陈一.河运史[M].北京:某某出版社,2001:12-15.";
    markdown(&format!("雨停了[1],1920年.\n\n{entry}\n"), &[&format!("Reference:{entry}")]);
    markdown(
        "[^a]: 王二.渡口[J].河运,1999:3.",
        &["FootnoteMark:[^a]:", "Reference: 王二.渡口[J].河运,1999:3."],
    );
    markdown("Take option [A]. It was 1999.", &[]);
}

#[test]
fn a_backtick_that_opens_a_quotation_in_plain_text_opens_no_code() {
    assert_eq!(read("`Go,' said Al. `Now.'\n\n`走'，宝玉说，`快'", Syntax::Plain), [""; 0]);
    assert_eq!(read("用`ls -a`看", Syntax::Plain), ["Code:`ls -a`"]);
}

#[test]
fn latex_has_prose_in_its_title_and_body_alone() {
    tex(
        "\\documentclass{a} % b\n\\title{On c}\n\\begin{document}\nd\n\\end{document}\nnotes\n",
        &[
            "Preamble:\\documentclass{a} ",
            "Comment:% b",
            "Preamble:\n\\title",
            "Preamble:\n\\begin{document}",
            "Command:\\end{document}",
            "Comment:notes",
        ],
    );
}

#[test]
fn latex_comments_are_private_wherever_latex_skips_them() {
    let shown = |text| without_private(text, Syntax::Tex).into_owned();
    assert_eq!(shown("40\\% a\\\\% b\nc"), "40\\% a\\\\\nc");
    assert_eq!(shown("\\begin{align}\nx % a\n\\end{align}"), "\\begin{align}\nx \n\\end{align}");
    assert_eq!(shown("a\\begin{comment}\nb\n\\end{comment}c\\iffalse \\ifx d\\fi e\\fi f"), "ac f");
    let code = "\\url{a.b/c%20d} \\verb|%| \\begin{verbatim}\n% a\n\\end{verbatim}";
    assert_eq!(shown(code), code);
}

#[test]
fn latex_commands_hold_those_arguments_that_are_not_prose() {
    tex(
        r"\emph{a b} \citep[p.~2]{c} \textcolor{red}{d} \mine{e}{f g} $h \$ i$ \node",
        &[
            r"Command:\emph",
            r"Citation:\citep[p.~2]{c}",
            r"Command:\textcolor{red}",
            r"Command:\mine",
            "Identifier:{e}",
            r"Math:$h \$ i$",
            r"Command:\node",
        ],
    );
    tex(
        r#"na\"ive Schr{\"o}dinger fa\c cade"#,
        &[r#"Escape:\"i"#, r#"Escape:{\"o}"#, r"Escape:\c c"],
    );
}

#[test]
fn blocks_are_what_runs_over_several_lines() {
    let text = "a `b\nc` d\n\n> ```\n> e\n> ```\n\nf %%g\n\nh%% i %%j%%";
    let found: Vec<_> = blocks(text, Syntax::Markdown).into_iter().map(|it| &text[it]).collect();
    assert_eq!(found, ["> ```\n> e\n> ```", "%%g\n\nh%%"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        cases: 1000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_ordered_spans_and_the_same_private_ones(
        text in r#"(%|%%|<!--|-->|`|```|\n|\r\n|\n\n|    |- |---|\$|\\|\{|\}|\[|\]|雪|🌙|a|1| |#|"|<div hidden>|</div>|\\title\{|\\begin\{document\}|\\end\{document\}|\\begin\{align\}|\\end\{align\}|\\verb|\\url\{|\\iffalse|\\fi|\\c|\[1\] 1999|http://a\.b/){0,30}"#
    ) {
        for syntax in [Syntax::Markdown, Syntax::Plain, Syntax::Tex] {
            let reading = Reading::of(&text, syntax);
            let spans = reading.spans().iter().map(|span| span.range.clone()).collect();
            for ranges in [spans, blocks(&text, syntax)] {
                let mut end = 0;
                for range in ranges {
                    prop_assert!(end <= range.start && text.get(range.clone()).is_some_and(|it| !it.is_empty()));
                    end = range.end;
                }
            }
            let in_reading = reading.spans().iter().filter(|it| it.part.is_private());
            prop_assert!(in_reading.eq(&private(&text, syntax)));
        }
    }
}
