//! A LaTeX draft goes out as its source, so an editor may type prose in it or commands. A sign is
//! escaped where it is clearly prose.

use std::ops::Range;

use burnish_draft::prose::Syntax;

use super::kept::inside;
use super::writer::Writer;

const SIGNS: [char; 5] = ['%', '&', '#', '_', '$'];
/// In a paragraph with one of these, a sign may part cells, name an argument or be in an address.
const NOT_PROSE: &str = r"\\ \begin \end \def newcommand providecommand \url \href \verb \hline";
/// In bytes. How far from a sign its paragraph is searched for them.
const REACH: usize = 2000;

impl Writer<'_> {
    /// Part of the new text, as the draft's source.
    pub fn typed(&self, part: Range<usize>) -> String {
        let (mut text, mut done) = (String::new(), part.start);
        for at in self.new_signs(part.clone()).filter(|&at| self.is_prose(at)) {
            text.extend([&self.new.text[done..at], "\\"]);
            done = at;
        }
        text + &self.new.text[done..part.end]
    }

    /// The words around the first sign in `part` that LaTeX will not print as it was typed.
    pub fn bare_sign(&self, part: Range<usize>) -> Option<String> {
        let at = self.new_signs(part).find(|&at| !self.is_prose(at))?;
        Some(self.new.words(self.near(at, 20)))
    }

    fn new_signs(&self, part: Range<usize>) -> impl Iterator<Item = usize> {
        let words = if self.syntax == Syntax::Tex { &self.new.text[part.clone()] } else { "" };
        words.match_indices(SIGNS).map(move |(at, _)| part.start + at).filter(|&at| {
            !self.new.text[..at].ends_with('\\')
                && inside(&self.comparison.kept, at..at + 1).next().is_none()
        })
    }

    fn is_prose(&self, at: usize) -> bool {
        let (text, near) = (&self.new.text, self.near(at, REACH));
        let before = &text[near.start..at];
        let is_figure = |c: char| c.is_ascii_digit();
        let is_plain = || !NOT_PROSE.split(' ').any(|it| text[near.clone()].contains(it));
        let has_cells = || {
            let mut kept = inside(&self.comparison.kept, near.clone());
            kept.any(|it| text[it.new].replace("\\&", "").contains('&'))
        };
        match text.as_bytes()[at] {
            b'%' => before.strip_suffix(' ').unwrap_or(before).ends_with(is_figure) && is_plain(),
            b'&' => is_plain() && !has_cells(),
            b'#' => is_plain(),
            _ => false,
        }
    }

    /// The new text on both sides of a place, within its block.
    fn near(&self, at: usize, reach: usize) -> Range<usize> {
        let (text, block) = (&self.new.text, &self.new.blocks[self.new.block_at(at)].at);
        let start = text.floor_char_boundary(at.saturating_sub(reach)).max(block.start);
        start..text.floor_char_boundary(at + reach).min(block.end)
    }
}
