//! WebP: named chunks, of which the first may say what others there are.

use crate::{exif, little_endian};

const DRAWING: [&[u8]; 7] = [b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP"];
/// Where the flags of a `VP8X` chunk stand in the file.
const FLAGS: usize = 20;
const HAS_EXIF: u8 = 0b1000;
const HAS_XMP: u8 = 0b100;

pub fn stripped(file: &[u8]) -> Vec<u8> {
    let (mut kept, mut rest, mut has) = (file[..12].to_vec(), &file[12..], 0);
    while let Some(body) = little_endian(rest, 4, 4).and_then(|length| rest.get(8..8 + length)) {
        let name = &rest[..4];
        if DRAWING.contains(&name) {
            push_chunk(&mut kept, name, body);
        } else if name == b"EXIF"
            && let Some(block) = exif::orientation_alone(body)
        {
            push_chunk(&mut kept, name, &block);
            has = HAS_EXIF;
        }
        rest = rest.get(8 + body.len().next_multiple_of(2)..).unwrap_or_default();
    }
    if kept[12..].starts_with(b"VP8X")
        && let Some(flags) = kept.get_mut(FLAGS)
    {
        *flags = *flags & !(HAS_EXIF | HAS_XMP) | has;
    }
    let length = kept.len() as u32 - 8;
    kept[4..8].copy_from_slice(&length.to_le_bytes());
    kept
}

fn push_chunk(file: &mut Vec<u8>, name: &[u8], body: &[u8]) {
    file.extend([name, &(body.len() as u32).to_le_bytes(), body].concat());
    file.resize(file.len().next_multiple_of(2), 0);
}
