//! HTML out, as a page and as rich text, and in from a paste.

mod copying;
mod pages;
mod pasting;

use burnish_convert::{Chapter, Picture};
use burnish_draft::prose::Syntax;

fn chapter(name: &str, text: &str) -> Chapter {
    Chapter {
        name: name.into(),
        syntax: if name.ends_with(".md") { Syntax::Markdown } else { Syntax::Plain },
        text: text.into(),
        proposals: Vec::new(),
        comments: Vec::new(),
        since: None,
    }
}

/// Only `map.png` exists. Its bytes are `bWFw` in base64.
fn picture(address: &str) -> Option<Picture> {
    let bytes = b"map".into();
    (address == "map.png").then_some(Picture { media_type: "image/png", extension: "png", bytes })
}
