//! Reports the comments and suggestions that went out with a file, and were deleted or rejected in it.

use std::collections::HashSet;

use burnish_draft::prose::{Replacement, difference};
use burnish_draft::{Anchor, Change, Side};

use super::captions;
use super::compare::{self, Comparison};
use super::flat::Flat;
use super::known::{disjoint, meets};
use super::patch::all_patched;
use super::{Sent, shown};
use crate::flow::Flow;
use crate::loss::excerpt;
use crate::stamp::unspaced;
use crate::{Loss, Stamp, WordFile};

/// `flows` are those of the drafts as they went out.
pub fn losses(file: &WordFile, drafts: &[Sent], flows: &[Flow]) -> Vec<Loss> {
    let Some(stamp) = &file.stamp else { return Vec::new() };
    [deleted(file, stamp, drafts), rejected(file, stamp, drafts, flows)].concat()
}

fn deleted(file: &WordFile, stamp: &Stamp, drafts: &[Sent]) -> Vec<Loss> {
    let there: HashSet<_> = file.comments.iter().map(|it| unspaced(&it.text)).collect();
    let own = file.comments.iter().filter(|it| stamp.wrote(&it.author, &it.date));
    let typed_in: Vec<_> =
        own.filter(|it| !stamp.said(&it.text)).map(|it| unspaced(&it.text)).collect();
    let is_gone =
        |text: &str| !there.contains(text) && !typed_in.iter().any(|it| it.contains(text));
    let mut losses = Vec::new();
    for sent in drafts.iter().filter(|_| !stamp.comments.is_empty()) {
        let gone =
            sent.margin.iter().filter(|(_, text)| stamp.said(text) && is_gone(&unspaced(text)));
        losses.extend(gone.map(|(author, text)| Loss::DeletedComment {
            draft: sent.name.clone(),
            author: author.clone(),
            text: excerpt(text),
        }));
    }
    losses
}

/// What a suggestion would change was rejected if the file lacks that change, and has no other there.
fn rejected(file: &WordFile, stamp: &Stamp, drafts: &[Sent], flows: &[Flow]) -> Vec<Loss> {
    if stamp.suggestions.is_empty() {
        return Vec::new();
    }
    let texts: Vec<_> = drafts.iter().map(|sent| as_suggested(sent, stamp)).collect();
    let suggested = shown::drafts(drafts, &texts, stamp.is_first_release);
    let mut accepted = shown::file(&file.flow, &suggested).accepted().with_small_figures();
    captions::fold(&mut accepted, file, &suggested);
    let suggested = Flat::of_drafts(drafts, &texts, &suggested);
    let returned = Flat::of_word(&accepted);
    let changed = |from| {
        disjoint(Comparison::of(from, &returned).changes.into_iter().map(|it| it.at.old).collect())
    };
    let lacking = changed(&suggested);
    if lacking.is_empty() {
        return Vec::new();
    }
    let old = Flat::of_drafts(drafts, drafts.iter().map(|sent| &sent.text), flows);
    let (edited, offers) = (changed(&old), Comparison::of(&old, &suggested).changes.into_iter());
    let rejected = offers.filter(|it| meets(&lacking, &it.at.new) && !meets(&edited, &it.at.old));
    let loss = |change: compare::Difference| Loss::RejectedSuggestion {
        draft: drafts[change.chapter].name.clone(),
        old: excerpt(&old.words(change.at.old)),
        new: excerpt(&suggested.words(change.at.new)),
    };
    rejected.map(loss).collect()
}

/// The text that went out, with the suggestions that went with it and still wait.
fn as_suggested(sent: &Sent, stamp: &Stamp) -> String {
    let back = Change::new(difference(&sent.now, &sent.text));
    let then = |hunk: &Replacement| {
        let place = Anchor::from(hunk.range.clone());
        let range = place.map(&back, Side::Before, Side::After).range();
        back.touching(place).is_empty().then(|| Replacement { range, text: hunk.text.clone() })
    };
    let pending = sent.pending.iter().filter_map(|hunks| hunks.iter().map(then).collect());
    let offered: Vec<Vec<_>> = pending.filter(|hunks: &Vec<_>| stamp.offered(hunks)).collect();
    all_patched(&sent.text, offered.iter().flatten())
}
