//! What kind of character this is, and how much room it takes.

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

pub fn columns(text: &str) -> usize {
    let of = |c| match c {
        '\u{300}'..='\u{36F}' | '\r' => 0,
        c if is_wide(c) => 2,
        _ => 1,
    };
    text.chars().map(of).sum()
}
