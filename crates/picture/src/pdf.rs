//! PDF: it holds a photograph as the JPEG file that it was. Everything is found by its place in the
//! file, so the photograph's metadata is blanked where it stands.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::big_endian;

/// The opening of a JPEG segment with Exif, XMP or IPTC.
static SEGMENT: LazyLock<Regex> = LazyLock::new(|| {
    let openings = r"\xE1..(?:Exif\x00\x00|http://ns\.adobe\.com/x)|\xED..Photoshop 3";
    Regex::new(&format!(r"(?s-u)\xFF(?:{openings})")).expect("the pattern is valid")
});

pub fn is_pdf(file: &[u8]) -> bool {
    file.windows(5).take(1024).any(|bytes| bytes == b"%PDF-")
}

pub fn stripped(file: &[u8]) -> Vec<u8> {
    let (mut kept, mut at) = (file.to_vec(), 0);
    while let Some(found) = SEGMENT.find_at(file, at) {
        let body = found.start() + 4;
        let length = big_endian(file, body - 2, 2).unwrap_or_default();
        at = (body - 2 + length).clamp(body, file.len());
        kept[body..at].fill(0);
    }
    kept
}
