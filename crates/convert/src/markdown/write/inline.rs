//! Runs as inline markup: which marks open where, so that they read back as they were meant.

use std::ops::Range;

use burnish_draft::markdown::is_safe_link;

use super::escape::{BOLD, Glyph, ITALIC, Kind, LINK, STRIKE, escapes, reads_as_meant};
use super::{Around, Markdown, Setting, backticks, inside};
use crate::flow::{Content, Footnote, Run};

/// Stands among the characters for an image or a footnote's mark.
const OBJECT: char = '\u{FFFC}';

/// One character of a run.
#[derive(Clone, Copy)]
struct Atom<'a> {
    c: char,
    marks: u8,
    run: &'a Run,
    source: usize,
}

impl<'a> Atom<'a> {
    fn is_code(self) -> bool {
        self.run.style.code && matches!(self.run.content, Content::Text(_))
    }

    fn is_space(self) -> bool {
        self.c.is_whitespace() && !self.is_code()
    }

    fn link(self) -> Option<&'a str> {
        self.run.style.link.as_deref().filter(|_| self.marks & LINK != 0)
    }
}

/// Markdown cannot say every mix of emphasis: `**Note:**save` is not bold. These are tried in turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Attempt {
    Exact,
    PunctuationOutside,
    OneMarkAtATime,
    NoEmphasis,
}

/// A link to the web, to mail, or to a file or heading near the draft.
pub(crate) fn is_harmless_link(address: &str) -> bool {
    let first_part = address.split(['/', '?', '#']).next().unwrap_or_default();
    let is_near = !first_part.contains(':') && !address.trim_start().starts_with(['/', '\\']);
    let is_rooted = address.starts_with('/') && !address[1..].starts_with(['/', '\\']);
    !address.contains(char::is_control) && (is_safe_link(address) || is_near || is_rooted)
}

impl Markdown {
    /// `indent` goes before each line but the first.
    pub(super) fn runs(
        &mut self,
        runs: &[Run],
        footnotes: &[Footnote],
        around: Around,
        indent: &str,
    ) {
        let atoms = atoms(runs, around);
        let glyphs = Vec::with_capacity(atoms.len());
        let mut line = Line { atoms, glyphs, footnotes, around, attempt: Attempt::Exact };
        let mut at = 0;
        while let Some(first) = line.atoms.get(at) {
            let is_marked = first.marks != 0;
            let length =
                line.atoms[at..].iter().take_while(|atom| (atom.marks != 0) == is_marked).count();
            if !is_marked {
                line.leaves(at..at + length, 0, 0);
            } else if !line.marked(at..at + length) {
                self.simplified.push(line.atoms[at..at + length].iter().map(|a| a.c).collect());
            }
            at += length;
        }
        for (glyph, is_escaped) in line.glyphs.iter().zip(escapes(&line.glyphs, around)) {
            self.text.extend(is_escaped.then_some('\\'));
            match glyph.source {
                Some(source) => self.put(glyph.c, source, glyph.shape),
                None => self.text.push(glyph.c),
            }
            if glyph.c == '\n' {
                self.text.push_str(indent);
            }
        }
    }
}

/// The characters of `runs`, less the spaces that Markdown drops at the ends of a line.
fn atoms(runs: &[Run], around: Around) -> Vec<Atom<'_>> {
    let is_slack = |atom: &Atom| matches!(atom.c, ' ' | '\t') && !atom.is_code();
    let mut atoms: Vec<Atom> = Vec::new();
    for run in runs {
        let (style, source) = (&run.style, run.source.start);
        let is_link = style.link.as_deref().is_some_and(is_harmless_link);
        let marks = [(style.bold, BOLD), (style.italic, ITALIC), (style.strike, STRIKE)];
        let marks = marks.into_iter().chain([(is_link, LINK)]);
        let marks = marks.filter_map(|(is_set, mark)| is_set.then_some(mark)).sum();
        let (text, marks) = match &run.content {
            Content::Text(text) => (text.as_str(), marks),
            Content::Break if around.setting == Setting::Heading => (" ", marks),
            Content::Break => ("\n", marks),
            Content::Image { .. } => ("\u{FFFC}", marks),
            Content::Footnote(_) => ("\u{FFFC}", marks & !LINK),
            Content::CommentStart(_) | Content::CommentEnd(_) => continue,
        };
        for (offset, c) in text.char_indices() {
            let atom = Atom { c, marks, run, source: source + offset };
            let last = atoms.last().map(|last| last.c).or(around.before);
            match (c, last) {
                ('\n', None) => continue,
                ('\n', _) if style.verbatim => {}
                ('\n', _) => while atoms.pop_if(|last| is_slack(last)).is_some() {},
                (_, None) if is_slack(&atom) => continue,
                (_, Some('\n')) if is_slack(&atom) && !style.verbatim => continue,
                _ => {}
            }
            atoms.push(atom);
        }
    }
    if around.after.is_none() {
        while atoms.pop_if(|last| last.c == '\n' || is_slack(last)).is_some() {}
    }
    atoms
}

