//! Read: a page of a draft, with its paragraphs numbered.

use burnish_draft::count;
use burnish_draft::prose::{self, Syntax};
use schemars::JsonSchema;
use serde::Deserialize;

use super::marks;
use super::scope::Scope;
use super::tool::{Answer, Output, Tool};
use crate::tokens;

/// Kept back for the lines above and below the text.
const FRAME_TOKENS: usize = 120;

#[derive(Deserialize, JsonSchema)]
pub struct Read {
    /// The draft's path in the folder
    file_path: String,
    /// First line, from 1
    offset: Option<usize>,
    /// Most lines to read
    limit: Option<usize>,
    /// First character of that line, from 1
    column: Option<usize>,
}

/// A line and a character in it, both counted from 1.
type Place = (usize, usize);

impl Tool for Read {
    const NAME: &str = "Read";
    const DESCRIPTION: &str = "Read a draft or a .bib file. [¶3] marks the third paragraph and is \
        not part of the text. A long draft comes in pages.";
    const EXAMPLE: &str = r#"{"file_path": "<path>"}"#;
    const CHANGES: bool = false;

    fn run(self, scope: &Scope) -> Answer {
        let path = scope.resolve(&self.file_path)?;
        let text = scope.workspace.proposed(&path).map_err(|error| scope.explain(&error))?;
        let (lines, first) = (text.lines().count(), self.offset.unwrap_or(1).max(1));
        if first > lines.max(1) {
            return Err(format!("{path} has only {lines} lines.\nLeave out offset to read it."));
        }

        let paragraphs: Vec<_> =
            prose::paragraphs(&text, path.syntax()).iter().map(|range| range.start).collect();
        let start = (first, self.column.unwrap_or(1).max(1));
        let limit = self.limit.filter(|&limit| limit > 0).unwrap_or(usize::MAX);
        let room = scope.room.saturating_sub(FRAME_TOKENS).max(FRAME_TOKENS);
        let (page, next) = page(&text, &paragraphs, start, limit, room);

        let words = count::words(&text, path.syntax() == Syntax::Markdown);
        let paragraphs = paragraphs.len();
        let mut text = format!("{path}: {words} words, {paragraphs} paragraphs, {lines} lines.");
        if first > 1 {
            text.push_str(&format!(" From line {first}."));
        }
        text.push_str(&format!("\n\n{page}"));
        if let Some((line, column)) = next {
            let column = if column > 1 { format!(" and column {column}") } else { String::new() };
            text.push_str(&format!(
                "\n[There is more. To go on, Read with offset {line}{column}.]"
            ));
        }
        Ok(Output { text, target: path.to_string(), ..Output::default() })
    }
}

/// Whole lines while they fit, or a part of a line too long for any page, and where to go on.
fn page(
    text: &str,
    paragraphs: &[usize],
    (first, column): Place,
    limit: usize,
    mut room: usize,
) -> (String, Option<Place>) {
    let mut page = String::new();
    let mut end = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let start = end;
        end += line.len();
        if number < first {
            continue;
        }
        let column = if number == first { column } else { 1 };
        let rest = line.char_indices().nth(column - 1).map_or("", |(at, _)| &line[at..]);
        let paragraph = paragraphs.partition_point(|&at| at < start);
        let opens_paragraph = column == 1 && paragraphs.get(paragraph).is_some_and(|&at| at < end);
        let mark = if opens_paragraph { marks::paragraph(paragraph + 1) } else { String::new() };

        room = room.saturating_sub(tokens::estimate(&mark));
        let part = tokens::fit(rest, room);
        let whole = part.len() == rest.len();
        if number - first >= limit || (!whole && number > first) {
            return (page, Some((number, 1)));
        }
        page.extend([mark.as_str(), part]);
        if !whole {
            return (page, Some((number, column + part.chars().count())));
        }
        room = room.saturating_sub(tokens::estimate(part));
    }
    (page, None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_fit_their_room_and_cover_the_text_exactly_once() {
        let text =
            format!("# 序\n\nshort\n\n{}\n\n{}\nend", "黄昏🌙".repeat(200), "word ".repeat(300));
        let paragraphs: Vec<_> =
            prose::paragraphs(&text, Syntax::Markdown).iter().map(|range| range.start).collect();
        let (mut read, mut next) = (String::new(), Some((1, 1)));
        while let Some(place) = next {
            let (page, after) = page(&text, &paragraphs, place, usize::MAX, 150);
            assert!(tokens::estimate(&page) <= 150);
            read.push_str(&page);
            next = after;
        }
        assert!(read.contains("[¶1] short\n\n[¶2] 黄昏"), "{read}");
        assert_eq!(marks::strip(&read), text);
    }
}
