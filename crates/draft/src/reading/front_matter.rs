//! Tells front matter from prose that stands between two rules.

use std::ops::Range;

use crate::prose::layout::lines;

/// Fields that are known with a capital too, where any other such word may be a speaker's name.
const FIELDS: [&str; 6] = ["title", "author", "date", "tags", "status", "aliases"];

/// YAML or TOML at the start of a Markdown draft, with its fences and any blank lines before it.
pub fn front_matter(text: &str) -> Option<Range<usize>> {
    let mut lines = lines(text).skip_while(|(_, line)| line.trim().is_empty());
    let (start, fence) = lines.next().map(|(start, line)| (start, line.trim_end()))?;
    if !["---", "+++"].contains(&fence) {
        return None;
    }
    let mut lines = lines.peekable();
    // Rules around prose tend to have blank lines beside them, so then every line has to be data.
    let is_usual = start == 0 && lines.peek()?.1.contains([':', '=', '#']);
    let (mut has_field, mut has_gap, mut has_prose) = (false, false, false);
    for (start, line) in lines {
        if [fence, "..."].contains(&line.trim_end()) {
            let is_scene = has_gap && has_prose;
            return (has_field || (is_usual && !is_scene)).then_some(0..start + line.len());
        }
        has_gap |= line.is_empty();
        match key(line) {
            Some(key) => {
                has_field |= !key.starts_with(char::is_uppercase)
                    || FIELDS.iter().any(|field| key.eq_ignore_ascii_case(field));
            }
            None if line.is_empty() || line.starts_with([' ', '\t', '-', '#', '[']) => {}
            None if is_usual => has_prose |= !line.contains([':', '=']),
            None => return None,
        }
    }
    None
}

/// Whether what the parser takes for a heading at `at` is data. Pandoc takes front matter anywhere,
/// and its last rule reads as the line under a heading.
pub fn is_metadata(text: &str, at: usize) -> bool {
    let opening = text[..at].strip_suffix("---\n").filter(|_| !text[at..].starts_with('#'));
    opening.is_some_and(|before| front_matter(&text[before.len()..]).is_some())
}

fn key(line: &str) -> Option<&str> {
    let (key, value) = line.split_once([':', '='])?;
    let key = key.trim_end();
    let is_name = key.starts_with(char::is_alphabetic)
        && key.split(' ').count() <= 2
        && key.chars().all(|c| c.is_alphanumeric() || "_-. ".contains(c));
    (is_name && (value.is_empty() || value.starts_with([' ', '"']))).then_some(key)
}
