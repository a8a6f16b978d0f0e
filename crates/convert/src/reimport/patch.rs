//! Each change as replacements in its draft, with the definitions of footnotes that come and go.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use burnish_draft::prose::{Replacement, Stretch, changed_words};

use super::compare::{Difference, DifferenceKind};
use super::margin::lines;
use super::markers::Marker;
use super::writer::Writer;
use crate::flow::{Footnote, Paragraph};
use crate::markdown::write::write_footnote;

pub struct Patch {
    /// The change that it makes, or that calls for it.
    pub at: Stretch,
    pub is_words: bool,
    /// At least one, of which the first is the earliest.
    pub pieces: Vec<Replacement>,
}

impl Patch {
    pub fn range(&self) -> Range<usize> {
        let ends = self.pieces.iter().map(|piece| piece.range.end);
        self.pieces[0].range.start..ends.max().unwrap_or_default()
    }
}

impl Writer<'_> {
    /// In the order of the draft. Changes in the new blocks `afresh` copy nothing from it.
    pub fn patches(&self, changes: &[&Difference], afresh: &BTreeSet<usize>) -> Vec<Patch> {
        let is_afresh = |at: &Stretch| {
            let blocks = self.new.block_at(at.new.start)..=self.new.block_at(at.new.end);
            afresh.range(blocks).next().is_some()
        };
        let (mut patches, mut last): (Vec<Patch>, Option<&Difference>) = (Vec::new(), None);
        let are_words = |a: &&Difference, b: &&Difference| {
            matches!((&a.kind, &b.kind), (DifferenceKind::Words, DifferenceKind::Words))
        };
        for changes in changes.chunk_by(are_words) {
            let at = changes[0].at.clone();
            let last = last.replace(changes[0]);
            let pieces = match &changes[0].kind {
                &DifferenceKind::Marker(marker) => {
                    let Some(piece) = self.mark(marker) else { continue };
                    // An item that comes to open its list is numbered by the change that does so.
                    if let Marker::Number { block, .. } = marker
                        && last.is_some_and(|it| it.ends_before(block))
                        && let Some(cause) = patches.last_mut()
                    {
                        cause.pieces.push(piece);
                        continue;
                    }
                    vec![piece]
                }
                DifferenceKind::Blocks(blocks) => {
                    self.replace(blocks, afresh.range(blocks.new.clone()).next().is_some())
                }
                DifferenceKind::Note { old, new } => {
                    let range = self.old.notes[*old].footnote.source.clone();
                    let text = self.inline_note(*new).unwrap_or_else(|| self.definition(*new));
                    vec![Replacement { range, text }]
                }
                DifferenceKind::Words => {
                    let places: Vec<_> = changes.iter().map(|change| change.at.clone()).collect();
                    patches.extend(self.widen(&places, is_afresh).into_iter().map(
                        |(at, is_afresh)| {
                            let piece = if is_afresh { self.rewrite(&at) } else { self.amend(&at) };
                            Patch { at, is_words: true, pieces: vec![self.narrowed(piece)] }
                        },
                    ));
                    continue;
                }
            };
            patches.push(Patch { at, is_words: false, pieces });
        }
        patches.extend(self.uncited(&patches));
        let pieces = patches.iter().flat_map(|patch| &patch.pieces);
        let cuts = pieces.filter(|piece| piece.text.is_empty()).map(|piece| piece.range.clone());
        let mut cuts: Vec<_> = cuts.collect();
        cuts.sort_by_key(|cut| cut.start);
        let cut_at = |at: usize| {
            cuts[..cuts.partition_point(|cut| cut.start <= at)].last().filter(|cut| at < cut.end)
        };
        for patch in &mut patches {
            if self.is_markdown() && !patch.pieces[0].text.is_empty() {
                patch.pieces.extend(self.definitions(patch, cut_at));
            }
            if !patch.is_words && cut_at(patch.range().start).is_none() {
                self.off_the_words(&mut patch.pieces);
            }
        }
        self.spare_unsent(&mut patches);
        patches
            .retain(|patch| patch.pieces.iter().any(|it| self.text[it.range.clone()] != it.text));
        patches.sort_by_key(|patch| (patch.range().start, patch.range().end));
        patches
    }

    /// The source of the blocks that a patch is in or between.
    pub fn neighbourhood(&self, patch: &Patch) -> Range<usize> {
        let reach = usize::from(!patch.is_words);
        let ends = [patch.at.old.start.saturating_sub(reach), patch.at.old.end];
        let blocks = ends.into_iter().filter_map(|at| self.old.blocks.get(self.old.block_at(at)));
        let sources = blocks.filter(|it| it.chapter == self.chapter).map(|it| it.source());
        sources.fold(patch.range(), |all, it| all.start.min(it.start)..all.end.max(it.end))
    }

    /// From the first word or mark that differs to the last.
    fn narrowed(&self, piece: Replacement) -> Replacement {
        let changes = changed_words(&self.text[piece.range.clone()], &piece.text);
        let Some((first, last)) = changes.first().zip(changes.last()) else { return piece };
        let range = piece.range.start + first.old.start..piece.range.start + last.old.end;
        Replacement { range, text: piece.text[first.new.start..last.new.end].to_owned() }
    }

    /// New lines go after a line's end, where they do not meet a change to its last word.
    fn off_the_words(&self, pieces: &mut [Replacement]) {
        let at = pieces[0].range.start;
        let is_line = |it: &Replacement| it.range == (at..at) && it.text.starts_with('\n');
        if pieces.iter().all(is_line) && self.text[at..].starts_with('\n') {
            for piece in pieces {
                *piece =
                    Replacement { range: at + 1..at + 1, text: format!("{}\n", &piece.text[1..]) };
            }
        }
    }

    /// A suggestion is one range, so a new footnote is defined as near its mark as can be.
    fn definitions<'a>(
        &self,
        patch: &Patch,
        cut_at: impl Fn(usize) -> Option<&'a Range<usize>>,
    ) -> Option<Replacement> {
        let cited = self.new.citations_in(&patch.at.new).iter().map(|&(_, note)| note);
        let new = cited.filter(|note| !self.comparison.notes.contains_key(note));
        let text =
            new.map(|note| self.definition(note)).reduce(|all, next| all + "\n\n" + &next)?;
        let end = self.end_of_all_around(patch.pieces[0].range.end);
        let is_followed =
            self.text[end..].split('\n').nth(1).is_some_and(|it| !it.trim().is_empty());
        let (at, text) = match cut_at(end).filter(|cut| self.text[..cut.end].ends_with('\n')) {
            Some(cut) => (cut.end, text + "\n\n"),
            None => (end, ["\n\n", &text, if is_followed { "\n" } else { "" }].concat()),
        };
        Some(Replacement { range: at..at, text })
    }

    /// The definitions of the footnotes whose every mark is cut.
    fn uncited(&self, patches: &[Patch]) -> Vec<Patch> {
        let staying: HashSet<_> = self.comparison.notes.values().collect();
        let cut = patches.iter().flat_map(|patch| {
            self.old.citations_in(&patch.at.old).iter().map(|&(_, note)| (note, &patch.at))
        });
        let is_defined = |note: usize| !self.old.notes[note].footnote.label.is_empty();
        let cut = cut.filter(|(note, _)| !staying.contains(note) && is_defined(*note));
        let cut: HashMap<_, _> = cut.collect();
        let mut cut: Vec<_> =
            cut.into_iter().map(|(note, at)| (&self.old.notes[note].footnote.source, at)).collect();
        cut.sort_by_key(|(source, _)| source.start);
        let patch = |(source, at): (&Range<usize>, &Stretch)| {
            let pieces = vec![self.cut(lines(self.text, source.clone()))];
            Patch { at: at.clone(), is_words: false, pieces }
        };
        cut.into_iter().map(patch).collect()
    }

    fn definition(&self, note: usize) -> String {
        let paragraphs = self.new.notes[note].blocks.clone().flat_map(|block| {
            let containers = self.new.blocks[block].shape().containers();
            let within =
                move |it: Paragraph| Paragraph { within: [containers, &it.within].concat(), ..it };
            self.paragraphs(block).into_iter().map(within)
        });
        let note = Footnote { paragraphs: paragraphs.collect(), ..self.labels[note].clone() };
        write_footnote(&note, self.labels)
    }
}

pub fn all_patched<'a>(text: &str, pieces: impl IntoIterator<Item = &'a Replacement>) -> String {
    patched(text, 0..text.len(), pieces)
}

/// `range` of `text` with `pieces` made. Cuts that share a blank line overlap.
pub fn patched<'a>(
    text: &str,
    range: Range<usize>,
    pieces: impl IntoIterator<Item = &'a Replacement>,
) -> String {
    let mut pieces: Vec<_> = pieces.into_iter().collect();
    // A definition goes after any words that are added at the end of its line.
    pieces.sort_by_key(|it| (it.range.start, !it.range.is_empty(), it.text.starts_with("\n\n[^")));
    let (mut result, mut done) = (String::new(), range.start);
    for piece in pieces {
        result.extend([&text[done..piece.range.start.max(done)], &piece.text]);
        done = done.max(piece.range.end);
    }
    result + &text[done..range.end]
}
