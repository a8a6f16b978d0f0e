//! Finds math and citation keys, and hides their marks from the Markdown parser.

use std::cell::LazyCell;
use std::ops::Range;

use burnish_draft::markdown::Source;
use burnish_draft::prose::body;
use burnish_draft::reading::Reading;

use super::findings::Finding;

/// In order, and disjoint.
pub(super) fn find(text: &str, reading: &Reading) -> Vec<Range<usize>> {
    let spans = reading.spans().iter().map(|span| &span.range).map(|span| {
        // A displayed formula comes as whole lines.
        span.end - body(&text[span.clone()]).len()..span.end
    });
    let labels = LazyCell::new(|| Source::new(text).link_labels());
    let is_label = |span: &Range<usize>| {
        let label = text[span.clone()].strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        label.is_some_and(|label| labels.contains(&label.to_lowercase()))
    };
    spans.filter(|it| is_math(text, it) || (is_citation(text, it) && !is_label(it))).collect()
}

pub(super) fn findings(
    text: &str,
    spans: &[Range<usize>],
) -> impl Iterator<Item = (Range<usize>, Finding)> {
    spans.iter().map(|span| match text.as_bytes()[span.start] {
        mark @ (b'[' | b'@') => (span.clone(), Finding::Citation { in_brackets: mark == b'[' }),
        _ => (span.clone(), Finding::Formula),
    })
}

/// The text with a letter for each mark inside the spans. Every byte keeps its place.
pub(super) fn mask(text: &str, spans: &[Range<usize>]) -> String {
    let mut masked = String::with_capacity(text.len());
    for span in spans {
        masked.push_str(&text[masked.len()..span.start]);
        for line in text[span.clone()].split_inclusive('\n') {
            let (quotes, words) = line.split_at(line.len() - body(line).len());
            masked.push_str(quotes);
            masked.extend(words.chars().map(|c| match c {
                '$' | '@' => c,
                // Still punctuation, so that emphasis beside it opens and closes as it would.
                '[' | ']' => '%',
                c if c.is_ascii_punctuation() => 'x',
                c => c,
            }));
        }
    }
    masked.push_str(&text[masked.len()..]);
    masked
}

fn is_math(text: &str, span: &Range<usize>) -> bool {
    let source = text[span.clone()].trim_end();
    if source.starts_with("$$") {
        source.len() > 4 && source.ends_with("$$") && !source.contains("\n\n")
    } else if source.starts_with('$') {
        // "$5-$10" is two prices.
        !text[span.end..].starts_with(|c: char| c.is_ascii_digit())
    } else {
        source.starts_with("\\begin{") && source.contains("\\end{")
    }
}

fn is_citation(text: &str, span: &Range<usize>) -> bool {
    let source = &text[span.clone()];
    let opens_key =
        |at: usize| !text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '/');
    if source.starts_with('[') && source.ends_with(']') && !source.starts_with("[^") {
        let is_link = text[span.end..].starts_with(['(', '[']) || source.contains("]:");
        let is_note = text[..span.start].ends_with('^');
        !is_link && !is_note && source.match_indices('@').any(|(at, _)| opens_key(span.start + at))
    } else {
        // An underscore at its end closes emphasis.
        source.starts_with('@') && opens_key(span.start) && !source.ends_with('_')
    }
}
