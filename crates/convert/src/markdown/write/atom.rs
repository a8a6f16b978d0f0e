//! Runs taken apart into characters, each with the marks that it is meant to have.

use super::escape::{BOLD, ITALIC, LINK, LOWERED, RAISED, STRIKE};
use super::{Around, Setting};
use crate::address::is_harmless_link;
use crate::flow::{Content, Run, Shift};

/// Stands among the characters for an image or a footnote's mark.
pub(super) const OBJECT: char = '\u{FFFC}';

/// One character of a run.
#[derive(Clone, Copy)]
pub(super) struct Atom<'a> {
    pub c: char,
    pub marks: u8,
    pub run: &'a Run,
    pub source: usize,
}

impl<'a> Atom<'a> {
    pub fn is_code(self) -> bool {
        self.run.style.code && matches!(self.run.content, Content::Text(_))
    }

    pub fn is_space(self) -> bool {
        self.c.is_whitespace() && !self.is_code()
    }

    pub fn link(self) -> Option<&'a str> {
        self.run.style.link.as_deref().filter(|_| self.marks & LINK != 0)
    }
}

/// The characters of `runs`, less the spaces that Markdown drops at the ends of a line.
pub(super) fn atoms(runs: &[Run], around: Around) -> Vec<Atom<'_>> {
    let is_slack = |atom: &Atom| matches!(atom.c, ' ' | '\t') && !atom.is_code();
    let mut atoms: Vec<Atom> = Vec::new();
    for run in runs {
        let (style, source) = (&run.style, run.source.start);
        let is_link = style.link.as_deref().is_some_and(is_harmless_link);
        let marks = [(style.bold, BOLD), (style.italic, ITALIC), (style.strike, STRIKE)];
        let shifts = [(Shift::Raised, RAISED), (Shift::Lowered, LOWERED)];
        let shifts = shifts.map(|(shift, mark)| (style.shift == Some(shift), mark));
        let marks = marks.into_iter().chain([(is_link, LINK)]).chain(shifts);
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
