//! Each format loses its metadata, and nothing else.

use base64::Engine;

use crate::{BASE64, without_metadata};

const SECRET: &[u8] = b"Ferry Lane 7";
/// Turned a quarter, and with a description, least significant bytes first.
const EXIF: &[u8] = b"II*\0\x08\0\0\0\x02\0\x0E\x01\x02\0\x0C\0\0\0\x26\0\0\0\
    \x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0Ferry Lane 7";
const TURNED: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

fn segment(marker: u8, body: &[u8]) -> Vec<u8> {
    [&[0xFF, marker, 0, body.len() as u8 + 2], body].concat()
}

/// With two scans, and `between` them and `after` the end whatever is given.
fn jpeg(exif: &[u8], between: &[u8], after: &[u8]) -> Vec<u8> {
    let scan = [&segment(0xDA, b"scan")[..], b"\x01\xFF\0\x02\xFF\xD0\x03"].concat();
    let exif = segment(0xE1, &[b"Exif\0\0", exif].concat());
    let colours = segment(0xE2, b"ICC_PROFILE\0p3");
    [b"\xFF\xD8", &exif[..], &colours, &scan, between, &scan, b"\xFF\xD9", after].concat()
}

fn png(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let chunk = |&(name, body): &(&[u8; 4], &[u8])| {
        let named = [name, body].concat();
        let sum = crc32fast::hash(&named).to_be_bytes();
        [&(body.len() as u32).to_be_bytes()[..], &named, &sum].concat()
    };
    b"\x89PNG\r\n\x1A\n".iter().copied().chain(chunks.iter().flat_map(chunk)).collect()
}

fn webp(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let chunk = |&(name, body): &(&[u8; 4], &[u8])| {
        [name, &(body.len() as u32).to_le_bytes(), body, &b"\0"[..body.len() % 2]].concat()
    };
    let body: Vec<u8> = chunks.iter().flat_map(chunk).collect();
    [b"RIFF", &(body.len() as u32 + 4).to_le_bytes(), b"WEBP", &body[..]].concat()
}

fn gif(extension: &[u8]) -> Vec<u8> {
    let header = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xFF\xFF\xFF";
    let looping = b"\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0";
    [header, &looping[..], extension, b"\x2C\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;"].concat()
}

/// The pixels are item 1, and the other is item 2.
fn avif(kind: &[u8; 4], other: &[u8; 12]) -> Vec<u8> {
    let boxed = |name: &[u8; 4], parts: &[&[u8]]| {
        let body = parts.concat();
        [&(body.len() as u32 + 8).to_be_bytes(), name, &body[..]].concat()
    };
    let entry = |id, kind: &[u8; 4]| boxed(b"infe", &[&[2, 0, 0, 0, 0, id, 0, 0], kind, b"\0"]);
    let list = boxed(b"iinf", &[&[0, 0, 0, 0, 0, 2], &entry(1, b"av01"), &entry(2, kind)]);
    let place = |id, offset, length| [0, id, 0, 0, 0, 1, 0, 0, 0, offset, 0, 0, 0, length];
    let places =
        boxed(b"iloc", &[&[0, 0, 0, 0, 0x44, 0, 0, 2], &place(1, 20, 6), &place(2, 26, 12)]);
    let meta = boxed(b"meta", &[&[0; 4], &places, &list]);
    [boxed(b"ftyp", &[b"avif"]), boxed(b"mdat", &[b"pixels", other]), meta].concat()
}

fn svg(attribute: &str, unseen: &str, photograph: &[u8]) -> Vec<u8> {
    let data = BASE64.encode(photograph);
    let data = if unseen.is_empty() { data } else { format!("{}&#10;{}", &data[..8], &data[8..]) };
    format!("<svg{attribute}>{unseen}<image href=\"data:image/jpeg;base64,{data}\"/></svg>").into()
}

fn pdf(body: &[u8]) -> Vec<u8> {
    [b"%PDF-1.4\nstream\n\xFF\xD8", &segment(0xE1, body)[..], b"\xFF\xD9\nendstream"].concat()
}

/// Each file as it is on the disk, and as it leaves.
fn pairs() -> Vec<(Vec<u8>, Vec<u8>)> {
    let remarks = [0xE1, 0xED, 0xEB, 0xFE].map(|marker| segment(marker, SECRET)).concat();
    let (photograph, bare) = (jpeg(EXIF, &remarks, SECRET), jpeg(TURNED, b"", b""));
    let (head, pixels, end) =
        ((b"IHDR", &b"head"[..]), (b"IDAT", &b"dot"[..]), (b"IEND", &b""[..]));
    let frame = (b"VP8 ", &b"dot"[..]);
    let unseen = "<!-- Ferry Lane 7 --><metadata id=\"m\">\nFerry Lane 7</metadata>";
    vec![
        (svg(" sodipodi:docname=\"Ferry Lane 7\"", unseen, &photograph), svg("", "", &bare)),
        (photograph, bare),
        (
            png(&[head, (b"eXIf", EXIF), pixels, (b"iTXt", SECRET), end, (b"IDAT", SECRET)]),
            png(&[head, (b"eXIf", TURNED), pixels, end]),
        ),
        (
            webp(&[(b"VP8X", b"\x1C\0"), frame, (b"EXIF", EXIF), (b"XMP ", SECRET)]),
            webp(&[(b"VP8X", b"\x18\0"), frame, (b"EXIF", TURNED)]),
        ),
        (
            webp(&[(b"VP8X", b"\x08\0"), frame, (b"EXIF", SECRET)]),
            webp(&[(b"VP8X", b"\0\0"), frame]),
        ),
        (gif(b"\x21\xFE\x0CFerry Lane 7\0\x21\xFF\x0BXMP DataXMP\x0CFerry Lane 7\0"), gif(b"")),
        (avif(b"Exif", b"Ferry Lane 7"), avif(&[0; 4], &[0; 12])),
        (pdf(&[b"Exif\0\0", EXIF].concat()), pdf(&vec![0; 6 + EXIF.len()])),
    ]
}

#[test]
fn a_picture_loses_its_metadata_and_keeps_its_pixels_colours_and_orientation() {
    for (file, bare) in pairs() {
        let shown = |bytes: &[u8]| bytes.escape_ascii().to_string();
        assert_eq!(shown(&without_metadata(&file)), shown(&bare));
        assert_eq!(shown(&without_metadata(&bare)), shown(&bare));
    }
}

#[test]
fn a_picture_that_is_cut_short_or_has_a_wrong_byte_does_not_grow() {
    for (file, _) in pairs() {
        for at in 0..file.len() {
            let changed = |byte| [&file[..at], &[byte], &file[at + 1..]].concat();
            for damaged in [file[..at].to_vec(), changed(0), changed(1), changed(0xFF)] {
                assert!(without_metadata(&damaged).len() <= damaged.len() + 4);
            }
        }
    }
}
