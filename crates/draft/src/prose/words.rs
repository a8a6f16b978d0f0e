//! Tells a match that is the word that was sought from one that only has its letters.

use std::ops::Range;

use icu_segmenter::WordSegmenter;

use super::fold::{CharKind, plain_mark, units};
use super::layout::{line_at, parts_blocks};
use crate::outline::is_chapter_title;
use crate::script::{is_han, is_invisible};

const APOSTROPHES: [char; 2] = ['\'', '’'];
/// What may follow a word after an apostrophe and leave it the same word.
const CLITICS: [&str; 6] = ["s", "d", "ll", "m", "re", "ve"];
/// Characters that are common words by themselves, and so may well stand beside a name.
const FREE: &str = "的了着著过過在是有和与與跟及或也就都还還又才只却卻便不没沒把被给給对對向从從比为為让讓\
                    叫说說道问問答想看听聽笑哭走来來去到要会會能吗嗎呢吧啊这這那很";
/// How many Chinese characters are read on each side of a match.
const AROUND: usize = 6;
/// A match of so many characters is taken for one word, whether or not the dictionary has it.
const LONGEST_NAME: usize = 4;

/// Whether the range neither begins nor ends inside a word. Al is whole in `Al’s`, and not in
/// `Alice`; 王明 is whole in `王明说`, and not in `国王明天`.
pub fn is_whole_word(text: &str, range: &Range<usize>) -> bool {
    // Whoever asks for an apostrophe means it wherever it stands.
    let found = &text[range.clone()];
    (found.starts_with(APOSTROPHES) || !is_inside_a_word(text, range.start))
        && (found.ends_with(APOSTROPHES) || !is_inside_a_word(text, range.end))
        && is_whole_in_chinese(text, range)
}

/// Whether a match of `quote` is a whole word whose marks join and part as those of the quotation
/// do. `well—known` is not `well-known`.
pub fn is_same_word(text: &str, range: &Range<usize>, quote: &str) -> bool {
    let found = &text[range.clone()];
    is_whole_word(text, range) && (found == quote || joining(found) == joining(quote))
}

/// Whether a match runs from a heading, an item or a row into the next line, as `quote` does not.
pub fn crosses_blocks(text: &str, range: &Range<usize>, quote: &str) -> bool {
    let parts = |(at, _): (usize, &str)| {
        let end = range.start + at;
        let (line, next) = (&text[line_at(text, end)], &text[line_at(text, end + 1)]);
        parts_blocks(line, next) || is_chapter_title(line) || is_chapter_title(next)
    };
    !quote.trim().contains('\n') && text[range.clone()].match_indices('\n').any(parts)
}

/// Of a script that puts spaces between its words.
pub fn is_letter(c: char) -> bool {
    c.is_alphanumeric() && !is_han(c)
}

fn is_inside_a_word(text: &str, at: usize) -> bool {
    let is_accent = |c| matches!(c, '\u{300}'..='\u{36F}');
    let before = text[..at].trim_end_matches(|c| is_invisible(c) || is_accent(c));
    let after = text[at..].trim_start_matches(is_invisible);
    let mark_after = after.chars().next().map(|mark| (before, mark, &after[mark.len_utf8()..]));
    let mark_before = before.char_indices().next_back().map(|(at, it)| (&before[..at], it, after));
    let is_clitic = |(_, mark, rest): &(&str, char, &str)| {
        let ending = rest.split(|c| !is_letter(c)).next().unwrap_or_default();
        APOSTROPHES.contains(mark) && CLITICS.iter().any(|it| it.eq_ignore_ascii_case(ending))
    };
    (before.ends_with(is_letter) && after.starts_with(is_letter))
        || mark_after.filter(|it| !is_clitic(it)).is_some_and(joins)
        || mark_before.is_some_and(joins)
}

/// Whether a mark makes one word of what stands on its two sides.
fn joins((before, mark, after): (&str, char, &str)) -> bool {
    let between = |is: fn(char) -> bool| before.ends_with(is) && after.starts_with(is);
    // French drops a vowel before a word that stays itself: l’Amérique.
    let elides = || {
        let word = before.rsplit(|c| !is_letter(c)).next().unwrap_or_default();
        ["l", "d", "qu"].contains(&word)
    };
    match mark {
        '_' => between(is_letter),
        '\'' | '’' => between(is_letter) && !elides(),
        '.' | ',' | ':' => between(|c| c.is_ascii_digit()),
        _ => false,
    }
}

/// For each dash or stop, whether it is within a word, as a hyphen or a decimal point is.
fn joining(words: &str) -> Vec<bool> {
    let marks = units(words).filter(|unit| unit.kind == CharKind::Mark);
    let is_within = |range: Range<usize>| {
        let (before, mark, after) =
            (&words[..range.start], &words[range.clone()], &words[range.end..]);
        let digit = |c: char| c.is_ascii_digit();
        match plain_mark(mark) {
            '-' => Some(
                matches!(mark, "-" | "\u{2010}" | "\u{2011}" | "–" | "－" | "−")
                    && !before.ends_with(' ')
                    && !after.starts_with(' '),
            ),
            '.' | ',' | ':' => {
                Some(mark.is_ascii() && before.ends_with(digit) && after.starts_with(digit))
            }
            _ => None,
        }
    };
    marks.filter_map(|unit| is_within(unit.range)).collect()
}

/// No dictionary has every name, so a match is also whole where the text reads better with it as a word.
fn is_whole_in_chinese(text: &str, range: &Range<usize>) -> bool {
    let word = text[range.clone()].replace(|c: char| c.is_whitespace() || c == '>', "");
    let run = |chars: &mut dyn Iterator<Item = char>, goes_on: bool| -> usize {
        chars.take(AROUND).take_while(|&c| goes_on && is_han(c)).map(char::len_utf8).sum()
    };
    let lead = run(&mut text[..range.start].chars().rev(), word.starts_with(is_han));
    let trail = run(&mut text[range.end..].chars(), word.ends_with(is_han));
    if lead + trail == 0 {
        return true;
    }
    let (before, after) = (&text[range.start - lead..range.start], &text[range.end..][..trail]);
    let whole = [before, &word, after].concat();
    let breaks = word_breaks(&whole);

    let free = |c: Option<char>| c.filter(|&c| FREE.contains(c)).map_or(0, char::len_utf8);
    let (start, end) = (lead, lead + word.len());
    let starts = [start, start - free(before.chars().next_back())];
    let ends = [end, end + free(after.chars().next())];
    // The fewer words, and the fewer characters stranded, the likelier a reading.
    let cost = |text: &str| -> usize {
        let breaks = word_breaks(text);
        let words = breaks.windows(2).map(|pair| &text[pair[0]..pair[1]]);
        words.map(|it| if it.chars().count() == 1 && !FREE.contains(it) { 3 } else { 2 }).sum()
    };
    let own = || if (2..=LONGEST_NAME).contains(&word.chars().count()) { 2 } else { cost(&word) };
    [starts, ends].iter().all(|edge| edge.iter().any(|at| breaks.contains(at)))
        || cost(before) + own() + cost(after) < cost(&whole)
}

fn word_breaks(text: &str) -> Vec<usize> {
    // A segmenter cannot be shared between threads.
    thread_local!(static SEGMENTER: WordSegmenter = WordSegmenter::new_dictionary());
    SEGMENTER.with(|segmenter| segmenter.segment_str(text).collect())
}
