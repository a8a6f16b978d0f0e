//! PNG: named chunks, each with a checksum.

use crate::{big_endian, exif};

const DRAWING: [&[u8]; 19] = [
    b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"sBIT",
    b"bKGD", b"pHYs", b"cICP", b"mDCV", b"cLLI", b"acTL", b"fcTL", b"fdAT", b"CgBI",
];

pub fn stripped(file: &[u8]) -> Vec<u8> {
    let (mut kept, mut rest) = (file[..8].to_vec(), &file[8..]);
    while let Some(chunk) = big_endian(rest, 0, 4).and_then(|length| rest.get(..12 + length)) {
        let (name, body) = (&chunk[4..8], &chunk[8..chunk.len() - 4]);
        if DRAWING.contains(&name) {
            kept.extend(chunk);
        } else if name == b"eXIf"
            && let Some(block) = exif::orientation_alone(body)
        {
            let named = [name, &block].concat();
            kept.extend((block.len() as u32).to_be_bytes());
            kept.extend(&named);
            kept.extend(crc32fast::hash(&named).to_be_bytes());
        }
        rest = if name == b"IEND" { &[] } else { &rest[chunk.len()..] };
    }
    kept
}
