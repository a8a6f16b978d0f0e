//! Finds a name that was typed after `/` or `@`. Chinese puts no space after one, and its input
//! methods give full-width marks and letters.

use burnish_draft::script::is_han;

/// No name is longer, in characters, so a sentence with no spaces is not quoted whole.
const LONGEST: usize = 40;

/// What follows `name`, if `text` begins with it as a whole name, in any case and width.
pub fn after<'a>(name: &str, text: &'a str) -> Option<&'a str> {
    let mut typed = text.chars();
    let is_spelt = name.chars().all(|letter| typed.next().map(fold) == Some(fold(letter)));
    let (last, rest) = (name.chars().next_back()?, typed.as_str());
    (is_spelt && !goes_on(fold(last), rest)).then_some(rest)
}

/// What `text` begins with, as far as it can be one name or path. It may be empty.
pub fn leading(text: &str) -> &str {
    let mut ends = text.char_indices().take(LONGEST).map(|(at, c)| (c, at + c.len_utf8()));
    let is_chinese = text.starts_with(is_han);
    let end = ends.find(|&(last, end)| {
        let rest = &text[end..];
        !(goes_on(fold(last), rest) || (is_chinese && rest.starts_with(char::is_alphanumeric)))
    });
    match end {
        _ if !text.starts_with(char::is_alphanumeric) => "",
        Some((_, end)) => &text[..end],
        None => text.char_indices().nth(LONGEST).map_or(text, |(end, _)| &text[..end]),
    }
}

/// Whether `rest` makes a longer name of one that ends in `last`.
fn goes_on(last: char, rest: &str) -> bool {
    let spells = |c: char| c.is_alphanumeric() && !is_han(c);
    let mut following = rest.chars();
    match following.next() {
        Some('/') => following.next().is_some_and(char::is_alphanumeric),
        Some('-' | '_' | '.') => following.next().is_some_and(spells),
        Some(next) if last == '/' => next.is_alphanumeric(),
        // A figure that counts something in Chinese begins the words: /tighten100字.
        Some(next) if next.is_numeric() && !last.is_numeric() => {
            !rest.trim_start_matches(char::is_numeric).starts_with(is_han)
        }
        Some(next) => spells(next) && !is_han(last),
        None => false,
    }
}

fn fold(letter: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let narrow = match letter {
        '！'..='～' => char::from_u32(letter as u32 - FULL_WIDTH_OFFSET).unwrap_or(letter),
        _ => letter,
    };
    narrow.to_lowercase().next().unwrap_or(narrow)
}
