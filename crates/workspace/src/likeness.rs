//! Tells by their sentences which drafts were both moved and changed.

use std::collections::{HashMap, HashSet};

use crate::DraftPath;
use crate::codec::decode;
use crate::folder::Folder;
use crate::wire::DraftId;

/// Fewer bytes than this in common may be a title and a stock phrase.
const LEAST_SHARED: usize = 100;

/// Pairs drafts whose files are `gone`, given with the text last stored of each, with `new` files.
/// More than half of each of the two must be sentences of the other.
pub(crate) fn find(
    folder: &Folder,
    gone: &[(DraftId, String)],
    new: &[&DraftPath],
) -> Vec<(DraftId, DraftPath)> {
    let mut owners: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut lengths = Vec::new();
    for (index, (_, text)) in gone.iter().enumerate() {
        let sentences = sentences(text);
        lengths.push(length(&sentences));
        sentences.into_iter().for_each(|sentence| owners.entry(sentence).or_default().push(index));
    }
    let mut pairs = Vec::new();
    for &path in new.iter().filter(|_| !gone.is_empty()) {
        let read = folder.read(path).ok().flatten().and_then(|bytes| decode(&bytes));
        let Some((text, _)) = read else { continue };
        let (sentences, mut shared) = (sentences(&text), HashMap::<usize, usize>::new());
        for sentence in &sentences {
            for &index in owners.get(sentence).into_iter().flatten() {
                *shared.entry(index).or_default() += sentence.len();
            }
        }
        let own = length(&sentences);
        shared
            .retain(|&index, bytes| *bytes >= LEAST_SHARED && 2 * *bytes > own.max(lengths[index]));
        pairs.extend(shared.into_iter().map(|(index, bytes)| (bytes, gone[index].0, path)));
    }
    pairs.sort_by_key(|&(bytes, id, path)| (usize::MAX - bytes, id, path.as_str()));
    let (mut ids, mut paths, mut moves) = (HashSet::new(), HashSet::new(), Vec::new());
    for (_, id, path) in pairs {
        if !paths.contains(path.as_str()) && ids.insert(id) {
            paths.insert(path.as_str());
            moves.push((id, path.clone()));
        }
    }
    moves
}

fn sentences(text: &str) -> HashSet<&str> {
    text.split(['\n', '.', '。']).map(str::trim).collect()
}

fn length(sentences: &HashSet<&str>) -> usize {
    sentences.iter().map(|sentence| sentence.len()).sum()
}
