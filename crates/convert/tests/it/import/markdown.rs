//! The Markdown that a flow is written as.

use burnish_convert::flow::{Container, Content, Flow, Paragraph, Role, Run, Style};
use burnish_convert::{read_draft, write_markdown};
use burnish_draft::prose::Syntax;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// `looks` has a letter for each of bold, italic, strike, code and link.
fn run(text: &str, looks: &str) -> Run {
    let [bold, italic, strike, code, link] =
        ['b', 'i', 's', 'c', 'l'].map(|look| looks.contains(look));
    let link = link.then(|| "https://example.com/a_(b)".to_owned());
    let content = if text == "\n" { Content::Break } else { Content::Text(text.into()) };
    let style = Style { bold, italic, strike, code, link, ..Style::default() };
    Run { content, style, tracked: Default::default(), restyled: None, source: 0..0 }
}

#[track_caller]
fn check(runs: &[(&str, &str)], markdown: &str) {
    let runs = runs.iter().map(|(text, looks)| run(text, looks)).collect();
    let flow = Flow {
        paragraphs: vec![Paragraph { runs, ..Paragraph::default() }],
        footnotes: Vec::new(),
    };
    assert_eq!(write_markdown(&flow), format!("{markdown}\n"));
}

#[test]
fn ordinary_prose_gets_no_backslashes() {
    for text in [
        "It costs $5, or $6 with tax [1] (see a_b_c), so 2 * 3 < 7 > 4 & more!",
        "注：*见下。3~5 天，好~ 好~",
        "Name: ______",
        "#1 in C:\\Users, 3.14, R&D, wen@example.com | -5",
        "-5 degrees",
        "1984年的雪",
    ] {
        check(&[(text, "")], text);
    }
}

#[test]
fn what_would_be_read_as_markup_is_escaped() {
    for (text, markdown) in [
        ("*a* _b_ `c` ~~d~~", r"\*a\* \_b\_ \`c\` \~\~d\~\~"),
        ("[a](b) <i> &amp; $x$ [^1]", r"[a]\(b) \<i> \&amp; \$x\$ \[^1]"),
        ("1984. A year", r"1984\. A year"),
        ("# no", r"\# no"),
        ("- no", r"\- no"),
        ("> no", r"\> no"),
        ("* * *", r"\* \* \*"),
        ("[a]: b", r"\[a]: b"),
        ("[0,1]{x=2} {a}", r"[0,1]\{x=2} {a}"),
    ] {
        check(&[(text, "")], markdown);
    }
}

#[test]
fn like_runs_are_joined_and_spaces_go_outside_emphasis() {
    check(&[("a", ""), (" b", "b"), ("c ", "b"), ("d", "")], "a **bc** d");
    check(&[("a ", "i"), ("b", "bi"), (" c", "i"), (" ", "b")], "*a **b** c*");
}

#[test]
fn emphasis_ends_on_punctuation_in_chinese_and_before_it_where_english_needs_that() {
    check(
        &[("提示：", "b"), ("先读", ""), ("《边城》", "b"), ("再写", "")],
        "**提示：**先读**《边城》**再写",
    );
    check(&[("C:\\", "b"), ("盘", "")], r"**C**:\盘");
    check(&[("Note:", "b"), (" save", "")], "**Note:** save");
    check(&[("Note:", "b"), ("save", "")], "**Note**:save");
}

pub const EVERY_BLOCK: &str = "# 雪夜\n\n**提示：**先存稿[^1]，*再*读 `code`、~~旧稿~~和[链接](https://example.com/a)。\n\n\
## Late snow\n\nOne line\\\nand the next, with $a_1 * b_2$, [@wen2020, p. 3] and <https://example.com/b>.[^2]\n\n\
> Quoted.\n>\n> > Deeper.\n>\n> - listed\n\nBetween.\n\n3. three\n   - nested\n     1. further\n4. four\n\n   Its second paragraph.\n\n   \
```\n   let a = 1;\n\n     b\n   ```\n\n   > Quoted in an item.\n\n5. five\n\n---\n\n\
| 名 | b | c |\n| :-- | :-: | --: |\n| x\\|y | | one<br>**two** |\n\n- last\n\n[^1]: 注。\n\n[^2]: A note.\n\n    Its *second* paragraph.\n";

