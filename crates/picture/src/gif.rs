//! GIF: frames and extensions, each ending in a run of short pieces.

const FRAME: u8 = 0x2C;
const EXTENSION: u8 = 0x21;
const END: u8 = 0x3B;

pub fn stripped(file: &[u8]) -> Vec<u8> {
    let header = 13 + file.get(10).map_or(0, |&flags| palette(flags));
    let Some((header, mut rest)) = file.split_at_checked(header) else { return file.to_vec() };
    let mut kept = header.to_vec();
    while let Some(block) = first_block(rest) {
        if draws(block) {
            kept.extend(block);
        }
        rest = &rest[block.len()..];
    }
    kept.push(END);
    kept
}

/// In bytes.
fn palette(flags: u8) -> usize {
    if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) }
}

fn first_block(bytes: &[u8]) -> Option<&[u8]> {
    let mut at = match *bytes.first()? {
        FRAME => 11 + palette(*bytes.get(9)?),
        EXTENSION => 2,
        _ => return None,
    };
    while *bytes.get(at)? > 0 {
        at += 1 + usize::from(bytes[at]);
    }
    Some(&bytes[..=at])
}

/// A frame, its timing, the looping or the colours.
fn draws(block: &[u8]) -> bool {
    match block {
        [FRAME, ..] | [EXTENSION, 0xF9, ..] => true,
        [EXTENSION, 0xFF, _, application @ ..] => {
            [b"NETSCAPE", b"ANIMEXTS", b"ICCRGBG1"].iter().any(|it| application.starts_with(*it))
        }
        _ => false,
    }
}
