//! An export shows some things as their source. Both sides are read so that those are alike.

use std::collections::HashMap;

use burnish_draft::prose::Syntax;

use crate::docx::write::{placeholder, without_nested_notes};
use crate::flow::{Content, Flow, Role, Run, Style};
use crate::read_draft;

pub fn draft(text: &str, syntax: Syntax) -> Flow {
    without_nested_notes(read_draft(text, syntax))
}

/// The flow of a file, with the drafts' images in place of the words that stood for them.
pub fn file(flow: &Flow, drafts: &[Flow]) -> Flow {
    let paragraphs = drafts.iter().flat_map(|flow| {
        flow.paragraphs.iter().chain(flow.footnotes.iter().flat_map(|note| &note.paragraphs))
    });
    let images = paragraphs.flat_map(|it| &it.runs).filter_map(|run| match &run.content {
        Content::Image { address, description } => {
            Some((placeholder(address, description), &run.content))
        }
        _ => None,
    });
    let images: HashMap<_, _> = images.collect();
    let mut flow = flow.clone();
    let notes = flow.footnotes.iter_mut().flat_map(|note| &mut note.paragraphs);
    for paragraph in flow.paragraphs.iter_mut().chain(notes).filter(|it| it.role != Role::Code) {
        let runs = std::mem::take(&mut paragraph.runs).into_iter();
        paragraph.runs = runs.flat_map(|run| with_images(run, &images)).collect();
    }
    flow
}

fn with_images(run: Run, images: &HashMap<String, &Content>) -> Vec<Run> {
    /// How many brackets an image's description and address are taken to hold.
    const BRACKETS: usize = 8;
    let text = match &run.content {
        Content::Text(text) if !run.style.code && text.contains("![") => text,
        _ => return vec![run],
    };
    let (mut runs, mut done) = (Vec::new(), 0);
    let like = |content, style: Style| Run {
        content,
        style,
        tracked: run.tracked.clone(),
        restyled: run.restyled.clone(),
        source: 0..0,
    };
    let starts: Vec<_> = text.match_indices("![").map(|(at, _)| at).chain([text.len()]).collect();
    for pair in starts.windows(2) {
        let rest = &text[pair[0]..pair[1]];
        let mut candidates = rest.match_indices(')').take(BRACKETS).map(|(end, _)| &rest[..=end]);
        if let Some((words, &image)) = candidates.find_map(|it| images.get_key_value(it)) {
            runs.push(like(Content::Text(text[done..pair[0]].to_owned()), run.style.clone()));
            runs.push(like(image.clone(), Style { verbatim: false, ..run.style.clone() }));
            done = pair[0] + words.len();
        }
    }
    runs.push(like(Content::Text(text[done..].to_owned()), run.style.clone()));
    runs
}
