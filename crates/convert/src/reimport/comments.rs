//! Puts the editors' comments on their words in the drafts.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use burnish_draft::Comment;
use burnish_draft::prose::Stretch;
use burnish_draft::script::is_wide;

use super::Sent;
use super::compare::Comparison;
use super::flat::Flat;
use super::kept::{earlier, inside};
use crate::stamp::unspaced;
use crate::{Loss, WordFile};

/// How many characters of Chinese stand for the word beside a place.
const WORD: usize = 2;

/// A comment, and its passage in the new text.
pub struct PlacedComment {
    pub comment: Comment,
    pub passage: Range<usize>,
}

/// For each draft, in the order of the new text.
pub fn comments(
    file: &WordFile,
    drafts: &[Sent],
    comparison: &Comparison,
    losses: &mut Vec<Loss>,
) -> Vec<Vec<PlacedComment>> {
    let mut passages: BTreeMap<usize, Range<usize>> = BTreeMap::new();
    for &(index, at) in &comparison.new.comments {
        passages.entry(index).or_insert(at..at).end = at;
    }
    let own = drafts.iter().flat_map(|sent| &sent.comments);
    let own: HashSet<_> = own.map(|(author, text)| (author.as_str(), unspaced(text))).collect();
    let mut placed: Vec<_> = drafts.iter().map(|_| Vec::new()).collect();
    for (index, comment) in file.comments.iter().enumerate() {
        let (mut author, text) = (comment.author.clone(), comment.text.trim().to_owned());
        if comment.resolved && !text.is_empty() {
            losses.push(Loss::ResolvedComment { author, text });
            continue;
        }
        let stamp = file.stamp.as_ref().filter(|stamp| stamp.wrote(&author, &comment.date));
        let is_sent = stamp.is_some_and(|stamp| stamp.said(&text));
        if is_sent || text.is_empty() || own.contains(&(author.as_str(), unspaced(&text))) {
            continue;
        }
        // Word does not say who typed in another's comment.
        if stamp.is_some() {
            author.clear();
        }
        let passage = passages.remove(&index).unwrap_or_default();
        match place(comparison, passage.clone()) {
            Some((chapter, range)) => placed[chapter]
                .push(PlacedComment { comment: Comment { author, range, text }, passage }),
            None => losses.push(Loss::UnplacedComment { author, text }),
        }
    }
    placed.iter_mut().for_each(|comments| comments.sort_by_key(|it| it.passage.start));
    placed
}

/// The chapter and the source of what a passage of the new text stands on.
fn place(comparison: &Comparison, mut passage: Range<usize>) -> Option<(usize, Range<usize>)> {
    let (old, new) = (comparison.old, comparison.new);
    let mut story = Stretch { old: old.extent(&old.body), new: new.extent(&new.body) };
    let note = new.notes.partition_point(|it| new.extent(&it.blocks).end <= passage.start);
    if passage.start >= story.new.end && note < new.notes.len() {
        if let Some(&was) = comparison.notes.get(&note) {
            story = Stretch {
                old: old.extent(&old.notes[was].blocks),
                new: new.extent(&new.notes[note].blocks),
            };
        } else {
            let cited = new.citations.iter().find(|citation| citation.1 == note);
            passage = cited.map_or(story.new.end..story.new.end, |&(at, _)| at..at);
        }
    }
    let range = earlier(&comparison.kept, &story, &passage);
    let clamp = |at: usize| at.clamp(story.old.start, story.old.end);
    let mut range = old.trimmed(clamp(range.start)..clamp(range.end));
    if range.is_empty() {
        let opens_block = new.blocks.get(new.block_at(passage.start)).is_some_and(|block| {
            let mut before = inside(&comparison.kept, block.at.start..passage.start);
            before.next().is_none() && inside(&comparison.kept, block.at.clone()).next().is_some()
        });
        range = word_beside(old, range.start, &story.old, opens_block)?;
    }
    let block = old.block_at(range.start);
    let chapter = old.blocks[block].chapter;
    let last = block
        + old.blocks[block..=old.block_at(range.end)].partition_point(|it| it.chapter == chapter)
        - 1;
    let words = old.spans_in(range.start..range.end.min(old.blocks[last].at.end));
    let mut sources =
        words.filter(|(span, _)| span.run.is_some()).map(|(span, part)| span.source_of(part));
    let first = sources.next().unwrap_or(old.blocks[block].source());
    Some((chapter, first.start..sources.map(|it| it.end).fold(first.end, usize::max)))
}

/// The word before `at` or, if there is none or `looks_ahead`, the one after.
fn word_beside(
    old: &Flat,
    at: usize,
    story: &Range<usize>,
    looks_ahead: bool,
) -> Option<Range<usize>> {
    fn length(characters: impl Iterator<Item = char>) -> usize {
        let mut wide = 0;
        let is_in_word = |c: &char| {
            wide += usize::from(is_wide(*c));
            !c.is_whitespace() && wide <= WORD
        };
        characters.take_while(is_in_word).map(char::len_utf8).sum()
    }
    let (before, after) = (old.trimmed(story.start..at), old.trimmed(at..story.end));
    let word = if before.is_empty() || (looks_ahead && !after.is_empty()) {
        after.start..after.start + length(old.text[after.clone()].chars())
    } else {
        before.end - length(old.text[before.clone()].chars().rev())..before.end
    };
    (!word.is_empty()).then_some(word)
}
