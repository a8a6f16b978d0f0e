//! Fits a model's text to the draft.
//!
//! There are three versions of a passage: the author's, the model's quotation of it, and the text
//! that the model wants. What the last two agree on is no change at all, and stays the author's.

mod gap;
mod wrap;

use std::borrow::Cow;

use self::wrap::Breakable;
use super::align::{Stretch, align};
use super::conventions::Conventions;
use super::fold::CharKind;
use super::punctuation::Punctuation;
use super::token::Tokens;
use crate::reading::Part;
use crate::script::is_wide;

pub struct Versions<'a> {
    pub author: &'a str,
    pub quoted: &'a str,
    pub wanted: &'a str,
    pub starts_draft: bool,
}

/// Which differences of form alone are taken to be meant. Models flatten marks and spaces without
/// noticing, so each is believed only when the edit would otherwise change nothing, or plainly
/// restyles the marks.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Meant {
    /// Those that bring a stray mark into line with the draft.
    Corrections,
    /// Any to a form that takes care to type.
    Typography,
    Marks,
    Spacing,
}

/// The passage as the model means it to read.
pub fn fit(conventions: &Conventions, versions: &Versions) -> String {
    let read = |text| Punctuation::of(text, conventions.syntax, versions.starts_draft);
    let (author, wanted) = (read(versions.author), read(versions.wanted));
    let quoted =
        (versions.quoted != versions.author).then(|| Tokens::with_numbers_apart(versions.quoted));
    let quoted = quoted.filter(|quoted| quoted.len() == author.tokens.len());
    let quoted = quoted.as_ref().unwrap_or(&author.tokens);
    let (old_keys, new_keys) = (author.tokens.folded_keys(), wanted.tokens.folded_keys());
    let changes = align(&author.tokens, &old_keys, &wanted.tokens, &new_keys);
    let flattens = kept(&changes, author.tokens.len()).any(|(old, new)| {
        let form = wanted.tokens.get(new);
        !wanted.is_verbatim(new) && form.is_ascii() && !quoted.get(old).is_ascii()
    });
    let attempt = |meant| {
        let (forms, text, breakable) = (Vec::new(), String::new(), Vec::new());
        Fitter {
            conventions,
            author: &author,
            quoted,
            wanted: &wanted,
            meant,
            flattens,
            forms,
            text,
            breakable,
        }
        .run(&changes)
    };
    if !changes.is_empty() {
        let restyles = kept(&changes, author.tokens.len()).any(|(old, new)| {
            let wanted = wanted.tokens.get(new);
            wanted != author.tokens.get(old)
                && conventions.marks.is_restyling(quoted.get(old), wanted)
        });
        return attempt(if restyles { Meant::Typography } else { Meant::Corrections });
    }
    let mut attempts = [Meant::Typography, Meant::Marks, Meant::Spacing].into_iter().map(attempt);
    attempts.find(|text| text != versions.author).unwrap_or_else(|| versions.author.to_owned())
}

/// Each token that stays, as its index among the `count` old ones and among the new.
fn kept(changes: &[Stretch], count: usize) -> impl Iterator<Item = (usize, usize)> {
    let starts = changes.iter().map(|change| (change.old.end, change.new.end));
    let ends = changes.iter().map(|change| change.old.start).chain([count]);
    [(0, 0)].into_iter().chain(starts).zip(ends).flat_map(|((old, new), end)| (old..end).zip(new..))
}

/// Indices named `old` count the author's and the quoted tokens; `new` counts the wanted ones.
struct Fitter<'a> {
    conventions: &'a Conventions<'a>,
    author: &'a Punctuation<'a>,
    quoted: &'a Tokens<'a>,
    wanted: &'a Punctuation<'a>,
    meant: Meant,
    /// Whether the model has flattened a mark of the prose, and so may have flattened any.
    flattens: bool,
    /// How each wanted token will be written.
    forms: Vec<Cow<'a, str>>,
    text: String,
    /// Gaps of `text` at which a line that has grown too long may be broken.
    breakable: Vec<Breakable>,
}

impl<'a> Fitter<'a> {
    fn run(mut self, changes: &[Stretch]) -> String {
        self.choose_forms(changes);
        let mut changes = changes.iter().peekable();
        let (mut old, mut new) = (0, 0);
        while old <= self.author.tokens.len() {
            if let Some(change) = changes.next_if(|change| change.old.start == old) {
                self.write_change(change);
                (old, new) = (change.old.end, change.new.end);
            } else {
                let gap = self.kept_gap(old, new);
                self.text.push_str(&gap);
            }
            self.text.push_str(self.forms.get(new).map_or("", |form| form));
            (old, new) = (old + 1, new + 1);
        }
        match self.conventions.width {
            Some(width) => wrap::wrap(&self.text, &self.breakable, width, self.conventions.syntax),
            None => self.text,
        }
    }

