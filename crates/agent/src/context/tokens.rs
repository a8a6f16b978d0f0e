//! A cautious guess at how many tokens a text takes. It runs high, above all for Chinese.

/// In tenths of a token.
fn weight(character: char) -> usize {
    match character.len_utf8() {
        1 if character.is_ascii_digit() => 10,
        1 => 3,
        2 => 7,
        3 => 15,
        _ => 30,
    }
}

pub fn estimate(text: &str) -> usize {
    text.chars().map(weight).sum::<usize>().div_ceil(10)
}

/// The longest start of `text` that fits `tokens`.
pub fn fit(text: &str, tokens: usize) -> &str {
    let mut used = 0;
    let over = text.char_indices().find(|&(_, character)| {
        used += weight(character);
        used > tokens * 10
    });
    over.map_or(text, |(at, _)| &text[..at])
}

/// `text`, or as much as fits `tokens` and an ellipsis.
pub fn shorten(text: &str, tokens: usize) -> String {
    let start = fit(text, tokens);
    if start.len() == text.len() { text.into() } else { format!("{}…", start.trim_end()) }
}

/// The first of `lines` that fit `tokens` together, then a count of those left out.
pub fn list(lines: impl Iterator<Item = String>, total: usize, tokens: usize) -> String {
    let mut used = 0;
    let mut shown: Vec<_> = lines
        .take_while(|line| {
            used += estimate(line) + 1;
            used <= tokens
        })
        .collect();
    if shown.len() < total {
        shown.push(format!("…and {} more", total - shown.len()));
    }
    shown.join("\n")
}

/// The most that one tool result or one selection may take: a fifth of the window, and on a large
/// window no more than a few chapters, since every later turn pays for it again.
pub fn share(window: u32) -> usize {
    (window as usize / 5).min(30_000)
}
