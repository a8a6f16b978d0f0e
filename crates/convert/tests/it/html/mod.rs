//! HTML out, as a page and as rich text, and in from a paste.

mod copying;
mod pages;
mod pasting;

use burnish_draft::Picture;

use crate::chapter;

/// Only `map.png` exists. Its bytes are `bWFw` in base64.
fn picture(address: &str) -> Option<Picture> {
    let bytes = b"map".into();
    (address == "map.png").then_some(Picture { media_type: "image/png", extension: "png", bytes })
}
