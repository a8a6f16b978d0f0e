//! Pandoc's marks that the parser would print: attributes, and the fences of a division.

use std::ops::Range;

use burnish_draft::markdown::Attributes;
use burnish_draft::prose::{Replacement, body, lines};
use burnish_draft::reading::{Part, Reading};

use super::abridged::cut;
use super::captions::after_label;

/// In bytes. How far back the bracket that opens a span is looked for.
const LONGEST_SPAN: usize = 2000;

pub(super) fn cuts(text: &str, reading: &Reading) -> Vec<Replacement> {
    let is_literal = |at: usize| matches!(reading.part(at), Some(Part::Code | Part::Math));
    let (mut ranges, mut in_grid, mut divisions) = (Vec::new(), false, 0_usize);
    for (start, line) in lines(text) {
        // A grid table is kept as it was typed.
        in_grid = line.starts_with("+-") || (in_grid && line.starts_with(['+', '|']));
        if in_grid {
            continue;
        }
        let words = body(line);
        let at = start + line.len() - words.len();
        if let Some(length) = fence(words).filter(|_| !is_literal(at)) {
            // Colons that close nothing are the writer's ornament.
            let closes = words.trim_end().bytes().all(|byte| byte == b':');
            ranges.extend((!closes || divisions > 0).then_some(at..at + length));
            divisions = if closes { divisions.saturating_sub(1) } else { divisions + 1 };
            continue;
        }
        for at in words.match_indices('{').map(|(offset, _)| at + offset) {
            let Some(attributes) = Attributes::opening(&text[at..]) else { continue };
            if is_literal(at) || text[..at].ends_with('\\') {
                continue;
            }
            let (before, end) = (text[start..at].trim_end(), at + attributes.length);
            let follows_element = || {
                let part = at.checked_sub(1).and_then(|it| reading.part(it));
                matches!(part, Some(Part::LinkTarget | Part::Code | Part::Math))
            };
            let ends_block = || {
                let (rest, next) = text[end..].split_at(start + line.len() - end);
                let next = next.split_once('\n').map_or("", |(_, next)| next);
                rest.trim().is_empty()
                    && ((words.starts_with('#')
                        && words.trim_start_matches('#').starts_with([' ', '\t']))
                        || before.ends_with("$$")
                        || after_label(words).is_some()
                        || ["===", "---"].iter().any(|it| next.starts_with(it)))
            };
            if follows_element() {
                ranges.push(at..end);
            } else if let Some(open) = opening_bracket(text, at) {
                ranges.extend([open..open + 1, at - 1..end]);
            } else if ends_block() {
                ranges.push(start + before.len()..end);
            }
        }
    }
    ranges.into_iter().map(cut).collect()
}

/// The length of `:::`, `::: {.theorem}` or `::: note`. Words after a name in lower case are a title.
fn fence(line: &str) -> Option<usize> {
    let rest = line.strip_prefix(":::")?.trim_start_matches(':').trim_start();
    let title = match Attributes::opening(rest) {
        Some(attributes) => &rest[attributes.length..],
        None => rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-'),
    };
    let title = title.trim_start_matches([' ', ':']);
    let is_prose = rest.starts_with(char::is_uppercase) && !title.is_empty();
    (!is_prose).then_some(line.len() - title.len())
}

/// The `[` of `[words]`, if those end at `at`.
fn opening_bracket(text: &str, at: usize) -> Option<usize> {
    let near: Range<usize> = text.floor_char_boundary(at.saturating_sub(LONGEST_SPAN))..at;
    let mut depth = 0;
    let mut brackets = text[near.clone()].strip_suffix(']')?.rmatch_indices(['[', ']']);
    let (open, _) = brackets.find(|&(_, bracket)| {
        depth += if bracket == "]" { 1 } else { -1 };
        depth < 0
    })?;
    Some(near.start + open).filter(|&open| !text[open..at].contains("\n\n"))
}
