//! Finds raised and lowered text: `<sup>` and `<sub>`, and pandoc's `^x^` and `~x~`.
//!
//! The parser's own rule for these misses `CO~2~`, and pandoc's takes `3~5天，7~9天` and `x^2+y^2`.

use std::ops::Range;

use burnish_draft::script::is_wide;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::Events;
use super::edges::{with_edges, with_parents};

/// In bytes. Nothing longer is taken for an index or an exponent.
const LONGEST: usize = 60;

/// A sign or a tag that may open or close a shift.
struct Delimiter {
    range: Range<usize>,
    is_raised: bool,
    /// The index of the event that starts the element around it.
    parent: Option<usize>,
}

/// `events` with each shift as a `Superscript` or a `Subscript`. The start and the end of one have
/// the ranges of its two delimiters.
pub(super) fn with_shifts<'a>(text: &str, mut events: Events<'a>) -> Events<'a> {
    lower_single_tildes(text, &mut events);
    let edges = paired(text, &delimiters(text, &events));
    with_edges(text, events, edges)
}

/// The parser strikes out `~x~` where it stands beside no letter. The page never does.
fn lower_single_tildes(text: &str, events: &mut Events) {
    for (event, range) in events {
        let (open, close) = (range.start, range.end.saturating_sub(1));
        let (at, lowered) = match event {
            Event::Start(Tag::Strikethrough) => (open, Event::Start(Tag::Subscript)),
            Event::End(TagEnd::Strikethrough) => (close, Event::End(TagEnd::Subscript)),
            _ => continue,
        };
        if !text[open..].starts_with("~~") {
            *event = if is_shift(text, open, close) { lowered } else { Event::Text("~".into()) };
            *range = at..at + 1;
        }
    }
}

fn delimiters(text: &str, events: &Events) -> Vec<Delimiter> {
    let mut found = Vec::new();
    for (event, range, parent) in with_parents(events) {
        match event {
            Event::InlineHtml(tag) => {
                let mut names = tag
                    .split(|c: char| !c.is_alphanumeric() && c != '!')
                    .filter(|it| !it.is_empty());
                if let name @ ("sup" | "sub") = &*names.next().unwrap_or_default().to_lowercase() {
                    found.push(Delimiter {
                        range: range.clone(),
                        is_raised: name == "sup",
                        parent,
                    });
                }
            }
            Event::Text(words) if text[range.clone()] == **words => {
                let signs =
                    words.match_indices(['^', '~']).map(|(at, sign)| (range.start + at, sign));
                found.extend(signs.filter(|&(at, _)| !text[..at].ends_with('\\')).map(
                    |(at, sign)| Delimiter { range: at..at + 1, is_raised: sign == "^", parent },
                ));
            }
            _ => {}
        }
    }
    found
}

/// The start and the end of each shift, in order. One inside another is left as it was typed.
fn paired(text: &str, mut rest: &[Delimiter]) -> Events<'static> {
    let mut edges = Vec::new();
    while let [open, after @ ..] = rest {
        let is_tag = open.range.len() > 1;
        let next = after.iter().take(LONGEST).position(|it| {
            (it.is_raised, it.parent, it.range.len() > 1) == (open.is_raised, open.parent, is_tag)
        });
        let ends = |it: &Delimiter| text[it.range.clone()].starts_with("</");
        let next = next.filter(|&next| match is_tag {
            true => !ends(open) && ends(&after[next]),
            false => is_shift(text, open.range.start, after[next].range.start),
        });
        rest = &after[next.map_or(0, |next| next + 1)..];
        if let Some(next) = next {
            let tag = if open.is_raised { Tag::Superscript } else { Tag::Subscript };
            let end = (Event::End(tag.to_end()), after[next].range.clone());
            edges.extend([(Event::Start(tag), open.range.clone()), end]);
        }
    }
    edges
}

/// Whether the two signs at `open` and `close` shift what is between them.
fn is_shift(text: &str, open: usize, close: usize) -> bool {
    let Some(inner) = text.get(open + 1..close).filter(|it| it.len() <= LONGEST) else {
        return false;
    };
    let (before, after) =
        (&text[text.floor_char_boundary(open.saturating_sub(200))..open], &text[close + 1..]);
    let is_letter = |c: char| c.is_alphanumeric() && !is_wide(c);
    let is_digit = |c: char| c.is_ascii_digit();
    let is_word = inner.contains(|c: char| c.is_alphanumeric() || "*†‡§+-−®™′∞".contains(c))
        && !inner.contains(|c: char| c.is_whitespace() || (is_wide(c) && !c.is_alphanumeric()));
    // A range, or a power that was typed with one sign, has its own figure after the second sign.
    let has_operator =
        inner.trim_matches(|c: char| !c.is_alphanumeric()).contains(['+', '-', '*', '/', '=', ',']);
    let is_two = (after.starts_with(is_digit) && (inner.starts_with(is_digit) || has_operator))
        || (after.starts_with(is_letter) && has_operator);
    // Chinese has no space between two ranges of letters: `A~Z和a~z`.
    let is_two_ranges = inner.contains(is_wide)
        && inner.ends_with(is_letter)
        && after.starts_with(|c| is_letter(c) || inner.starts_with(c));
    // Git's ranges, paths and LaTeX's ties: `a^..b^`, `~/a:~/b`, `Dr.~A.~Lee`.
    let is_cut_off = inner.starts_with("..")
        || inner.starts_with('/')
        || (inner.ends_with(['.', ',', ':']) && after.starts_with(char::is_alphanumeric));
    // In Chinese a tilde draws a word out.
    let is_drawl = inner.contains(is_wide) && !before.ends_with(|c| is_letter(c) && !is_digit(c));
    let is_face = matches!(inner, "o" | "O" | "ω" | "v" | "-")
        && !before.ends_with(|c| is_letter(c) || c == ')' || c == '*');
    let in_address = before.rsplit(char::is_whitespace).next().is_some_and(|it| it.contains("://"));
    is_word && !(is_two || is_two_ranges || is_cut_off || is_drawl || is_face || in_address)
}
