//! What a stamp keeps of a picture, so that an editor's swap can be told from the writer's.

use std::fmt::{self, Display};

/// How much a picture's shape may change when its sides are rounded to whole pixels.
const ROUNDING: f64 = 0.02;

/// One showing of a picture in an export.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PictureStamp {
    /// Of its address in the draft.
    pub(crate) address_digest: String,
    pub(crate) content_digest: String,
    /// Across and down.
    pub(crate) pixels: (u64, u64),
    /// On the page, in EMU.
    pub(crate) width: u64,
}

impl PictureStamp {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let [address, content, across, down, width] = text.split('-').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let number = |text: &str| text.parse::<u32>().ok().map(u64::from);
        let (pixels, width) = (number(across).zip(number(down))?, number(width)?);
        Some(Self { address_digest: address.into(), content_digest: content.into(), pixels, width })
    }

    /// Whether saving it again could give a picture of this size. A word processor may shrink a
    /// picture, or turn a photograph upright, but keeps its shape.
    pub(crate) fn may_become(&self, pixels: (u64, u64)) -> bool {
        let sides = |(a, b): (u64, u64)| (a.max(b), a.min(b));
        let ((long, short), (new_long, new_short)) = (sides(self.pixels), sides(pixels));
        let shape = |long: u64, short: u64| long as f64 / short as f64;
        new_long <= long && (shape(new_long, new_short) / shape(long, short) - 1.0).abs() < ROUNDING
    }
}

impl Display for PictureStamp {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { address_digest, content_digest, pixels: (across, down), width } = self;
        write!(out, "{address_digest}-{content_digest}-{across}-{down}-{width}")
    }
}

/// Across and down. None unless it is a picture of a kind whose size can be read.
pub(crate) fn pixels(bytes: &[u8]) -> Option<(u64, u64)> {
    let size = imagesize::blob_size(bytes).ok().filter(|it| it.width > 0 && it.height > 0)?;
    Some((size.width as u64, size.height as u64))
}
