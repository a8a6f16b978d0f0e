//! Takes a draft's private text out before anything else is read, so that no run can hold it.

use std::collections::HashSet;
use std::ops::Range;

use burnish_draft::prose::{Replacement, Syntax, body, difference};
use burnish_draft::reading::{self, Part};

use super::abridged::cut;
use super::title_block::TitleBlock;
use crate::address::{name_in_path, shown_address};
use crate::flow::{Content, Flow};

/// In bytes, of letters and figures. A shorter phrase may be in two passages by chance.
const TELLING: usize = 15;

/// What no export holds, in order: all that is private, apart from the title block's words.
pub(crate) fn withheld(text: &str, syntax: Syntax) -> Vec<Range<usize>> {
    let block = TitleBlock::of(text, syntax);
    let mut ranges: Vec<_> = block.gaps().chain(comments(text, syntax, &block)).collect();
    ranges.sort_by_key(|range| range.start);
    ranges
}

/// Whether all the words of a passage lie in `withheld`.
pub(crate) fn is_withheld(text: &str, withheld: &[Range<usize>], passage: &Range<usize>) -> bool {
    let ahead = &withheld[withheld.partition_point(|it| it.end <= passage.start)..];
    let mut at = passage.start;
    for range in ahead.iter().take_while(|it| it.start < passage.end) {
        if !text[at..range.start.max(at)].trim().is_empty() {
            return false;
        }
        at = range.end;
    }
    let is_inside = ahead.first().is_some_and(|it| it.start < passage.start);
    (at > passage.start || is_inside) && text[at.min(passage.end)..passage.end].trim().is_empty()
}

/// What to cut for the private text outside the title block's gaps, and for `hidden`.
pub(super) fn cuts(
    text: &str,
    syntax: Syntax,
    block: &TitleBlock,
    hidden: Vec<Range<usize>>,
) -> Vec<Replacement> {
    let mut ranges = [comments(text, syntax, block), hidden].concat();
    ranges.sort_by_key(|range| range.start);
    // Comments side by side may fill a line together.
    ranges.dedup_by(|next, last| {
        let meets = text[last.end..next.start.max(last.end)].bytes().all(|byte| byte == b' ');
        last.end = if meets { last.end.max(next.end) } else { last.end };
        meets
    });
    let with_slack = |range: Range<usize>| match range.start < block.range.end {
        true => cut(range),
        false => with_slack(text, syntax, range),
    };
    ranges.into_iter().map(with_slack).collect()
}

