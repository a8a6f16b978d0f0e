//! What LaTeX does not read as commands: comments, code and addresses.

use super::tex_names::environment;
use super::{Part, Span};

pub fn spans(text: &str) -> Vec<Span> {
    let (mut spans, mut at) = (Vec::new(), 0);
    while let Some(next) = memchr::memchr2(b'%', b'\\', &text.as_bytes()[at..]) {
        let start = at + next;
        let rest = &text[start..];
        let found = match rest.starts_with('%') {
            true => Some((0..rest.find(['\r', '\n']).unwrap_or(rest.len()), Part::Comment)),
            false => opened(rest),
        };
        at = start + 1 + command(rest).len();
        if let Some((range, part)) = found.filter(|(range, _)| !range.is_empty()) {
            at = start + range.end;
            spans.push(Span { range: start + range.start..at, part });
        }
    }
    spans
}

/// The name of the command that opens `text`: its letters, or one other character.
pub fn command(text: &str) -> &str {
    let rest = &text[1..];
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    &rest[..if letters > 0 { letters } else { rest.ceil_char_boundary(1) }]
}

/// The name in the braces that open `text`.
pub fn braced_name(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('{')?;
    let end = rest.find(['{', '}', '\n', '\\'])?;
    rest[end..].starts_with('}').then(|| &rest[..end])
}

/// What the command at the start of `text` opens.
fn opened(text: &str) -> Option<(std::ops::Range<usize>, Part)> {
    let name = command(text);
    let rest = &text[1 + name.len()..];
    let through = |closing: &str| text.find(closing).map_or(text.len(), |at| at + closing.len());
    match name {
        "begin" => {
            let name = braced_name(rest)?;
            let part = environment(name).filter(|it| matches!(it, Part::Comment | Part::Code))?;
            Some((0..through(&format!("\\end{{{name}}}")), part))
        }
        // LaTeX reads no further, so writers keep their cuts and notes there.
        "end" if braced_name(rest) == Some("document") => {
            let notes = rest["{document}".len()..].trim();
            let end = text.trim_end().len();
            Some((end - notes.len()..end, Part::Comment))
        }
        "iffalse" => Some((0..skipped(text), Part::Comment)),
        "if" if rest.starts_with('0') && !rest.starts_with("00") => {
            Some((0..skipped(text), Part::Comment))
        }
        "verb" | "lstinline" => {
            let rest = rest.trim_start_matches('*');
            let opening = rest.chars().next().filter(char::is_ascii_punctuation)?;
            let closing = if opening == '{' { '}' } else { opening };
            let length = rest[1..].find([closing, '\n']).unwrap_or(rest.len() - 1);
            Some((0..(text.len() - rest.len() + length + 2).min(text.len()), Part::Code))
        }
        "url" | "href" | "nolinkurl" => {
            let length = rest.strip_prefix('{')?.find(['{', '}', '\n'])?;
            let start = text.len() - rest.len() + 1;
            Some((start..start + length, Part::Address))
        }
        _ => None,
    }
}

/// The length of `\iffalse` and what it skips, through its `\else` or `\fi`.
fn skipped(text: &str) -> usize {
    let mut depth = 0;
    for at in memchr::memchr_iter(b'\\', text.as_bytes()) {
        let name = command(&text[at..]);
        match name {
            "fi" | "else" if depth == 1 => return at + 1 + name.len(),
            "fi" => depth -= 1,
            "iff" | "ifthenelse" => {}
            _ if name.starts_with("if") => depth += 1,
            _ => {}
        }
    }
    text.len()
}
