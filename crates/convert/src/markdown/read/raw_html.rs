//! Raw HTML in a draft: its words and images are kept, and `<br>` is a break.

use std::ops::Range;

use burnish_draft::markdown::Source;
use burnish_draft::prose::{Replacement, lines};
use burnish_draft::reading::{Part, Reading, Span, tag_name};
use htmd::HtmlToMarkdown;
use pulldown_cmark::Event;

use super::builder::Runs;
use super::events::Rules;
use super::findings::{Finding, Findings};
use crate::flow::{Content, Shift, Style};

/// Tags that part the words on their two sides.
const PARTING: [&str; 9] = ["p", "div", "li", "td", "th", "dt", "dd", "summary", "figcaption"];
/// In bytes, with its `&` and `;`.
const LONGEST_ENTITY: usize = 33;

#[derive(Default)]
pub(super) struct RawHtml {
    rules: Rules,
    /// The tags that were dropped.
    pub tags: Findings,
    /// What ends the comment or script that an earlier line left open.
    awaited: Option<&'static str>,
    /// The end of the last tag, which may run over several lines.
    read_to: usize,
}

impl RawHtml {
    pub fn new(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    pub fn end_block(&mut self) {
        (self.awaited, self.read_to) = (None, 0);
    }

    /// One tag, or one line of a block. `text` ends where that tag or block does.
    pub fn read(&mut self, text: &str, range: Range<usize>, style: &mut Style, runs: &mut Runs) {
        let mut at = range.start.max(self.read_to);
        while at < range.end {
            let rest = &text[at..range.end];
            at += match self.awaited {
                Some(end) => rest.find(end).map_or(rest.len(), |found| {
                    self.awaited = None;
                    found + end.len()
                }),
                None => match opening_name(rest) {
                    Some(name) => self.tag(name, &text[at..], at, style, runs),
                    None => self.step(rest, at, style, runs),
                },
            };
        }
    }

    /// Reads the tag that `rest` opens with, and says how long it was.
    fn tag(
        &mut self,
        name: String,
        rest: &str,
        at: usize,
        style: &mut Style,
        runs: &mut Runs,
    ) -> usize {
        let tag = &rest[..tag_length(rest)];
        let (source, closes) = (at..at + tag.len(), tag.starts_with("</"));
        self.read_to = source.end;
        self.awaited = match name.as_str() {
            "script" if !closes => Some("</script>"),
            "style" if !closes => Some("</style>"),
            _ => None,
        };
        if PARTING.contains(&name.as_str()) {
            runs.wrap(source.clone(), style);
        }
        match name.as_str() {
            "sup" | "sub" if closes => style.shift = None,
            "sup" => style.shift = Some(Shift::Raised),
            "sub" => style.shift = Some(Shift::Lowered),
            "br" => runs.line_break(source, style),
            "img"
                if self.rules == Rules::Present
                    && let Some(image) = image(tag) =>
            {
                runs.push(image, style, source)
            }
            _ => self.tags.push((source, Finding::Tag(name))),
        }
        tag.len()
    }

    /// Reads what else `rest` opens with, and says how long that was.
    fn step(&mut self, rest: &str, at: usize, style: &Style, runs: &mut Runs) -> usize {
        let spaces = rest.len() - rest.trim_ascii_start().len();
        if spaces > 0 {
            runs.wrap(at..at + spaces, style);
            return spaces;
        }
        if rest.starts_with("<!--") {
            self.awaited = Some("-->");
            return "<!".len();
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

/// A blank line after each image that opens a paragraph with a line of its own. Without one, the
/// parser takes the Markdown under it for HTML.
pub(super) fn gaps_after_images(text: &str, reading: &Reading) -> Vec<Replacement> {
    let (mut gaps, mut opens) = (Vec::new(), true);
    for (start, line) in lines(text) {
        let words = line.trim_end();
        let is_tag = |span: &Span| span.part == Part::Tag && span.range.len() == words.len();
        opens = if opens
            && opening_name(words).is_some_and(|it| it == "img")
            && reading.at(start).is_some_and(is_tag)
        {
            let end = start + line.len();
            let next = text[end..].split('\n').nth(1).unwrap_or_default();
            if !next.trim().is_empty() && !next.trim_start().starts_with('<') {
                gaps.push(Replacement { range: end..end, text: "\n".into() });
            }
            true
        } else {
            words.is_empty()
        };
    }
    gaps
}

/// In lower case, of whatever opens `html`: an opening or closing tag, or a declaration.
fn opening_name(html: &str) -> Option<String> {
    tag_name(html.strip_prefix('<')?.trim_start_matches(['/', '!', '?']))
        .map(str::to_ascii_lowercase)
}

/// Through the first `>` that is in no attribute's value.
fn tag_length(html: &str) -> usize {
    let (mut quote, mut last) = (None, ' ');
    let ends = |c: char| {
        match quote {
            Some(open) if c == open => quote = None,
            None if last == '=' && matches!(c, '"' | '\'') => quote = Some(c),
            _ => {}
        }
        last = if c.is_whitespace() { last } else { c };
        c == '>' && quote.is_none()
    };
    html.find(ends).map_or(html.len(), |end| end + 1)
}

fn image(tag: &str) -> Option<Content> {
    let tree = HtmlToMarkdown::new().html_to_tree(tag).ok()?;
    let image = tree.root().find(|node| node.attr("src").is_some())?;
    let attribute = |name| image.attr(name).map(|it| it.trim().replace(['\n', '\r'], " "));
    let address = attribute("src").filter(|it| !it.is_empty())?;
    Some(Content::Image { address, description: attribute("alt").unwrap_or_default() })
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
