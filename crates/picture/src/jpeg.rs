//! JPEG: segments, each after a marker. Phones put further pictures and video after the last.

use crate::{big_endian, exif};

const EXIF: u8 = 0xE1;
const SCAN: u8 = 0xDA;
const END: u8 = 0xD9;

pub fn stripped(file: &[u8]) -> Vec<u8> {
    let (mut kept, mut at) = (file[..2].to_vec(), 2);
    while let Some(start) = next_marker(file, at) {
        let marker = file[start + 1];
        if marker == END {
            kept.extend([0xFF, END]);
            break;
        }
        let end = big_endian(file, start + 2, 2).map(|length| start + 2 + length);
        let Some(body) = end.and_then(|end| file.get(start + 4..end)) else { break };
        at = start + 4 + body.len();
        if marker == SCAN {
            at = next_marker(file, at).unwrap_or(file.len());
        }
        if draws(marker, body) {
            kept.extend(&file[start..at]);
        } else if marker == EXIF
            && body.starts_with(exif::SIGNATURE)
            && let Some(block) = exif::orientation_alone(body)
        {
            kept.extend([0xFF, EXIF, 0, (2 + exif::SIGNATURE.len() + block.len()) as u8]);
            kept.extend([exif::SIGNATURE, &block].concat());
        }
    }
    kept
}

/// Passes over padding, and over the escapes and restarts of a scan.
fn next_marker(file: &[u8], from: usize) -> Option<usize> {
    let is_marker = |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0 | 0xD0..=0xD7 | 0xFF);
    file[from..].windows(2).position(is_marker).map(|at| from + at)
}

/// Of the applications' segments and comments, only those that give size and colour do.
fn draws(marker: u8, body: &[u8]) -> bool {
    match marker {
        0xE0 => body.starts_with(b"JFIF\0"),
        0xE2 => body.starts_with(b"ICC_PROFILE\0"),
        0xEE => body.starts_with(b"Adobe"),
        _ => marker < 0xE0,
    }
}
