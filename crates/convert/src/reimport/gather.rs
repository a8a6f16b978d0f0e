//! Gathers patches into suggestions: one for a tracked change, or for a sentence's untracked ones.

use std::ops::Range;

use burnish_draft::Found;
use burnish_draft::prose::sentence_starts;

use super::comments::PlacedComment;
use super::flat::{CELL, Flat};
use super::known::Occupied;
use super::patch::{Patch, patched};
use super::tracked::{Edit, names};

/// A patch, and the tracked edits that it comes of.
pub type Signed<'a> = (&'a Patch, Vec<&'a Edit>);

/// `patches` are in the order of `text`.
pub fn suggestions(
    text: &str,
    old: &Flat,
    patches: &[Signed],
    occupied: &Occupied,
    comments: &[PlacedComment],
) -> Vec<(Option<String>, Found)> {
    let mut sentences = Sentences { old, block: None, starts: Vec::new() };
    let mut groups: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    for (index, (patch, edits)) in patches.iter().enumerate() {
        let range = patch.range();
        if let Some((members, whole)) = groups.last_mut() {
            let (last, last_edits) = &patches[index - 1];
            let meets = range.start < whole.end
                || (range.start == whole.end && (range.is_empty() || whole.start == whole.end));
            let is_one_change = match (last_edits.last(), edits.first()) {
                (None, None) => true,
                _ => edits.iter().any(|edit| last_edits.iter().any(|it| it.id == edit.id)),
            };
            if meets
                || (is_one_change
                    && last.is_words
                    && patch.is_words
                    && !occupied.meets(&(whole.end..range.start))
                    && sentences.are_one(last.at.old.end, patch.at.old.start))
            {
                (members.end, whole.end) = (index + 1, whole.end.max(range.end));
                continue;
            }
        }
        groups.push((index..index + 1, range));
    }
    let suggestion = |(members, range): (Range<usize>, Range<usize>)| {
        let members = &patches[members];
        let author = names(members.iter().flat_map(|(_, edits)| edits.iter().copied()));
        let new = patched(text, range.clone(), members.iter().flat_map(|(patch, _)| &patch.pieces));
        let said =
            |author| members.iter().find_map(|(patch, _)| reason(comments, author, &patch.at.new));
        let reason = author.as_deref().and_then(said).unwrap_or_default();
        (author, Found { reason, ..Found::new(range, new) })
    };
    groups
        .into_iter()
        .map(suggestion)
        .filter(|(_, found)| text[found.range.clone()] != found.new)
        .collect()
}

/// The last comment to start on or before part of the new text, if it is on that and by `author`.
fn reason(comments: &[PlacedComment], author: &str, at: &Range<usize>) -> Option<String> {
    let begun = comments.partition_point(|it| it.passage.start < at.end.max(at.start + 1));
    let PlacedComment { comment, passage } = comments[..begun].last()?;
    let is_on_it = passage.end > at.start || (at.is_empty() && passage.end == at.start);
    (is_on_it && comment.author == author).then(|| comment.text.clone())
}

/// The sentences of one block at a time.
struct Sentences<'a> {
    old: &'a Flat<'a>,
    block: Option<usize>,
    starts: Vec<usize>,
}

impl Sentences<'_> {
    fn are_one(&mut self, end: usize, start: usize) -> bool {
        let index = self.old.block_at(end);
        let block = &self.old.blocks[index];
        if start < end || start > block.at.end || self.old.text[end..start].contains(CELL) {
            return false;
        }
        if self.block.replace(index) != Some(index) {
            self.starts = sentence_starts(&self.old.text[block.at.clone()]);
        }
        let next =
            self.starts.get(self.starts.partition_point(|at| block.at.start + at < end).max(1));
        next.is_none_or(|at| block.at.start + at > start)
    }
}