/// Where `other`, an earlier or a proposed text, has the words that `draft` keeps private.
pub(super) fn exposed(other: &str, draft: &str, syntax: Syntax) -> Vec<Range<usize>> {
    let mut private = reading::private(draft, syntax);
    private.retain(|it| it.part != Part::FrontMatter || reading::front_matter(other).is_none());
    if private.is_empty() {
        return Vec::new();
    }
    // What the two share, each part with where it starts in `other`.
    let (mut shared, mut from, mut to) = (Vec::new(), 0, 0);
    for Replacement { range, text } in difference(draft, other) {
        shared.push((from..range.start, to));
        (from, to) = (range.end, to + range.start - from + text.len());
    }
    shared.push((from..draft.len(), to));
    let in_other = |range: Range<usize>| {
        let ahead = &shared[shared.partition_point(|(it, _)| it.end <= range.start)..];
        let parts = ahead.iter().take_while(|(it, _)| it.start < range.end).map(|(it, to)| {
            to + range.start.max(it.start) - it.start..to + range.end.min(it.end) - it.start
        });
        let mut parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        // Any two passages share a word or two.
        let found: usize =
            parts.iter().map(|part| letters(&other[part.clone()]).chars().count()).sum();
        if 3 * found <= letters(&draft[range]).chars().count() {
            parts.retain(|part| letters(&other[part.clone()]).len() >= TELLING);
        }
        parts
    };
    // A sentence may have been moved as well, to a comment that keeps the writer's cuts.
    let kept = private.iter().flat_map(|span| sentences(&draft[span.range.clone()]));
    let mut kept: HashSet<_> = kept.map(|(_, letters)| letters).collect();
    for (_, letters) in sentences(&reading::blank_private(draft, syntax)) {
        kept.remove(&letters);
    }
    let shown = reading::blank_private(other, syntax);
    let moved =
        sentences(&shown).filter(|(_, letters)| kept.contains(letters)).map(|(range, _)| range);
    private.into_iter().flat_map(|span| in_other(span.range)).chain(moved).collect()
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Each sentence or line that is long enough to be known again, with its letters.
fn sentences(text: &str) -> impl Iterator<Item = (Range<usize>, String)> {
    let mut end = 0;
    let placed = move |piece: &str| {
        end += piece.len();
        let start = end - piece.trim_start().len();
        (start..start + piece.trim().len(), letters(piece))
    };
    let pieces = text.split_inclusive(['.', '!', '?', ':', '。', '！', '？', '：', '\n']);
    pieces.map(placed).filter(|(_, letters)| letters.len() >= TELLING)
}

/// Some editors describe a pasted image by its whole path.
pub(super) fn shorten_descriptions(flow: &mut Flow) {
    for run in flow.all_paragraphs_mut().flat_map(|paragraph| &mut paragraph.runs) {
        let Content::Image { address, description } = &mut run.content else { continue };
        if description == address {
            *description = shown_address(address);
        } else if let Some(name) = name_in_path(description) {
            *description = name.to_owned();
        }
    }
}

fn comments(text: &str, syntax: Syntax, block: &TitleBlock) -> Vec<Range<usize>> {
    let inside = block.fields.iter().map(|field| field.range.clone());
    let spans = inside.chain(std::iter::once(0..text.len())).flat_map(move |within| {
        let spans = reading::private(&text[within.clone()], syntax).into_iter();
        let spans = spans.filter(|span| span.part != Part::FrontMatter);
        spans.map(move |span| within.start + span.range.start..within.start + span.range.end)
    });
    spans.collect()
}

/// A comment takes its line if it has one to itself, or else a space that it would leave over.
fn with_slack(text: &str, syntax: Syntax, range: Range<usize>) -> Replacement {
    let is_space = |c: char| c == ' ' || c == '\t';
    let (before, after) = (&text[..range.start], &text[range.end..]);
    let rest = after.trim_start_matches([' ', '\t', '\r']);
    let ends_line = rest.is_empty() || rest.starts_with('\n');
    let words_end = before.trim_end_matches(is_space).len();
    let marks =
        before.trim_end_matches(|c: char| " \t\u{3000}>#-+*.)".contains(c) || c.is_ascii_digit());
    let margin = body(&before[marks.len()..]);
    let opens_line = (marks.is_empty() || marks.ends_with('\n'))
        && (margin.is_empty() || (syntax == Syntax::Markdown && is_marker(margin)));
    match (opens_line, ends_line) {
        (true, true) => {
            let next = rest.strip_prefix('\n').unwrap_or(rest);
            let follows_gap = marks.ends_with("\n\n") || marks.ends_with("\n\r\n");
            if syntax == Syntax::Markdown
                && margin.is_empty()
                && follows_gap
                && next.starts_with(['\n', '\r'])
            {
                // Between blank lines it parts two lists, as an empty one still does.
                Replacement { range: words_end.max(marks.len())..range.end, text: "<!---->".into() }
            } else {
                cut(marks.len()..text.len() - next.len())
            }
        }
        (true, false) => cut(range.start..text.len() - rest.len()),
        (false, true) => cut(words_end..range.end),
        (false, false) if after.starts_with([' ', '\t', ',', '.', ';', '?', '!']) => {
            cut(words_end..range.end)
        }
        (false, false) => cut(range),
    }
}

/// The marks of a heading or an item, with their space.
fn is_marker(margin: &str) -> bool {
    let marks = margin.trim_end();
    let is_number = || {
        let figures = marks.strip_suffix(['.', ')']).filter(|it| !it.is_empty());
        figures.is_some_and(|it| it.bytes().all(|byte| byte.is_ascii_digit()))
    };
    marks.len() < margin.len()
        && (matches!(marks, "-" | "+" | "*")
            || marks.bytes().all(|byte| byte == b'#')
            || is_number())
}
