//! Chooses the white space between two tokens: the author's, unless the model meant to change it.

use std::borrow::Cow;

use super::{Fitter, Meant};
use crate::prose::align::Stretch;
use crate::prose::fold::{CharKind, line_breaks};
use crate::prose::layout::{body, is_stray_wrap, line_at, stands_alone};
use crate::prose::marks::is_inner_dash;
use crate::prose::punctuation::Punctuation;
use crate::prose::sentence;
use crate::script::{is_wide, joint};

impl<'a> Fitter<'a> {
    /// The gap between two tokens that both stay.
    pub(super) fn kept_gap(&self, old: usize, new: usize) -> Cow<'a, str> {
        let (authors, wanted) = (self.author.tokens.gap(old), self.wanted.tokens.gap(new));
        if wanted == authors || wanted == self.quoted.gap(old) {
            return authors.into();
        }
        if self.meant == Meant::Spacing || self.is_markup(old, new) {
            return wanted.into();
        }
        let stays = match (line_breaks(authors), line_breaks(wanted)) {
            (0, 0) if authors.is_empty() != wanted.is_empty() => {
                let usual = self.wanted.is_script_border(new)
                    && self.conventions.spaces_scripts == Some(wanted.is_empty());
                usual || old == 0 || self.is_reformed(new) || self.is_reformed(new - 1)
            }
            // Verse keeps its breaks, but where a line is a paragraph, joining two is a change.
            (1, 0) => {
                self.wraps(self.author, old)
                    || !(self.conventions.close_set || self.author.opens_block(old))
            }
            _ => self.is_same_break(old, new),
        };
        if stays { authors.into() } else { self.new_gap(new, false) }
    }

    /// The author's gap at the edge of a change, if it still suits what now stands beside it.
    pub(super) fn edge_gap(&self, old: usize, new: usize) -> Option<&'a str> {
        let (authors, wanted) = (self.author.tokens.gap(old), self.wanted.tokens.gap(new));
        let as_quoted = wanted == self.quoted.gap(old);
        let stays = match (line_breaks(authors), line_breaks(wanted)) {
            _ if !as_quoted && self.is_markup(old, new) => false,
            (0, 0) if self.is_same_end(old, new) => true,
            (0, 0) => {
                !authors.is_empty() && !wanted.is_empty() && !self.wanted.is_script_border(new)
            }
            (1, 0) => (as_quoted || self.wraps(self.author, old)) && self.may_break(new),
            (0, 1) => !authors.is_empty() && self.is_same_break(old, new),
            _ => self.is_same_break(old, new),
        };
        // The space after a comma goes when the comma becomes a full-width one.
        stays.then_some(authors).filter(|gap| *gap != " " || !self.is_beside_widened(new))
    }

    /// Which of the author's gaps stand before and after the new tokens of a change. An insertion
    /// has one for two places, and a deletion two for one place.
    pub(super) fn gaps_around(&self, change: &Stretch) -> (Option<usize>, Option<usize>) {
        let (author, wanted) = (&self.author.tokens, &self.wanted.tokens);
        let likeness = |old: usize, new: usize| {
            let (a, b) = (author.gap(old), wanted.gap(new));
            let same_end = self.is_same_end(old, new);
            let keeps_wrap =
                line_breaks(b) < 2 && self.wraps(self.author, old) && self.may_break(new);
            (same_end, keeps_wrap, line_breaks(a) == line_breaks(b), a.is_empty() == b.is_empty())
        };
        let (first, last) = (change.old.start, change.old.end);
        if !change.old.is_empty() && !change.new.is_empty() {
            (Some(first), Some(last))
        } else if likeness(first, change.new.start) >= likeness(last, change.new.end) {
            (Some(first), None)
        } else {
            (None, Some(last))
        }
    }

    /// A gap that is the model's, as the draft would have it. In text that `flows`, the model's own
    /// wraps are undone, to be made again at the draft's width.
    pub(super) fn new_gap(&self, new: usize, flows: bool) -> Cow<'a, str> {
        let tokens = &self.wanted.tokens;
        let gap = tokens.gap(new);
        if new == 0 || new == tokens.len() || self.wanted.is_verbatim_gap(new) {
            return gap.into();
        }
        match (line_breaks(gap), self.conventions.spaces_scripts) {
            (0, _) if gap == " " && self.is_beside_widened(new) => "".into(),
            (0, Some(spaced)) if self.is_plain_border(new) => if spaced { " " } else { "" }.into(),
            (0, _) => self.dash_gap(new).unwrap_or(gap).into(),
            (1, _) if (flows || self.conventions.unwrapped) && self.wraps(self.wanted, new) => {
                self.joint(new).into()
            }
            _ => self.line_gap(new),
        }
    }

    /// A gap that ends a line: if a paragraph follows, it is set off and indented like the others.
    fn line_gap(&self, new: usize) -> Cow<'a, str> {
        let tokens = &self.wanted.tokens;
        let (gap, conventions) = (tokens.gap(new), self.conventions);
        let ended = &tokens.text[line_at(tokens.text, tokens.gap_start(new))];
        let is_paragraph = line_breaks(gap) > 1 || (conventions.close_set && sentence::ends(ended));
        let Some((breaks, indent)) = gap.rsplit_once('\n') else { return gap.into() };
        if !is_paragraph || gap.contains('>') || self.wanted.opens_block(new) {
            return gap.into();
        }
        let breaks = if conventions.close_set && !stands_alone(body(ended)) { "" } else { breaks };
        let indent = if conventions.indent.is_empty() { indent } else { conventions.indent };
        format!("{breaks}\n{indent}").into()
    }

    /// Whether the wanted gap says something itself: in code, or by quoting or nesting a block.
    fn is_markup(&self, old: usize, new: usize) -> bool {
        let (authors, wanted) = (self.author.tokens.gap(old), self.wanted.tokens.gap(new));
        let requoted = wanted.matches('>').count() != authors.matches('>').count()
            && !self.wraps(self.wanted, new);
        let block = self.wanted.starts_line(new) && (requoted || self.wanted.opens_block(new));
        block || self.wanted.is_verbatim_gap(new)
    }

    /// Whether both gaps open the passage, or both close it.
    fn is_same_end(&self, old: usize, new: usize) -> bool {
        [(0, 0), (self.author.tokens.len(), self.wanted.tokens.len())].contains(&(old, new))
    }

    fn is_same_break(&self, old: usize, new: usize) -> bool {
        match (line_breaks(self.author.tokens.gap(old)), line_breaks(self.wanted.tokens.gap(new))) {
            (0, 0) | (1, 1) | (2.., 2..) => true,
            (0, 1) => self.wraps(self.wanted, new),
            (1, 2..) => {
                self.conventions.close_set && self.line_gap(new) == self.author.tokens.gap(old)
            }
            _ => false,
        }
    }

    fn wraps(&self, punctuation: &Punctuation, index: usize) -> bool {
        let (text, gap) = (punctuation.tokens.text, punctuation.gap_range(index));
        match self.conventions.width {
            _ if punctuation.needs_break(index) => false,
            Some(width) => width.wraps_at(text, gap),
            None => self.conventions.unwrapped && is_stray_wrap(text, gap),
        }
    }

    /// The gap between a word and a dash, if the draft has a habit of spacing its dashes or not.
    fn dash_gap(&self, new: usize) -> Option<&'static str> {
        let dash = [new - 1, new].into_iter().find(|&at| is_inner_dash(self.wanted, at))?;
        let spaced = self.conventions.marks.spaces_dash(self.wanted.tokens.get(dash))?;
        let is_even = self.wanted.tokens.gap(dash) == self.wanted.tokens.gap(dash + 1);
        is_even.then_some(if spaced { " " } else { "" })
    }

    /// What a line break before this token reads as.
    fn joint(&self, new: usize) -> &'static str {
        let form = |at: usize| self.forms.get(at).map_or("", |form| form);
        joint(form(new.wrapping_sub(1)), form(new))
    }

    /// Whether a line break before this token would read as the wanted gap does.
    fn may_break(&self, new: usize) -> bool {
        let tokens = &self.wanted.tokens;
        let spaced = !tokens.gap(new).is_empty() && !self.wanted.opens_block(new);
        spaced || (self.joint(new).is_empty() && (tokens.is_word(new) || self.wanted.opens(new)))
    }

    /// Whether a mark is written otherwise than the model wrote it, so that the model's spacing is moot.
    fn is_reformed(&self, new: usize) -> bool {
        self.wanted.tokens.mark(new).is_some() && self.forms[new] != self.wanted.tokens.get(new)
    }

    fn is_beside_widened(&self, new: usize) -> bool {
        let widened = |at: usize| {
            self.is_reformed(at)
                && !self.forms[at].is_ascii()
                && (self.wanted.is_chinese(at) || self.forms[at].starts_with(is_wide))
        };
        let previous = new.wrapping_sub(1);
        (widened(previous) && self.wanted.tokens.get(new) != "|")
            || (widened(new) && self.wanted.tokens.is_word(previous))
    }

    /// A border between Chinese and a Latin word. Habits with numbers vary too much to impose.
    fn is_plain_border(&self, new: usize) -> bool {
        let tokens = &self.wanted.tokens;
        let latin = if tokens.kind(new) == CharKind::Letter { new } else { new - 1 };
        self.wanted.is_script_border(new)
            && tokens.get(latin).starts_with(char::is_alphabetic)
            && !self.wanted.is_verbatim(latin)
    }
}
