//! A draft, or several, as one page.

use burnish_convert::{Chapter, Loss, Proposal, write_html};
use burnish_draft::prose::Replacement;
use htmd::HtmlToMarkdown;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{chapter, picture};

fn page(chapters: &[Chapter]) -> (String, Vec<Loss>) {
    let written = write_html(chapters, "Book", |_, address| picture(address));
    (String::from_utf8(written.bytes).expect("a page is UTF-8"), written.losses)
}

fn body(name: &str, text: &str) -> String {
    let (html, _) = page(&[chapter(name, text)]);
    let (_, article) = html.split_once("<article").expect("there is a chapter");
    let (inside, _) = article.split_once("</article>").expect("it ends");
    inside[inside.find('>').expect("its tag ends") + 1..].replace(">\n", ">")
}

#[test]
fn markdown_becomes_the_elements_that_it_means() {
    for (text, html) in [
        ("## The *Ferry*", r#"<h2 id="the-ferry">The <em>Ferry</em></h2>"#),
        (
            "**a *b*** ~~c~~ `<d>`",
            "<p><strong>a <em>b</em></strong> <s>c</s> <code>&lt;d&gt;</code></p>",
        ),
        ("**提示：**先*存稿*", r#"<p><strong>提示：</strong>先<em class="han">存稿</em></p>"#),
        ("late\nsnow  \nfell", "<p>late<br>snow<br>fell</p>"),
        (
            "3. a\n   - b\n\n   c\n4. d",
            r#"<ol start="3"><li><p>a</p><ul><li><p>b</p></li></ul><p>c</p></li><li><p>d</p></li></ol>"#,
        ),
        ("- [x] a", r#"<ul><li class="task"><p>☑ a</p></li></ul>"#),
        (
            "> a\n>\n> > b\n\n---",
            "<blockquote><p>a</p><blockquote><p>b</p></blockquote></blockquote><hr>",
        ),
        ("```\na\n  <b>\n```", "<pre><code>a\n  &lt;b&gt;</code></pre>"),
        (
            "[a](https://e.com/?b=\"c\"&d)",
            r#"<p><a href="https://e.com/?b=&quot;c&quot;&amp;d">a</a></p>"#,
        ),
        (
            "| a |\n|--:|\n| b |",
            r#"<table><thead><tr><th style="text-align:right">a</th></tr></thead><tr><td style="text-align:right">b</td></tr></table>"#,
        ),
        (
            "![A map](map.png)",
            r#"<p class="figure"><img src="data:image/png;base64,bWFw" alt="A map"></p><p class="caption">A map</p>"#,
        ),
    ] {
        assert_eq!(body("a.md", text), html, "{text}");
    }
}

#[test]
fn plain_text_has_paragraphs_and_no_markup() {
    assert_eq!(body("a.txt", "*a* <b>\n\n- c"), "<p>*a* &lt;b&gt;</p><p>- c</p>");
}

#[test]
fn a_page_has_the_accepted_text_alone() {
    let mut draft = chapter("a.md", "It was cold.");
    let hunks = vec![Replacement { range: 7..11, text: "bitter".into() }];
    draft.proposals.push(Proposal { author: "Burnish".into(), reason: "Sharper.".into(), hunks });
    assert_eq!(page(&[draft]), page(&[chapter("a.md", "It was cold.")]));
}

#[test]
fn a_page_is_named_and_set_for_its_own_text() {
    let (html, _) =
        page(&[chapter("a.md", "# 夜<渡\n\n渡船十点开，夜夜如此。\n\nThe ferry left at ten.")]);
    for part in [r#"<html lang="zh">"#, "<title>夜&lt;渡</title>", r#"<p lang="en">The ferry"#] {
        assert!(html.contains(part), "{part}");
    }
    let (html, _) = page(&[chapter("a.md", "# One more day"), chapter("b.md", "二")]);
    for part in [r#"<html lang="en">"#, "<title>Book</title>", r#"id="chapter:2" lang="zh""#] {
        assert!(html.contains(part), "{part}");
    }
}

/// The value of an attribute, wherever a browser would find it.
fn values(html: &str, attribute: &str) -> Vec<String> {
    let tree = HtmlToMarkdown::new().html_to_tree(html).expect("any text parses");
    let mut found = Vec::new();
    tree.root().find(|node| {
        found.extend(node.attr(attribute).map(|value| value.to_string()));
        false
    });
    found
}

#[test]
fn notes_and_headings_of_the_same_name_in_two_chapters_keep_their_own_links() {
    let text =
        "# Tides\n\nA[^n] b[^n] [c](#tides) [d](../1/a.md#Tides) [e](../2/b.md)\n\n[^n]: Note.";
    let (html, losses) = page(&[chapter("1/a.md", text), chapter("2/b.md", text)]);
    assert_eq!(losses, []);
    assert_eq!(
        values(&html, "id").join(" "),
        "chapter:1 tides mark:1 note:1 chapter:2 tides-1 mark:2 note:2"
    );
    assert_eq!(
        values(&html, "href").join(" "),
        "#note:1 #note:1 #tides #tides #chapter:2 #mark:1 \
         #note:2 #note:2 #tides-1 #tides #chapter:2 #mark:2"
    );
}

#[test]
fn what_a_page_cannot_carry_is_listed() {
    let text =
        "$a_1 * b_2$ [@wen] ![](gone.png) ![](http://e.com/c.png) [n](javascript:x)\n\n[^u]: U.";
    let (html, losses) = page(&[chapter("a.md", text)]);
    assert!(
        html.contains("$a_1 * b_2$ [@wen] [gone.png] <a href=\"http://e.com/c.png\">"),
        "{html}"
    );
    let draft = || "a.md".to_owned();
    assert_eq!(
        losses,
        [
            Loss::MathSource { draft: draft(), count: 1 },
            Loss::CitationSource { draft: draft(), count: 1 },
            Loss::MissingImage { draft: draft(), address: "gone.png".into() },
            Loss::RemoteImage { draft: draft(), address: "http://e.com/c.png".into() },
            Loss::DeadLinks { draft: draft(), count: 1, address: "javascript:x".into() },
            Loss::UncitedFootnote { draft: draft(), label: "u".into() },
        ]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_makes_a_page_run_fetch_or_link_to_nowhere(
        text in r##"(\*\*|`|\n|\n\n|# |> |- |\||\|-\||雪|"|a|!?\[|\]|\[\^a\]:?|\]\((javascript:x|#a|http://e/"onload=")\)|<script>|<img src=x onload=x>){0,40}"##
    ) {
        let (html, _) = page(&[chapter("a.md", &text), chapter("b.md", &text)]);
        prop_assert!(!html.contains("<script"));
        prop_assert!(values(&html, "src").is_empty() && values(&html, "onload").is_empty());
        let ids = values(&html, "id");
        for address in values(&html, "href").iter().filter(|it| !it.starts_with("http://e/")) {
            prop_assert_eq!(ids.iter().filter(|id| format!("#{id}") == *address).count(), 1);
        }
    }
}

#[test]
fn control_characters_are_left_out_and_listed() {
    let (html, losses) = page(&[chapter("a.md", "A\ttab.\n\nThe bell\u{7} rang.")]);
    assert!(html.contains("The bell rang."));
    let loss = Loss::ControlCharacters { draft: "a.md".into(), excerpt: "The bell  rang.".into() };
    assert_eq!(losses, [loss]);
}