    fn choose_forms(&mut self, changes: &[Stretch]) {
        self.forms = vec![Cow::default(); self.wanted.tokens.len()];
        for (old, new) in kept(changes, self.author.tokens.len()) {
            self.forms[new] = self.kept_form(old, new);
        }
        for change in changes {
            for new in change.new.clone() {
                let wanted = self.wanted.tokens.get(new);
                self.forms[new] = match self.meant {
                    Meant::Typography if !wanted.is_ascii() => wanted.into(),
                    _ if self.parts_a_name(change, new) => wanted.into(),
                    _ => self.conventions.marks.form(self.wanted, new),
                };
            }
        }
    }

    /// A token that both texts have, perhaps in different forms.
    fn kept_form(&self, old: usize, new: usize) -> Cow<'a, str> {
        let (authors, wanted) = (self.author.tokens.get(old), self.wanted.tokens.get(new));
        let conventional = || self.conventions.marks.form(self.wanted, new);
        let translated = self.author.is_chinese(old) != self.wanted.is_chinese(new)
            && self.author.is_beside_han(old) != self.wanted.is_beside_han(new);
        if translated && self.wanted.tokens.mark(new).is_some() {
            return conventional();
        }
        if wanted == self.quoted.get(old) {
            return authors.into();
        }
        let is_meant = match self.meant {
            Meant::Marks | Meant::Spacing => true,
            _ if let Some(is_meant) = self.is_meant_by_kind(old, new) => is_meant,
            Meant::Typography if !wanted.is_ascii() => true,
            _ if self.wanted.tokens.mark(new).is_none() => {
                authors.contains('\'') && conventional() == wanted
            }
            _ if wanted.is_ascii() => {
                authors.starts_with(is_wide)
                    && !self.wanted.is_chinese(new)
                    && !self.wanted.is_beside_han(new)
            }
            _ => conventional() == wanted,
        };
        if is_meant { wanted.into() } else { authors.into() }
    }

    /// Whether another form of a token is meant, where its form is more than a matter of style.
    fn is_meant_by_kind(&self, old: usize, new: usize) -> Option<bool> {
        let (authors, wanted) = (self.author.tokens.get(old), self.wanted.tokens.get(new));
        let is_retyped = authors.is_ascii() && wanted.is_ascii();
        match self.wanted.part(new) {
            // A model drifts between curly and straight, and either way the link would be dead.
            Some(Part::WikiLink | Part::LinkTarget | Part::Address | Part::Hashtag) => {
                Some(is_retyped)
            }
            None | Some(Part::Comment | Part::Hidden | Part::Table) => {
                let is_dash = is_retyped && self.wanted.tokens.mark(new) == Some('-');
                (is_dash || self.conventions.marks.is_tex_form(wanted)).then_some(true)
            }
            Some(Part::Reference) if wanted.is_ascii() => {
                Some(is_retyped || authors.starts_with(is_wide))
            }
            Some(_) => Some(is_retyped || !wanted.is_ascii() || !self.flattens),
        }
    }

    /// Whether a dot parts the halves of a foreign name: it is amid new Chinese, in a sentence that
    /// ends with a stop of another kind.
    fn parts_a_name(&self, change: &Stretch, new: usize) -> bool {
        const REACH: usize = 60;
        let tokens = &self.wanted.tokens;
        let is_new_han = |at: usize| change.new.contains(&at) && tokens.kind(at) == CharKind::Han;
        let mut stops =
            (new..new + REACH).map(|at| tokens.get(at)).filter(|it| [".", "。"].contains(it));
        tokens.get(new) == "."
            && is_new_han(new.wrapping_sub(1))
            && is_new_han(new + 1)
            && tokens.gap(new + 1).is_empty()
            && stops.nth(1) == Some("。")
    }

    /// Writes the new tokens of a change and the gaps around them.
    fn write_change(&mut self, change: &Stretch) {
        let author = &self.author.tokens;
        let start = change.old.start;
        let at = if change.old.is_empty() { author.gap_start(start) } else { author.start(start) };
        let mut flows = self.conventions.width.is_some_and(|width| width.governs(author.text, at));
        let (before, after) = self.gaps_around(change);
        let owed = (change.old.start..=change.old.end).any(|old| author.gap(old).contains('\n'));
        for new in change.new.start..=change.new.end {
            let old = before
                .filter(|_| new == change.new.start)
                .or(after.filter(|_| new == change.new.end));
            let kept = old.and_then(|old| self.edge_gap(old, new));
            let gap = kept.map_or_else(|| self.new_gap(new, flows), Cow::from);
            if gap.contains('\n') {
                flows = true;
            } else if flows && !self.wanted.is_verbatim_gap(new) {
                self.breakable
                    .push(Breakable { gap: self.text.len()..self.text.len() + gap.len(), owed });
            }
            self.text.push_str(&gap);
            if new < change.new.end {
                self.text.push_str(&self.forms[new]);
            }
        }
    }
}