struct Line<'a> {
    atoms: Vec<Atom<'a>>,
    glyphs: Vec<Glyph>,
    footnotes: &'a [Footnote],
    around: Around,
    attempt: Attempt,
}

impl Line<'_> {
    /// Writes a stretch that has no plain character. False if any word lost some emphasis.
    fn marked(&mut self, range: Range<usize>) -> bool {
        use Attempt::{Exact, NoEmphasis, OneMarkAtATime, PunctuationOutside};
        let start = self.glyphs.len();
        let before = self.glyphs.last().copied().or(self.around.before.map(Glyph::prose));
        let after = match self.atoms.get(range.end) {
            Some(atom) if atom.is_code() || matches!(atom.c, '\n' | OBJECT) => Some('.'),
            Some(atom) => Some(atom.c),
            None => self.around.after,
        };
        for attempt in [Exact, PunctuationOutside, OneMarkAtATime, NoEmphasis] {
            self.attempt = attempt;
            self.glyphs.truncate(start);
            self.spans(range.clone(), 0, 0);
            if reads_as_meant(before, &self.glyphs[start..], after.map(Glyph::prose)) {
                break;
            }
        }
        let written = self.glyphs[start..].iter().filter(|glyph| glyph.source.is_some());
        let written = written.filter(|glyph| glyph.c.is_alphanumeric()).map(|glyph| glyph.marks);
        let meant = self.atoms[range].iter().filter(|atom| atom.c.is_alphanumeric());
        written.eq(meant.map(|atom| atom.marks))
    }

    fn marks(&self, atom: Atom) -> u8 {
        let first = [STRIKE, BOLD, ITALIC].into_iter().find(|mark| atom.marks & mark != 0);
        match self.attempt {
            Attempt::Exact | Attempt::PunctuationOutside => atom.marks,
            Attempt::OneMarkAtATime => atom.marks & LINK | first.unwrap_or(0),
            Attempt::NoEmphasis => atom.marks & LINK,
        }
    }

    /// Writes `range`, inside the marks that are `open`.
    fn spans(&mut self, range: Range<usize>, open: u8, shape: u64) {
        let (mut plain, mut at) = (range.start, range.start);
        while at < range.end {
            let ends = [ITALIC, BOLD, STRIKE, LINK]
                .map(|mark| (self.end(mark, at..range.end, open), mark));
            // The mark that lasts longest goes outermost.
            let Some((end, mark)) = ends.into_iter().max().filter(|(end, _)| *end > at) else {
                at += 1;
                continue;
            };
            self.leaves(plain..at, open, shape);
            if mark == LINK {
                self.link(at..end, open, shape);
            } else {
                let delimiter = match mark {
                    BOLD => "**",
                    ITALIC => "*",
                    _ => "~~",
                };
                self.fixed(delimiter, Kind::Delimiter, open);
                self.spans(at..end, open | mark, inside(shape, mark));
                self.fixed(delimiter, Kind::Delimiter, open);
            }
            (plain, at) = (end, end);
        }
        self.leaves(plain..range.end, open, shape);
    }

    /// Where `mark` would close if it opened at the start of `range`: there, if it cannot.
    fn end(&self, mark: u8, range: Range<usize>, open: u8) -> usize {
        let atoms = &self.atoms[range.clone()];
        let new_link = |atom: Atom<'_>| atom.link().is_some() && open & LINK == 0;
        let stays_outside = |atom: Atom| {
            let is_markup = !atom.c.is_alphanumeric() || atom.is_code() || new_link(atom);
            atom.is_space() || (mark != LINK && self.attempt > Attempt::Exact && is_markup)
        };
        if open & mark != 0 || stays_outside(atoms[0]) {
            return range.start;
        }
        let has_mark = |atom: &&Atom| {
            self.marks(**atom) & mark != 0 && (mark != LINK || atom.link() == atoms[0].link())
        };
        let mut length = atoms.iter().take_while(has_mark).count();
        // Emphasis that ends inside a link stops before it, and opens again there.
        let cut_link = atoms.get(length).filter(|next| new_link(**next)).and_then(|a| a.link());
        while let Some(&last) = atoms[..length].last()
            && (stays_outside(last) || (cut_link.is_some() && last.link() == cut_link))
        {
            length -= 1;
        }
        range.start + length
    }

    fn link(&mut self, range: Range<usize>, open: u8, shape: u64) {
        let atoms = &self.atoms[range.clone()];
        let address = atoms[0].link().unwrap_or_default();
        let shown = address.strip_prefix("mailto:").filter(|rest| is_plain_email(rest));
        let is_bare = is_safe_link(address)
            && !address.contains([' ', '<', '>', '|', '*', '$', '`'])
            && atoms.iter().map(|atom| atom.c).eq(shown.unwrap_or(address).chars())
            && atoms.iter().all(|atom| self.marks(*atom) == open | LINK && !atom.is_code());
        if is_bare {
            self.fixed("<", Kind::Markup, open);
            for index in range {
                self.glyph(self.atoms[index], Kind::Literal, open | LINK, inside(shape, '<'));
            }
            return self.fixed(">", Kind::Markup, open);
        }
        self.fixed("[", Kind::Markup, open);
        self.spans(range, open | LINK, inside(shape, address));
        self.fixed(&format!("]({})", destination(address)), Kind::Markup, open);
    }

    /// Writes characters that open no further mark.
    fn leaves(&mut self, range: Range<usize>, marks: u8, shape: u64) {
        let mut at = range.start;
        while at < range.end {
            let atom = self.atoms[at];
            let code = self.atoms[at..range.end].iter().take_while(|atom| atom.is_code()).count();
            match &atom.run.content {
                _ if code > 0 => self.code(at..at + code, marks, shape),
                Content::Break if atom.c == '\n' && self.around.setting == Setting::Cell => {
                    self.fixed("<br", Kind::Markup, marks);
                    self.glyph(Atom { c: '>', ..atom }, Kind::Markup, marks, shape);
                }
                Content::Break => {
                    let is_forced = atom.c == '\n' && !atom.run.style.verbatim;
                    self.fixed(if is_forced { "\\" } else { "" }, Kind::Markup, marks);
                    self.glyph(atom, Kind::Markup, marks, shape);
                }
                Content::Image { address, description } => {
                    let (description, address) = (alt_text(description), destination(address));
                    self.object(&format!("![{description}]({address})"), atom, marks, shape);
                }
                Content::Footnote(index) => {
                    let label = self.footnotes.get(*index).map_or("", |note| &note.label);
                    self.object(&format!("[^{label}]"), atom, marks, shape);
                }
                _ if atom.run.style.verbatim => self.glyph(atom, Kind::Literal, marks, shape),
                _ => self.glyph(atom, Kind::Prose, marks, shape),
            }
            at += code.max(1);
        }
    }

    fn code(&mut self, range: Range<usize>, marks: u8, shape: u64) {
        let text: String = self.atoms[range.clone()].iter().map(|atom| atom.c).collect();
        let ticks = backticks(&text, 1);
        let is_padded = text.starts_with(' ') && text.ends_with(' ') && text.contains(|c| c != ' ');
        let space =
            if is_padded || text.starts_with('`') || text.ends_with('`') { " " } else { "" };
        let shape = inside(shape, (&ticks, space));
        self.fixed(&[&ticks, space].concat(), Kind::Markup, marks);
        for index in range {
            self.glyph(self.atoms[index], Kind::Literal, marks, shape);
        }
        self.fixed(&[space, &ticks].concat(), Kind::Markup, marks);
    }

    fn object(&mut self, markup: &str, atom: Atom, marks: u8, shape: u64) {
        let first = self.glyphs.len();
        self.fixed(markup, Kind::Markup, marks);
        for (index, source) in [(first, atom.source), (self.glyphs.len() - 1, atom.source + 1)] {
            self.glyphs[index] = Glyph { source: Some(source), shape, ..self.glyphs[index] };
        }
    }

    fn glyph(&mut self, atom: Atom, kind: Kind, marks: u8, shape: u64) {
        self.glyphs.push(Glyph { c: atom.c, kind, marks, source: Some(atom.source), shape });
    }

    fn fixed(&mut self, markup: &str, kind: Kind, marks: u8) {
        self.glyphs.extend(markup.chars().map(|c| Glyph { kind, marks, ..Glyph::prose(c) }));
    }
}

