//! What kind of character this is, and how much room it takes.

use std::collections::HashMap;
use std::sync::LazyLock;

/// The characters in which the two Chinese scripts differ.
static SCRIPTS: LazyLock<Scripts> = LazyLock::new(|| {
    let mut scripts = Scripts::default();
    let lines = include_str!("traditional.txt").lines().filter(|line| !line.starts_with('#'));
    let (shared, pairs): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with('='));
    let mut chars = pairs.iter().flat_map(|line| line.chars()).filter(|&c| c != ' ');
    while let Some((traditional, simplified)) = chars.next().zip(chars.next()) {
        scripts.simplified.insert(traditional, simplified);
        scripts.leaning.extend([(traditional, 1), (simplified, -1)]);
    }
    shared.iter().flat_map(|line| line.chars()).for_each(|c| _ = scripts.leaning.remove(&c));
    scripts
});

#[derive(Default)]
struct Scripts {
    simplified: HashMap<char, char>,
    /// 1 for a character that only Traditional Chinese uses, and -1 for one that only Simplified does.
    leaning: HashMap<char, isize>,
}

/// The Simplified form of a Traditional character, or else the character itself. It is for comparing
/// words, not for converting text: the right form can depend on the word.
pub fn simplified(c: char) -> char {
    if is_han(c) { SCRIPTS.simplified.get(&c).copied().unwrap_or(c) } else { c }
}

/// Whether more of its characters are only Traditional than are only Simplified.
pub fn is_traditional(text: &str) -> bool {
    text.chars().filter(|&c| is_han(c)).filter_map(|c| SCRIPTS.leaning.get(&c)).sum::<isize>() > 0
}

/// A letter of a script that puts no spaces between words: Chinese, and Japanese kana.
pub fn is_han(c: char) -> bool {
    matches!(c, '\u{4E00}'..='\u{9FFF}' | '\u{3400}'..='\u{4DBF}' | '\u{2E80}'..='\u{2FDF}' | '々' | '〇'
        | '\u{3041}'..='\u{30FF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}')
}

/// Chinese or Japanese writing, or one of their marks: it fills a square, and so brings its own
/// spacing. Korean is left out, because it puts spaces between its words.
pub fn is_wide(c: char) -> bool {
    matches!(c, '\u{4E00}'..='\u{9FFF}' | '\u{2E80}'..='\u{312F}' | '\u{3190}'..='\u{4DBF}'
        | '\u{F900}'..='\u{FAFF}' | '\u{FE10}'..='\u{FE1F}' | '\u{FE30}'..='\u{FE6F}'
        | '\u{FF01}'..='\u{FF9F}' | '\u{FFE0}'..='\u{FFE6}' | '\u{20000}'..='\u{3FFFF}')
}

/// A mark that both Chinese and English use, and that is full-width only in Chinese.
pub fn is_shared_mark(c: char) -> bool {
    matches!(c, '“' | '”' | '‘' | '’' | '…' | '—' | '·')
}

/// Soft hyphens, zero-width spaces and joiners, direction marks and variation selectors.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE00}'..='\u{FE0F}'
        | '\u{FEFF}' | '\u{E0100}'..='\u{E01EF}')
}

/// Whether a line break between these two reads as nothing, not as a space.
pub fn joins_tightly(before: char, after: char) -> bool {
    let chinese = |c| is_wide(c) || is_shared_mark(c);
    chinese(before) && chinese(after) && (is_wide(before) || is_wide(after))
}

/// What a line break between two texts reads as: a space, or nothing in Chinese.
pub fn joint(before: &str, after: &str) -> &'static str {
    let sides = before.chars().next_back().zip(after.chars().next());
    if sides.is_some_and(|(before, after)| joins_tightly(before, after)) { "" } else { " " }
}

pub fn columns(text: &str) -> usize {
    let of = |c| match c {
        '\u{300}'..='\u{36F}' | '\r' => 0,
        c if is_wide(c) => 2,
        _ => 1,
    };
    text.chars().map(of).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_chinese_scripts_are_told_apart_and_compare_alike() {
        for (traditional, simple) in
            [("這裡沒有渡船。", "这里没有渡船。"), ("皇后好像壞著", "皇后好像坏着")]
        {
            assert!(is_traditional(traditional) && !is_traditional(simple));
            assert_eq!(traditional.chars().map(simplified).collect::<String>(), simple);
        }
        assert!(!is_traditional("乾隆的著作, in English"));
    }
}
