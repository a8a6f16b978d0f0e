//! Word counts as Microsoft Word makes them: each Chinese character and full-width mark is one,
//! and so is each run of other characters between spaces or dashes. LaTeX is counted as `texcount`
//! does it, since that is what its writers are held to.

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::markdown::Source;
use crate::prose::{Syntax, is_scene_break};
use crate::ranges::replaced;
use crate::reading::{Part, Reading, Span, without_private};
use crate::script::{is_han, is_invisible, is_shared_mark, is_wide};

/// Markup and private text do not count. A plain draft has neither.
pub fn words(text: &str, syntax: Syntax) -> usize {
    match syntax {
        Syntax::Markdown => plain_words(&rendered(&without_private(text, Syntax::Markdown))),
        Syntax::Plain => plain_words(text),
        Syntax::Tex => tex_words(&typeset(text)),
    }
}

fn plain_words(text: &str) -> usize {
    text.split_whitespace().map(unspaced_words).sum()
}

fn unspaced_words(text: &str) -> usize {
    if text.is_ascii() {
        return 1;
    }
    let chinese = text.chars().any(is_wide);
    let mut count = 0;
    let mut in_word = false;
    for character in text.chars() {
        let apostrophe = in_word && character == '’';
        if is_wide(character) || chinese && is_shared_mark(character) && !apostrophe {
            count += 1;
            in_word = false;
        } else if matches!(character, '—' | '–') {
            in_word = false;
        } else if !in_word && !is_invisible(character) {
            count += 1;
            in_word = true;
        }
    }
    count
}

/// What a reader of the rendered Markdown would read.
fn rendered(markdown: &str) -> String {
    let mut prose = String::with_capacity(markdown.len());
    let mut html = String::new();
    let mut images = 0_usize;
    for (event, _) in Source::new(markdown).events() {
        match event {
            Event::Start(Tag::Image { .. }) => images += 1,
            Event::End(TagEnd::Image) => images -= 1,
            _ if images > 0 => {}
            Event::Text(text) if is_scene_break(&text) && text.contains('#') => prose.push(' '),
            Event::Text(text) | Event::Code(text) => prose.push_str(&text),
            Event::Html(line) => html.push_str(&line),
            Event::End(TagEnd::HtmlBlock) => {
                let is_tag = |part, _: &str| (part == Part::Tag).then_some(" ");
                prose.push_str(&with_spans_as(&html, Syntax::Markdown, is_tag));
                html.clear();
            }
            Event::InlineHtml(tag) if tag.starts_with("<br") => prose.push(' '),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. })
            | Event::End(
                TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link,
            )
            | Event::InlineHtml(_)
            | Event::FootnoteReference(_) => {}
            _ => prose.push(' '),
        }
    }
    prose
}

/// The words of LaTeX's text, with a letter for each that is written as a command.
fn typeset(tex: &str) -> String {
    with_spans_as(tex, Syntax::Tex, |part, source| match part {
        Part::Identifier | Part::Address => None,
        Part::Escape if source.contains(char::is_alphabetic) => Some("a"),
        Part::Escape | Part::Comment => Some(""),
        _ => Some(" "),
    })
}

/// Each Chinese character is a word, and so is each run of letters and digits with any single
/// hyphens, stops or apostrophes inside it. Of the marks, only Chinese stops and
/// brackets count.
fn tex_words(text: &str) -> usize {
    let (mut count, mut joins, mut after_letter) = (0, false, false);
    for character in text.chars() {
        let is_letter = character.is_alphanumeric() && !is_han(character);
        let stands_alone = is_han(character) || matches!(character, '、'..='〟');
        count += usize::from(stands_alone || (is_letter && !joins));
        joins = is_letter || (after_letter && matches!(character, '-' | '.' | '\'' | '’'));
        after_letter = is_letter;
    }
    count
}

/// The text with each span as `replacement` would have it, or as it is.
fn with_spans_as(
    text: &str,
    syntax: Syntax,
    replacement: impl Fn(Part, &str) -> Option<&'static str>,
) -> String {
    let piece =
        |it: &Span| Some((it.range.clone(), replacement(it.part, &text[it.range.clone()])?));
    replaced(text, Reading::of(text, syntax).spans().iter().filter_map(piece))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_chinese_character_and_mark_counts_and_each_latin_word() {
        assert_eq!(words("今天改了draft two，很累。", Syntax::Plain), 10);
        assert_eq!(words("\u{3000}\u{3000}他说：“好……”——𠮷", Syntax::Plain), 11);
        assert_eq!(words("他写了don’t", Syntax::Plain), 4);
    }

    #[test]
    fn english_words_end_at_spaces_and_dashes_but_not_at_hyphens_or_apostrophes() {
        assert_eq!(words("“It’s a well-made boat—mostly,” she said…\n3.14", Syntax::Plain), 8);
        assert_eq!(words(" \n\u{200B}\n", Syntax::Plain), 0);
    }

    #[test]
    fn markup_does_not_count() {
        assert_eq!(
            words(
                "# One\n\n- t**w**o\n- [three](https://a.b \"x y\")\n\n> four\nfive",
                Syntax::Markdown
            ),
            5
        );
        assert_eq!(words("**提示：**先存稿", Syntax::Markdown), 6);
        assert_eq!(
            words("| a | b |\n|---|---|\n| c | d |\n\n![a map](m.png)\n\n***", Syntax::Markdown),
            4
        );
        assert_eq!(
            words(
                "a[^1]<br>b\n\n[^1]: c\n\n<!-- to\ndo -->\n\n<p class=\"x y\">d</p>",
                Syntax::Markdown
            ),
            4
        );
    }

    #[test]
    fn markup_counts_in_a_plain_draft() {
        assert_eq!(words("# One\n- two", Syntax::Plain), 4);
    }

    #[test]
    fn front_matter_does_not_count_but_prose_between_rules_does() {
        assert_eq!(words("---\ntitle: The ferry\n---\none two", Syntax::Markdown), 2);
        assert_eq!(words("+++\ntitle = 'The ferry'\n+++\none", Syntax::Markdown), 1);
        assert_eq!(words("one\n\n---\ntwo three\n\n---\nfour", Syntax::Markdown), 4);
    }

    #[test]
    fn a_scene_break_is_no_word() {
        assert_eq!(words("One.\n\n#\n\nTwo.\n\n# # #\n\nThree.", Syntax::Markdown), 3);
    }

    #[test]
    fn private_text_does_not_count() {
        assert_eq!(words("The ferry left. %%ask about the rent%% Late.", Syntax::Markdown), 4);
        let text = "One %%a\n\nb%% two <!-- c\n\nd --> {>> e <<}\n\n<div hidden>\n\nf\n</div>";
        assert_eq!(words(text, Syntax::Markdown), 2);
    }

    #[test]
    fn latex_counts_its_title_and_its_text_alone() {
        let text = r#"\documentclass{article} \usepackage{amsmath} \title{The ferry}
            \begin{document} \section{Tides} % a comment
            A na\"ive, well-made \emph{boat}~\cite{a} --- with $x + y$ 渡船。
            \begin{equation} a = b \end{equation} \end{document}"#;
        assert_eq!(words(text, Syntax::Tex), 11);
    }
}
