//! Mends the tables of which the parser would drop or misplace a part.

use burnish_draft::markdown::Source;
use burnish_draft::prose::Replacement;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::captions::after_label;

/// A head as wide as the widest row, and a blank line before a caption that would be a row.
pub(super) fn repairs(masked: &str) -> Vec<Replacement> {
    let mut repairs = Vec::new();
    if !masked.contains('|') {
        return repairs;
    }
    let mut insert = |at: usize, text: String| repairs.push(Replacement { range: at..at, text });
    let line_end = |at: usize| masked[at..].find('\n').map_or(masked.len(), |end| at + end);
    let (mut last_cell, mut lacking) = (0, 0);
    for (event, range) in Source::new(masked).events() {
        match event {
            Event::Start(Tag::TableCell) => last_cell = range.end,
            Event::End(TagEnd::TableRow) => {
                let rest = masked.get(last_cell..range.end).unwrap_or_default().replace("\\|", "x");
                let cells = rest.trim_end_matches(|c: char| c == '|' || c.is_whitespace());
                lacking = lacking.max(cells.matches('|').count());
                let row = &masked[range.clone()];
                if after_label(row).is_some() && !row.contains('|') {
                    insert(range.start, "\n".into());
                }
            }
            Event::End(TagEnd::Table) if lacking > 0 => {
                let head = line_end(range.start);
                for (end, cell) in [(head, " |"), (line_end(head + 1), "-|")] {
                    let line = masked[..end].trim_end();
                    let edge = if line.ends_with('|') { "" } else { "|" };
                    insert(line.len(), edge.to_owned() + &cell.repeat(lacking));
                }
                lacking = 0;
            }
            _ => {}
        }
    }
    repairs
}
