//! Runs as inline markup: which marks open where, so that they read back as they were meant.

use std::ops::Range;

use burnish_draft::markdown::is_safe_link;

use super::address::{alt_text, destination, is_plain_email};
use super::atom::{Atom, OBJECT, atoms};
use super::escape::{
    BOLD, EMPHASIS, Glyph, GlyphKind, ITALIC, LINK, LOWERED, RAISED, STRIKE, escapes,
    reads_as_meant,
};
use super::{Around, Markdown, Setting, backticks, inside};
use crate::flow::{Content, Footnote, Run};

/// Markdown cannot say every mix of emphasis: `**Note:**save` is not bold. These are tried in turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Attempt {
    Exact,
    PunctuationOutside,
    OneMarkAtATime,
    NoEmphasis,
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
            Attempt::OneMarkAtATime => atom.marks & !EMPHASIS | first.unwrap_or(0),
            Attempt::NoEmphasis => atom.marks & !EMPHASIS,
        }
    }

    /// Writes `range`, inside the marks that are `open`.
    fn spans(&mut self, range: Range<usize>, open: u8, shape: u64) {
        let (mut plain, mut at) = (range.start, range.start);
        while at < range.end {
            let ends = [ITALIC, BOLD, STRIKE, LINK, RAISED, LOWERED]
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
                let (opening, closing, kind) = match mark {
                    BOLD => ("**", "**", GlyphKind::Delimiter),
                    ITALIC => ("*", "*", GlyphKind::Delimiter),
                    STRIKE => ("~~", "~~", GlyphKind::Delimiter),
                    RAISED => ("<sup>", "</sup>", GlyphKind::Markup),
                    _ => ("<sub>", "</sub>", GlyphKind::Markup),
                };
                self.fixed(opening, kind, open);
                self.spans(at..end, open | mark, inside(shape, mark));
                self.fixed(closing, kind, open);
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
            let opens_more = atom.marks & !EMPHASIS & !open != 0;
            let is_markup = !atom.c.is_alphanumeric() || atom.is_code() || opens_more;
            atom.is_space() || (mark & EMPHASIS != 0 && self.attempt > Attempt::Exact && is_markup)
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
            self.fixed("<", GlyphKind::Markup, open);
            for index in range {
                self.glyph(self.atoms[index], GlyphKind::Literal, open | LINK, inside(shape, '<'));
            }
            return self.fixed(">", GlyphKind::Markup, open);
        }
        self.fixed("[", GlyphKind::Markup, open);
        self.spans(range, open | LINK, inside(shape, address));
        self.fixed(&format!("]({})", destination(address)), GlyphKind::Markup, open);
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
                    self.fixed("<br", GlyphKind::Markup, marks);
                    self.glyph(Atom { c: '>', ..atom }, GlyphKind::Markup, marks, shape);
                }
                Content::Break => {
                    let is_forced = atom.c == '\n' && !atom.run.style.verbatim;
                    self.fixed(if is_forced { "\\" } else { "" }, GlyphKind::Markup, marks);
                    self.glyph(atom, GlyphKind::Markup, marks, shape);
                }
                Content::Image { address, description } => {
                    let (description, address) = (alt_text(description), destination(address));
                    self.object(&format!("![{description}]({address})"), atom, marks, shape);
                }
                Content::Footnote(index) => {
                    let label = self.footnotes.get(*index).map_or("", |note| &note.label);
                    self.object(&format!("[^{label}]"), atom, marks, shape);
                }
                _ if atom.run.style.verbatim => self.glyph(atom, GlyphKind::Literal, marks, shape),
                _ => self.glyph(atom, GlyphKind::Prose, marks, shape),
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
        self.fixed(&[&ticks, space].concat(), GlyphKind::Markup, marks);
        for index in range {
            self.glyph(self.atoms[index], GlyphKind::Literal, marks, shape);
        }
        self.fixed(&[space, &ticks].concat(), GlyphKind::Markup, marks);
    }

    fn object(&mut self, markup: &str, atom: Atom, marks: u8, shape: u64) {
        let first = self.glyphs.len();
        self.fixed(markup, GlyphKind::Markup, marks);
        for (index, source) in [(first, atom.source), (self.glyphs.len() - 1, atom.source + 1)] {
            self.glyphs[index] = Glyph { source: Some(source), shape, ..self.glyphs[index] };
        }
    }

    fn glyph(&mut self, atom: Atom, kind: GlyphKind, marks: u8, shape: u64) {
        self.glyphs.push(Glyph { c: atom.c, kind, marks, source: Some(atom.source), shape });
    }

    fn fixed(&mut self, markup: &str, kind: GlyphKind, marks: u8) {
        self.glyphs.extend(markup.chars().map(|c| Glyph { kind, marks, ..Glyph::prose(c) }));
    }
}
