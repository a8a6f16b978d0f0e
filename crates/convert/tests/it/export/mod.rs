//! Drafts read as flows, and written as Word files.

mod dialects;
mod law;
mod plain;
mod privacy;
mod reading;
mod tracked;
mod verdicts;

use burnish_convert::{Chapter, DocxOptions, Written, write_docx};
use burnish_draft::Picture;

fn chapter(text: &str) -> Chapter {
    crate::chapter("draft.md", text)
}

/// An address such as `800x600.png` finds the header of a picture of that size.
fn picture(address: &str) -> Option<Picture> {
    let (width, height) = address.strip_suffix(".png")?.split_once('x')?;
    let (width, height): (u32, u32) = (width.parse().ok()?, height.parse().ok()?);
    let header = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    let (rest, end) = ([8, 2, 0, 0, 0, 0, 0, 0, 0], b"\0\0\0\0IEND\0\0\0\0");
    let bytes = [header, &width.to_be_bytes()[..], &height.to_be_bytes(), &rest, end].concat();
    Some(Picture { media_type: "image/png", extension: "png", bytes })
}

fn export(chapters: &[Chapter]) -> Written {
    let time = "2026-03-01T09:30:45Z".parse().expect("a time");
    let options = DocxOptions { title: "Ferry".into(), time };
    write_docx(chapters, &options, |_, address| picture(address)).expect("it can be packed")
}

fn losses(written: &Written) -> Vec<String> {
    written.losses.iter().map(ToString::to_string).collect()
}

/// Shows where two long texts part, rather than both in full.
#[track_caller]
fn assert_same(found: &str, expected: &str, context: &str) {
    let same = found.bytes().zip(expected.bytes()).take_while(|(a, b)| a == b).count();
    let near = |text: &str| {
        text[text.floor_char_boundary(same.saturating_sub(120))
            ..text.floor_char_boundary(same + 120)]
            .to_owned()
    };
    assert_eq!(near(found), near(expected), "{context}");
}
