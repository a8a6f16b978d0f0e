//! Word files as other people and programs meet them: an editor, LibreOffice and pandoc.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use burnish_test_support::programs::{by_libreoffice, pandoc};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const BODY: &str = "word/document.xml";
const NAMESPACE: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

/// Works on a file as a person does in Word. Each change is to words in one unformatted run.
pub struct Editor {
    name: String,
    file: PathBuf,
    parts: BTreeMap<String, Vec<u8>>,
    last_id: u32,
}

impl Editor {
    pub fn opens(name: &str, file: &Path) -> Self {
        let archive = ZipArchive::new(File::open(file).expect("the file exists"));
        let mut archive = archive.expect("a Word file is an archive");
        let mut parts = BTreeMap::new();
        for index in 0..archive.len() {
            let mut part = archive.by_index(index).expect("the part is there");
            let bytes = parts.entry(part.name().to_owned()).or_default();
            part.read_to_end(bytes).expect("the part can be read");
        }
        Self { name: name.to_owned(), file: file.to_owned(), parts, last_id: 9_000 }
    }

    /// With Track Changes off.
    pub fn retypes(self, old: &str, new: &str) -> Self {
        self.replace(BODY, old, new)
    }

    pub fn tracks(mut self, old: &str, new: &str) -> Self {
        let (cut, added) = (self.signature(), self.signature());
        let old_run = format!(r#"<w:r><w:delText xml:space="preserve">{old}</w:delText></w:r>"#);
        let marks = format!("<w:del {cut}>{old_run}</w:del><w:ins {added}>{}</w:ins>", run(new));
        self.between_runs(old, &marks)
    }

    /// A tracked paragraph, after the one that ends in `last_words`.
    pub fn adds_paragraph(mut self, last_words: &str, words: &str) -> Self {
        let (mark, added) = (self.signature(), self.signature());
        let end = format!("{last_words}</w:t></w:r></w:p>");
        let mark = format!("<w:pPr><w:rPr><w:ins {mark}/></w:rPr></w:pPr>");
        let paragraph = format!("{end}<w:p>{mark}<w:ins {added}>{}</w:ins></w:p>", run(words));
        self.replace(BODY, &end, &paragraph)
    }

    pub fn comments(mut self, words: &str, text: &str) -> Self {
        const PART: &str = "word/comments.xml";
        if !self.parts.contains_key(PART) {
            let empty = format!(r#"<w:comments xmlns:w="{NAMESPACE}"></w:comments>"#);
            self.parts.insert(PART.into(), empty.into_bytes());
            let kind =
                "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml";
            let declared =
                format!(r#"<Override PartName="/{PART}" ContentType="{kind}"/></Types>"#);
            let kind =
                "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments";
            let related = format!(
                r#"<Relationship Id="c" Type="{kind}" Target="comments.xml"/></Relationships>"#
            );
            self = self.replace("[Content_Types].xml", "</Types>", &declared);
            self = self.replace("word/_rels/document.xml.rels", "</Relationships>", &related);
        }
        let (signature, id) = (self.signature(), self.last_id);
        let comment = format!("<w:comment {signature}><w:p>{}</w:p></w:comment>", run(text));
        let marks = format!(
            r#"<w:commentRangeStart w:id="{id}"/>{}<w:commentRangeEnd w:id="{id}"/><w:r><w:commentReference w:id="{id}"/></w:r>"#,
            run(words)
        );
        self.replace(PART, "</w:comments>", &(comment + "</w:comments>"))
            .between_runs(words, &marks)
    }

    /// With Track Changes off.
    pub fn swaps_picture(mut self, bytes: &[u8]) -> Self {
        let picture = self.parts.iter_mut().find(|(name, _)| name.starts_with("word/media/"));
        *picture.expect("the file has a picture").1 = bytes.to_vec();
        self
    }

    pub fn saves(self) {
        let mut archive = ZipWriter::new(File::create(&self.file).expect("the file is writable"));
        for (name, bytes) in self.parts {
            archive.start_file(name, SimpleFileOptions::default()).expect("the part is new");
            archive.write_all(&bytes).expect("the part can be written");
        }
        archive.finish().expect("the archive can be closed");
    }

    fn signature(&mut self) -> String {
        self.last_id += 1;
        format!(r#"w:id="{}" w:author="{}" w:date="2020-01-02T03:04:00Z""#, self.last_id, self.name)
    }

    fn between_runs(self, words: &str, marks: &str) -> Self {
        self.replace(BODY, words, &format!(r#"</w:t></w:r>{marks}<w:r><w:t xml:space="preserve">"#))
    }

    fn replace(mut self, part: &str, old: &str, new: &str) -> Self {
        let xml = String::from_utf8_lossy(&self.parts[part]);
        let xml = xml.replace("<w:t>", r#"<w:t xml:space="preserve">"#);
        assert_eq!(xml.matches(old).count(), 1, "{old} is not once in {xml}");
        self.parts.insert(part.into(), xml.replace(old, new).into_bytes());
        self
    }
}

fn run(text: &str) -> String {
    format!(r#"<w:r><w:t xml:space="preserve">{text}</w:t></w:r>"#)
}

/// The text as pandoc reads it, with the tracked changes accepted or rejected.
pub fn read_by_pandoc(file: &Path, changes: &str) -> String {
    let docx = fs::read(file).expect("the file exists");
    pandoc(&docx, &["-f", "docx", "-t", "plain", "--track-changes", changes])
}

/// Opens each file in LibreOffice, and saves it again under its own name.
pub fn resave_in_libreoffice(files: &[PathBuf]) {
    let read = Vec::from_iter(files.iter().map(|file| fs::read(file).expect("the file exists")));
    for (file, saved) in files.iter().zip(by_libreoffice(&read, "docx")) {
        fs::write(file, saved).expect("the file is writable");
    }
}
