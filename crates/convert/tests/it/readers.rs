//! Readers of Word files that share no code with Burnish, and the corpus.

use std::io::{Cursor, Read};
use std::path::Path;
use std::process::Command;

pub const ARTICLES: [&str; 5] = [
    "markdown/zh-building-community.md",
    "markdown/zh-copywriting-guidelines.md",
    "markdown/zh-rust-book-hash-maps.md",
    "markdown/en-joss-example-paper.md",
    "markdown/en-transducers.md",
];

pub fn corpus(name: &str) -> Option<Vec<u8>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus").join(name);
    if !path.exists() {
        println!("skipped: {} is absent", path.display());
        return None;
    }
    Some(std::fs::read(path).expect("the corpus can be read"))
}

pub fn corpus_text(name: &str) -> Option<String> {
    Some(String::from_utf8(corpus(name)?).expect("the corpus is UTF-8"))
}

pub fn pandoc(input: &[u8], arguments: &[&str]) -> String {
    let file = tempfile::NamedTempFile::new().expect("a scratch file");
    std::fs::write(&file, input).expect("the scratch file can be written");
    let mut command = Command::new("pandoc");
    let output = command
        .arg(file.path())
        .arg("--wrap=none")
        .args(arguments)
        .output()
        .expect("pandoc is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).expect("pandoc writes UTF-8")
}

/// One XML part of a Word file.
pub fn part(docx: &[u8], name: &str) -> String {
    let mut archive = zip::ZipArchive::new(Cursor::new(docx)).expect("an archive");
    let mut xml = String::new();
    archive
        .by_name(name)
        .expect("the part is there")
        .read_to_string(&mut xml)
        .expect("it is UTF-8");
    xml
}
