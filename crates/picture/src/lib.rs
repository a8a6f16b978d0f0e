//! Takes out of a picture what a reader does not see: where, when and by whom it was made.
//!
//! Each format keeps a list of the parts that draw it and drops all others, so an unknown kind of
//! metadata goes too. Pixels are never decoded. What follows a damaged part is dropped.

mod avif;
mod exif;
mod gif;
mod jpeg;
mod pdf;
mod png;
mod svg;
#[cfg(test)]
mod tests;
mod webp;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

/// As forgiving as a browser is.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The same picture, upright and in the same colours. In a PDF, the photographs lose theirs.
/// Doing it twice changes nothing more.
pub fn without_metadata(file: &[u8]) -> Vec<u8> {
    match file {
        [0xFF, 0xD8, ..] => jpeg::stripped(file),
        [0x89, b'P', b'N', b'G', _, _, _, _, ..] => png::stripped(file),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => webp::stripped(file),
        [b'G', b'I', b'F', b'8', ..] => gif::stripped(file),
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => avif::stripped(file),
        // A TIFF file is one Exif block. Only an address in a draft can hold one, and few draw it.
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => Vec::new(),
        _ if pdf::is_pdf(file) => pdf::stripped(file),
        _ if svg::is_svg(file) => svg::stripped(file),
        _ => file.to_vec(),
    }
}

/// As [`without_metadata`], from base64 to base64. Empty if it is not base64.
pub fn base64_without_metadata(data: &str) -> String {
    let data: String = data.split_ascii_whitespace().collect();
    BASE64.encode(without_metadata(&BASE64.decode(data).unwrap_or_default()))
}

/// The number that `length` bytes make, the most significant first.
fn big_endian(bytes: &[u8], at: usize, length: usize) -> Option<usize> {
    let digits = bytes.get(at..at.checked_add(length)?)?;
    Some(digits.iter().fold(0, |number, &digit| number << 8 | usize::from(digit)))
}

fn little_endian(bytes: &[u8], at: usize, length: usize) -> Option<usize> {
    let digits = bytes.get(at..at.checked_add(length)?)?;
    Some(digits.iter().rfold(0, |number, &digit| number << 8 | usize::from(digit)))
}
