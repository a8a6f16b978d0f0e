//! Tells which thing in the new text stands for which in the old, by the words next to each, and so
//! finds two facts that have changed places.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::Range;

/// A fact, with the words that tell what it is a fact about.
pub struct Labelled<'a, Label> {
    pub key: &'a str,
    pub range: Range<usize>,
    pub labels: Vec<Label>,
}

/// Pairs of an old fact and a different new one that has taken its label, as indexes and in order.
pub fn successors<Label: Hash + Eq>(
    old: &[Labelled<Label>],
    new: &[Labelled<Label>],
) -> Vec<(usize, usize)> {
    let (was, is) = (owners(old), owners(new));
    let mut pairs: Vec<_> = (was.iter())
        .filter_map(|(label, &from)| from.zip(*is.get(label)?))
        .filter(|&(from, to)| old[from].key != new[to].key)
        .collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// The places, old and new, of facts that have each taken the other's label.
pub fn swapped<Label: Hash + Eq>(
    old: &[Labelled<Label>],
    new: &[Labelled<Label>],
) -> Vec<(Range<usize>, Range<usize>)> {
    let pairs = successors(old, new);
    let keys: HashSet<_> = pairs.iter().map(|&(from, to)| (old[from].key, new[to].key)).collect();
    let mutual = pairs.iter().filter(|&&(from, to)| keys.contains(&(new[to].key, old[from].key)));
    mutual.map(|&(from, to)| (old[from].range.clone(), new[to].range.clone())).collect()
}

/// The pairs that are each the other's best match, among those within `drift` of the same place.
/// `rate` gives none for two that are too unlike.
pub fn counterparts<'a, T, Rate: Ord>(
    old: &'a [T],
    new: &'a [T],
    drift: usize,
    rate: impl Fn(&T, &T) -> Option<Rate>,
) -> impl Iterator<Item = (&'a T, &'a T)> {
    let best = move |own: &[T], index: usize, others: &[T]| {
        let middle = index * others.len() / own.len();
        let near = middle.saturating_sub(drift)..others.len().min(middle + drift + 1);
        Some(near.filter_map(|at| Some((rate(&own[index], &others[at])?, at))).max()?.1)
    };
    (0..old.len()).filter_map(move |from| {
        let to = best(old, from, new).filter(|&to| best(new, to, old) == Some(from))?;
        Some((&old[from], &new[to]))
    })
}

/// None for a label that several have.
fn owners<'a, Label: Hash + Eq>(facts: &'a [Labelled<Label>]) -> HashMap<&'a Label, Option<usize>> {
    let mut owners = HashMap::new();
    for (index, fact) in facts.iter().enumerate() {
        for label in &fact.labels {
            owners.entry(label).and_modify(|owner| *owner = None).or_insert(Some(index));
        }
    }
    owners
}
