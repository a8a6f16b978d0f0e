//! The symbol fonts, which draw shapes of their own in the places of letters.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Marks the place of a symbol that has no Unicode character.
pub(crate) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

const FIRST_PLACE: u32 = 0x21;
/// Word may move a font's places up to here, in the private use area.
const PRIVATE: u32 = 0xF000;

static FONTS: LazyLock<HashMap<&str, Vec<char>>> = LazyLock::new(|| {
    let lines = include_str!("../../../assets/word/symbol-fonts.txt").lines();
    let fonts = lines.filter_map(|line| line.split_once('\t'));
    fonts.flat_map(|(names, all)| names.split(' ').map(|it| (it, all.chars().collect()))).collect()
});

#[derive(Clone, Copy)]
pub(crate) struct SymbolFont(&'static [char]);

impl SymbolFont {
    /// None for a font of letters.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        FONTS.get(&*name).map(|shapes| Self(shapes))
    }

    /// A character that it has no place for is drawn in another font, and stays as it is.
    pub fn shows(self, c: char) -> char {
        let shape = |place: u32| match place.checked_sub(FIRST_PLACE) {
            Some(index) => self.0.get(index as usize).copied().unwrap_or(UNKNOWN),
            None => ' ',
        };
        match u32::from(c) {
            _ if c.is_whitespace() || c.is_control() => c,
            place @ ..=0xFF => shape(place),
            code if is_moved_up(c) => shape(code - PRIVATE),
            _ => match *encoding_rs::WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).0 {
                [place] if shape(place.into()) != UNKNOWN => shape(place.into()),
                _ => c,
            },
        }
    }
}

pub(crate) fn is_moved_up(c: char) -> bool {
    (PRIVATE..=PRIVATE + 0xFF).contains(&c.into())
}
