//! Whatever an editor does in Word gives a suggestion, a comment or a line in the report.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use burnish_convert::{Chapter, read_docx};
use burnish_draft::Comment;
use burnish_test_support::programs::by_libreoffice;

use super::{bring_back, export, listed, markdown, on_disk};
use crate::import::{NAMESPACES, SCHEMAS, archive, relation};

const BY_ANN: &str = r#"w:id="90" w:author="Ann" w:date="2026-03-02T10:00:00Z""#;

/// The parts of a Word file, by name.
#[derive(Clone)]
struct Parts(BTreeMap<String, Vec<u8>>);

impl Parts {
    fn of(docx: &[u8]) -> Self {
        let mut archive = zip::ZipArchive::new(Cursor::new(docx)).expect("an archive");
        let part = |index| {
            let (mut part, mut bytes) = (archive.by_index(index).ok()?, Vec::new());
            part.read_to_end(&mut bytes).expect("the part can be read");
            Some((part.name().to_owned(), bytes))
        };
        Self((0..).map_while(part).collect())
    }

    /// One line of sweep.txt, which explains them.
    fn edit(&mut self, line: &str) {
        let line = expand(line);
        let (step, rest) = line.split_once(": ").expect("a step");
        let (old, new) =
            rest.split_once(" ⇒").map_or((rest, ""), |(old, new)| (old, new.trim_start()));
        match step {
            "run" => {
                let (plain, formatted) = (expand("{"), format!("<w:r><w:rPr>{new}</w:rPr><w:t>"));
                self.replace("document", &format!("{plain}{old}<"), &format!("{formatted}{old}<"));
            }
            "paragraph" | "layout" => {
                let xml = self.text("word/document.xml");
                let words = xml.find(&format!(">{old}<")).expect("the words are there");
                let start = xml[..words].rfind("<w:p>").expect("a paragraph");
                let end = words + xml[words..].find("</w:p>").expect("its end") + "</w:p>".len();
                let (whole, opening) = (&xml[start..end], "<w:p><w:pPr>".len());
                let layout = &whole[opening..whole.find("</w:pPr>").expect("a style")];
                let part = if step == "layout" { layout } else { whole };
                self.replace("document", whole, &whole.replace(part, &new.replace('§', part)));
            }
            "picture" => {
                let bytes = on_disk(0, old).expect("a picture").bytes;
                self.0.insert("word/media/image1.png".into(), bytes);
            }
            "part" => self.add(old, new),
            part => self.replace(part, old, &new.replace('§', old)),
        }
    }

    fn add(&mut self, kind: &str, xml: &str) {
        let (kind, root) = kind.split_once(' ').expect("a kind and a root");
        let xml = format!("<{root} {NAMESPACES}>{xml}</{root}>");
        self.0.insert(format!("word/{kind}.xml"), xml.into_bytes());
        let mut related = relation(kind, kind, &format!("{kind}.xml"), "Internal");
        if kind == "commentsExtended" {
            let standard = format!("{SCHEMAS}/officeDocument/2006");
            related = related.replace(&standard, "http://schemas.microsoft.com/office/2011");
        }
        let format = "application/vnd.openxmlformats-officedocument.wordprocessingml";
        let declared =
            format!(r#"<Override PartName="/word/{kind}.xml" ContentType="{format}.{kind}+xml"/>"#);
        self.replace("types", "</Types>", &(declared + "</Types>"));
        self.replace("links", "</Relationships>", &(related + "</Relationships>"));
    }

    fn replace(&mut self, part: &str, old: &str, new: &str) {
        let name = match part {
            "types" => "[Content_Types].xml".into(),
            "links" => "word/_rels/document.xml.rels".into(),
            _ => format!("word/{part}.xml"),
        };
        let xml = self.text(&name);
        assert!(xml.contains(old), "{old} is not in {xml}");
        self.0.insert(name, xml.replacen(old, new, 1).into_bytes());
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.0[name].clone()).expect("it is XML")
    }

    fn bytes(&self) -> Vec<u8> {
        archive(self.0.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])))
    }
}

fn expand(short: &str) -> String {
    let mut pieces = short.split(['[', ']']);
    let mut xml = pieces.next().unwrap_or_default().to_owned();
    while let Some((element, rest)) = pieces.next().zip(pieces.next()) {
        xml += &match element.split_once(' ') {
            Some((name, value)) if !value.contains('=') => {
                format!(r#"<w:{name} w:val="{value}"/>"#)
            }
            _ => format!("<w:{element}/>"),
        };
        xml += rest;
    }
    let forms = [
        ("{", r#"<w:r><w:t xml:space="preserve">"#),
        ("}", "</w:t></w:r>"),
        ("‹", r#"<w:commentRangeStart w:id="9"/>"#),
        ("›", r#"<w:commentRangeEnd w:id="9"/><w:r><w:commentReference w:id="9"/></w:r>"#),
        ("by=Ann", BY_ANN),
        ("as=9", &BY_ANN.replace("90", "9")),
    ];
    forms.iter().fold(xml, |xml, (short, long)| xml.replace(short, long))
}

fn outcome(docx: &[u8], drafts: &[Chapter]) -> Vec<String> {
    let back = bring_back(&read_docx(docx).expect("it can be read"), drafts);
    let (text, marks) = (&drafts[0].text, &back.marks[0]);
    let comment =
        |it: &Comment| format!("{} on “{}”: {}", it.author, &text[it.range.clone()], it.text);
    let lines = listed(text, marks).into_iter().chain(marks.comments.iter().map(comment));
    let lines = lines.chain(back.losses.iter().map(|loss| format!("! {loss}")));
    let mut lines: Vec<_> = lines.map(|line| line.replace('\n', "⏎").trim().to_owned()).collect();
    for (path, _) in &back.pictures[0] {
        lines
            .iter_mut()
            .for_each(|line| *line = line.replace(path.trim_end_matches(".png"), "NEW"));
    }
    lines
}

#[test]
fn nothing_that_an_editor_does_is_dropped_in_silence_even_after_libreoffice_saves_it() {
    let mut cases = include_str!("sweep.txt").split("=== ").skip(1);
    let text = cases.next().and_then(|it| it.strip_prefix("The draft\n")).expect("the draft");
    let start = text.find("Then do this:").expect("the words are there");
    let range = start..start + "Then do this:".len();
    let comments = vec![Comment { author: "Writer".into(), range, text: "Too curt?".into() }];
    let drafts = [Chapter { comments, ..markdown(text) }];
    let sent = Parts::of(&export(&drafts));

    let (mut failures, mut opened, mut files) = (Vec::new(), Vec::new(), Vec::new());
    for case in cases {
        let (mut lines, mut parts) = (case.lines(), sent.clone());
        let name = lines.next().expect("a name");
        let (gives, steps): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("  "));
        steps.into_iter().for_each(|step| parts.edit(step));
        let found = outcome(&parts.bytes(), &drafts);
        if !found.iter().eq(gives.iter().map(|line| line.trim())) {
            failures.push(format!("=== {name}\n  {}", found.join("\n  ")));
        }
        if !name.ends_with("(Word only)") {
            opened.push((name, found));
            files.push(parts.bytes());
        }
    }
    for ((name, before), saved) in opened.iter().zip(by_libreoffice(&files, "docx")) {
        // LibreOffice keeps some changes in another form.
        let after = outcome(&saved, &drafts);
        if after.is_empty() != before.is_empty() {
            failures.push(format!("{name}, saved again: {after:?}"));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}