#[test]
fn clean_markdown_is_written_back_as_it_was() {
    assert_eq!(write_markdown(&read_draft(EVERY_BLOCK, Syntax::Markdown)), EVERY_BLOCK);
}

type Letter = (char, Option<Style>);

/// Spaces at the ends of lines are gone, and only letters keep their emphasis for certain.
fn seen(flow: &Flow, is_styled: bool) -> Vec<(Role, usize, Vec<Vec<Letter>>)> {
    let letters = |run: &Run| -> Vec<Letter> {
        let text = if let Content::Text(text) = &run.content { text } else { "\n" };
        let Style { code, link, .. } = run.style.clone();
        let kept =
            if is_styled { run.style.clone() } else { Style { code, link, ..Style::default() } };
        text.chars()
            .map(|c| (c, c.is_alphanumeric().then(|| Style { verbatim: false, ..kept.clone() })))
            .collect()
    };
    let paragraph = |paragraph: &Paragraph| {
        let all: Vec<Letter> = paragraph.runs.iter().flat_map(letters).collect();
        let words = all.split(|(c, _)| c.is_whitespace()).filter(|word| !word.is_empty());
        (paragraph.role, paragraph.within.len(), words.map(<[Letter]>::to_vec).collect())
    };
    flow.paragraphs.iter().map(paragraph).collect()
}

fn any_flow(runs: impl Strategy<Value = Vec<Run>>) -> impl Strategy<Value = Flow> {
    let places = ["x", "## x", "> x", "- x", "1. x", "| x |\n| - |"];
    (prop::sample::select(places.to_vec()), runs).prop_map(|(place, runs)| {
        let mut flow = read_draft(place, Syntax::Markdown);
        flow.paragraphs[0].runs = runs;
        let is_cell = matches!(flow.paragraphs[0].within[..], [Container::Cell(_)]);
        flow.paragraphs.retain(|paragraph| {
            is_cell
                || paragraph.runs.iter().any(
                    |run| matches!(&run.content, Content::Text(text) if !text.trim().is_empty()),
                )
        });
        flow
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_characters_read_back_as_they_were_written(flow in any_flow(prop::collection::vec(
        (r"\n|(a|雪|：|1| |\.|\*|_|~|`|\[|\]|\(|\)|<|>|&|;|#|-|\+|=|!|\\|\||:|\^|\$|@|x|amp){1,6}", "(b|i|s|c|l|bi|bl|||||)"), 1..6,
    ).prop_map(|runs| runs.iter().map(|(text, looks)| run(text, looks)).collect()))) {
        // A draft's `[@…\]` is a citation, even where it opens a link.
        prop_assume!(!write_markdown(&flow).split("](").any(|part| part.contains('@') && part.contains("\\]")));
        let markdown = write_markdown(&flow);
        prop_assert_eq!(seen(&read_draft(&markdown, Syntax::Markdown), false), seen(&flow, false), "{}", markdown);
    }

    #[test]
    fn emphasis_on_words_and_phrases_reads_back_in_both_languages(flow in any_flow(prop::collection::vec(
        ("(snow|late snow|雪|《边城》|提示：|“好”|Note:|\\(a\\))", "(b|i|s|c|l|bi|bl|il|bc|bs|)", "( | a |，|夜|。他)"), 1..6,
    ).prop_map(|runs| runs.iter().flat_map(|(text, looks, gap)| [run(text, looks), run(gap, "")]).collect()))) {
        let markdown = write_markdown(&flow);
        prop_assert_eq!(seen(&read_draft(&markdown, Syntax::Markdown), true), seen(&flow, true), "{}", markdown);
    }
}
