//! Edit and Write: from what a model sent to the pieces that it really changes.

use std::ops::Range;

use super::conventions::Conventions;
use super::diff::differing;
use super::fit::{Versions, fit};
use super::fold::is_grapheme_boundary;
use super::omission::omission;
use super::report::Report;
use super::split::split;
use super::swap::Swap;
use super::{Miss, Replacement, Syntax, find, front_matter, tex};
use crate::anchor::splice;
use crate::reading;

/// How far, in bytes, to look for the ends of the paragraph around a change.
const CONTEXT: usize = 1500;
/// How far, in bytes, to look on each side of a change for the draft's conventions.
pub(crate) const SAMPLE: usize = 8000;

/// What a model's change comes to.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Revision {
    /// Sorted and disjoint: one for each changed sentence, trimmed to whole words, or one for all
    /// that only makes sense whole.
    pub pieces: Vec<Replacement>,
    pub report: Report,
}

/// The part of a text that an Edit is about.
pub struct Focus {
    pub range: Range<usize>,
    /// Whether the draft goes on beyond the text.
    pub is_excerpt: bool,
}

/// What replacing `old` with `new` really changes.
pub fn edit(
    text: &str,
    syntax: Syntax,
    focus: Option<Focus>,
    (old, new): (&str, &str),
    replace_all: bool,
) -> Result<Revision, Miss> {
    let Focus { range, is_excerpt } =
        focus.unwrap_or(Focus { range: 0..text.len(), is_excerpt: false });
    let (old, new) = (old.replace("\r\n", "\n"), new.replace("\r\n", "\n"));
    if old == new && !old.is_empty() {
        return Err(Miss::NoChange);
    }
    let mut report = Report::default();
    let found = match replace_all {
        true => find::all(text, syntax, range, &old, &mut report)?,
        false => vec![find::unique(text, range, &old)?],
    };
    check_whole(&old, &new)?;
    let swaps = Swap::of(text, found, &old, &new);
    let revision = Reviser::of(text, syntax, is_excerpt).revise(&swaps, report)?;
    if revision.pieces.is_empty() { Err(Miss::NoChange) } else { Ok(revision) }
}

/// What making the whole draft read `content` really changes.
pub fn rewrite(text: &str, syntax: Syntax, content: &str) -> Result<Revision, Miss> {
    let mut content = content.replace("\r\n", "\n");
    check_whole(text, &content)?;
    let draft = Reviser::of(text, syntax, false);
    if text.trim().is_empty() || content.trim().is_empty() {
        let mut report = Report::default();
        if syntax == Syntax::Tex {
            let escaped = tex::escape("", content.clone())?;
            report.compare(&content, &escaped);
            content = escaped;
        }
        let whole =
            (text != content).then_some(Replacement { range: 0..text.len(), text: content });
        let pieces = Vec::from_iter(whole);
        return draft.check_markup(&pieces, true).map(|()| Revision { pieces, report });
    }
    // How a file ends is the author's habit, which a model neither sees nor means to change.
    let content = [content.trim_end(), &text[text.trim_end().len()..]].concat();
    let middle = differing(text, &content);
    let swap =
        Swap { quoted: &text[middle.old.clone()], wanted: &content[middle.new], range: middle.old };
    if swap.quoted == swap.wanted {
        Ok(Revision::default())
    } else {
        draft.revise(&[swap], Report::default())
    }
}

fn check_whole(old: &str, new: &str) -> Result<(), Miss> {
    omission(old, new).map_or(Ok(()), |note| Err(Miss::Placeholder { note: note.into() }))
}

struct Reviser<'a> {
    text: &'a str,
    syntax: Syntax,
    is_excerpt: bool,
    verbatim: Vec<Range<usize>>,
}

impl<'a> Reviser<'a> {
    fn of(text: &'a str, syntax: Syntax, is_excerpt: bool) -> Self {
        Reviser { text, syntax, is_excerpt, verbatim: reading::blocks(text, syntax) }
    }

