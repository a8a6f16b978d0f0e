//! Word files read into drafts, and flows written as Markdown.

mod changes;
mod comments;
mod content;
mod equations;
mod labels;
mod looks;
mod markdown;
mod programs;
mod raised;
mod refusals;
mod structure;
mod symbols;

use std::io::{Cursor, Write};

use burnish_convert::{Feature, Loss, NewDraft, read_docx, reimport, to_draft};
use burnish_draft::Found;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub const SCHEMAS: &str = "http://schemas.openxmlformats.org";
pub const NAMESPACES: &str = concat!(
    r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" "#,
    r#"xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" "#,
    r#"xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" "#,
    r#"xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" "#,
    r#"xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" "#,
    r#"xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape" "#,
    r#"xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml" "#,
    r#"xmlns:v="urn:schemas-microsoft-com:vml""#,
);

/// A small Word file. In its XML, `{words}` is short for a plain run.
#[derive(Default)]
struct Docx {
    parts: Vec<(String, Vec<u8>)>,
    relations: String,
}

impl Docx {
    fn of(body: &str) -> Self {
        Self::default().part("document", &format!("<w:body>{body}</w:body>"))
    }

    fn part(self, kind: &str, xml: &str) -> Self {
        let xml =
            xml.replace('{', r#"<w:r><w:t xml:space="preserve">"#).replace('}', "</w:t></w:r>");
        let xml = format!("<w:{kind} {NAMESPACES}>{xml}</w:{kind}>");
        self.file(kind, kind, &format!("{kind}.xml"), xml.as_bytes())
    }

    fn file(mut self, id: &str, kind: &str, name: &str, bytes: &[u8]) -> Self {
        self.parts.push((format!("word/{name}"), bytes.to_vec()));
        self.relations += &relation(id, kind, name, "Internal");
        self
    }

    fn external(mut self, id: &str, kind: &str, address: &str) -> Self {
        self.relations += &relation(id, kind, address, "External");
        self
    }

    fn bytes(&self) -> Vec<u8> {
        let outer = relations(&relation("1", "officeDocument", "word/document.xml", "Internal"));
        let inner = relations(&self.relations);
        let own =
            [("_rels/.rels", outer.as_bytes()), ("word/_rels/document.xml.rels", inner.as_bytes())];
        archive(self.parts.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).chain(own))
    }

    fn draft(&self) -> NewDraft {
        import(&self.bytes())
    }

    /// It gives `markdown`, and loses just `lost`.
    #[track_caller]
    fn check(&self, markdown: &str, lost: &[Feature]) {
        let draft = self.draft();
        assert_eq!(draft.text, format!("{markdown}\n"));
        assert_eq!(features(&draft), lost);
    }

    /// It gives `markdown` and loses nothing, and brought back to that draft it suggests nothing.
    #[track_caller]
    fn check_both_ways(&self, markdown: &str) {
        self.check(markdown, &[]);
        let (file, draft) = (read_docx(&self.bytes()), crate::chapter("a.md", markdown));
        let back =
            reimport(&file.expect("it can be read"), &[crate::reimport::sent(&draft)], |_, _| None);
        assert_eq!(back.expect("it is this one").marks[0].changes, []);
    }
}

pub fn relation(id: &str, kind: &str, target: &str, mode: &str) -> String {
    let kind = format!("{SCHEMAS}/officeDocument/2006/relationships/{kind}");
    format!(r#"<Relationship Id="{id}" Type="{kind}" Target="{target}" TargetMode="{mode}"/>"#)
}

fn relations(inner: &str) -> String {
    format!(
        r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{inner}</Relationships>"#
    )
}

pub fn archive<'a>(parts: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1)))
            .expect("it is in memory");
        zip.write_all(bytes).expect("it is in memory");
    }
    zip.finish().expect("it is in memory").into_inner()
}

fn p(properties: &str, runs: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>")
}

fn r(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

fn val(name: &str, value: impl std::fmt::Display) -> String {
    format!(r#"<w:{name} w:val="{value}"/>"#)
}

fn style(id: &str, name: &str, rest: &str) -> String {
    format!(r#"<w:style w:styleId="{id}">{}{rest}</w:style>"#, val("name", name))
}

fn item(list: u32, level: u32) -> String {
    format!("<w:numPr>{}{}</w:numPr>", val("ilvl", level), val("numId", list))
}

/// List `id`, with a format and a label for each of its levels.
fn list(id: u32, levels: &[(&str, &str)]) -> String {
    let levels = levels.iter().enumerate().map(|(depth, (format, label))| {
        format!(
            r#"<w:lvl w:ilvl="{depth}">{}{}{}</w:lvl>"#,
            val("start", 1),
            val("numFmt", format),
            val("lvlText", label)
        )
    });
    let (levels, scheme) = (levels.collect::<String>(), val("abstractNumId", id));
    format!(
        r#"<w:abstractNum w:abstractNumId="{id}">{levels}</w:abstractNum><w:num w:numId="{id}">{scheme}</w:num>"#
    )
}

fn row(properties: &str, cells: &[&str]) -> String {
    let cells: String = cells.iter().map(|cell| format!("<w:tc>{cell}</w:tc>")).collect();
    format!("<w:tr><w:trPr>{properties}</w:trPr>{cells}</w:tr>")
}

fn import(bytes: &[u8]) -> NewDraft {
    to_draft(&read_docx(bytes).expect("it can be read"), "images")
}

fn features(draft: &NewDraft) -> Vec<Feature> {
    let feature = |loss: &Loss| match loss {
        Loss::WordFeature { feature, .. } => *feature,
        other => panic!("{other}"),
    };
    draft.losses.iter().map(feature).collect()
}

/// Each suggestion's author, old text and new text.
fn suggestions(draft: &NewDraft) -> Vec<(&str, &str, &str)> {
    let changes = draft.marks.changes.iter();
    changes
        .map(|(author, found)| {
            (author.as_deref().expect("an author"), &draft.text[found.range.clone()], &*found.new)
        })
        .collect()
}

/// Each comment's author, passage and text.
fn remarks(draft: &NewDraft) -> Vec<(&str, &str, &str)> {
    let comments = draft.marks.comments.iter();
    comments
        .map(|comment| (&*comment.author, &draft.text[comment.range.clone()], &*comment.text))
        .collect()
}

fn accept(draft: &NewDraft, is_taken: impl Fn(usize) -> bool) -> String {
    let mut text = draft.text.clone();
    for (index, (_, Found { range, new, .. })) in draft.marks.changes.iter().enumerate().rev() {
        if is_taken(index) {
            text.replace_range(range.clone(), new);
        }
    }
    text
}
