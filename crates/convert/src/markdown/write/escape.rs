//! Which characters of a paragraph need a backslash: only those that would be read as markup.

use burnish_draft::markdown::{Attributes, Source};
use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Around, Setting};
use crate::markdown::read::events;

// Of two marks that last equally long, the greater goes outside.
pub(super) const ITALIC: u8 = 1;
pub(super) const BOLD: u8 = 2;
pub(super) const STRIKE: u8 = 4;
pub(super) const LINK: u8 = 8;
pub(super) const RAISED: u8 = 16;
pub(super) const LOWERED: u8 = 32;
/// The marks that the parser may read otherwise than they were meant.
pub(super) const EMPHASIS: u8 = ITALIC | BOLD | STRIKE;

/// In characters, less its `&`.
const LONGEST_ENTITY: usize = 33;

/// One character of the Markdown.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub c: char,
    pub kind: GlyphKind,
    pub marks: u8,
    pub source: Option<usize>,
    pub shape: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GlyphKind {
    Prose,
    /// Inside code, math or a bare address, where a backslash would show.
    Literal,
    /// Opens or closes emphasis.
    Delimiter,
    Markup,
}

impl Glyph {
    pub fn prose(c: char) -> Self {
        Self { c, kind: GlyphKind::Prose, marks: 0, source: None, shape: 0 }
    }
}

/// Whether the parser finds just the emphasis that `glyphs` are meant to have.
pub(super) fn reads_as_meant(
    before: Option<Glyph>,
    glyphs: &[Glyph],
    after: Option<Glyph>,
) -> bool {
    let beside = |glyph: Option<Glyph>| Glyph { marks: 0, ..glyph.unwrap_or(Glyph::prose(' ')) };
    let word = Glyph::prose('x');
    let line = [word, beside(before)].into_iter().chain(glyphs.iter().copied());
    let mut text = String::new();
    let mut meant = Vec::new();
    for Glyph { c, kind, marks, .. } in line.chain([beside(after), word]) {
        // All that matters of a character is its class, unless it could join a delimiter.
        let c = match (c, kind) {
            ('*' | '~', GlyphKind::Delimiter) => {
                text.push(c);
                continue;
            }
            ('*' | '~' | '\\', GlyphKind::Prose) => {
                text.push('\\');
                c
            }
            _ if c.is_ascii_whitespace() => ' ',
            _ if c.is_ascii_punctuation() => '.',
            _ => c,
        };
        text.push(c);
        meant.push((c, marks & EMPHASIS));
    }
    let mut open = Vec::new();
    let mut read = Vec::with_capacity(meant.len());
    for (event, _) in Source::new(&text).events() {
        match event {
            Event::Start(Tag::Emphasis) => open.push(ITALIC),
            Event::Start(Tag::Strong) => open.push(BOLD),
            Event::Start(Tag::Strikethrough) => open.push(STRIKE),
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => {
                open.pop();
            }
            Event::Text(words) => {
                read.extend(words.chars().map(|c| (c, open.iter().fold(0, |a, b| a | b))))
            }
            _ => {}
        }
    }
    read == meant
}

/// Whether what follows an `&` makes it an entity.
pub(super) fn is_entity(rest: impl Iterator<Item = char>) -> bool {
    let mut rest = rest.take(LONGEST_ENTITY).enumerate();
    let end = rest.find(|&(_, c)| !c.is_ascii_alphanumeric() && c != '#');
    matches!(end, Some((2.., ';')))
}

