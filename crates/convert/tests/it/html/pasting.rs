//! Pasted HTML as Markdown. The cases in `pastes.txt` imitate what each program puts on the clipboard.

use burnish_convert::{Destination, MAX_PASTE_MB, Pasted, from_html, rich_text};
use burnish_draft::prose::Syntax;

use super::{chapter, picture};

fn paste(html: &str) -> Pasted {
    from_html(html, "Tides.[^7]", Syntax::Markdown, |data| {
        (data == "bWFw").then(|| "map.png".into())
    })
}

fn markdown(text: &str, stands_apart: bool, lost_images: usize) -> Pasted {
    Pasted::Markdown { text: text.into(), notes: String::new(), stands_apart, lost_images }
}

#[test]
fn each_programs_html_becomes_clean_markdown_or_is_left_plain() {
    let cases = include_str!("pastes.txt").split("=== ").skip(1);
    let wrong = cases.filter_map(|case| {
        let (name, case) = case.split_once('\n').expect("a case has a name");
        let (html, expected) = case.split_once("\n>>>\n").expect("a case has two parts");
        let found = match paste(html) {
            Pasted::Markdown { text, notes, .. } => {
                format!("{text}\n\n{notes}").trim_end().to_owned()
            }
            Pasted::Plain { .. } | Pasted::Corrected { .. } => "(plain)".into(),
            Pasted::TooLarge { .. } => "(too large)".into(),
        };
        (found != expected.trim_end()).then(|| format!("=== {name}\n{found}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "these came out otherwise:\n{wrong}");
}

#[test]
fn only_blocks_stand_apart_from_the_text_around_the_caret() {
    assert_eq!(paste("<p><b>a</b></p><p>b</p>"), markdown("**a**\n\nb", false, 0));
    assert_eq!(paste("<li>a</li><li>b</li>"), markdown("- a\n- b", true, 0));
}

#[test]
fn embedded_images_are_saved_and_those_out_of_reach_are_counted() {
    let html = r#"<img alt="A map" src="data:image/png;base64,bW
        Fw"><img src="file:///clip.png"><img src="data:text/html;base64,eA==">"#;
    assert_eq!(paste(html), markdown("![A map](map.png)", false, 2));
}

#[test]
fn unformatted_html_still_gives_its_words() {
    assert_eq!(paste("<p>a*</p><p>b</p>"), Pasted::Plain { text: "a*\n\nb".into() });
}

#[test]
fn a_draft_that_is_not_markdown_gets_the_clipboards_text_unless_that_would_be_wrong() {
    let paste = |html, syntax| from_html(html, "", syntax, |_| None);
    assert_eq!(paste("<b>a</b>", Syntax::Plain), Pasted::Plain { text: "a".into() });
    let html = "<b>10</b><sup>1.5</sup> <font face=Symbol>m</font>g";
    for (syntax, text) in
        [(Syntax::Plain, "10^(1.5) μg"), (Syntax::Tex, r"10\textsuperscript{1.5} μg")]
    {
        assert_eq!(paste(html, syntax), Pasted::Corrected { text: text.into() });
    }
}

#[test]
fn too_much_or_too_deep_is_refused() {
    for html in ["a".repeat(MAX_PASTE_MB * 1_000_000 + 1), "<span>".repeat(1000)] {
        assert_eq!(paste(&html), Pasted::TooLarge { limit_mb: MAX_PASTE_MB });
    }
}

#[test]
fn rich_text_from_a_draft_pastes_back_as_that_draft() {
    let text = "# 夜渡\n\n**提示：**先存稿 [a](https://e.com) `b`\n\n> c\n\n1. d\n   - e\n\n\
        | f | g |\n| --- | :-: |\n| h | i |\n\n```\nj\n  k\n```\n\n![A map](map.png)";
    let rich = rich_text(&chapter("a.md", text), None, Destination::Anywhere, picture);
    assert_eq!(paste(&rich.html), markdown(text, true, 0));
}