    /// Only the paragraphs around the swaps are read closely, so an Edit costs little in a long draft.
    fn revise(&self, swaps: &[Swap], mut report: Report) -> Result<Revision, Miss> {
        let at = swaps.first().map_or(0, |first| first.range.start);
        let around = self.text.floor_char_boundary(at.saturating_sub(SAMPLE))
            ..self.text.ceil_char_boundary(at + SAMPLE);
        let sample = self.surroundings(&around, 0);
        let conventions =
            Conventions::of(&self.text[sample.clone()], self.syntax, sample.start == 0);

        let (mut pieces, mut changes_faults) = (Vec::new(), false);
        for (window, group) in self.windows(swaps) {
            let (mut quoted, mut wanted, mut copied) = (String::new(), String::new(), window.start);
            for swap in &swaps[group] {
                let between = &self.text[copied..swap.range.start.max(copied)];
                quoted.extend([between, swap.quoted]);
                wanted.extend([between, swap.wanted]);
                copied = swap.range.end;
            }
            quoted.push_str(&self.text[copied..window.end]);
            wanted.push_str(&self.text[copied..window.end]);
            let author = &self.text[window.clone()];
            // A bare % would have the rest of its line fitted as a comment.
            let escaped = match self.syntax {
                Syntax::Tex => tex::escape(&quoted, wanted.clone())?,
                Syntax::Markdown | Syntax::Plain => wanted.clone(),
            };
            let starts_draft = window.start == 0;
            let versions = Versions { author, quoted: &quoted, wanted: &escaped, starts_draft };
            let fitted = fit(&conventions, &versions);
            report.compare(&wanted, &fitted);
            changes_faults |=
                self.syntax == Syntax::Tex && tex::faults(author) != tex::faults(&fitted);
            pieces.extend(split(author, &fitted).into_iter().map(|it| it.offset_by(window.start)));
        }
        self.check_markup(&pieces, changes_faults).map(|()| Revision { pieces, report })
    }

    /// Refuses pieces that would break what other programs have to read.
    fn check_markup(&self, pieces: &[Replacement], changes_faults: bool) -> Result<(), Miss> {
        let result = || splice(self.text, 0, pieces);
        let opening = || self.text.len() - self.text.trim_start().len() + "---".len();
        let top = || reading::front_matter(self.text).map_or_else(opening, |matter| matter.end);
        match self.syntax {
            Syntax::Tex if changes_faults => tex::check(self.text, &result(), self.is_excerpt),
            Syntax::Markdown if pieces.first().is_some_and(|first| first.range.start <= top()) => {
                front_matter::check(self.text, &result())
            }
            _ => Ok(()),
        }
    }

    /// The stretches that are fitted, each with the indexes of the swaps in it.
    fn windows(&self, swaps: &[Swap]) -> Vec<(Range<usize>, Range<usize>)> {
        // A name changed throughout would otherwise have the whole draft read closely.
        let renames = swaps.len() > 1 && swaps.iter().all(Swap::is_word_for_word);
        let mut windows: Vec<(Range<usize>, Range<usize>)> = Vec::new();
        for (index, Swap { range, .. }) in swaps.iter().enumerate() {
            let is_held =
                windows.last().is_some_and(|(last, _)| range.end + CONTEXT / 2 < last.end);
            let floor =
                index.checked_sub(1).map_or(0, |last| swaps[last].range.end.min(range.start));
            let window = match (is_held, renames) {
                (true, _) => range.clone(),
                (false, true) => self.sentence(range, self.surroundings(range, floor)),
                (false, false) => self.surroundings(range, floor),
            };
            match windows.last_mut() {
                Some((last, group)) if window.start <= last.end => {
                    (last.end, group.end) = (last.end.max(window.end), index + 1);
                }
                _ => windows.push((window, index..index + 1)),
            }
        }
        windows
    }

    /// The range grown to the stops on each side of it, within its paragraph.
    fn sentence(&self, range: &Range<usize>, paragraph: Range<usize>) -> Range<usize> {
        let stop = |c| matches!(c, '.' | '!' | '?' | '。' | '．' | '！' | '？');
        let start = self.text[paragraph.start..range.start].rfind(stop).unwrap_or(0);
        let end = self.text[range.end..paragraph.end].find(stop);
        paragraph.start + start..end.map_or(paragraph.end, |end| range.end + end)
    }

    /// The range grown to whole paragraphs where their ends are near, and to whole verbatim blocks.
    /// Nothing is looked for before `floor`, which is between two graphemes.
    fn surroundings(&self, range: &Range<usize>, floor: usize) -> Range<usize> {
        let text = self.text;
        let (mut from, mut until) =
            (range.start.saturating_sub(CONTEXT).max(floor), text.len().min(range.end + CONTEXT));
        while !is_grapheme_boundary(&text[floor..], from - floor) {
            from -= 1;
        }
        while !is_grapheme_boundary(&text[floor..], until - floor) {
            until += 1;
        }
        let (before, after) = (&text[from..range.start], &text[range.end..until]);
        let first_line = || before.find('\n').filter(|_| from > 0).map(|at| at + 1);
        let last_line = || after.rfind('\n').filter(|_| until < text.len());
        let start =
            before.rfind("\n\n").map(|at| at + 2).or_else(first_line).map_or(from, |at| from + at);
        let end = after.find("\n\n").or_else(last_line).map_or(until, |at| range.end + at);
        let block = |at: usize| {
            let first = self.verbatim.partition_point(|block| block.end < at);
            self.verbatim.get(first).filter(|block| block.start <= at)
        };
        block(start).map_or(start, |block| block.start)..block(end).map_or(end, |block| block.end)
    }
}
