//! Cuts a revision into pieces that a writer can accept one by one.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Replacement;
use super::align::Stretch;
use super::diff::{Comparison, Sentence};
use super::fold::CharKind;
use super::layout::list_marker;
use super::token::{Tokens, run_key};

/// How many changed sentences away the other half of a pair of marks is looked for.
const PAIR_REACH: usize = 50;
/// How many words in a row show that text has moved.
const PHRASE: usize = 3;
const PAIRS: &[(&str, &str)] = &[
    ("(", ")"),
    ("[", "]"),
    ("{", "}"),
    ("（", "）"),
    ("“", "”"),
    ("‘", "’"),
    ("「", "」"),
    ("『", "』"),
    ("《", "》"),
    ("【", "】"),
    ("«", "»"),
    ("``", "''"),
];
const OWN_PARTNERS: &[&str] = &["\"", "'", "*", "**", "_", "__", "~~", "`", "$"];

/// One piece for each changed sentence, except that what only makes sense whole stays one.
pub fn split(old: &str, new: &str) -> Vec<Replacement> {
    let comparison = Comparison::of(old, new);
    let sentences = comparison.sentences();
    let diffs: Vec<_> =
        sentences.iter().map(|it| SentenceDiff::of(comparison.texts(&it.whole))).collect();

    // For each sentence, the last one that must go with it.
    let mut tied: Vec<usize> = (0..sentences.len()).collect();
    let adjacent =
        |next: &usize| sentences[next - 1].whole.old.end == sentences[*next].whole.old.start;
    let are_new = |&next: &usize| diffs[next - 1].is_new && diffs[next].is_new;
    let passages = (1..diffs.len()).filter(adjacent).filter(are_new);
    let renumbered = (1..diffs.len()).filter(|&next| renumbers(&comparison, &sentences[next]));
    let runs = passages.chain(renumbered).map(|next| (next - 1, next));
    for (a, b) in moves(&diffs).into_iter().chain(pairs(&diffs)).chain(runs) {
        tied[a.min(b)] = tied[a.min(b)].max(a.max(b));
    }

    let mut pieces: Vec<Stretch> = Vec::new();
    let mut reach = 0;
    for (index, sentence) in sentences.iter().enumerate() {
        let span = sentence.span();
        // An insertion that touched its neighbour could land on either side of it.
        let touches = |last: &Stretch| {
            last.old.end == span.old.start && (last.old.is_empty() || span.old.is_empty())
        };
        match pieces.last_mut() {
            Some(last) if index <= reach || touches(last) => last.extend_to(&span),
            _ => pieces.push(span),
        }
        reach = reach.max(tied[index]);
    }
    pieces.into_iter().map(|piece| comparison.replacement(piece)).collect()
}

/// Whether a list item only takes another number, which follows from the change before it.
fn renumbers(comparison: &Comparison, sentence: &Sentence) -> bool {
    let (old, new) = comparison.texts(&sentence.whole);
    list_marker(old).zip(list_marker(new)).is_some_and(|(from, to)| {
        old.starts_with(char::is_numeric)
            && new.starts_with(char::is_numeric)
            && old[from..] == new[to..]
    })
}

/// What a sentence lost and gained.
struct SentenceDiff {
    lost: HashSet<u64>,
    gained: HashSet<u64>,
    /// How far the change leaves each kind of paired mark from even.
    unpaired: Balance,
    /// It was translated or written afresh, so that it answers to no one sentence of the old text.
    is_new: bool,
}

impl SentenceDiff {
    fn of((old, new): (&str, &str)) -> Self {
        let mut unpaired = Balance::default();
        unpaired.count(&Tokens::of(old), -1);
        unpaired.count(&Tokens::of(new), 1);
        let (old, new) = (Words::of(old), Words::of(new));
        let (before, after) = (old.phrases(), new.phrases());
        let known: HashSet<_> = old.keys.iter().collect();
        let shared = new.keys.iter().filter(|key| known.contains(key)).count();
        let fewest = old.keys.len().min(new.keys.len());
        let translated = old.chinese != new.chinese && 2 * shared <= fewest;
        let is_new = fewest == 0 || translated || (fewest >= 4 && 6 * shared < fewest);
        SentenceDiff { lost: &before - &after, gained: &after - &before, unpaired, is_new }
    }
}

