//! Which of the signs that someone typed in a LaTeX draft are meant to be printed.

use std::collections::HashSet;

use super::{is_literal, tokens};
use crate::prose::Syntax;
use crate::prose::layout::line_at;
use crate::reading::{Part, Reading};
use crate::script::is_wide;

pub const SIGNS: [char; 6] = ['%', '$', '&', '#', '_', '^'];
/// An environment that a package or the author defines holds cells, math or code if its name has one of these.
const NOT_PROSE: &str =
    "tabu tblr array align matri cases split eqn math tikz axis algo code listing";
/// A figure after one of these is its number, and no rate.
const NUMBERED: &str = "chapter section table figure fig equation eq theorem lemma page step part";

/// The offsets of each `% $ & # _` that needs a backslash before it, in order. `text` is whole
/// paragraphs of a draft as they are to read, and `is_new` says which of its bytes were just typed.
/// Comments, math, cells, arguments and addresses keep their signs.
pub fn signs_to_escape(text: &str, is_new: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut signs = signs_in_prose(text, is_new);
    signs.retain(|&at| !text[at..].starts_with('^'));
    signs
}

/// A `%` or a `$` decides how what follows it is read, so those are settled first.
pub fn signs_in_prose(text: &str, is_new: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut signs = percentages(text, &is_new);
    signs.extend(prices(&masked(text, &signs), &is_new));
    signs.extend(others(&masked(text, &signs), &is_new));
    signs.sort_unstable();
    signs
}

/// The text with a sign that LaTeX only prints at each of these places.
fn masked(text: &str, places: &[usize]) -> String {
    let mut text = text.to_owned();
    places.iter().for_each(|&at| text.replace_range(at..=at, "+"));
    text
}

fn percentages(text: &str, is_new: &impl Fn(usize) -> bool) -> Vec<usize> {
    let signs = tokens(text).filter(|&(at, token)| token == "%" && is_new(at));
    let mut signs: Vec<_> = signs.map(|(at, _)| at).collect();
    let reading = Reading::of(&masked(text, &signs), Syntax::Tex);
    let mut comment_end = 0;
    signs.retain(|&at| {
        let span = reading.at(at);
        if at < comment_end || span.is_some_and(|span| is_literal(text, span)) {
            return false;
        }
        let line = line_at(text, at);
        let (before, after) = (&text[line.start..at], text[at + 1..line.end].trim_end());
        let is_sign = match span.map(|span| span.part) {
            Some(Part::Address) => true,
            // A definition's lines end with one, to keep spaces out.
            Some(Part::Command | Part::Preamble) if after.is_empty() => false,
            _ => is_percentage(before, after),
        };
        if !is_sign {
            comment_end = text[at..].find('\n').map_or(text.len(), |end| at + end);
        }
        is_sign
    });
    signs
}

/// Whether a `%` between these parts of a line is a percentage, rather than the start of a comment.
fn is_percentage(before: &str, after: &str) -> bool {
    let is_figure = |c: char| c.is_numeric() || "一二三四五六七八九十百".contains(c);
    let tight = before.trim_end_matches("\\,").trim_end_matches('~');
    let loose = before.trim_end_matches('}').trim_end_matches([' ', '$']);
    let lead = loose.trim_end_matches(is_figure);
    let figures = &loose[lead.len()..];
    let is_year = figures.len() == 4 && figures.is_ascii();
    let label = lead.trim_end_matches(|c: char| c.is_ascii_digit() || " ~.".contains(c));
    let label = label.rsplit([' ', '{']).next().unwrap_or_default();
    let is_label = lead.ends_with(|c: char| c.is_ascii_alphabetic() || ":_".contains(c))
        || NUMBERED.split(' ').any(|it| it.eq_ignore_ascii_case(label));
    let goes_on = after.starts_with([')', ']', '}', ',', '.', ';', '）', '，', '。', '；', '、'])
        || after.starts_with(" of ")
        || after.starts_with(" &");
    let ends_sentence = after.ends_with(['.', '?', '!', '。']) || after.contains(". ");
    let may_be_a_rate = !figures.is_empty() && !is_year && !is_label;
    tight.ends_with(is_figure)
        || (goes_on && !before.trim().is_empty() && !before.trim_end().ends_with('.'))
        || (may_be_a_rate && (ends_sentence || after.starts_with(is_wide)))
}

