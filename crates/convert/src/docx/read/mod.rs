//! Reads a Word file into a flow, in one pass over each part. Nothing outside the file is fetched.

mod census;
mod columns;
mod comment_texts;
mod comments;
mod drawings;
mod fields;
mod labels;
mod latex;
mod layout;
mod math;
mod numbering;
mod package;
mod pages;
mod paragraphs;
mod properties;
mod redesign;
mod runs;
mod settings;
mod shape;
mod story;
mod styles;
mod tables;
mod xml;

use std::collections::BTreeMap;

use self::census::TextClass;
use self::comments::Comments;
use self::numbering::Numbering;
pub use self::package::MAX_DOCX_MB;
use self::package::{Package, Relations, damaged};
use self::runs::note_label;
use self::shape::Shapes;
use self::story::{Scope, Shared, Story};
use self::styles::Styles;
use self::xml::{Element, Xml};
use crate::flow::{Content, Flow, Footnote, Paragraph};
use crate::{Error, Stamp, WordFile};

pub fn read_docx(bytes: &[u8]) -> Result<WordFile, Error> {
    let mut package = Package::open(bytes)?;
    let outer = package.relations("")?;
    let main = outer.parts("officeDocument").next().ok_or(Error::NotWordFile)?;
    let text = package.text(main)?.ok_or_else(|| damaged("its text is missing"))?;
    let (mut xml, root) = Xml::open(&text, main)?;
    if root.word() != "document" {
        return Err(Error::NotWordFile);
    }
    let relations = package.relations(main)?;
    let stamp = read_part(&mut package, &outer, ["custom-properties", "customProperties"], stamp)?;
    let mut comments = read_part(&mut package, &relations, ["comments"], Comments::read)?;
    read_part(&mut package, &relations, ["commentsExtended"], |xml, root| {
        comments.read_threads(xml, root)
    })?;
    let mut shared = Shared {
        styles: read_part(&mut package, &relations, ["styles"], Styles::read)?,
        shapes: Shapes::new(
            read_part(&mut package, &relations, ["numbering"], Numbering::read)?,
            stamp.is_some(),
        ),
        package,
        widths: stamp.iter().flat_map(|it| &it.pictures).map(|it| (it.pixels, it.width)).collect(),
        stamp,
        comments: std::mem::take(&mut comments.by_id),
        notes: Default::default(),
        pictures: Default::default(),
        tally: Default::default(),
        census: Default::default(),
        sections: Vec::new(),
        tables: 0,
    };
    let paragraphs =
        Story::new(&mut shared, &relations).read(&mut xml, &root, &Scope::default())?;
    let mut flow = Flow { paragraphs, footnotes: notes(&mut shared, &relations)? };
    comments.complete_ranges(&mut flow);
    pages::count_sections(&mut shared);
    pages::count_headers(&mut shared, &relations)?;
    redesign::count_styles(&mut shared)?;
    comment_texts::read(&mut shared, &relations, &mut comments.all)?;
    let Shared { pictures, mut tally, census, stamp, .. } = shared;
    census.report(stamp.is_some(), &mut tally);
    Ok(WordFile { flow, comments: comments.all, pictures, stamp, losses: tally.into_losses() })
}

/// Reads the part that is of one of the `kinds`. A file need not have it.
fn read_part<T: Default, const N: usize>(
    package: &mut Package,
    relations: &Relations,
    kinds: [&str; N],
    read: impl FnOnce(&mut Xml, &Element) -> Result<T, Error>,
) -> Result<T, Error> {
    let Some(part) = kinds.iter().find_map(|kind| relations.parts(kind).next()) else {
        return Ok(T::default());
    };
    let Some(text) = package.text(part)? else { return Ok(T::default()) };
    let (mut xml, root) = Xml::open(&text, part)?;
    read(&mut xml, &root)
}

fn stamp(xml: &mut Xml, root: &Element) -> Result<Option<Stamp>, Error> {
    let mut properties = Vec::new();
    while let Some(property) = xml.child(root)? {
        let value = xml.text(&property)?.trim().to_owned();
        properties.extend(property.get("name").map(|name| (name, value)));
    }
    Ok(Stamp::from_properties(properties))
}

/// The footnotes and endnotes that the body cites, in the order in which it first cites them.
fn notes(shared: &mut Shared, relations: &Relations) -> Result<Vec<Footnote>, Error> {
    let mut read = BTreeMap::new();
    let scope =
        Scope { class: TextClass { is_in_note: true, ..TextClass::default() }, ..Scope::default() };
    for part in
        ["footnotes", "endnotes"].into_iter().filter_map(|kind| relations.parts(kind).next())
    {
        let Some(text) = shared.package.text(part)? else { continue };
        let relations = shared.package.relations(part)?;
        let (mut xml, root) = Xml::open(&text, part)?;
        while let Some(note) = xml.child(&root)? {
            if let Some(&index) = note_label(&note).and_then(|label| shared.notes.get(&label)) {
                let mut paragraphs =
                    Story::new(shared, &relations).read(&mut xml, &note, &scope)?;
                paragraphs.iter_mut().take(1).for_each(close_up);
                read.insert(index, paragraphs);
            }
        }
    }
    let mut notes = vec![Footnote::default(); shared.notes.len()];
    for (label, index) in shared.notes.drain() {
        notes[index] =
            Footnote { label, paragraphs: read.remove(&index).unwrap_or_default(), source: 0..0 };
    }
    Ok(notes)
}

/// Drops the space between a note's mark and its first word.
fn close_up(paragraph: &mut Paragraph) {
    let mut has_begun = false;
    paragraph.runs.retain_mut(|run| match &mut run.content {
        _ if has_begun => true,
        Content::CommentStart(_) | Content::CommentEnd(_) => true,
        Content::Text(text) => {
            *text = text.trim_start_matches([' ', '\t']).to_owned();
            has_begun = !text.is_empty();
            has_begun
        }
        _ => {
            has_begun = true;
            true
        }
    });
}
