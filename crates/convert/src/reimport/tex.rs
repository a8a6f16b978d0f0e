//! New words as a draft that is not Markdown holds them. A LaTeX draft goes out as its source, so
//! an editor may type prose in it or commands.

use std::ops::Range;

use burnish_draft::prose::{Syntax, signs_to_escape};
use burnish_draft::ranges::replaced;

use super::Sent;
use super::compare::Comparison;
use super::flat::END;
use super::kept::inside;
use super::writer::Writer;
use crate::flow::Shift;
use crate::superscripts::as_typed;

/// The places in the new text of the signs that an editor typed, and that LaTeX is to print.
pub fn signs(drafts: &[Sent], Comparison { new, kept, .. }: &Comparison) -> Vec<usize> {
    if drafts.iter().all(|sent| sent.syntax != Syntax::Tex) {
        return Vec::new();
    }
    let source = new.text.replace(END, &"\n".repeat(END.len_utf8()));
    signs_to_escape(&source, |at| inside(kept, at..at + 1).next().is_none())
}

impl Writer<'_> {
    /// Part of the new text, as the draft's source.
    pub fn typed(&self, part: Range<usize>, shift: Option<Shift>) -> String {
        let signs = if self.syntax == Syntax::Tex { self.signs } else { &[] };
        let from = |at: usize| signs.partition_point(|&sign| sign < at);
        let places = signs[from(part.start)..from(part.end)].iter().map(|at| at - part.start);
        let text = replaced(&self.new.text[part.clone()], places.map(|at| (at..at, "\\")));
        as_typed(text, shift, self.syntax)
    }
}
