//! Pandoc's attributes, such as `{#sec:intro .unnumbered width="50%"}`.

/// In bytes.
const LONGEST: usize = 500;

pub struct Attributes<'a> {
    /// In bytes, with the braces.
    pub length: usize,
    pub id: Option<&'a str>,
}

impl<'a> Attributes<'a> {
    /// Those that open `text`. Any other words in braces are prose.
    pub fn opening(text: &'a str) -> Option<Self> {
        let text = &text[..text.floor_char_boundary(LONGEST)];
        let is_name = |c: char| c.is_alphanumeric() || "-_:.".contains(c);
        let (mut rest, mut id) = (text.strip_prefix('{')?, None);
        loop {
            rest = rest.trim_start_matches(' ');
            let named = rest.strip_prefix(['#', '.']).unwrap_or(rest);
            let after = named.trim_start_matches(is_name);
            let name = &named[..named.len() - after.len()];
            rest = match rest.chars().next()? {
                '#' if !name.is_empty() => {
                    id = Some(name);
                    after
                }
                '-' if name == "-" => after,
                _ if !name.starts_with(char::is_alphabetic) => return None,
                '.' => after,
                _ => after_value(after.strip_prefix('=')?)?,
            };
            if let Some(after) = rest.trim_start_matches(' ').strip_prefix('}') {
                return Some(Self { length: text.len() - after.len(), id });
            }
        }
    }

    /// A heading's words, less any attributes at their end.
    pub fn trim_end(title: &str) -> &str {
        let is_last = |&at: &usize| {
            Attributes::opening(&title[at..]).is_some_and(|it| at + it.length == title.len())
        };
        title.rfind('{').filter(is_last).map_or(title, |at| title[..at].trim_end())
    }
}

fn after_value(text: &str) -> Option<&str> {
    match text.chars().next()? {
        quote @ ('"' | '\'') => {
            text[1..].split_once(quote).filter(|it| !it.0.contains('\n')).map(|it| it.1)
        }
        _ => Some(&text[text.find([' ', '}', '\n'])?..]),
    }
}