fn is_plain_email(text: &str) -> bool {
    let is_plain = |part: &str| {
        part.split(['.', '-'])
            .all(|word| !word.is_empty() && word.bytes().all(|b| b.is_ascii_alphanumeric()))
    };
    text.split_once('@').is_some_and(|(name, host)| is_plain(name) && is_plain(host))
}

fn destination(address: &str) -> String {
    let mut written = String::new();
    for (at, c) in address.char_indices() {
        let is_entity = c == '&' && super::escape::is_entity(address[at + 1..].chars());
        written.extend((is_entity || matches!(c, '\\' | '<' | '>')).then_some('\\'));
        written.push(c);
    }
    if address.contains([' ', '(', ')']) { format!("<{written}>") } else { written }
}

fn alt_text(description: &str) -> String {
    let one_line = description.split_whitespace().collect::<Vec<_>>().join(" ");
    let glyph = |c| Glyph { marks: LINK, ..Glyph::prose(c) };
    let glyphs: Vec<Glyph> = one_line.chars().map(glyph).collect();
    let around = Around { before: Some('['), after: Some(']'), ..Around::default() };
    let escaped = one_line.chars().zip(escapes(&glyphs, around));
    escaped.flat_map(|(c, is_escaped)| is_escaped.then_some('\\').into_iter().chain([c])).collect()
}
