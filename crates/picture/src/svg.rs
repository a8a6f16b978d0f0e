//! SVG: its comments, its metadata, its editor's file names, and those of the photographs in it.

use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use crate::base64_without_metadata;

static UNSEEN: LazyLock<Regex> = LazyLock::new(|| {
    let metadata = r"<!--.*?-->|<(?:\w+:)?metadata\b(?:[^<>]*/>|.*?</(?:\w+:)?metadata\s*>)";
    let paths = r#"\s(?:sodipodi:(?:docname|docbase|absref)|inkscape:export-filename)="[^"]*""#;
    let picture = r"(data:image/[\w.+-]+;base64,)((?:[\w+/=\s]|&#\w+;)+)";
    Regex::new(&format!("(?s-u){metadata}|{paths}|{picture}")).expect("the pattern is valid")
});

pub fn is_svg(file: &[u8]) -> bool {
    file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).trim_ascii_start().starts_with(b"<")
}

pub fn stripped(file: &[u8]) -> Vec<u8> {
    let kept = UNSEEN.replace_all(file, |found: &Captures| {
        let Some(data) = found.get(2) else { return Vec::new() };
        // Editors break long lines with entities.
        let data = String::from_utf8_lossy(data.as_bytes());
        let pieces = data.split(';').filter_map(|piece| piece.split('&').next());
        [&found[1], base64_without_metadata(&pieces.collect::<String>()).as_bytes()].concat()
    });
    kept.into_owned()
}
