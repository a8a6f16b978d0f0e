//! The forms of punctuation that a draft uses, and the form that a new mark should take.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Syntax;
use super::fold::{CharKind, plain_mark};
use super::punctuation::Punctuation;

/// Opening and closing double marks, then opening and closing single ones.
type Quotes = [&'static str; 4];
const STRAIGHT: Quotes = ["\"", "\"", "'", "'"];
const CURLY: Quotes = ["“", "”", "‘", "’"];
const CORNER: Quotes = ["「", "」", "『", "』"];
const TEX: Quotes = ["``", "''", "`", "'"];
const GUILLEMETS: Quotes = ["«", "»", "‹", "›"];

const DASHES: &[&str] = &["—", "——", "--", "---"];
const ELLIPSES: &[&str] = &["…", "……", "..."];
const FULL_WIDTH: &[&str] = &["，", "。", "：", "；", "！", "？", "（", "）"];

/// Counts of the ways in which a draft does one thing.
#[derive(Default)]
pub struct Tally<T>(BTreeMap<T, usize>);

impl<T: Ord + Copy> Tally<T> {
    pub fn add(&mut self, way: T) {
        *self.0.entry(way).or_default() += 1;
    }

    /// A tie goes to the greatest, which among marks is the typographic one.
    pub fn usual(&self) -> Option<T> {
        self.0.iter().max_by_key(|(_, count)| **count).map(|(way, _)| *way)
    }
}

#[derive(Default)]
struct Habits {
    quotes: Tally<Quotes>,
    /// Speech is in double marks, not in single ones as British books have it.
    double_first: Tally<bool>,
    dash: Tally<&'static str>,
    ellipsis: Tally<&'static str>,
}

#[derive(Default)]
pub struct Marks {
    is_tex: bool,
    latin: Habits,
    chinese: Habits,
    curly_apostrophe: Tally<bool>,
    full_width: Tally<bool>,
    /// Some books end their Chinese sentences with `．`.
    dotted_stop: Tally<bool>,
    spaced_dash: Tally<bool>,
}

impl Marks {
    pub fn of(punctuation: &Punctuation, syntax: Syntax) -> Self {
        let mut marks = Marks { is_tex: syntax == Syntax::Tex, ..Marks::default() };
        let tex = marks.is_tex.then_some(TEX);
        for index in (0..punctuation.tokens.len()).filter(|&index| !punctuation.is_verbatim(index))
        {
            let token = punctuation.tokens.get(index);
            if punctuation.tokens.kind(index) == CharKind::Letter && token.contains(['\'', '’']) {
                marks.curly_apostrophe.add(token.contains('’'));
            }
            let Some(mark) = punctuation.tokens.mark(index) else { continue };
            if is_inner_dash(punctuation, index) {
                marks.spaced_dash.add(!punctuation.tokens.gap(index).is_empty());
            }
            let habits =
                if punctuation.is_chinese(index) { &mut marks.chinese } else { &mut marks.latin };
            let families = [STRAIGHT, CURLY, CORNER, GUILLEMETS].into_iter().chain(tex);
            let known = |forms: &[&'static str]| forms.iter().copied().find(|form| *form == token);
            match mark {
                '"' | '\'' if punctuation.opens(index) => {
                    if !punctuation.is_nested(index) && token != "'" {
                        habits.double_first.add(mark == '"');
                    }
                    let opened = families.filter(|quotes| [quotes[0], quotes[2]].contains(&token));
                    opened.for_each(|it| habits.quotes.add(it));
                }
                '-' if let Some(dash) = known(DASHES) => habits.dash.add(dash),
                '…' if let Some(dots) = known(ELLIPSES) => habits.ellipsis.add(dots),
                ',' | '.' | ':' | ';' | '!' | '?' if is_chinese_mark(punctuation, index) => {
                    marks.full_width.add(!token.is_ascii());
                    if mark == '.' && !token.is_ascii() {
                        marks.dotted_stop.add(token == "．");
                    }
                }
                _ => {}
            }
        }
        marks
    }

    /// How the draft would write this token.
    pub fn form<'a>(&self, punctuation: &Punctuation<'a>, index: usize) -> Cow<'a, str> {
        let token = punctuation.tokens.get(index);
        match punctuation.tokens.kind(index) {
            CharKind::Letter if token.contains(['\'', '’']) && !punctuation.is_verbatim(index) => {
                match self.apostrophe() {
                    Some(apostrophe) => token.replace(['\'', '’'], apostrophe).into(),
                    None => token.into(),
                }
            }
            CharKind::Mark if !punctuation.is_verbatim(index) => {
                self.mark(punctuation, index).unwrap_or(token).into()
            }
            _ => token.into(),
        }
    }

    /// Whether the draft has spaces around such a dash. In LaTeX, `--` also joins two names.
    pub fn spaces_dash(&self, dash: &str) -> Option<bool> {
        self.spaced_dash.usual().filter(|_| !(self.is_tex && dash == "--"))
    }

    /// Whether this is how LaTeX wants a quotation mark or a dash typed, whatever the draft's habit.
    pub fn is_tex_form(&self, mark: &str) -> bool {
        self.is_tex && ["``", "''", "--", "---"].contains(&mark)
    }

    /// Whether writing a mark as `wanted` breaks with the draft in a way that no model drifts into:
    /// to corner brackets or guillemets, or to full width where the draft has none.
    pub fn is_restyling(&self, quoted: &str, wanted: &str) -> bool {
        let is_special = |mark| [CORNER, GUILLEMETS].as_flattened().contains(&mark);
        let widens = widen(quoted) == Some(wanted);
        (is_special(wanted) && !is_special(quoted))
            || (widens && self.full_width.usual() == Some(false))
    }

    fn apostrophe(&self) -> Option<&'static str> {
        let curly =
            self.curly_apostrophe.usual().or_else(|| Some(self.latin.quotes.usual()? == CURLY))?;
        Some(if curly { "’" } else { "'" })
    }

    fn mark(&self, punctuation: &Punctuation, index: usize) -> Option<&'static str> {
        let tokens = &punctuation.tokens;
        let (token, chinese) = (tokens.get(index), punctuation.is_chinese(index));
        let habits = if chinese { &self.chinese } else { &self.latin };
        let full_width = chinese && self.full_width.usual() != Some(false);
        let widened = || widen(token).filter(|_| full_width);
        let after_number =
            tokens.get(index.wrapping_sub(1)).ends_with(|c: char| c.is_ascii_digit());
        match tokens.mark(index)? {
            _ if self.is_tex_form(token) => None,
            // It may close a quotation that a backtick opened.
            '\'' if self.is_tex && token == "'" && punctuation.opener(index).is_none() => None,
            // Feet and inches.
            '"' | '\'' if after_number && punctuation.opener(index).is_none() => None,
            '\'' if punctuation.opener(index).is_none() && !chinese => self.apostrophe(),
            mark @ ('"' | '\'') => {
                let implied = match chinese {
                    true => full_width.then_some(CURLY).filter(|_| token.is_ascii()),
                    false => self.curly_apostrophe.usual().filter(|&curly| curly).map(|_| CURLY),
                };
                // LaTeX prints every straight mark as a closing one.
                let is_right = |quotes: &Quotes| !(self.is_tex && *quotes == STRAIGHT);
                let quotes = habits.quotes.usual().or(implied).filter(is_right)?;
                let british =
                    !chinese && quotes == CURLY && habits.double_first.usual() == Some(false);
                let single = if british { !punctuation.is_nested(index) } else { mark == '\'' };
                Some(quotes[2 * usize::from(single) + usize::from(!punctuation.opens(index))])
            }
            '-' if DASHES.contains(&token) => {
                let is_option = token == "--"
                    && !tokens.gap(index).is_empty()
                    && tokens.gap(index + 1).is_empty();
                let is_range =
                    after_number && tokens.get(index + 1).starts_with(|c: char| c.is_ascii_digit());
                let implied = (full_width && token.is_ascii()).then_some("——");
                habits.dash.usual().or(implied).filter(|_| !is_option && !is_range)
            }
            '…' => habits.ellipsis.usual().or(full_width.then_some("……")),
            '(' | ')' => {
                let opener = punctuation.opener(index)?;
                let after_han = tokens.kind(opener.wrapping_sub(1)) == CharKind::Han;
                widened().filter(|_| after_han || punctuation.is_beside_han(opener))
            }
            '.' if is_chinese_mark(punctuation, index)
                && self.dotted_stop.usual() == Some(true) =>
            {
                Some("．")
            }
            _ => widened().filter(|_| is_chinese_mark(punctuation, index)),
        }
    }
}

