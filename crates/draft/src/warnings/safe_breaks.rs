//! The places in a paragraph where a sentence has ended and nothing is left open, so that what
//! stands on one side can be read without the other.

/// After one of these, markup may run to the end of the paragraph.
const MARKUP: [char; 6] = ['>', '<', '`', '$', '\\', '%'];
/// No abbreviation ends in this many small letters.
const FULL_WORD: usize = 4;

/// In order. Where there is any doubt there is no break, which only means more reading.
pub fn safe_breaks(paragraph: &str) -> Vec<usize> {
    let (mut breaks, mut awaited) = (Vec::new(), Vec::new());
    for (at, mark) in paragraph.char_indices() {
        if matches!(mark, 'a'..='z' | ' ' | '\u{4E00}'..='\u{9FFF}') {
            continue;
        }
        let (before, after) = (&paragraph[..at], &paragraph[at + mark.len_utf8()..]);
        let after_a_word = || before.ends_with(|c: char| c.is_ascii_alphanumeric());
        let after_a_stop = || before.ends_with(['。', '．', '！', '？']);
        match mark {
            '\'' | '’'
                if after_a_word() && after.starts_with(|c: char| c.is_ascii_alphabetic()) => {}
            _ if awaited.last() == Some(&mark) => _ = awaited.pop(),
            // Scanned and retyped books open with one form of the mark and close with the other.
            '"' | '”' if matches!(awaited.last(), Some('"' | '”')) && after_a_stop() => {
                awaited.pop();
            }
            '\'' if after_a_word() => {}
            _ if MARKUP.contains(&mark) => break,
            '。' | '．' | '！' | '？' if awaited.is_empty() => {
                breaks.extend(after.starts_with(char::is_alphabetic).then(|| at + mark.len_utf8()));
            }
            '.' | '!' | '?' if awaited.is_empty() => {
                let letters = before.bytes().rev().take_while(u8::is_ascii_lowercase);
                let next = after.strip_prefix([' ', '\n']).unwrap_or_default();
                if letters.take(FULL_WORD).count() == FULL_WORD
                    && next.starts_with(char::is_uppercase)
                {
                    breaks.push(paragraph.len() - next.len());
                }
            }
            _ => awaited.extend(closer(mark)),
        }
    }
    breaks
}

fn closer(mark: char) -> Option<char> {
    Some(match mark {
        '"' | '\'' | '＂' => mark,
        '“' => '”',
        '„' => '“',
        '‘' => '’',
        '「' => '」',
        '『' => '』',
        '«' => '»',
        '《' => '》',
        '(' => ')',
        '（' => '）',
        '[' => ']',
        '{' => '}',
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` marks each break.
    #[track_caller]
    fn check(marked: &str) {
        let expected = marked.match_indices('|').zip(0..).map(|((at, _), earlier)| at - earlier);
        assert_eq!(safe_breaks(&marked.replace('|', "")), Vec::from_iter(expected));
    }

    #[test]
    fn there_is_no_safe_break_inside_a_quotation_a_link_or_a_name() {
        check("下雪了。|他说：“走吧。天黑了。”便走了。|好");
        check("‘I don’t mind. Come along,’ said Mr. Lee, twice. |Then");
        check("It rained. |See [this thing. That](a) there. |So");
        check("他说：“走吧．\"便走了．|好");
        check("> It rained. Then it stopped.");
    }
}
