//! A look into a Word file.

use std::io::{Cursor, Read};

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
