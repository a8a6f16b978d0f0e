//! The one thing in an Exif block that changes how a picture looks: which way up it is.

use crate::{big_endian, little_endian};

pub const SIGNATURE: &[u8] = b"Exif\0\0";
const ORIENTATION: usize = 0x0112;
const ENTRY: usize = 12;

/// A block that holds nothing else. None if the picture is upright as it is stored.
pub fn orientation_alone(block: &[u8]) -> Option<Vec<u8>> {
    let block = block.strip_prefix(SIGNATURE).unwrap_or(block);
    let number = if block.starts_with(b"II") { little_endian } else { big_endian };
    let directory = number(block, 4, 4)?;
    let mut entries = (0..number(block, directory, 2)?).map(|index| directory + 2 + index * ENTRY);
    let entry = entries.find(|&at| number(block, at, 2) == Some(ORIENTATION))?;
    let turn = number(block, entry + 8, 2).filter(|turn| (2..=8).contains(turn))? as u8;
    let (header, count, end) = (b"MM\0*\0\0\0\x08", [0, 1], [0; 4]);
    let entry = [0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, turn, 0, 0];
    Some([&header[..], &count, &entry, &end].concat())
}