/// A `$` before a figure is a price unless the next one in its paragraph can close it.
fn prices(text: &str, is_new: &impl Fn(usize) -> bool) -> Vec<usize> {
    let reading = Reading::of(text, Syntax::Tex);
    let is_read = |at| !reading.at(at).is_some_and(|span| is_literal(text, span));
    let signs: Vec<_> = tokens(text).filter(|&(at, it)| it == "$" && is_read(at)).collect();
    let before_figure = |at: usize| text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let mut prices = Vec::new();
    for paragraph in signs.chunk_by(|(a, _), (b, _)| !text[*a..*b].contains("\n\n")) {
        let mut in_math = false;
        for (index, &(at, _)) in paragraph.iter().enumerate() {
            let closes = |&(next, _): &(usize, &str)| {
                let opens = text[..next].ends_with([' ', '\n', '(', '~'])
                    && text[next + 1..].starts_with(|c: char| c.is_alphabetic() || c == '\\');
                // As in $3\times$5, where no price could begin.
                let body = &text[at + 1..next];
                let name = body.trim_end().trim_end_matches(|c: char| c.is_ascii_alphabetic());
                let ends_formula = name.ends_with('\\') || body.ends_with(char::is_numeric);
                (ends_formula || !before_figure(next)) && !opens
            };
            let is_closed = paragraph.get(index + 1).is_some_and(closes);
            if !in_math && is_new(at) && before_figure(at) && !is_closed {
                prices.push(at);
            } else {
                in_math = !in_math;
            }
        }
    }
    prices
}

fn others(text: &str, is_new: &impl Fn(usize) -> bool) -> Vec<usize> {
    let reading = Reading::of(text, Syntax::Tex);
    let is_prose = |at: usize, sign: &str| {
        let line = &text[line_at(text, at)];
        let is_in_a_name = text[..at].ends_with(char::is_alphabetic)
            && text[at + 1..].starts_with(char::is_alphabetic);
        let span = reading.at(at);
        let start = span.map_or(at, |span| span.range.start);
        match span.map(|span| span.part) {
            Some(Part::Table) => sign == "&" && is_in_a_name && line.contains(" & "),
            // Rows may be in a file of their own.
            None if sign == "&" => is_in_a_name || !line.trim_end().ends_with("\\\\"),
            None => true,
            Some(Part::Identifier) if text[start..].starts_with('{') => {
                text[..start].ends_with("\\texttt")
            }
            Some(Part::Identifier | Part::Address) => {
                !text[..start].ends_with("url{") && !text[..start].ends_with("href{")
            }
            _ => false,
        }
    };
    let (mut open, mut paragraph) = (Vec::new(), 0);
    let (mut signs, mut authors) = (Vec::new(), HashSet::new());
    for (at, token) in tokens(text) {
        match token {
            "\n" => paragraph += usize::from(text[at + 1..].starts_with('\n')),
            "&" | "#" | "_" | "^" if is_prose(at, token) && open.last() != Some(&true) => {
                if is_new(at) {
                    signs.push((at, (paragraph, token)));
                } else {
                    authors.insert((paragraph, token));
                }
            }
            _ if token.starts_with("\\begin{") => {
                let is_named = NOT_PROSE.split(' ').any(|name| token.contains(name));
                let is_known = reading.at(at).is_some_and(|span| span.part == Part::Table);
                open.push(open.last() == Some(&true) || (is_named && !is_known));
            }
            _ if token.starts_with("\\end{") => drop(open.pop()),
            _ => {}
        }
    }
    // Where the author has the same sign bare, some command of theirs gives it a meaning.
    signs.into_iter().filter(|(_, kind)| !authors.contains(kind)).map(|(at, _)| at).collect()
}