/// For each glyph, whether a backslash goes before it.
pub(super) fn escapes(glyphs: &[Glyph], around: Around) -> Vec<bool> {
    let line = Line { glyphs, around };
    let mut escaped = vec![false; glyphs.len()];
    let is_whole = around.before.is_none() && around.after.is_none();
    let may_pair = ['*', '_', '~', '`'].map(|c| (c, !is_whole || line.pairs(c)));
    let has_math = line.has_math();
    let last_angle = glyphs.iter().rposition(|glyph| glyph.c == '>');
    let has_at = glyphs.iter().any(|glyph| glyph.c == '@');
    for (at, glyph) in glyphs.iter().enumerate() {
        let (before, after) = (line.before(at), line.after(at));
        let both = |test: fn(char) -> bool| before.is_some_and(test) && after.is_some_and(test);
        let pairs = may_pair.contains(&(glyph.c, true));
        escaped[at] |= match glyph.c {
            '|' => around.setting == Setting::Cell,
            _ if glyph.kind != GlyphKind::Prose => false,
            '\\' => after.is_some_and(|c| c.is_ascii_punctuation() || c == '\n'),
            '*' | '_' | '~' if both(char::is_whitespace) => false,
            '_' | '~' if both(char::is_alphanumeric) => false,
            '*' | '_' | '~' | '`' => pairs,
            '$' => has_math,
            '&' => is_entity(glyphs[at + 1..].iter().map(|glyph| glyph.c)),
            '<' => {
                let opens_tag = |c: char| c.is_ascii_alphabetic() || matches!(c, '/' | '!' | '?');
                let is_closed = !is_whole || line.opens(at) || last_angle > Some(at);
                is_closed && after.is_some_and(|c| opens_tag(c) || (has_at && c.is_ascii_graphic()))
            }
            '[' | ']' if glyph.marks & LINK != 0 => true,
            '[' => after == Some('^'),
            '^' => after == Some('['),
            // Either would open a private comment.
            '%' => before == Some('%'),
            '>' => before == Some('{') && after == Some('>'),
            '{' => {
                let follows_element = matches!(before, Some(']' | ')' | '`' | '$'));
                (around.setting == Setting::Heading || follows_element) && line.opens_attributes(at)
            }
            '(' => before == Some(']'),
            '!' => {
                after == Some('[')
                    && glyphs.get(at + 1).is_none_or(|next| next.kind != GlyphKind::Prose)
            }
            '#' if around.setting == Setting::Heading && after.is_none() => {
                let hashes = glyphs.iter().rev().take_while(|glyph| glyph.c == '#').count();
                line.before(at + 1 - hashes).is_none_or(char::is_whitespace)
            }
            _ => false,
        };
        if line.opens(at) {
            line.guard_opening(at, &mut escaped);
        }
    }
    line.guard_shifts(&mut escaped);
    if has_at {
        line.guard_citations(&mut escaped);
    }
    escaped
}

struct Line<'a> {
    glyphs: &'a [Glyph],
    around: Around,
}