/// The full-width form of an ASCII mark.
fn widen(mark: &str) -> Option<&'static str> {
    FULL_WIDTH.iter().copied().find(|wide| mark.chars().eq([plain_mark(wide)]))
}

/// Whether the token is a dash between two words of an English sentence.
pub fn is_inner_dash(punctuation: &Punctuation, index: usize) -> bool {
    let tokens = &punctuation.tokens;
    let is_word = |at: usize| {
        tokens.kind(at) == CharKind::Letter && !tokens.get(at).starts_with(char::is_numeric)
    };
    DASHES.contains(&tokens.get(index))
        && is_word(index.wrapping_sub(1))
        && is_word(index + 1)
        && !(punctuation.starts_line(index) || punctuation.starts_line(index + 1))
        && !(punctuation.is_chinese(index) || punctuation.is_verbatim(index))
}

/// Whether a comma, stop or the like belongs to a Chinese sentence, not to Latin words within one.
fn is_chinese_mark(punctuation: &Punctuation, index: usize) -> bool {
    let tokens = &punctuation.tokens;
    let previous = index.wrapping_sub(1);
    let after_latin = tokens.kind(previous) == CharKind::Letter;
    let joined = tokens.gap(index + 1).is_empty();
    let digit = |c: char| c.is_ascii_digit();
    let between_digits =
        tokens.get(previous).ends_with(digit) && tokens.get(index + 1).starts_with(digit);
    if between_digits && joined && tokens.get(index).is_ascii() {
        return false;
    }
    let next = tokens.get(index + 1);
    if tokens.get(index) == "." {
        // After a Latin word it may abbreviate or number, unless it ends the paragraph's last word.
        let is_last = punctuation.starts_line(index + 1) && tokens.get(previous).len() > 1;
        let starts_a_name = joined && tokens.kind(index + 1) == CharKind::Letter;
        if starts_a_name || (after_latin && (!is_last || punctuation.starts_line(previous))) {
            return false;
        }
    }
    let pair = (tokens.get(index), next);
    let is_symbol = matches!(pair, (":" | ";", ")" | "-" | "/" | "\\" | ":") | (":" | "!", "="));
    if is_symbol && joined {
        return false;
    }
    punctuation.is_chinese(index)
        && (punctuation.is_beside_han(index) || punctuation.starts_line(index + 1))
}
