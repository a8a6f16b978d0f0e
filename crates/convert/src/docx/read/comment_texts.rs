//! What each comment says, in the plain text that a margin holds.

use std::mem::take;

use super::package::Relations;
use super::story::{Scope, Shared, Story};
use super::xml::Xml;
use crate::flow::{Container, Content, Flow, Paragraph, Run, Style, words};
use crate::superscripts::on_the_line;
use crate::{Error, Feature, WordComment};

const PICTURE: &str = "▣";

/// `comments` are in the order of their part.
pub(super) fn read(
    shared: &mut Shared,
    relations: &Relations,
    comments: &mut [WordComment],
) -> Result<(), Error> {
    let Some(part) = relations.parts("comments").next() else { return Ok(()) };
    let Some(text) = shared.package.text(part)? else { return Ok(()) };
    let relations = shared.package.relations(part)?;
    let (mut xml, root) = Xml::open(&text, part)?;
    // A comment's fonts and pictures are not the draft's.
    let (mut tally, census) = (take(&mut shared.tally), take(&mut shared.census));
    let pictures = take(&mut shared.pictures);
    for comment in comments {
        let Some(element) = xml.child(&root)? else { break };
        let paragraphs =
            Story::new(shared, &relations).read(&mut xml, &element, &Scope::default())?;
        let flow = Flow { paragraphs, footnotes: Vec::new() }.accepted().with_small_figures();
        let lines: Vec<_> = flow.paragraphs.iter().map(line).collect();
        comment.text = lines.join("\n").trim().replace('\t', " ");
        flow.images().for_each(|_| tally.add(Feature::CommentPicture, || comment.text.clone()));
    }
    (shared.tally, shared.census, shared.pictures) = (tally, census, pictures);
    Ok(())
}

fn line(paragraph: &Paragraph) -> String {
    let mut line = match paragraph.within.last() {
        Some(Container::Item(item)) if item.opens => {
            item.number.map_or("• ".into(), |number| format!("{number}. "))
        }
        _ => String::new(),
    };
    // Emphasis says something where it sets some words apart.
    let marks = |style: &Style| [(style.strike, "~~"), (style.bold, "**"), (style.italic, "*")];
    let shown = || paragraph.runs.iter().filter(|run| !run.is_blank());
    let is_even = [0, 1, 2].map(|mark| mark > 0 && shown().all(|run| marks(&run.style)[mark].0));
    for link in paragraph.runs.chunk_by(|a, b| a.style.link == b.style.link) {
        for runs in link.chunk_by(|a, b| a.style == b.style) {
            let text: String = runs.iter().map(characters).collect();
            let (style, inner) = (&runs[0].style, text.trim());
            let set =
                marks(style).into_iter().zip(is_even).filter(|(mark, is_even)| mark.0 && !is_even);
            let open: String = set.map(|(mark, _)| mark.1).collect();
            let close: String = open.chars().rev().collect();
            let shifted = style.shift.map_or(inner.to_owned(), |shift| on_the_line(inner, shift));
            match inner {
                "" => line += &text,
                _ => line += &text.replacen(inner, &[open, shifted, close].concat(), 1),
            }
        }
        let shows = |address: &&String| {
            address.trim_end_matches('/').ends_with(words(link).trim().trim_end_matches('/'))
                && words(link).contains('.')
        };
        if let Some(address) = link[0].style.link.as_ref().filter(|it| !shows(it)) {
            line += &format!(" ({})", address.replace(char::is_control, ""));
        }
    }
    line
}

fn characters(run: &Run) -> &str {
    if matches!(run.content, Content::Image { .. }) { PICTURE } else { run.characters() }
}
