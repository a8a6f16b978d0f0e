//! Finds the pairs of changes of which one adds, more or less, the words that the other takes away.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use super::lexicon::terms;
use crate::prose::{Replacement, changed_words, sentence, sentence_starts};
use crate::ranges::shifted;

/// The weight of a word that carries meaning. A Chinese character has half of it, and "the" 1.
const WORD: usize = 4;
/// The weight that two changes must share. Less will do where chance is a less likely cause.
const PROOF: usize = 14;
/// Changes this close in their order are neighbours.
const NEAR: usize = 2;
/// How many runs one is compared with, of those that have its rarest words.
const COMPARED: usize = 48;

/// A change that may be half of a move.
pub struct Candidate<'a> {
    pub old: &'a str,
    pub new: &'a str,
    /// Its place in the order in which changes were made.
    pub order: usize,
    /// One that no longer waits is taken for a half only if no other will do.
    pub is_waiting: bool,
}

/// Two candidates by their indexes, with the words in the old text of one and the new text of the other.
pub struct Move {
    pub from: (usize, Range<usize>),
    pub to: (usize, Range<usize>),
    /// Both are whole sentences, which no other check compares.
    pub is_whole: bool,
}

/// The words that one change takes from a sentence, or adds to one.
struct Run {
    candidate: usize,
    range: Range<usize>,
    /// Stems and their weights, sorted.
    words: Vec<(String, usize)>,
    weight: usize,
    is_sentence: bool,
    /// Little takes its place, or gives way to it.
    is_one_sided: bool,
}

/// Each has a waiting half. `may_pair` is asked of a waiting candidate and another.
pub fn find(candidates: &[Candidate], may_pair: impl Fn(usize, usize) -> bool) -> Vec<Move> {
    let (mut lost, mut gained) = (Vec::new(), Vec::new());
    for (index, candidate) in candidates.iter().enumerate() {
        let [from, to] = runs(index, candidate);
        lost.extend(from);
        gained.extend(to);
    }
    let mut pairs = partners(&lost, &gained, candidates, &may_pair);
    let backwards = partners(&gained, &lost, candidates, &may_pair);
    pairs.extend(backwards.into_iter().map(|(to, from)| (from, to)));
    pairs.sort_unstable();
    pairs.dedup();
    let half = |run: &Run| (run.candidate, run.range.clone());
    let as_move = |(from, to): (usize, usize)| {
        let (from, to) = (&lost[from], &gained[to]);
        Move { from: half(from), to: half(to), is_whole: from.is_sentence && to.is_sentence }
    };
    pairs.into_iter().map(as_move).collect()
}

/// For each change, the first of those that are joined with it by moves, or by sharing one of `together`.
pub fn bundles(
    text: &str,
    changes: &[Replacement],
    together: impl Iterator<Item = Range<usize>>,
) -> Vec<usize> {
    fn first_of(earlier: &mut [usize], mut index: usize) -> usize {
        while earlier[index] != index {
            earlier[index] = earlier[earlier[index]];
            index = earlier[index];
        }
        index
    }
    let candidates: Vec<_> = (changes.iter().enumerate())
        .map(|(order, change)| Candidate {
            old: &text[change.range.clone()],
            new: &change.text,
            order,
            is_waiting: true,
        })
        .collect();
    let moves = if changes.len() > 1 { find(&candidates, |_, _| true) } else { Vec::new() };
    let neighbours = together.flat_map(|run| run.clone().zip(run.skip(1)));
    let mut earlier: Vec<_> = (0..changes.len()).collect();
    for (a, b) in moves.iter().map(|it| (it.from.0, it.to.0)).chain(neighbours) {
        let (a, b) = (first_of(&mut earlier, a), first_of(&mut earlier, b));
        earlier[a.max(b)] = a.min(b);
    }
    (0..changes.len()).map(|index| first_of(&mut earlier, index)).collect()
}

