//! HTML elements that a browser does not show.

/// Elements whose contents are never shown.
const UNSHOWN: [&str; 3] = ["script", "style", "template"];
/// Elements with no contents and no closing tag.
const VOID: [&str; 5] = ["br", "hr", "img", "input", "source"];
/// Elements that end with their paragraph at the latest.
const IN_A_PARAGRAPH: [&str; 3] = ["a", "p", "span"];

/// The length of the hidden element that opens `text`, with all that it holds.
pub fn hidden_element(text: &str, opens_line: impl Fn() -> bool) -> Option<usize> {
    let name = element_name(text.strip_prefix('<')?)?.to_ascii_lowercase();
    let close = 1 + text[1..].find(['<', '>'])?;
    let attributes = &text[1 + name.len()..close];
    if text[close..].starts_with('<') || !(UNSHOWN.contains(&&*name) || hides(attributes)) {
        return None;
    }
    if VOID.contains(&&*name) || attributes.ends_with('/') {
        return Some(close + 1);
    }
    let is_block = name == "div" || (opens_line() && !IN_A_PARAGRAPH.contains(&&*name));
    let is_own = |tag: &str| element_name(tag).is_some_and(|it| it.eq_ignore_ascii_case(&name));
    let mut depth = 1;
    for at in memchr::memchr2_iter(b'<', b'\n', &text.as_bytes()[close..]).map(|at| close + at) {
        let rest = &text[at + 1..];
        if text[at..].starts_with('\n') {
            if !is_block && rest.trim_start_matches([' ', '\t', '\r']).starts_with('\n') {
                return Some(text[..at].trim_end_matches('\r').len());
            }
        } else if is_own(rest) && !UNSHOWN.contains(&&*name) {
            depth += 1;
        } else if rest.strip_prefix('/').is_some_and(is_own) {
            depth -= 1;
            if depth == 0 {
                return Some(rest.find('>').map_or(text.len(), |end| at + end + 2));
            }
        }
    }
    Some(text.len())
}

/// The name that opens `text`, which follows a tag's `<` or `</`.
pub fn tag_name(text: &str) -> Option<&str> {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '-').unwrap_or(text.len());
    text.starts_with(|c: char| c.is_ascii_alphabetic()).then(|| &text[..end])
}

/// Where no parser has said that it is a tag, the name has to end as a tag's does.
fn element_name(text: &str) -> Option<&str> {
    tag_name(text).filter(|name| text[name.len()..].starts_with(['>', '/', ' ', '\t', '\r', '\n']))
}

/// Whether a tag has the attribute `hidden`, or a style that hides it.
fn hides(attributes: &str) -> bool {
    let mut rest = attributes.trim_start();
    while !rest.is_empty() {
        let end = rest.find(|c: char| c.is_whitespace() || c == '=').unwrap_or(rest.len());
        let name = rest[..end].trim_end_matches('/');
        let mut value = "";
        rest = rest[end..].trim_start();
        if let Some(after) = rest.strip_prefix('=').map(str::trim_start) {
            let parted = match after.chars().next() {
                Some(quote @ ('"' | '\'')) => after[1..].split_once(quote),
                _ => after.split_once(char::is_whitespace),
            };
            (value, rest) = parted.unwrap_or((after, ""));
            rest = rest.trim_start();
        }
        let style = || value.to_ascii_lowercase().replace(char::is_whitespace, "");
        let is_unseen =
            |style: String| style.contains("display:none") || style.contains("visibility:hidden");
        if name.eq_ignore_ascii_case("hidden")
            || (name.eq_ignore_ascii_case("style") && is_unseen(style()))
        {
            return true;
        }
    }
    false
}
