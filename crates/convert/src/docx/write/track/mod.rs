//! A chapter as one flow, with its suggestions and revisions tracked and its comments in place.

mod edits;
mod lists;
mod merge;
mod pieces;
mod tables;

use std::ops::Range;

use burnish_draft::Comment;
use burnish_draft::prose::{Replacement, hunks};

use self::edits::{Edits, Side};
use self::merge::merge;
use crate::flow::{Flow, Revision};
use crate::loss::excerpt;
use crate::markdown::read::{is_withheld, read_beside, withheld};
use crate::{Chapter, Loss, Proposal};

/// Suggestions with one reason share a comment if no more bytes than this lie between them.
const NEIGHBOURING: usize = 400;

/// `flow` is the chapter's accepted text, as `fit` gave it. The comments' ranges count as the result's
/// sources do. A comment or a reason that is about private text alone stays behind with it.
pub(super) fn track(
    chapter: &Chapter,
    mut flow: Flow,
    mut fit: impl FnMut(Flow) -> Flow,
    date: &str,
    losses: &mut Vec<Loss>,
) -> (Flow, Vec<Comment>) {
    let mut read = |text: &str| fit(read_beside(text, chapter));
    let private = withheld(&chapter.text, chapter.syntax);
    let is_private = |range: &Range<usize>| is_withheld(&chapter.text, &private, range);
    let notes = chapter.comments.iter().filter(|it| !is_private(&it.range));
    let revision = |author: &String| Revision { author: author.clone(), date: date.to_owned() };
    if let Some((earlier, author)) =
        chapter.since.as_ref().filter(|(earlier, _)| *earlier != chapter.text)
    {
        let hunks = hunks(earlier, &chapter.text);
        let edits = Edits::new(earlier, hunks.iter().map(|hunk| (0, hunk)));
        (flow, _) = merge(read(earlier), flow, &edits, &[revision(author)]);
    }
    let proposals = &chapter.proposals;
    if proposals.is_empty() {
        return (flow, notes.cloned().collect());
    }
    let hunks = proposals
        .iter()
        .enumerate()
        .flat_map(|(index, it)| it.hunks.iter().map(move |hunk| (index, hunk)));
    let edits = Edits::new(&chapter.text, hunks);
    let changes: Vec<_> = proposals.iter().map(|proposal| revision(&proposal.author)).collect();
    let (flow, shown) = merge(flow, read(edits.text(Side::New)), &edits, &changes);

    let mut comments: Vec<Comment> = Vec::new();
    for ((proposal, span), shown) in proposals.iter().zip(edits.spans(proposals.len())).zip(shown) {
        let Some(range) = span.filter(|_| shown) else {
            let excerpt = excerpt(&describe(&chapter.text, proposal));
            losses.push(Loss::UnseenChange { draft: chapter.name.clone(), excerpt });
            continue;
        };
        let Proposal { author, reason, hunks } = proposal;
        match comments.last_mut() {
            _ if reason.trim().is_empty() || hunks.iter().any(|it| is_private(&it.range)) => {}
            Some(last)
                if last.text == *reason
                    && last.author == *author
                    && range.start <= last.range.end + NEIGHBOURING =>
            {
                last.range.end = range.end;
            }
            _ => comments.push(Comment { author: author.clone(), range, text: reason.clone() }),
        }
    }
    comments.extend(notes.map(|it| Comment { range: edits.carry(&it.range), ..it.clone() }));
    (flow, comments)
}

fn describe(text: &str, proposal: &Proposal) -> String {
    let hunk = |hunk: &Replacement| format!("{} → {}", &text[hunk.range.clone()], hunk.text);
    proposal.hunks.first().map(hunk).unwrap_or_default()
}
