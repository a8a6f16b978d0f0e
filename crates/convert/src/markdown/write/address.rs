//! How the address of a link or an image is written, and an image's description.

use burnish_draft::prose::on_one_line;

use super::Around;
use super::escape::{Glyph, LINK, escapes, is_entity};

pub(super) fn is_plain_email(text: &str) -> bool {
    let is_plain = |part: &str| {
        part.split(['.', '-'])
            .all(|word| !word.is_empty() && word.bytes().all(|b| b.is_ascii_alphanumeric()))
    };
    text.split_once('@').is_some_and(|(name, host)| is_plain(name) && is_plain(host))
}

pub(super) fn destination(address: &str) -> String {
    let mut written = String::new();
    for (at, c) in address.char_indices() {
        let opens_entity = c == '&' && is_entity(address[at + 1..].chars());
        written.extend((opens_entity || matches!(c, '\\' | '<' | '>')).then_some('\\'));
        written.push(c);
    }
    if address.contains([' ', '(', ')']) { format!("<{written}>") } else { written }
}

pub(super) fn alt_text(description: &str) -> String {
    let one_line = on_one_line(description);
    let glyph = |c| Glyph { marks: LINK, ..Glyph::prose(c) };
    let glyphs: Vec<Glyph> = one_line.chars().map(glyph).collect();
    let around = Around { before: Some('['), after: Some(']'), ..Around::default() };
    let escaped = one_line.chars().zip(escapes(&glyphs, around));
    escaped.flat_map(|(c, is_escaped)| is_escaped.then_some('\\').into_iter().chain([c])).collect()
}
