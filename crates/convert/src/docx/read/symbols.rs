//! The characters of the symbol fonts, which put their own shapes in the places of letters.

/// From place 0x20, and from place 0xA1.
const SYMBOL_LOW: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑";

/// `code` is in hexadecimal, and may be moved up into the private use area.
pub(super) fn character(font: &str, code: &str) -> Option<char> {
    let code = u32::from_str_radix(code, 16).ok()?;
    let place = (code & 0xFF) as usize;
    match font.to_lowercase().as_str() {
        "symbol" if place > 0xA0 => SYMBOL_HIGH.chars().nth(place - 0xA1),
        "symbol" => SYMBOL_LOW.chars().nth(place.checked_sub(0x20)?),
        "wingdings" => wingding(place),
        "wingdings 2" => [(0x50, '✓'), (0x52, '☑'), (0xA3, '☐')]
            .into_iter()
            .find(|(known, _)| *known == place)
            .map(|(_, c)| c),
        "wingdings 3" | "webdings" => None,
        _ => char::from_u32(code).filter(|c| !('\u{E000}'..='\u{F8FF}').contains(c)),
    }
}

/// Those that AutoCorrect puts in, and the usual bullets and boxes.
fn wingding(place: usize) -> Option<char> {
    Some(match place {
        0x4A => '☺',
        0x4B => '😐',
        0x4C => '☹',
        0x6C | 0x9F => '•',
        0x6E | 0xA7 => '■',
        0x6F | 0xA8 => '☐',
        0xAB => '★',
        0xD8 => '➢',
        0xDF | 0xE7 => '←',
        0xE0 | 0xE8 => '→',
        0xF3 => '⇔',
        0xFB => '✗',
        0xFC => '✓',
        0xFD => '☒',
        0xFE => '☑',
        _ => return None,
    })
}
