//! What an editor does to a figure's caption is done to its description in the draft.

use std::collections::HashSet;

use super::tracked::Edit;
use crate::WordFile;
use crate::flow::{Content, Flow, ParagraphKind};
use crate::stamp::digest;

/// Moves each edit of a caption to its picture. Both count in the sources of `flow`.
pub fn credit_pictures(flow: &Flow, edits: &mut [Edit]) {
    for pair in
        flow.paragraphs.windows(2).filter(|it| it[1].kind == Some(ParagraphKind::FigureCaption))
    {
        let Some(image) = pair[0].runs.iter().rfind(|run| run.image().is_some()) else { continue };
        let first = edits.partition_point(|edit| edit.source.start < pair[1].source.start);
        for edit in edits[first..].iter_mut().take_while(|it| it.source.start < pair[1].source.end)
        {
            (edit.source, edit.is_deletion) = (image.source.clone(), false);
        }
    }
}

/// `reading` is one of `file`, which was made of `drafts`.
pub fn fold(reading: &mut Flow, file: &WordFile, drafts: &[Flow]) {
    let figures = drafts.iter().flat_map(|flow| &flow.paragraphs).filter(|it| it.has_caption());
    let sent = figures.flat_map(|figure| &figure.runs).filter_map(|run| match &run.content {
        Content::Image { description, .. } => Some(description.trim()),
        _ => None,
    });
    let sent: HashSet<_> = sent.collect();
    let stamp = file.stamp.as_ref().filter(|stamp| !stamp.is_first_release);
    let prints = stamp.iter().flat_map(|stamp| &stamp.pictures);
    let prints: HashSet<_> = prints.map(|print| &print.content_digest).collect();
    reading.fold_captions(|name, caption, description| {
        let picture = file.pictures.get(name).filter(|_| stamp.is_some());
        let went_out = || picture.is_some_and(|it| prints.contains(&digest(&it.bytes)));
        match caption {
            // Then any change was to the description itself.
            Some(caption) if sent.contains(&*caption) && went_out() => {}
            Some(caption) => *description = caption,
            None if picture.is_some() && sent.contains(description.trim()) => description.clear(),
            None => {}
        }
    });
}
