//! A draft, or a selection, as rich text.

use burnish_convert::{Destination, Loss, Rich, rich_text};

use super::{chapter, picture};

/// In `marked`, `«` and `»` are the ends of a selection.
fn copy(marked: &str, destination: Destination) -> Rich {
    let selection =
        marked.find('«').zip(marked.find('»')).map(|(from, to)| from..to - '«'.len_utf8());
    rich_text(&chapter("a.md", &marked.replace(['«', '»'], "")), selection, destination, picture)
}

fn without_styles(html: &str) -> String {
    let mut parts = html.trim_start_matches(r#"<meta charset="utf-8">"#).split(" style=\"");
    let first = parts.next().into_iter();
    first.chain(parts.map(|part| part.split_once('"').expect("a style ends").1)).collect()
}

#[track_caller]
fn check(destination: Destination, cases: &[(&str, &str, &str)]) {
    for &(marked, html, plain) in cases {
        let rich = copy(marked, destination);
        assert_eq!((without_styles(&rich.html).as_str(), rich.plain.as_str()), (html, plain));
    }
}

#[test]
fn every_block_has_its_style_inline_and_nothing_needs_a_style_sheet() {
    let text = "# A\n\nb[^n] `c` [d](https://e.com)\n\n> e\n\n- [ ] f\n  1. g\n\n| h |\n|-|\n| i |\n\n\
        ```\nj\n```\n\n![k](map.png)\n\n[^n]: l";
    let html = copy(text, Destination::Anywhere).html;
    for tag in "h1 p code blockquote ul ol th td pre hr".split(' ') {
        assert!(
            html.contains(&format!("<{tag} style=\"")) && !html.contains(&format!("<{tag}>")),
            "{tag}"
        );
    }
    for banned in ["class=", "<style", " id=", "href=\"#", "\n"] {
        assert!(!html.contains(banned), "{banned}");
    }
    assert!(
        html.contains(r#"<img src="data:image/png;base64,bWFw" alt="k" style="max-width:100%">"#)
    );
}

#[test]
fn a_draft_is_copied_with_a_plain_flavour() {
    check(
        Destination::Anywhere,
        &[
            (
                "夜里\n下了**雪**\n啊",
                "<p>夜里<br>下了<strong>雪</strong><br>啊</p>",
                "夜里\n下了雪\n啊",
            ),
            (
                "1. a\n   - b\n2. c\n\nd",
                "<ol><li><p>a</p><ul><li><p>b</p></li></ul></li><li><p>c</p></li></ol><p>d</p>",
                "1. a\n  • b\n2. c\n\nd",
            ),
            (
                "| a | b |\n|-|-|\n| c | d |",
                "<table width=\"100%\"><thead><tr><th>a</th><th>b</th></tr></thead><tr><td>c</td><td>d</td></tr></table>",
                "a\tb\nc\td",
            ),
            ("[n](javascript:x) <details open ontoggle=x>", "<p>n </p>", "n "),
            ("![](https://e.com/a.png)", r#"<p><img src="https://e.com/a.png" alt=""></p>"#, ""),
            ("---\ntitle: A\n---\n", "", ""),
        ],
    );
}

#[test]
fn a_selection_brings_the_notes_links_and_emphasis_that_it_uses() {
    check(
        Destination::Anywhere,
        &[
            (
                "a[^1] «b[^2] [c][r]» d\n\n[^1]: One.\n\n[^2]: Two.\n\n[r]: https://e.com",
                r#"<p>b<sup>[1]</sup> <a href="https://e.com">c</a></p><hr><p>[1] Two.</p>"#,
                "b[1] c\n\n[1] Two.",
            ),
            ("**很«冷**的\n夜»里", "<p><strong>冷</strong>的<br>夜</p>", "冷的\n夜"),
            ("- a «b» c", "<p>b</p>", "b"),
            (
                "1. a\n«2. b\n3. c»",
                r#"<ol start="2"><li><p>b</p></li><li><p>c</p></li></ol>"#,
                "2. b\n3. c",
            ),
            ("| a | «b» |\n|-|-|", "<p>b</p>", "b"),
            ("a[^1]\n\n[^1]: «One».", "<p>One</p>", "One"),
        ],
    );
}

#[test]
fn for_wechat_links_are_numbered_among_the_notes() {
    check(
        Destination::Wechat,
        &[
            (
                "[河**图**](https://e.com)注[^n]，[又](https://e.com)\n\n[^n]: See [it](https://f.org).",
                "<p>河<strong>图</strong><sup>[1]</sup>注<sup>[2]</sup>，又<sup>[1]</sup></p><hr>\
                 <p>[1] 河图：https://e.com</p><p>[2] See it (https://f.org).</p>",
                "河图[1]注[2]，又[1]\n\n[1] 河图：https://e.com\n[2] See it (https://f.org).",
            ),
            ("<https://e.com>", "<p>https://e.com</p>", "https://e.com"),
            (
                "[a](https://mp.weixin.qq.com/s/b)",
                r#"<p><a href="https://mp.weixin.qq.com/s/b">a</a></p>"#,
                "a",
            ),
            ("```\na\n  b c\n```", "<pre>a<br>\u{A0}\u{A0}b c</pre>", "a\n  b c"),
        ],
    );
    assert_eq!(copy("[a](https://e.com) b[^n]\n\n[^n]: c", Destination::Wechat).endnotes, 1);
}

#[test]
fn only_what_the_selection_loses_is_listed() {
    let rich = copy("$x$ ![](a.png) «![](b.png)»", Destination::Anywhere);
    assert_eq!(rich.losses, [Loss::MissingImage { draft: "a.md".into(), address: "b.png".into() }]);
}

#[test]
fn control_characters_are_listed_only_if_they_were_in_what_was_copied() {
    let loss = Loss::ControlCharacters { draft: "a.md".into(), excerpt: "A bell rang.".into() };
    assert_eq!(copy("«A bell\u{7}rang.»\n\nSnow.", Destination::Anywhere).losses, [loss]);
    assert_eq!(copy("A bell\u{7}\n\n«Snow.»", Destination::Anywhere).losses, []);
}
