//! Plain text and LaTeX, in which nothing is markup: only paragraphs and chapter titles are found.

use std::ops::Range;

use burnish_draft::prose::{LineEnd, LineRule, Syntax, lines, paragraphs};
use burnish_draft::{Heading, outline};

use super::builder::Runs;
use crate::flow::{Flow, Paragraph, Role, Style};

/// Its headings are those of `syntax`, and its lines end as they do in `layout`.
pub(super) fn read(text: &str, syntax: Syntax, layout: Syntax) -> Flow {
    let rule = LineRule::of(text, layout);
    let prose =
        if layout == Syntax::Tex { between_blank_lines(text) } else { paragraphs(text, layout) };
    let mut prose = prose.into_iter().peekable();
    let mut headings = outline(text, syntax).into_iter().peekable();
    let mut lines = lines(text).filter(|(_, line)| !line.trim().is_empty()).peekable();
    let (mut flow, mut runs, style) = (Flow::default(), Runs::new(text), Style::default());
    while let Some((start, line)) = lines.next() {
        let mut words = trimmed(start, line);
        while prose.next_if(|range| range.end <= start).is_some() {}
        let heading = headings.next_if(|heading| heading.at <= start);
        let end = match (&heading, prose.peek()) {
            (None, Some(range)) if range.start < words.end => range.end,
            // A long title is wrapped over two lines.
            (Some(heading), _) if is_cut_short(heading, line) => start + line.len() + "\r\n ".len(),
            _ => start,
        };
        let end = headings.peek().map_or(end, |next| end.min(next.at));
        let title = heading.as_ref().and_then(|heading| tex_title(text, &words, heading));
        runs.copy(title.unwrap_or(words.clone()), &style);
        let has_lines = heading.is_none() && words.end < end;
        let mut ends = if has_lines { rule.ends(start..end).ends } else { Vec::new() }.into_iter();
        while let Some((at, next)) = lines.next_if(|&(at, _)| at < end) {
            let gap = words.end..trimmed(at, next).start;
            match ends.next() {
                Some(LineEnd::Wrap) | None => runs.wrap(gap, &style),
                Some(LineEnd::Break | LineEnd::Paragraph) => runs.line_break(gap, &style),
            }
            words = trimmed(at, next);
            runs.copy(words.clone(), &style);
        }
        flow.paragraphs.push(Paragraph {
            role: heading.map_or(Role::Body, |heading| Role::Heading(heading.level)),
            runs: runs.take(),
            source: start..words.end,
            ..Paragraph::default()
        });
    }
    flow
}

fn between_blank_lines(text: &str) -> Vec<Range<usize>> {
    let lines: Vec<_> = lines(text).collect();
    let block = |lines: &[(usize, &str)]| {
        let ((start, _), (last, line)) = lines.first().zip(lines.last())?;
        Some(*start..last + line.len())
    };
    lines.split(|(_, line)| line.trim().is_empty()).filter_map(block).collect()
}

fn trimmed(start: usize, line: &str) -> Range<usize> {
    start + line.len() - line.trim_start().len()..start + line.trim_end().len()
}

fn is_cut_short(heading: &Heading, line: &str) -> bool {
    heading.title.split_whitespace().count() > line.split_whitespace().count()
}

/// The title in a line that holds nothing else but its command.
fn tex_title(text: &str, line: &Range<usize>, heading: &Heading) -> Option<Range<usize>> {
    let (command, title) = text[line.clone()].strip_suffix('}')?.split_once('{')?;
    let start = line.start + command.len() + 1;
    (command.starts_with('\\') && title == heading.title).then_some(start..line.end - 1)
}
