//! Finds the texts that a returned file was exported from, by the fingerprints in its stamp. So
//! drafts may have been renamed, added or put in another order meanwhile.

use std::collections::{HashMap, HashSet, VecDeque};

use burnish_convert::Stamp;
use burnish_workspace::wire::DraftId;
use burnish_workspace::{Error, Workspace};

/// For each chapter of the stamp, its draft and the text that went out, if they can be found. The
/// `likely` drafts are tried first, in their order.
pub(super) fn find(
    workspace: &Workspace,
    stamp: &Stamp,
    likely: &[DraftId],
) -> Result<Vec<Option<(DraftId, String)>>, Error> {
    let mut search = Search::of(stamp);
    let exported = workspace.exports.exported_drafts()?;
    let time = stamp.date.parse().ok().map(jiff::Timestamp::as_millisecond);
    let likely = || likely.iter().copied();
    let from_exports =
        |id, is_it: &dyn Fn(&str) -> bool| workspace.exports.exported_text(id, is_it);
    search.among(likely().filter(|id| exported.contains(id)), from_exports)?;
    // An export beside an open window keeps no version, but the text may still be here.
    search.among(likely(), |id, is_it| {
        let now = workspace.exports.read(id).ok().map(|draft| draft.text);
        match now.filter(|text| is_it(text)) {
            None => {
                time.map_or(Ok(None), |time| workspace.exports.text_kept_around(id, time, is_it))
            }
            found => Ok(found),
        }
    })?;
    search.among(exported.iter().copied(), from_exports)?;
    Ok(search.found)
}

struct Search<'a> {
    /// The chapters that are not found yet, by their fingerprint.
    missing: HashMap<&'a str, VecDeque<usize>>,
    found: Vec<Option<(DraftId, String)>>,
    taken: HashSet<DraftId>,
}

impl<'a> Search<'a> {
    fn of(stamp: &'a Stamp) -> Self {
        let mut missing: HashMap<_, VecDeque<_>> = HashMap::new();
        for (index, fingerprint) in stamp.chapters.iter().enumerate() {
            missing.entry(fingerprint.as_str()).or_default().push_back(index);
        }
        Self { missing, found: vec![None; stamp.chapters.len()], taken: HashSet::new() }
    }

    fn among(
        &mut self,
        drafts: impl Iterator<Item = DraftId>,
        look: impl Fn(DraftId, &dyn Fn(&str) -> bool) -> Result<Option<String>, Error>,
    ) -> Result<(), Error> {
        for id in drafts {
            if self.taken.len() == self.found.len() || self.taken.contains(&id) {
                continue;
            }
            let is_missing = |text: &str| {
                self.missing.get(&*Stamp::fingerprint(text)).is_some_and(|it| !it.is_empty())
            };
            if let Some(text) = look(id, &is_missing)?
                && let Some(chapters) = self.missing.get_mut(&*Stamp::fingerprint(&text))
                && let Some(index) = chapters.pop_front()
            {
                self.found[index] = Some((id, text));
                self.taken.insert(id);
            }
        }
        Ok(())
    }
}
