//! A draft, or part of one, as rich text for the clipboard.

use std::ops::Range;

use burnish_draft::Picture;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::blocks::{HtmlWriter, Seen};
use super::markup::{Markup, Medium};
use super::notes::{Numbering, make_endnotes};
use super::{plain, selection};
use crate::markdown::read::read_for_copy;
use crate::{Chapter, Loss};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    Anywhere,
    /// Which drops links, so they become numbered endnotes.
    Wechat,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, TS)]
pub struct Rich {
    /// Empty if there was nothing to show.
    pub html: String,
    pub plain: String,
    /// How many notes were made of links.
    pub endnotes: usize,
    pub losses: Vec<Loss>,
}

/// The accepted text in `selection`, or all of it, with the notes that it cites.
pub fn rich_text(
    chapter: &Chapter,
    selection: Option<Range<usize>>,
    destination: Destination,
    mut pictures: impl FnMut(&str) -> Option<Picture>,
) -> Rich {
    let range = selection.clone().unwrap_or(0..chapter.text.len());
    let (mut flow, mut losses) = read_for_copy(chapter, &range);
    if selection.is_some() {
        selection::cut(&mut flow, &chapter.text, &range);
    }
    if flow.paragraphs.is_empty() {
        return Rich::default();
    }
    let own_notes = flow.footnotes.len();
    let mut out = Markup::new(match destination {
        Destination::Anywhere => Medium::Fragment,
        Destination::Wechat => {
            make_endnotes(&mut flow);
            Medium::WeChat
        }
    });
    // Without it, some programs read the clipboard as Latin-1.
    out.open_as("meta", "meta", &[("charset", "utf-8")]);
    let numbering = Numbering::of(&flow, 1);
    let writer = HtmlWriter {
        out: &mut out,
        pictures: &mut pictures,
        draft: &chapter.name,
        numbering: &numbering,
        place: None,
        seen: Seen::default(),
    };
    losses.extend(writer.set(&flow));
    let endnotes = flow.footnotes.len() - own_notes;
    Rich { html: out.html, plain: plain::write(&flow, &numbering), endnotes, losses }
}
