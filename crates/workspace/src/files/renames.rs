//! Tells by their contents which drafts were renamed or moved.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{DraftPath, Fingerprint, Folder};

/// Each move as an old path and a new one, in an order in which the new path is always free.
///
/// A draft has moved if its path is gone and its contents are at a new one. They may also be at
/// the path of a draft that has moved on in its turn, as when chapters are renumbered.
pub fn find<'a>(
    folder: &Folder,
    stored: &'a [(DraftPath, Fingerprint)],
    found: &'a [DraftPath],
    is_new: impl Fn(&DraftPath) -> bool,
) -> Vec<(&'a DraftPath, &'a DraftPath)> {
    let present: HashSet<_> = found.iter().map(DraftPath::as_str).collect();
    let gone: Vec<_> = stored.iter().filter(|(path, _)| !present.contains(path.as_str())).collect();
    if gone.is_empty() || !found.iter().any(|path| path.is_draft() && is_new(path)) {
        return Vec::new();
    }
    let known: HashMap<_, _> = stored.iter().map(|(path, print)| (path.as_str(), *print)).collect();
    let mut unread: HashMap<u64, Vec<&DraftPath>> = HashMap::new();
    for path in found.iter().filter(|path| path.is_draft()) {
        unread.entry(folder.size(path).unwrap_or(0)).or_default().push(path);
    }
    let mut arrived: HashMap<Fingerprint, BTreeMap<_, &DraftPath>> = HashMap::new();
    // Only files of a size that is looked for are read, and each of them once.
    let mut take = |print: Fingerprint| {
        for path in
            unread.remove(&u64::from(print.size)).filter(|_| print.size > 0).unwrap_or_default()
        {
            let now = folder.fingerprint(path).ok().flatten();
            if let Some(now) = now.filter(|now| known.get(path.as_str()) != Some(now)) {
                arrived.entry(now).or_default().insert((!is_new(path), path.as_str()), path);
            }
        }
        arrived.get_mut(&print)?.pop_first().map(|(_, path)| path)
    };
    let mut moves = Vec::new();
    for (path, print) in gone {
        let (mut chain, mut from, mut print) = (Vec::new(), path, Some(*print));
        while let Some(to) = print.and_then(&mut take) {
            chain.push((from, to));
            if is_new(to) {
                moves.extend(chain.into_iter().rev());
                break;
            }
            (from, print) = (to, known.get(to.as_str()).copied());
        }
    }
    moves
}
