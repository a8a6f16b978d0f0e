//! A Word file as a new draft. It is written twice, with its tracked changes rejected and with them
//! accepted, and what differs between the two becomes suggestions.

mod changes;
mod notes;
mod places;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use burnish_draft::{Comment, Picture};

use self::notes::ProposedNotes;
use self::places::Places;
use crate::address::is_harmless_link;
use crate::feature::Tally;
use crate::flow::{Content, Flow};
use crate::markdown::write::Markdown;
use crate::{Feature, Loss, Marks, NewDraft, WordFile};

/// `picture_folder` is where the pictures will be kept, from the draft's folder. It needs no escaping.
pub fn to_draft(file: &WordFile, picture_folder: &str) -> NewDraft {
    let mut flow = file.flow.clone().with_small_figures();
    flow.fold_captions(|_, caption, description| {
        *description = caption.unwrap_or(description.clone())
    });
    let mut tally = Tally::default();
    tally.add_links(&flow, is_harmless_link);
    tally.add_withdrawn(&flow, |_| false);
    let pictures = name_pictures(&mut flow, &file.pictures, picture_folder);
    number_footnotes(&mut flow);
    let places = Places::assign(&mut flow);
    let before = flow.rejected();
    let standing = BTreeSet::from_iter(before.cited());
    let rejected = Markdown::with_notes(&before, &standing);
    let mut changes = Vec::new();
    let accepted = places.has_changes().then(|| {
        let after = flow.accepted();
        let mut notes = BTreeSet::from_iter(after.cited());
        let proposed = ProposedNotes::take(&mut notes, &after, &standing);
        let accepted = Markdown::with_notes(&after, &notes);
        changes = changes::between(&rejected, &accepted, &places, &proposed);
        accepted
    });
    for passage in &accepted.as_ref().unwrap_or(&rejected).simplified {
        tally.add(Feature::MixedEmphasis, || passage.clone());
    }
    let mut losses = [file.losses.clone(), tally.into_losses()].concat();
    let mut comments = Vec::new();
    for (index, comment) in file.comments.iter().enumerate() {
        let (author, text) = (comment.author.clone(), comment.text.clone());
        if comment.resolved {
            losses.push(Loss::ResolvedComment { author, text: text.replace('\n', " ") });
        } else if !text.is_empty() {
            comments.push(Comment { author, text, range: places.passage(index, &rejected) });
        }
    }
    comments.sort_by_key(|comment| comment.range.start);
    NewDraft { text: rejected.text, marks: Marks { changes, comments }, pictures, losses }
}

/// The names in the file are not used, since they could lead anywhere.
fn name_pictures(
    flow: &mut Flow,
    pictures: &BTreeMap<String, Picture>,
    folder: &str,
) -> Vec<(String, Picture)> {
    let mut named: Vec<(String, Picture)> = Vec::new();
    let mut indices = HashMap::new();
    for run in flow.all_paragraphs_mut().flat_map(|paragraph| &mut paragraph.runs) {
        if let Content::Image { address, .. } = &mut run.content
            && let Some((part, picture)) = pictures.get_key_value(address)
        {
            let index = *indices.entry(part).or_insert_with(|| {
                let name = format!("{folder}/image-{}.{}", named.len() + 1, picture.extension);
                named.push((name, picture.clone()));
                named.len() - 1
            });
            address.clone_from(&named[index].0);
        }
    }
    named
}

/// Notes that are only proposed come last, so that no suggestion renumbers another note.
fn number_footnotes(flow: &mut Flow) {
    if flow.footnotes.is_empty() {
        return;
    }
    let standing = BTreeSet::from_iter(flow.rejected().cited());
    let proposed = (0..flow.footnotes.len()).filter(|index| !standing.contains(index));
    for (number, index) in (1..).zip(standing.iter().copied().chain(proposed)) {
        if let Some(note) = flow.footnotes.get_mut(index) {
            note.label = format!("{number}");
        }
    }
}
