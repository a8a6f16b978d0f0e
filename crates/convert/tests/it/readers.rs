//! Programs that read and write Word files and share no code with Burnish, and the corpus.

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

pub fn by_pandoc(markdown: &str, format: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().expect("a scratch file");
    pandoc(
        markdown.as_bytes(),
        &["-f", format, "-t", "docx", "-o", file.path().to_str().expect("a plain path")],
    );
    std::fs::read(file).expect("pandoc wrote it")
}

/// All at once, since LibreOffice is slow to start.
pub fn by_libreoffice(files: &[Vec<u8>], format: &str) -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let mut command = Command::new("soffice");
    command
        .current_dir(&folder)
        .arg(format!("-env:UserInstallation=file://{}/profile", folder.path().display()));
    command.args(["--headless", "--convert-to", format, "--outdir", "saved"]);
    for (index, bytes) in files.iter().enumerate() {
        std::fs::write(folder.path().join(format!("{index}.docx")), bytes)
            .expect("it can be written");
        command.arg(format!("{index}.docx"));
    }
    assert!(command.output().expect("LibreOffice is installed").status.success());
    let saved = |index| {
        std::fs::read(folder.path().join(format!("saved/{index}.{format}")))
            .expect("LibreOffice saved it")
    };
    (0..files.len()).map(saved).collect()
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
