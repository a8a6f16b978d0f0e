//! Tells by their sentences which drafts were both moved and changed.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::codec::decode;
use super::{DraftPath, Folder};

/// Fewer bytes than this in common may be a title and a stock phrase.
const LEAST_SHARED: usize = 100;
/// How many drafts a new file is compared with in full.
const CANDIDATES: usize = 8;
/// For each of a new file's sentences, how many drafts are counted in choosing those.
const VOTES: usize = 16;

type Sentences<'a> = HashSet<&'a str>;

/// Pairs drafts whose files are `gone`, given with the text last stored of each, with `new` files.
/// More than half of each of the two must be sentences of the other.
pub fn find<Id: Copy + Ord + Hash>(
    folder: &Folder,
    gone: &[(Id, String)],
    new: &[&DraftPath],
) -> Vec<(Id, DraftPath)> {
    let old: Vec<_> = gone.iter().map(|(_, text)| sentences(text)).collect();
    let mut owners: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, sentences) in old.iter().enumerate() {
        sentences.iter().for_each(|sentence| owners.entry(sentence).or_default().push(index));
    }
    let mut pairs = Vec::new();
    for &path in new.iter().filter(|_| !gone.is_empty()) {
        let Some(text) = read(folder, path) else { continue };
        let sentences = sentences(&text);
        for index in likeliest(&sentences, &owners) {
            let shared = shared_if_alike(&sentences, &old[index]);
            pairs.extend(shared.map(|bytes| (bytes, gone[index].0, path)));
        }
    }
    pairs.sort_by_key(|&(bytes, id, path)| (Reverse(bytes), id, path.as_str()));
    let (mut ids, mut paths, mut moves) = (HashSet::new(), HashSet::new(), Vec::new());
    for (_, id, path) in pairs {
        if !paths.contains(path.as_str()) && ids.insert(id) {
            paths.insert(path.as_str());
            moves.push((id, path.clone()));
        }
    }
    moves
}

/// The drafts that have most of these sentences. The rarest count first and most: a line that is in
/// every draft tells nothing, and would have each compared with every other.
fn likeliest(sentences: &Sentences, owners: &HashMap<&str, Vec<usize>>) -> Vec<usize> {
    let mut known: Vec<_> = sentences.iter().filter_map(|it| owners.get_key_value(it)).collect();
    known.sort_by_key(|&(sentence, owners)| (owners.len(), sentence));
    let votes = known.iter().flat_map(|(sentence, owners)| {
        owners.iter().map(|&index| (index, sentence.len() as f64 / owners.len() as f64))
    });
    let mut weights = HashMap::<usize, f64>::new();
    for (index, weight) in votes.take(VOTES * sentences.len()) {
        *weights.entry(index).or_default() += weight;
    }
    let mut ranked = Vec::from_iter(weights);
    ranked.sort_by(|one, other| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0)));
    ranked.into_iter().take(CANDIDATES).map(|(index, _)| index).collect()
}

/// Whether one text is a revision of the other.
pub fn are_alike(one: &str, other: &str) -> bool {
    one == other || shared_if_alike(&sentences(one), &sentences(other)).is_some()
}

/// How many bytes the two have in common, if that is more than half of each.
fn shared_if_alike(one: &Sentences, other: &Sentences) -> Option<usize> {
    let bytes = one.intersection(other).map(|sentence| sentence.len()).sum();
    (bytes >= LEAST_SHARED && 2 * bytes > length(one) && 2 * bytes > length(other)).then_some(bytes)
}

/// Whether the file at `path` still has more than half of `text`.
pub fn lives_on(folder: &Folder, path: &DraftPath, text: &str) -> bool {
    let (old, now) = (sentences(text), read(folder, path).unwrap_or_default());
    2 * length(&(&old & &sentences(&now))) > length(&old)
}

fn read(folder: &Folder, path: &DraftPath) -> Option<String> {
    Some(decode(&folder.read(path).ok()??)?.0)
}

fn sentences(text: &str) -> Sentences<'_> {
    text.split(['\n', '.', '!', '?', '。', '！', '？']).map(str::trim).collect()
}

fn length(sentences: &Sentences) -> usize {
    sentences.iter().map(|sentence| sentence.len()).sum()
}
