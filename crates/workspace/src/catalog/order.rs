//! Natural order for drafts: chapter 2 before chapter 10, and 第二章 before 第十章.

use unicode_normalization::UnicodeNormalization;

use crate::files::DraftPath;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order(Vec<Part>, String);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Slash,
    Number(u64),
    Letter(char),
}

impl Order {
    pub fn of(path: &DraftPath) -> Self {
        Self::by_stem(path.split_ending().0, path.as_str())
    }

    pub fn of_folder(path: &str) -> Self {
        Self::by_stem(path, path)
    }

    fn by_stem(stem: &str, path: &str) -> Self {
        let mut letters = stem.nfkd().flat_map(char::to_lowercase).peekable();
        let mut parts = Vec::new();
        while let Some(&letter) = letters.peek() {
            // 二十三 is read as twenty, held in `whole`, and three, still in `digits`.
            let (mut whole, mut digits) = (0_u64, None::<u64>);
            let mut numerals = 0;
            while let Some(value) = letters.peek().copied().and_then(numeral) {
                letters.next();
                numerals += 1;
                if value < 10 {
                    digits = Some(digits.unwrap_or(0).saturating_mul(10).saturating_add(value));
                } else {
                    whole = whole.saturating_add(digits.take().unwrap_or(1).saturating_mul(value));
                }
            }
            if numerals > 0 {
                parts.push(Part::Number(whole.saturating_add(digits.unwrap_or(0))));
            } else {
                letters.next();
                parts.push(if letter == '/' { Part::Slash } else { Part::Letter(letter) });
            }
        }
        Self(parts, path.to_string())
    }
}

fn numeral(letter: char) -> Option<u64> {
    let chinese = || "〇一二三四五六七八九".chars().position(|digit| digit == letter);
    match letter {
        '零' => Some(0),
        '十' => Some(10),
        '百' => Some(100),
        '千' => Some(1000),
        _ => letter.to_digit(10).map(u64::from).or_else(|| Some(chinese()? as u64)),
    }
}
