//! A chapter as one flow, with its suggestions and revisions tracked and its comments in place.

mod edits;
mod lists;
mod merge;
mod pieces;
mod tables;

use burnish_draft::prose::{Replacement, hunks};

use self::edits::{Edits, Side};
use self::merge::merge;
use super::fit_for_word;
use crate::flow::{Flow, Revision};
use crate::loss::excerpt;
use crate::{Chapter, Comment, Loss, Proposal, read_draft};

/// Suggestions with one reason share a comment if no more bytes than this lie between them.
const NEIGHBOURING: usize = 400;

/// `flow` is the chapter's accepted text. The comments' ranges count as the result's sources do.
pub(super) fn track(
    chapter: &Chapter,
    mut flow: Flow,
    date: &str,
    losses: &mut Vec<Loss>,
) -> (Flow, Vec<Comment>) {
    let read = |text: &str| fit_for_word(read_draft(text, chapter.syntax));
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
        return (flow, chapter.comments.clone());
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
        let Proposal { author, reason, .. } = proposal;
        match comments.last_mut() {
            _ if reason.trim().is_empty() => {}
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
    comments.extend(
        chapter.comments.iter().map(|it| Comment { range: edits.carry(&it.range), ..it.clone() }),
    );
    (flow, comments)
}

fn describe(text: &str, proposal: &Proposal) -> String {
    let hunk = |hunk: &Replacement| format!("{} → {}", &text[hunk.range.clone()], hunk.text);
    proposal.hunks.first().map(hunk).unwrap_or_default()
}
