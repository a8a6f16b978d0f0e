//! Raw HTML in a draft: its words are kept, `<br>` is a break, and comments stay private.

use std::collections::BTreeSet;
use std::ops::Range;

use burnish_draft::markdown::Source;
use pulldown_cmark::Event;

use super::builder::Runs;
use crate::flow::{Content, Shift, Style};

/// Tags that part the words on their two sides.
const PARTING: [&str; 9] = ["p", "div", "li", "td", "th", "dt", "dd", "summary", "figcaption"];
/// In bytes, with its `&` and `;`.
const LONGEST_ENTITY: usize = 33;

#[derive(Default)]
pub(super) struct RawHtml {
    /// The names of the tags that were dropped.
    pub tags: BTreeSet<String>,
    /// What ends the comment, script or tag that an earlier line left open.
    awaited: Option<&'static str>,
}

impl RawHtml {
    pub fn end_block(&mut self) {
        self.awaited = None;
    }

    /// One tag, or one line of a block.
    pub fn read(&mut self, text: &str, range: Range<usize>, style: &mut Style, runs: &mut Runs) {
        let mut at = range.start;
        while at < range.end {
            let rest = &text[at..range.end];
            at += match self.awaited {
                Some(end) => rest.find(end).map_or(rest.len(), |found| {
                    self.awaited = None;
                    found + end.len()
                }),
                None => self.step(rest, at, style, runs),
            };
        }
    }

    /// Reads what `rest` opens with, and says how long that was.
    fn step(&mut self, rest: &str, at: usize, style: &mut Style, runs: &mut Runs) -> usize {
        let spaces = rest.len() - rest.trim_ascii_start().len();
        if spaces > 0 {
            runs.wrap(at..at + spaces, style);
            return spaces;
        }
        if rest.starts_with("<!--") {
            self.awaited = Some("-->");
            return "<!".len();
        }
        if let Some(name) = tag_name(rest) {
            let end = at + rest.find('>').map_or(rest.len(), |end| end + 1);
            self.awaited = Some(match name.as_str() {
                "script" if !rest.starts_with("</") => "</script>",
                "style" if !rest.starts_with("</") => "</style>",
                _ => ">",
            });
            if PARTING.contains(&name.as_str()) {
                runs.wrap(at..end, style);
            }
            match name.as_str() {
                "sup" | "sub" if rest.starts_with("</") => style.shift = None,
                "sup" => style.shift = Some(Shift::Raised),
                "sub" => style.shift = Some(Shift::Lowered),
                "br" => runs.line_break(at..end, style),
                _ => drop(self.tags.insert(name)),
            }
            return 1;
        }
        if let Some((character, length)) = entity(rest) {
            runs.push(Content::Text(character), style, at..at + length);
            return length;
        }
        let first = rest.ceil_char_boundary(1);
        let length = rest[first..].find(['<', '&', '\n']).map_or(rest.len(), |end| first + end);
        // A space before a tag is a space, where one at the end of a line is a wrap.
        let words = &rest[..length];
        let words = if rest[length..].starts_with('\n') { words.trim_ascii_end() } else { words };
        runs.copy(at..at + words.len(), style);
        words.len()
    }
}

fn tag_name(html: &str) -> Option<String> {
    let name = html.strip_prefix('<')?.trim_start_matches(['/', '!', '?']);
    let end = name.find(|c: char| !c.is_ascii_alphanumeric() && c != '-').unwrap_or(name.len());
    name.starts_with(|c: char| c.is_ascii_alphabetic()).then(|| name[..end].to_ascii_lowercase())
}

fn entity(html: &str) -> Option<(String, usize)> {
    let name = html.strip_prefix('&')?.bytes().take(LONGEST_ENTITY);
    let length = name.take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'#').count() + 2;
    let source = Source::new(html.get(..length).filter(|entity| entity.ends_with(';'))?);
    source.events().find_map(|(event, range)| match event {
        Event::Text(text) if range.len() == length => {
            Some((text.replace(['\n', '\r'], " "), length))
        }
        _ => None,
    })
}
