//! Cuts a draft into sections that each fit a request, with nothing left out or taken twice.

use std::ops::Range;
use std::sync::LazyLock;

use burnish_draft::outline;
use burnish_draft::prose::{self, Syntax};
use regex::Regex;

use crate::context::tokens;

static SENTENCE_END: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"[。！？．][”’」』]*|[.!?]["”’)]*\s"#).expect("the pattern is valid")
});

/// Cuts at a heading where it can, else between paragraphs, else between sentences.
pub fn sections(text: &str, syntax: Syntax, room: usize) -> Vec<Range<usize>> {
    let headings: Vec<_> = outline(text, syntax).iter().map(|heading| heading.at).collect();
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
    let paragraphs: Vec<_> =
        prose::paragraphs(text, syntax).iter().map(|it| line_start(it.start)).collect();

    let (mut sections, mut from) = (Vec::new(), 0);
    while !text[from..].trim_start().is_empty() {
        let fitting = tokens::fit(&text[from..], room);
        let limit = from + fitting.len();
        let last_after = |starts: &[usize], least: usize| {
            let within = &starts[..starts.partition_point(|&at| at <= limit)];
            within.last().copied().filter(|&at| at > least)
        };
        let sentence = || SENTENCE_END.find_iter(fitting).last().map(|end| from + end.end());
        let word = || fitting.rfind([' ', '\n']).filter(|&at| at > 0).map(|at| from + at + 1);
        // A heading or a short paragraph alone is not worth a run of its own.
        let to = Some(limit)
            .filter(|&limit| limit == text.len())
            .or_else(|| last_after(&headings, from + fitting.len() / 4))
            .or_else(|| last_after(&paragraphs, from + fitting.len() / 8))
            .or_else(sentence)
            .or_else(word)
            .unwrap_or(limit);
        sections.push(from..to);
        from = to;
    }
    sections
}

/// The first words of a section, which are its heading if it has one.
pub fn title(section: &str) -> String {
    let line = section.trim_start().lines().next().unwrap_or_default();
    tokens::shorten(line.trim_start_matches('#').trim(), 30)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str, syntax: Syntax, room: usize) -> Vec<&str> {
        let parts: Vec<_> = sections(text, syntax, room).into_iter().map(|it| &text[it]).collect();
        assert_eq!(parts.concat().trim_end(), text.trim_end());
        assert!(parts.iter().all(|part| tokens::estimate(part) <= room));
        parts
    }

    #[test]
    fn a_cut_falls_at_a_heading_before_a_paragraph_before_a_sentence() {
        let paragraph = "The tide came in. It went out again.\n\n";
        let text = format!("# One\n\n{0}## Two\n\n{0}{0}{0}", paragraph);
        let parts = split(&text, Syntax::Markdown, 28);
        assert_eq!(parts.iter().map(|part| title(part)).collect::<Vec<_>>()[..2], ["One", "Two"]);
        assert_eq!(parts[2], paragraph);

        let text = format!("第一回 雪\n{}", "夜里下了雪。".repeat(30));
        assert!(split(&text, Syntax::Plain, 100).iter().all(|part| part.ends_with('。')));
        assert_eq!(split(&"雪".repeat(100), Syntax::Plain, 60).len(), 3);
        assert!(split("\n \n", Syntax::Plain, 60).is_empty());
    }
}
