//! An export shows some things as their source. Both sides are read so that those are alike.

use std::collections::HashMap;

use super::Sent;
use crate::address::shown_address;
use crate::docx::write::without_nested_notes;
use crate::flow::{Content, Flow, Role, Run, Style};
use crate::markdown::read::{read_as_first_released, read_draft};

/// How many brackets an image's description and address are taken to hold.
const BRACKETS: usize = 8;

/// The flows of `texts`, each of which stands for one of `drafts`.
pub fn drafts(drafts: &[Sent], texts: &[impl AsRef<str>], is_first_release: bool) -> Vec<Flow> {
    let read = if is_first_release { read_as_first_released } else { read_draft };
    let flows = drafts.iter().zip(texts).map(|(sent, text)| read(text.as_ref(), sent.syntax));
    flows.map(|flow| without_nested_notes(flow).with_small_figures()).collect()
}

/// The flow of a file, with the drafts' images in place of the words that stood for them.
pub fn file(flow: &Flow, drafts: &[Flow]) -> Flow {
    // The first release showed every address in full.
    let forms = |address| [shown_address(address), address.to_owned()].map(|form| (form, address));
    let addresses: HashMap<_, _> = drafts.iter().flat_map(Flow::images).flat_map(forms).collect();
    let mut flow = flow.clone();
    for paragraph in flow.all_paragraphs_mut().filter(|it| it.role != Role::Code) {
        let runs = std::mem::take(&mut paragraph.runs).into_iter();
        paragraph.runs = runs.flat_map(|run| with_images(run, &addresses)).collect();
    }
    flow
}

fn with_images(run: Run, addresses: &HashMap<String, &str>) -> Vec<Run> {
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
        let rest = &text[pair[0] + "![".len()..pair[1]];
        let mut images = rest
            .match_indices(')')
            .take(BRACKETS)
            .filter_map(|(end, _)| rest[..end].rsplit_once("]("));
        if let Some((description, shown)) = images.find(|image| addresses.contains_key(image.1)) {
            runs.push(like(Content::Text(text[done..pair[0]].to_owned()), run.style.clone()));
            done = pair[0] + "![]()".len() + description.len() + shown.len();
            let image = Content::Image {
                address: addresses[shown].into(),
                description: description.into(),
            };
            runs.push(like(image, Style { verbatim: false, ..run.style.clone() }));
        }
    }
    runs.push(like(Content::Text(text[done..].to_owned()), run.style.clone()));
    runs
}
