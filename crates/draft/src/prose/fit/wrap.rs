//! Breaks the lines that new text has made too long, and only within that text.

use std::ops::Range;

use crate::prose::Syntax;
use crate::prose::layout::{
    Width, body, indent, is_never_wrapped, lines, list_marker, opens_block,
};
use crate::ranges::replaced;
use crate::script::{columns, joins_tightly};

const OPENING_MARKS: &str = "“‘「『（《【";

/// A gap that may become a line break.
pub struct Breakable {
    pub gap: Range<usize>,
    /// Its change took a break away. Giving it back there keeps the lines right whichever of the
    /// changes are accepted.
    pub owed: bool,
}

pub fn wrap(text: &str, breakable: &[Breakable], Width(width): Width, syntax: Syntax) -> String {
    let (mut pieces, mut rest, mut previous) = (Vec::new(), breakable, "");
    for (start, line) in lines(text) {
        let (gaps, later) =
            rest.split_at(rest.partition_point(|it| it.gap.start <= start + line.len()));
        rest = later;
        let above = std::mem::replace(&mut previous, line);
        let below = text[start + line.len()..].lines().nth(1).unwrap_or_default();
        if gaps.is_empty() || is_never_wrapped(above, line, below) {
            continue;
        }
        let margin = margin(line, above, syntax);
        for gap in breaks(text, start..start + line.len(), gaps, width, columns(&margin)) {
            pieces.push((gap, format!("\n{margin}")));
        }
    }
    replaced(text, pieces.into_iter())
}

/// What the lines that go on from `line` start with.
fn margin(line: &str, above: &str, syntax: Syntax) -> String {
    let lead = &line[..line.len() - body(line).len()];
    let hanging = list_marker(body(line)).unwrap_or(0);
    let first_line_indent = !lead.is_ascii()
        || (syntax == Syntax::Plain && lead == indent(line) && indent(above) != lead);
    let is_flush = first_line_indent && hanging == 0;
    if is_flush { String::new() } else { lead.to_owned() + &" ".repeat(hanging) }
}

fn breaks(
    text: &str,
    line: Range<usize>,
    gaps: &[Breakable],
    width: usize,
    margin: usize,
) -> Vec<Range<usize>> {
    let (mut measured, mut column) = (line.start, 0);
    let mut places = Vec::new();
    for Breakable { gap, owed } in
        gaps.iter().filter(|it| it.gap.start > line.start && reads_the_same(text, &it.gap))
    {
        column += columns(&text[measured..gap.start]);
        measured = gap.start;
        places.push((column, gap, *owed));
    }
    let total = columns(&text[line]);
    let mut chosen = Vec::new();
    let (mut used, mut room, mut next) = (0, width, 0);
    // A line that is a little long reads better than one broken for the sake of a word.
    let mut slack = width / 10;
    while total - used > room + slack && next < places.len() {
        let fitting = places[next..].partition_point(|(column, ..)| column - used <= room);
        let mut on_line = places[next..next + fitting].iter();
        let owed = on_line.rposition(|&(column, _, owed)| owed && 2 * (column - used) >= room);
        next += owed.map_or(fitting.max(1), |owed| owed + 1);
        let (column, gap, _) = places[next - 1];
        if 2 * (column - used) < room && total - used <= room + room / 4 {
            continue;
        }
        chosen.push(gap.clone());
        (used, room, slack) = (column + gap.len(), width.saturating_sub(margin), 0);
    }
    chosen
}

/// Whether a line break in place of the gap changes neither the words nor the markup, nor strands a mark.
fn reads_the_same(text: &str, gap: &Range<usize>) -> bool {
    let rest = &text[gap.end..];
    let (Some(before), Some(after)) = (text[..gap.start].chars().next_back(), rest.chars().next())
    else {
        return false;
    };
    let may_start =
        after.is_alphanumeric() || OPENING_MARKS.contains(after) || "\"'([`*_\\".contains(after);
    let may_end = !OPENING_MARKS.contains(before) && before != '\\';
    let reads_as = if joins_tightly(before, after) { "" } else { " " };
    may_start && may_end && !opens_block(rest) && &text[gap.clone()] == reads_as
}
