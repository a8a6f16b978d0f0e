//! Where a link or an image leads, and how that is written.

use burnish_draft::markdown::is_safe_link;

use super::Around;
use super::escape::{Glyph, LINK, escapes, is_entity};

/// A link to the web, to mail, or to a file or heading near the draft.
pub(crate) fn is_harmless_link(address: &str) -> bool {
    let first_part = address.split(['/', '?', '#']).next().unwrap_or_default();
    let is_near = !first_part.contains(':') && !address.trim_start().starts_with(['/', '\\']);
    let is_rooted = address.starts_with('/') && !address[1..].starts_with(['/', '\\']);
    !address.contains(char::is_control) && (is_safe_link(address) || is_near || is_rooted)
}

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
    let one_line = description.split_whitespace().collect::<Vec<_>>().join(" ");
    let glyph = |c| Glyph { marks: LINK, ..Glyph::prose(c) };
    let glyphs: Vec<Glyph> = one_line.chars().map(glyph).collect();
    let around = Around { before: Some('['), after: Some(']'), ..Around::default() };
    let escaped = one_line.chars().zip(escapes(&glyphs, around));
    escaped.flat_map(|(c, is_escaped)| is_escaped.then_some('\\').into_iter().chain([c])).collect()
}
