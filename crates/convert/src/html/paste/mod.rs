//! Pasted HTML as Markdown. It is read into a `Flow`, so nothing passes but words and their form.

mod css;
mod gather;
mod lists;
mod notes;
mod tables;
mod walk;

use burnish_draft::prose::Syntax;
use htmd::HtmlToMarkdown;
use serde::Serialize;
use ts_rs::TS;

use self::notes::Notes;
use self::walk::{Inherited, Reader};
use super::blocks::is_bare;
use super::notes::Numbering;
use super::plain;
use crate::address::{embedded, is_on_web};
use crate::flow::{Container, Content, Flow, Paragraph, Role, Run, Style};
use crate::markdown::write::{write_footnote, write_paragraphs};
use crate::superscripts::as_typed;

/// Embedded images count.
pub const MAX_PASTE_MB: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Pasted {
    Markdown {
        text: String,
        /// The definitions of its footnotes, for the end of the draft.
        notes: String,
        /// It has blocks that cannot share a line with other text.
        stands_apart: bool,
        /// Images that were neither on the web nor in the clipboard, or could not be saved.
        lost_images: usize,
    },
    /// It has no formatting, so the clipboard's own text is the better copy, if it has one.
    Plain { text: String },
    /// For a draft that is not Markdown, where the clipboard's own text would say something else.
    Corrected { text: String },
    /// Or nested too deeply to read.
    TooLarge { limit_mb: usize },
}

/// `draft` is the text that it is to go into. `save` is given each embedded image in base64, and
/// answers with its address in the draft.
pub fn from_html(
    html: &str,
    draft: &str,
    syntax: Syntax,
    save: impl FnMut(&str) -> Option<String>,
) -> Pasted {
    let Some(reader) = read(html) else { return Pasted::TooLarge { limit_mb: MAX_PASTE_MB } };
    let is_source = reader.letters > 0 && reader.typewritten_letters == reader.letters;
    let mut flow = Flow { paragraphs: reader.out.paragraphs, footnotes: reader.notes.all };
    let has_form = flow.paragraphs.iter().any(if is_source { is_outlined } else { is_formatted });
    let is_markdown = syntax == Syntax::Markdown;
    if !is_markdown {
        for run in flow.all_paragraphs_mut().flat_map(|paragraph| &mut paragraph.runs) {
            if let Content::Text(words) = &mut run.content {
                *words = as_typed(std::mem::take(words), run.style.shift.take(), syntax);
            }
        }
    }
    if !(is_markdown && (has_form || reader.outdoes_text)) {
        let text = plain::write(&flow, &Numbering::of(&flow, 1));
        return if reader.outdoes_text {
            Pasted::Corrected { text }
        } else {
            Pasted::Plain { text }
        };
    }
    let lost_images = keep_images(&mut flow, save);
    let cited = flow.cited();
    for (&index, number) in cited.iter().zip(last_note_number(draft) + 1..) {
        flow.footnotes[index].label = number.to_string();
    }
    let Flow { mut paragraphs, footnotes } = flow.with_small_figures();
    // It parted the text from its notes.
    paragraphs.pop_if(|last| last.role == Role::Rule && !cited.is_empty());
    paragraphs.dedup_by(|next, before| repeats_description(next, before));
    let notes = cited.iter().map(|&index| write_footnote(&footnotes[index], &footnotes));
    Pasted::Markdown {
        text: write_paragraphs(&paragraphs, &footnotes),
        notes: notes.collect::<Vec<_>>().join("\n\n"),
        stands_apart: !paragraphs.iter().all(is_bare),
        lost_images,
    }
}

fn last_note_number(draft: &str) -> u64 {
    let labels = draft.split("[^").skip(1).filter_map(|rest| rest.split_once(']'));
    labels.filter_map(|(label, _)| label.parse::<u32>().ok()).max().map_or(0, u64::from)
}

fn read(html: &str) -> Option<Reader> {
    if html.len() > MAX_PASTE_MB * 1_000_000 {
        return None;
    }
    let tree = HtmlToMarkdown::new().html_to_tree(html).ok()?;
    let notes = Notes::of(&tree.root());
    let attempt = |typewritten_is_code| {
        let mut reader = Reader { typewritten_is_code, notes: notes.clone(), ..Reader::default() };
        reader.block(&tree.root(), &Inherited::default());
        (!reader.too_deep).then_some(reader)
    };
    let reader = attempt(true)?;
    // A manuscript in Courier is not code.
    if reader.typewritten_letters * 2 > reader.letters { attempt(false) } else { Some(reader) }
}

/// An image's description is its caption in a draft.
fn repeats_description(caption: &Paragraph, figure: &Paragraph) -> bool {
    match (&figure.runs[..], &caption.runs[..]) {
        ([Run { content: Content::Image { description, .. }, .. }], [only]) => {
            is_bare(caption) && matches!(&only.content, Content::Text(text) if text == description)
        }
        _ => false,
    }
}

fn is_formatted(paragraph: &Paragraph) -> bool {
    let mut runs = paragraph.runs.iter();
    !is_bare(paragraph)
        || runs.any(|run| match &run.content {
            Content::Text(text) => run.style != Style::default() && !text.trim().is_empty(),
            content => *content != Content::Break,
        })
}

/// A code editor shows source with bold words, and a page may number its lines in a table, but
/// neither makes headings or lists of it.
fn is_outlined(paragraph: &Paragraph) -> bool {
    matches!(paragraph.role, Role::Heading(_))
        || paragraph.role == Role::Body
            && matches!(paragraph.within.last(), Some(Container::Item(_)))
}

/// Returns how many were dropped. One on the web keeps its address, and is never fetched.
fn keep_images(flow: &mut Flow, mut save: impl FnMut(&str) -> Option<String>) -> usize {
    let mut lost = 0;
    for paragraph in flow.all_paragraphs_mut() {
        paragraph.runs.retain_mut(|run| {
            let Content::Image { address, .. } = &mut run.content else { return true };
            let kept = match embedded(address) {
                Some(data) => save(&data),
                None => is_on_web(address).then(|| address.replace(char::is_control, "")),
            };
            lost += usize::from(kept.is_none());
            kept.map(|kept| *address = kept).is_some()
        });
    }
    lost
}
