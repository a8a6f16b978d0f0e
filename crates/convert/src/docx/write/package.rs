//! Packs the written parts, the fixed ones and the document's properties into one archive.

use std::io::{Cursor, Write};

use burnish_draft::Comment;
use burnish_draft::script::is_wide;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::Shared;
use super::chinese::in_script;
use super::part::Part;
use super::runs::{Han, write_text};
use super::xml::Xml;
use crate::Stamp;
use crate::flow::{Style, Tracked};

/// The id that Word gives the set of custom properties.
const CUSTOM: &str = "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}";

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/word/", $name))
    };
}

/// Ends a chapter, and the document.
pub(super) const SECTION: &str = asset!("section.xml");

pub(super) struct Package<'a> {
    pub body: Part,
    pub footnotes: Part,
    pub shared: Shared<'a>,
    pub comments: Vec<Comment>,
    pub title: &'a str,
    pub author: &'a str,
    pub stamp: Stamp,
}

impl Package<'_> {
    pub fn zip(&self) -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |path: &str, method, bytes: &[u8]| -> ZipResult<()> {
            zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(method))?;
            Ok(zip.write_all(bytes)?)
        };
        let Self { body, footnotes, shared, .. } = self;
        let parts: [(&str, &str); 14] = [
            ("[Content_Types].xml", asset!("content-types.xml")),
            ("_rels/.rels", asset!("package.rels")),
            ("word/document.xml", &body.xml.inside(asset!("document.xml"))),
            ("word/_rels/document.xml.rels", &body.relationships.inside(asset!("document.rels"))),
            ("word/footnotes.xml", &footnotes.xml.inside(asset!("footnotes.xml"))),
            (
                "word/_rels/footnotes.xml.rels",
                &footnotes.relationships.inside(asset!("footnotes.rels")),
            ),
            ("word/comments.xml", &self.comments().inside(asset!("comments.xml"))),
            ("word/numbering.xml", &shared.numbering.xml.inside(asset!("numbering.xml"))),
            ("word/styles.xml", &in_script(asset!("styles.xml"), shared.is_traditional)),
            ("word/settings.xml", &in_script(asset!("settings.xml"), shared.is_traditional)),
            ("word/fontTable.xml", asset!("fonts.xml")),
            ("word/footer1.xml", asset!("footer.xml")),
            ("docProps/core.xml", &self.properties().inside(asset!("core.xml"))),
            ("docProps/custom.xml", &self.stamp().inside(asset!("custom.xml"))),
        ];
        for (path, xml) in parts {
            add(path, CompressionMethod::Deflated, xml.as_bytes())?;
        }
        for picture in &shared.pictures.stored {
            add(&format!("word/{}", picture.path), CompressionMethod::Stored, &picture.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    fn comments(&self) -> Xml {
        let mut xml = Xml::default();
        for (id, Comment { author, text, .. }) in self.comments.iter().enumerate() {
            let initials: String =
                author.split_whitespace().filter_map(|name| name.chars().next()).take(3).collect();
            let (id, date) = (id.to_string(), &self.stamp.date);
            xml.open(
                "w:comment",
                &[("w:id", &id), ("w:author", author), ("w:date", date), ("w:initials", &initials)],
            );
            for (index, line) in text.split('\n').enumerate() {
                xml.fixed("<w:p><w:pPr>").value("w:pStyle", "CommentText").fixed("</w:pPr>");
                if index == 0 {
                    xml.fixed("<w:r><w:rPr>").value("w:rStyle", "CommentReference");
                    xml.fixed("</w:rPr><w:annotationRef/></w:r>");
                }
                let han = Han { wide: line.contains(is_wide), language: None };
                write_text(&mut xml, line, &Style::default(), &Tracked::default(), han);
                xml.close("w:p");
            }
            xml.close("w:comment");
        }
        xml
    }

    fn properties(&self) -> Xml {
        let mut xml = Xml::default();
        xml.element("dc:title", &[], self.title);
        if !self.author.is_empty() {
            xml.element("dc:creator", &[], self.author);
        }
        for name in ["dcterms:created", "dcterms:modified"] {
            xml.element(name, &[("xsi:type", "dcterms:W3CDTF")], &self.stamp.date);
        }
        xml
    }

    fn stamp(&self) -> Xml {
        let mut xml = Xml::default();
        // Ids 0 and 1 are reserved.
        for (id, (name, value)) in (2..).zip(self.stamp.properties()) {
            xml.open("property", &[("fmtid", CUSTOM), ("pid", &id.to_string()), ("name", &name)]);
            xml.element("vt:lpwstr", &[], &value).close("property");
        }
        xml
    }
}
