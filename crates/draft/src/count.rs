//! Word counts as Microsoft Word makes them: each Chinese character and full-width mark is one,
//! and so is each run of other characters between spaces or dashes.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag, TagEnd};
use regex::Regex;

use crate::markdown::Source;
use crate::prose::verbatim::front_matter;
use crate::script::{is_invisible, is_shared_mark, is_wide};

static HTML_MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)<!--.*?(?:-->|\z)|</?[A-Za-z][^<>]*>").expect("the pattern is valid")
});

/// In Markdown, markup and front matter do not count.
pub fn words(text: &str, markdown: bool) -> usize {
    if markdown { plain_words(&prose(text)) } else { plain_words(text) }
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
fn prose(markdown: &str) -> String {
    let mut prose = String::with_capacity(markdown.len());
    let mut html = String::new();
    let mut images = 0_usize;
    let start = front_matter(markdown).map_or(0, |block| block.end);
    for (event, _) in Source::new(&markdown[start..]).events() {
        match event {
            Event::Start(Tag::Image { .. }) => images += 1,
            Event::End(TagEnd::Image) => images -= 1,
            _ if images > 0 => {}
            Event::Text(text) | Event::Code(text) => prose.push_str(&text),
            Event::Html(line) => html.push_str(&line),
            Event::End(TagEnd::HtmlBlock) => {
                prose.push_str(&HTML_MARKUP.replace_all(&std::mem::take(&mut html), " "));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_chinese_character_and_mark_counts_and_each_latin_word() {
        assert_eq!(words("今天改了draft two，很累。", false), 10);
        assert_eq!(words("\u{3000}\u{3000}他说：“好……”——𠮷", false), 11);
        assert_eq!(words("他写了don’t", false), 4);
    }

    #[test]
    fn english_words_end_at_spaces_and_dashes_but_not_at_hyphens_or_apostrophes() {
        assert_eq!(words("“It’s a well-made boat—mostly,” she said…\n3.14", false), 8);
        assert_eq!(words(" \n\u{200B}\n", false), 0);
    }

    #[test]
    fn markup_does_not_count() {
        assert_eq!(
            words("# One\n\n- t**w**o\n- [three](https://a.b \"x y\")\n\n> four\nfive", true),
            5
        );
        assert_eq!(words("**提示：**先存稿", true), 6);
        assert_eq!(words("| a | b |\n|---|---|\n| c | d |\n\n![a map](m.png)\n\n***", true), 4);
        assert_eq!(
            words("a[^1]<br>b\n\n[^1]: c\n\n<!-- to\ndo -->\n\n<p class=\"x y\">d</p>", true),
            4
        );
    }

    #[test]
    fn markup_counts_in_a_plain_draft() {
        assert_eq!(words("# One\n- two", false), 4);
    }

    #[test]
    fn front_matter_does_not_count_but_prose_between_rules_does() {
        assert_eq!(words("---\ntitle: The ferry\n---\none two", true), 2);
        assert_eq!(words("+++\ntitle = 'The ferry'\n+++\none", true), 1);
        assert_eq!(words("one\n\n---\ntwo three\n\n---\nfour", true), 4);
    }
}