impl Line<'_> {
    fn before(&self, at: usize) -> Option<char> {
        at.checked_sub(1).map_or(self.around.before, |at| Some(self.glyphs[at].c))
    }

    fn after(&self, at: usize) -> Option<char> {
        self.glyphs.get(at + 1).map(|glyph| glyph.c).or(self.around.after)
    }

    /// Whether a block's mark could stand here.
    fn opens(&self, at: usize) -> bool {
        self.around.setting == Setting::Body && self.before(at).is_none_or(|c| c == '\n')
    }

    fn opens_attributes(&self, at: usize) -> bool {
        let ahead = self.glyphs[at + 1..].iter().map(|glyph| glyph.c).take_while(|&c| c != '{');
        let text: String = std::iter::once('{').chain(ahead).chain(self.around.after).collect();
        Attributes::opening(&text).is_some()
    }

    /// Whether a row of `c` could open a span, with another row to close it.
    fn pairs(&self, c: char) -> bool {
        let (mut at, mut is_open) = (0, false);
        for row in self.glyphs.chunk_by(|a, b| a.c == b.c) {
            let (start, last) = (at, at + row.len() - 1);
            at += row.len();
            if row[0].c != c {
                continue;
            }
            if is_open || row.iter().any(|glyph| glyph.kind != GlyphKind::Prose) {
                return true;
            }
            let needs_gap = c == '_' || (c == '~' && row.len() == 1);
            is_open = c == '`'
                || (self.after(last).is_some_and(|c| !c.is_whitespace())
                    && !(needs_gap && self.before(start).is_some_and(char::is_alphanumeric)));
        }
        false
    }

    /// Whether two dollar signs would be taken for the ends of a formula.
    fn has_math(&self) -> bool {
        let signs = (0..self.glyphs.len()).filter(|&at| self.glyphs[at].c == '$');
        signs.clone().zip(signs.skip(1)).any(|(open, close)| {
            self.after(open) != Some(' ')
                && self.before(close) != Some(' ')
                && (open + 1 == close || !self.after(close).is_some_and(|c| c.is_ascii_digit()))
        })
    }

    /// Keeps the line that starts at `at` from reading as a heading, list, rule or the like.
    fn guard_opening(&self, at: usize, escaped: &mut [bool]) {
        let glyphs = self.glyphs[at..].iter().map(|glyph| glyph.c);
        let line: String = glyphs.chain(self.around.after).take_while(|&c| c != '\n').collect();
        let is_gap = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\t']);
        let is_only = |marks: &str| line.chars().all(|c| marks.contains(c));
        let is_later = at > 0 || self.around.before.is_some();
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        let (first, rest) = line.split_at(line.ceil_char_boundary(1));
        let mark = match first {
            ">" => Some(0),
            "#" => is_gap(line.trim_start_matches('#')).then_some(0),
            "*" | "_" if is_only("*_ \t") => {
                let marks = self.glyphs[at..].iter().zip(&mut escaped[at..]).take(line.len());
                marks.for_each(|(glyph, is_escaped)| {
                    *is_escaped = glyph.kind == GlyphKind::Prose && glyph.c.is_ascii_graphic()
                });
                None
            }
            "-" | "+" | "*" if is_gap(rest) => Some(0),
            // Pandoc's fence and a table's caption.
            ":" if line.starts_with(":::") || is_gap(rest) => Some(0),
            // A rule, the line under a heading, or the line under a table's head.
            "-" | "=" | "|" | ":" => {
                let is_rule = first == "-" && line.len() > 2;
                let marks = if is_later { "-=|:\\ \t" } else { "- \t" };
                (is_only(marks) && (is_later || is_rule)).then_some(0)
            }
            "`" | "~" if line.starts_with(&first.repeat(3)) => Some(0),
            "[" if self.glyphs[at].kind != GlyphKind::Prose => {
                let label = line.strip_prefix("[^").and_then(|rest| rest.split_once(']'));
                label
                    .filter(|(_, rest)| rest.starts_with(':'))
                    .map(|(label, _)| label.chars().count() + 3)
            }
            "[" => {
                let is_task = ["[ ]", "[x]", "[X]"]
                    .iter()
                    .any(|task| line.strip_prefix(task).is_some_and(is_gap));
                let close =
                    self.glyphs[at + 1..].iter().position(|glyph| matches!(glyph.c, '[' | ']'));
                (is_task || close.is_some_and(|close| self.after(at + 1 + close) == Some(':')))
                    .then_some(0)
            }
            _ => {
                let rest = line[digits..].strip_prefix(['.', ')']);
                ((1..=9).contains(&digits) && rest.is_some_and(is_gap)).then_some(digits)
            }
        };
        if let Some(mark) = mark.map(|mark| at + mark)
            && self.glyphs.get(mark).is_some_and(|glyph| glyph.kind == GlyphKind::Prose)
        {
            escaped[mark] = true;
        }
    }

    /// Keeps two carets or tildes from raising or lowering what is between them.
    fn guard_shifts(&self, escaped: &mut [bool]) {
        let is_sign =
            |glyph: &Glyph| matches!(glyph.c, '^' | '~') && glyph.kind == GlyphKind::Prose;
        if self.glyphs.iter().filter(|glyph| is_sign(glyph)).nth(1).is_none() {
            return;
        }
        let (mut text, mut starts) = (String::new(), Vec::new());
        for (glyph, &is_escaped) in self.glyphs.iter().zip(&*escaped) {
            text.extend(is_escaped.then_some('\\'));
            starts.push(text.len());
            text.push(glyph.c);
        }
        for (event, range) in events(&text) {
            if let Event::Start(Tag::Superscript | Tag::Subscript)
            | Event::End(TagEnd::Superscript | TagEnd::Subscript) = event
                && let Ok(index) = starts.binary_search(&range.start)
            {
                escaped[index] |= is_sign(&self.glyphs[index]);
            }
        }
    }

    /// Brackets around an `@` are a citation, which would show any markup inside as it is typed.
    fn guard_citations(&self, escaped: &mut [bool]) {
        let (mut open, mut has_key, mut has_markup) = (None, false, false);
        for (at, glyph) in self.glyphs.iter().enumerate() {
            has_markup |=
                escaped[at] || matches!(glyph.kind, GlyphKind::Delimiter | GlyphKind::Markup);
            match (glyph.c, open) {
                ('[', _) => {
                    (has_key, has_markup) = (false, false);
                    open = (glyph.kind == GlyphKind::Prose).then_some(at);
                }
                ('@', _) => has_key = true,
                (']', Some(start)) => {
                    escaped[start] |= has_key && has_markup;
                    open = None;
                }
                _ => {}
            }
        }
    }
}
