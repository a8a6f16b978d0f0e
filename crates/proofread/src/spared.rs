//! The parts of a draft that are not proofread: what every edit leaves verbatim, and the bodies of
//! markup that holds code or names.

use std::ops::Range;
use std::sync::LazyLock;

use burnish_draft::prose::{Syntax, Verbatim};
use regex::Regex;

use crate::rules::{RULES, pattern};

const MARKUP: &[&str] = &[
    // Code in HTML, and in the templates of site generators. Unclosed, it runs to the end.
    r"(?s:<(?:pre|code|kbd|script|style)[ >].*?(?:</(?:pre|code|kbd|script|style)>|\z))",
    r"(?s:\{(?:\{[<%]|%) *(?:high|code)[^\n]*\n.*?(?:\{(?:\{[<%]|%) *(?:/|end)[^\n]*|\z))",
    // Pandoc's attributes.
    r"\{[a-z-]+=[^{}\n]*\}",
    // The label of a reference link, wiki links, and mail addresses.
    r"\]\[[^\[\]\n]*\]|\[\[[^\[\]\n]*\]\]|[0-9A-Za-z._+-]+@[0-9A-Za-z.-]*[0-9A-Za-z]",
];
const TEX: &[&str] = &[
    r"(?s:\A.*?\\begin\{document\})",
    r"\\verb(?:\|[^|\n]*\||![^!\n]*!|\+[^+\n]*\+)",
    // An escaped dollar sign opens nothing; math may be wrapped.
    r"\\\$|\$\$[^$]*\$\$|\$(?:[^$\n]|\n[^$\n])+\$",
];

/// In order, and disjoint.
pub fn spans(text: &str, syntax: Syntax) -> Vec<Range<usize>> {
    static IN_MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(&MARKUP.join("|")));
    static IN_TEX: LazyLock<Regex> = LazyLock::new(|| pattern(&TEX.join("|")));

    let mut spans = Verbatim::of(text, syntax, true).into_spans();
    let more = if syntax == Syntax::Tex { &IN_TEX } else { &IN_MARKUP };
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(span) = more.find_at(text, at).map(|found| found.range()) {
        // A tag that is only quoted, in a code span or a comment, opens nothing.
        let around = spans.get(spans.partition_point(|verbatim| verbatim.end <= span.start));
        match around.filter(|verbatim| verbatim.start < span.start) {
            Some(verbatim) => at = verbatim.end,
            None => {
                at = span.end;
                found.push(span);
            }
        }
    }
    spans.extend(found);
    spans.extend(command_arguments(text));
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let overlaps = next.start < kept.end;
        if overlaps {
            kept.end = kept.end.max(next.end);
        }
        overlaps
    });
    spans
}

/// Each LaTeX command with its arguments, unless it is known to take prose.
fn command_arguments(text: &str) -> impl Iterator<Item = Range<usize>> {
    static COMMAND: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\\[A-Za-z]+\*?(?:\[[^\[\]\n]*\]|\{[^{}\n]*\})+"));
    let takes_prose = |command: &str| {
        let name = command[1..].split(['*', '[', '{']).next().unwrap_or_default();
        RULES.prose_commands.contains(name)
    };
    COMMAND.find_iter(text).filter(move |found| !takes_prose(found.as_str())).map(|it| it.range())
}
