//! Writes the runs of a paragraph: words, links, pictures, notes' marks and comments' ends.

use burnish_draft::markdown::is_safe_link;
use percent_encoding::percent_encode_byte;

use super::chinese::by_width;
use super::part::changes;
use super::story::Story;
use super::xml::Xml;
use crate::Loss;
use crate::address::shown_address;
use crate::flow::{Content, Run, Shift, Style, Tracked};

/// How a run's Chinese is to be set.
#[derive(Clone, Copy, Default)]
pub(super) struct Han {
    /// Whether its quotation marks and dashes are full-width.
    pub wide: bool,
    /// Where it is not the document's.
    pub language: Option<&'static str>,
}

impl Story<'_, '_> {
    pub(super) fn runs(&mut self, runs: &[Run], has_chinese_marks: bool, room: usize) {
        for linked in runs.chunk_by(|a, b| live_link(&a.style) == live_link(&b.style)) {
            let link = live_link(&linked[0].style);
            if let Some(address) = link {
                let id = self.part.link(&as_uri(address));
                self.part.xml.open("w:hyperlink", &[("r:id", &id)]);
            }
            for alike in linked.chunk_by(|a, b| a.tracked == b.tracked) {
                self.tracked(&alike[0].tracked, |story| {
                    // A wrapped paragraph is many runs here, and should be one in Word.
                    let goes_on =
                        |a: &Run, b: &Run| a.style == b.style && a.text().and(b.text()).is_some();
                    for run in alike.chunk_by(goes_on) {
                        story.run(run, has_chinese_marks, room);
                    }
                });
            }
            if link.is_some() {
                self.part.xml.close("w:hyperlink");
            }
        }
    }

    pub(super) fn footnote_number(&mut self, tracked: &Tracked) {
        self.tracked(tracked, |story| {
            let xml = story.part.xml.fixed("<w:r><w:rPr>").value("w:rStyle", "FootnoteReference");
            xml.fixed("</w:rPr><w:footnoteRef/></w:r>");
            write_text(xml, " ", &Style::default(), tracked, Han::default());
        });
    }

    fn tracked(&mut self, tracked: &Tracked, write: impl FnOnce(&mut Self)) {
        for (name, by) in changes(tracked) {
            self.shared.ids.open(&mut self.part.xml, name, by);
        }
        write(self);
        for (name, _) in changes(tracked).rev() {
            self.part.xml.close(name);
        }
    }

    /// Several runs only if they are words in one style.
    fn run(&mut self, runs: &[Run], has_chinese_marks: bool, room: usize) {
        let Run { content, style, tracked, .. } = &runs[0];
        let xml = &mut self.part.xml;
        match content {
            Content::Text(_) => {
                let text: String = runs.iter().filter_map(Run::text).collect();
                let han = |wide| Han { wide, language: self.language };
                if has_chinese_marks && !style.code {
                    by_width(&text)
                        .for_each(|(text, wide)| write_text(xml, text, style, tracked, han(wide)));
                } else {
                    write_text(xml, &text, style, tracked, han(false));
                }
            }
            Content::Break => {
                open_run(xml, style, Han::default()).fixed("<w:br/></w:r>");
            }
            Content::Image { address, description } => {
                self.image(&runs[0], address, description, room)
            }
            Content::Footnote(note) => {
                let id = self.shared.cite(*note, tracked);
                xml.fixed("<w:r><w:rPr>").value("w:rStyle", "FootnoteReference").fixed("</w:rPr>");
                xml.empty("w:footnoteReference", &[("w:id", &id.to_string())]).fixed("</w:r>");
            }
            Content::CommentStart(index) => {
                xml.empty("w:commentRangeStart", &[("w:id", &index.to_string())]);
            }
            Content::CommentEnd(index) => {
                let id = index.to_string();
                xml.empty("w:commentRangeEnd", &[("w:id", &id)]);
                xml.fixed("<w:r><w:rPr>").value("w:rStyle", "CommentReference").fixed("</w:rPr>");
                xml.empty("w:commentReference", &[("w:id", &id)]).fixed("</w:r>");
            }
        }
    }

    fn image(&mut self, run: &Run, address: &str, description: &str, room: usize) {
        if let Some(picture) = self.shared.pictures.show(self.chapter, address, room) {
            let relationship = self.part.picture(picture.path);
            let xml = open_run(&mut self.part.xml, &run.style, Han::default());
            picture.draw(xml, &self.shared.ids.next(), &relationship, description);
            xml.close("w:r");
            return;
        }
        let style = Style { verbatim: true, ..run.style.clone() };
        let source = format!("![{description}]({})", shown_address(address));
        write_text(&mut self.part.xml, &source, &style, &run.tracked, Han::default());
        self.shared.losses.push(Loss::image(self.draft, address));
    }
}

/// Word takes any letter in an address, but may refuse a file over one of these marks.
fn as_uri(address: &str) -> String {
    let mut uri = String::new();
    for c in address.chars() {
        if c.is_ascii_control() || " \"<>\\".contains(c) {
            uri.push_str(percent_encode_byte(c as u8));
        } else {
            uri.push(c);
        }
    }
    uri
}

pub(super) fn live_link(style: &Style) -> Option<&str> {
    style.link.as_deref().filter(|address| is_safe_link(address))
}

pub(super) fn write_text(xml: &mut Xml, text: &str, style: &Style, tracked: &Tracked, han: Han) {
    if text.is_empty() {
        return;
    }
    open_run(xml, style, han);
    let name = if tracked.deleted.is_some() { "w:delText" } else { "w:t" };
    for (index, part) in text.split('\t').enumerate() {
        if index > 0 {
            xml.fixed("<w:tab/>");
        }
        xml.element(name, &[("xml:space", "preserve")], part);
    }
    xml.close("w:r");
}

/// A run has one character style. Bold and italic are also set directly: they may come together,
/// and a style's bold would cancel a heading's.
fn open_run<'x>(xml: &'x mut Xml, style: &Style, han: Han) -> &'x mut Xml {
    let named = [
        (style.code, "VerbatimChar"),
        (style.verbatim, "KeptSource"),
        (live_link(style).is_some(), "Hyperlink"),
        (style.italic, "Emphasis"),
        (style.bold, "Strong"),
    ];
    let name = named.iter().find(|(applies, _)| *applies).map(|(_, name)| name);
    let direct = [
        (han.wide, r#"<w:rFonts w:hint="eastAsia"/>"#),
        (style.bold, "<w:b/>"),
        (style.italic, "<w:i/>"),
        (style.strike, "<w:strike/>"),
        (style.shift == Some(Shift::Raised), r#"<w:vertAlign w:val="superscript"/>"#),
        (style.shift == Some(Shift::Lowered), r#"<w:vertAlign w:val="subscript"/>"#),
    ];
    let direct = direct.iter().filter(|(applies, _)| *applies);
    if name.is_none() && direct.clone().next().is_none() && han.language.is_none() {
        return xml.fixed("<w:r>");
    }
    xml.fixed("<w:r><w:rPr>");
    if let Some(name) = name {
        xml.value("w:rStyle", name);
    }
    direct.for_each(|(_, property)| _ = xml.fixed(property));
    if let Some(language) = han.language {
        xml.empty("w:lang", &[("w:eastAsia", language)]);
    }
    xml.fixed("</w:rPr>")
}
