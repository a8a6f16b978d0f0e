//! Tells by their sentences which drafts were both moved and changed.

use std::collections::{HashMap, HashSet};

use crate::codec::decode;
use crate::folder::Folder;
use crate::wire::DraftId;
use crate::{Database, DraftPath, Error};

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
        let Some(text) = read(folder, path) else { continue };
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

/// Whether the file at `path` still has more than half of `text`.
pub(crate) fn lives_on(folder: &Folder, path: &DraftPath, text: &str) -> bool {
    let (old, now) = (sentences(text), read(folder, path).unwrap_or_default());
    2 * length(&(&old & &sentences(&now))) > length(&old)
}

/// Some recent text of a draft, if the records hold any.
pub(crate) fn stored_text(database: &Database, path: &DraftPath) -> Result<Option<String>, Error> {
    let sql = "SELECT coalesce((SELECT text FROM checkpoints WHERE draft = drafts.id),
                   (SELECT body FROM versions WHERE draft = drafts.id AND id = base ORDER BY id DESC))
               FROM drafts WHERE path = ?";
    Ok(database.rows(sql, [path.as_str()])?.pop().and_then(|(text,)| text))
}

fn read(folder: &Folder, path: &DraftPath) -> Option<String> {
    Some(decode(&folder.read(path).ok()??)?.0)
}

fn sentences(text: &str) -> HashSet<&str> {
    text.split(['\n', '.', '。']).map(str::trim).collect()
}

fn length(sentences: &HashSet<&str>) -> usize {
    sentences.iter().map(|sentence| sentence.len()).sum()
}