struct Words {
    keys: Vec<u64>,
    chinese: bool,
}

impl Words {
    fn of(text: &str) -> Self {
        let lower = text.to_lowercase();
        let tokens = Tokens::of(&lower);
        let keys = tokens.folded_keys().into_iter().enumerate();
        let keys: Vec<_> =
            keys.filter(|&(index, _)| tokens.is_word(index)).map(|(_, key)| key).collect();
        let han = (0..tokens.len()).filter(|&index| tokens.kind(index) == CharKind::Han).count();
        Words { chinese: 2 * han > keys.len(), keys }
    }

    fn phrases(&self) -> HashSet<u64> {
        self.keys.windows(self.keys.len().clamp(1, PHRASE)).map(run_key).collect()
    }
}

/// Sentences of which one gained most of what the other lost. Half of a move would lose or double the text.
fn moves(diffs: &[SentenceDiff]) -> Vec<(usize, usize)> {
    // A phrase that several sentences gained is a wording, not a move.
    let mut gainers: HashMap<u64, Option<usize>> = HashMap::new();
    for (index, diff) in diffs.iter().enumerate() {
        for &phrase in &diff.gained {
            gainers.entry(phrase).and_modify(|gainer| *gainer = None).or_insert(Some(index));
        }
    }
    let mut moves = Vec::new();
    for (from, diff) in diffs.iter().enumerate() {
        let mut shared: HashMap<usize, usize> = HashMap::new();
        for to in diff.lost.iter().filter_map(|phrase| *gainers.get(phrase)?) {
            *shared.entry(to).or_default() += 1;
        }
        let moved = |&(to, count): &(usize, usize)| {
            let fewest = diff.lost.len().min(diffs[to].gained.len());
            // Chance repeats a phrase or two in a long draft, so distance asks for more proof.
            let is_whole = diff.gained.is_empty() && diffs[to].lost.is_empty();
            let proof = if from.abs_diff(to) <= 3 || is_whole { 1 } else { 4 };
            count >= proof && 3 * count >= fewest
        };
        moves.extend(shared.into_iter().filter(moved).map(|(to, _)| (from, to)));
    }
    moves
}

/// Sentences of which one opens what the other closes.
fn pairs(diffs: &[SentenceDiff]) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    let mut first = 0;
    while first < diffs.len() {
        let mut sum = Balance::default();
        let evens = |&last: &usize| {
            diffs[last].unpaired.0.iter().for_each(|(mark, &count)| sum.add(mark, count));
            sum.0.is_empty()
        };
        let last = (first..diffs.len().min(first + PAIR_REACH)).find(evens).unwrap_or(first);
        pairs.push((first, last));
        first = last + 1;
    }
    pairs
}

#[derive(Default)]
struct Balance(BTreeMap<String, i32>);

impl Balance {
    fn count(&mut self, tokens: &Tokens, sign: i32) {
        let mut index = 0;
        while index < tokens.len() {
            let (mark, rest) = (tokens.get(index), &tokens.text[tokens.start(index)..]);
            if let Some(&(open, _)) = PAIRS.iter().find(|pair| mark == pair.0 || mark == pair.1) {
                self.add(open, if mark == open { sign } else { -sign });
            }
            if rest.starts_with("[^") {
                // A footnote's mark opens, and its definition closes.
                let defines = tokens.get(index + 4) == ":";
                let label = format!("[^{}", tokens.get(index + 2));
                self.add(&label, if defines { -sign } else { sign });
            } else if rest.starts_with("\\begin{") || rest.starts_with("\\end{") {
                self.add("\\begin", if rest.starts_with("\\end") { -sign } else { sign });
            } else if let Some(doubled) =
                ["**", "__", "~~"].into_iter().find(|doubled| rest.starts_with(doubled))
            {
                self.add(doubled, sign);
                index += 1;
            } else if OWN_PARTNERS.contains(&mark)
                && !(mark == "*" && rest.starts_with("* ") && index == 0)
            {
                self.add(mark, sign);
            }
            index += 1;
        }
    }

    fn add(&mut self, mark: &str, count: i32) {
        let sum = self.0.remove(mark).unwrap_or(0) + count;
        let sum = if OWN_PARTNERS.contains(&mark) { sum.rem_euclid(2) } else { sum };
        if sum != 0 {
            self.0.insert(mark.to_owned(), sum);
        }
    }
}