/// What a change loses and what it gains, less the words that only move within it.
fn runs(candidate: usize, &Candidate { old, new, .. }: &Candidate) -> [Vec<Run>; 2] {
    let (old_ranges, new_ranges): (Vec<_>, Vec<_>) = if old.is_empty() || new.is_empty() {
        std::iter::once((0..old.len(), 0..new.len())).unzip()
    } else {
        changed_words(old, new).into_iter().map(|change| (change.old, change.new)).unzip()
    };
    let (mut lost, mut gained) = (words(old, &old_ranges), words(new, &new_ranges));
    let mut spare: HashMap<String, isize> = HashMap::new();
    for (words, sign) in [(&lost, 1), (&gained, -1)] {
        words.iter().for_each(|word| *spare.entry(word.stem.clone()).or_default() += sign);
    }
    for (words, sign) in [(&mut lost, 1), (&mut gained, -1)] {
        words.retain(|word| {
            let count = spare.get_mut(&word.stem).filter(|count| count.signum() == sign);
            count.map(|count| *count -= sign).is_some()
        });
    }
    let weight = |words: &[Word]| words.iter().map(|word| word.weight).sum::<usize>();
    [(old, &lost, &gained), (new, &gained, &lost)].map(|(text, own, other)| {
        let is_one_sided = weight(own) >= 2 * weight(other);
        let mut starts = sentence_starts(text);
        starts.push(text.len());
        let next_start = |word: &Word| starts.partition_point(|&at| at <= word.range.start);
        let run = |words: &[Word]| {
            let next = next_start(&words[0]);
            let sentence = &text[starts[next - 1]..starts[next]];
            let range = words[0].range.start..words[words.len() - 1].range.end;
            let is_sentence = sentence::ends(sentence) && 2 * range.len() > sentence.trim().len();
            let mut stems: Vec<_> = words.iter().map(|it| (it.stem.clone(), it.weight)).collect();
            stems.sort_unstable();
            Run { candidate, range, words: stems, weight: weight(words), is_sentence, is_one_sided }
        };
        let sentences = own.chunk_by(|a, b| next_start(a) == next_start(b));
        sentences.map(run).filter(|run| run.weight >= WORD || run.is_sentence).collect()
    })
}

struct Word {
    stem: String,
    range: Range<usize>,
    weight: usize,
}

fn words(text: &str, ranges: &[Range<usize>]) -> Vec<Word> {
    let mut words = Vec::new();
    for within in ranges {
        for term in terms(&text[within.clone()]).iter().filter(|term| term.is_word()) {
            let weight = match term.is_content() {
                false => 1,
                true if term.is_han() || term.text.contains(' ') => WORD / 2,
                true => WORD,
            };
            let range = shifted(term.range.clone(), within.start);
            let word = |stem: &str| Word { stem: stem.to_owned(), range: range.clone(), weight };
            words.extend(term.stems().map(word));
        }
    }
    words
}

/// The likeliest other half of each waiting run that has one.
fn partners(
    runs: &[Run],
    others: &[Run],
    candidates: &[Candidate],
    may_pair: &impl Fn(usize, usize) -> bool,
) -> Vec<(usize, usize)> {
    let mut holders: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, other) in others.iter().enumerate() {
        for same in other.words.chunk_by(|a, b| a.0 == b.0) {
            holders.entry(&same[0].0).or_default().push(index);
        }
    }
    let partner = |run: &Run| {
        let mut lists: Vec<_> = run.words.iter().filter_map(|it| holders.get(&*it.0)).collect();
        lists.sort_by_key(|list| list.len());
        // Of a long list, those that were made at about the same time.
        let likely = lists.into_iter().flat_map(|list| {
            let at = list.partition_point(|&index| others[index].candidate < run.candidate);
            let start =
                at.saturating_sub(COMPARED / 4).min(list.len().saturating_sub(COMPARED / 2));
            list[start..].iter().take(COMPARED / 2)
        });
        let rated = likely.take(COMPARED).filter_map(|&index| {
            let other = &others[index];
            let (own, theirs) = (&candidates[run.candidate], &candidates[other.candidate]);
            let (shared, distance) = (shared(run, other), own.order.abs_diff(theirs.order));
            let fits = distance > 0
                && is_move(run, other, shared, distance <= NEAR)
                && may_pair(run.candidate, other.candidate);
            fits.then_some(((theirs.is_waiting, shared, Reverse(distance)), index))
        });
        rated.max().map(|(_, index)| index)
    };
    let waiting = runs.iter().enumerate().filter(|(_, run)| candidates[run.candidate].is_waiting);
    waiting.filter_map(|(index, run)| Some((index, partner(run)?))).collect()
}

fn shared(a: &Run, b: &Run) -> usize {
    let mut rest = b.words.iter().peekable();
    let in_both = a.words.iter().filter_map(|(stem, weight)| {
        while rest.next_if(|other| other.0 < *stem).is_some() {}
        rest.next_if(|other| other.0 == *stem).map(|other| other.1.min(*weight))
    });
    in_both.sum()
}

fn is_move(a: &Run, b: &Run, shared: usize, is_near: bool) -> bool {
    let (least, most) = (a.weight.min(b.weight), a.weight.max(b.weight));
    if a.is_sentence && b.is_sentence && shared == most {
        return true;
    }
    let signs = [a.is_one_sided && b.is_one_sided, is_near || a.is_sentence || b.is_sentence];
    let proof = match signs {
        [true, true] => WORD,
        [true, false] | [false, true] => 2 * WORD,
        [false, false] => PROOF,
    };
    // The fewer the words, the more of the longer run they must be.
    let is_telling = match shared {
        ..8 if shared == WORD || !is_near => 2 * shared > most,
        ..PROOF => 3 * shared >= most || shared == least,
        _ => 4 * shared >= most || 10 * shared >= 9 * least,
    };
    let is_most = if is_near { 2 * shared >= least } else { 3 * shared >= 2 * least };
    shared >= proof && is_most && is_telling
}
