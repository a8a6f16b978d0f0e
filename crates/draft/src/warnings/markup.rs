//! Finds the facts that have a fixed shape: formulas, links, footnotes, citations and dates in digits.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::WarningKind::{self, Citation, Date, Footnote, Formula, Link};
use super::fact::Fact;
use super::lexicon::{Class, Term, terms};
use crate::pattern::pattern;
use crate::reading::{Part, Reading, Span};

/// Makes facts of a match, or none if it is not what it seemed.
type Reader = fn(WarningKind, &Captures) -> Vec<Fact>;

const YEAR: &str = r"(?:1[5-9]|20)[0-9]{2}[a-z]?";
const AUTHOR: &str = r"([A-ZÀ-Þ][A-Za-zÀ-ž-]+|[一-鿿]{2}?)(?:\s+et\s+al\.?|等人?)?(?:['’]s)?";

/// The part of a draft that a shape must start in, or none for the running text.
type Shape<Pattern> = (Option<Part>, WarningKind, Pattern, Reader);

/// In order: what one shape matches is hidden from the later ones.
static SHAPES: LazyLock<Vec<Shape<Regex>>> = LazyLock::new(|| {
    let (target, command, citation) =
        (Some(Part::LinkTarget), Some(Part::Command), Some(Part::Citation));
    let options = r"\*?(?:\[[^\]\n]*\])*";
    let address = r"\]\(<?((?:[^()\s>]|\([^()\s]*\))+)|\]\[([A-Za-z][^\[\]\n]*)\]|\]: *(\S+)";
    let url = format!(r"\\(?:url|href|includegraphics){options}\{{([^{{}}\s]+)\}}");
    let keys =
        format!(r"\\[A-Za-z]+{options}\{{([^{{}}]*)\}}|@([0-9A-Za-z_]+(?:[:.-]+[0-9A-Za-z_]+)*)");
    let in_brackets =
        format!(r"{AUTHOR}[,，]?\s*({YEAR})(?:[,:，][^()（）;；\n]{{0,16}})?[)）;；]");
    let shapes: [Shape<&str>; 14] = [
        (target, Link, address, whole),
        (Some(Part::WikiLink), Link, r"\[\[([^\[\]|\n]+)", whole),
        (Some(Part::Tag), Link, r#"(?:href|src)=["']?([^"'\s>]+)"#, whole),
        (command, Link, &url, whole),
        (Some(Part::FootnoteMark), Footnote, r"\[\^([^\[\]]+)\]", whole),
        (command, Footnote, r"\\(footnote)", whole),
        (None, Footnote, r"(\^)\[|([①-⑳])", whole),
        (command, Citation, &format!(r"\\[A-Za-z]*ref{options}\{{([^{{}}]*)\}}"), listed),
        (citation, Citation, &keys, listed),
        (None, Citation, r"[\[［【]([0-9]{1,3}(?:\s*[,，–-]\s*[0-9]{1,3})*)[\]］】]", listed),
        (None, Citation, &format!(r"{AUTHOR}\s*[(（]({YEAR})[)）,:，]"), author_and_year),
        (None, Citation, &in_brackets, author_and_year),
        (None, Date, r"(?-u:\b)([0-9]{4})[-/.]([01]?[0-9])[-/.]([0-3]?[0-9])(?-u:\b)", date),
        (None, Date, r"(?-u:\b)([0-3]?[0-9])[-/.]([0-3]?[0-9])[-/.]([0-9]{4})(?-u:\b)", date),
    ];
    shapes.map(|(part, kind, shape, reader)| (part, kind, pattern(shape), reader)).into()
});

/// The facts, and the text with spaces in their place and in that of whatever no reader sees.
pub fn extract(text: &str, reading: &Reading) -> (Vec<Fact>, String) {
    static LIST_NUMBER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?m)^[ >]*[0-9]{1,3}(?:[.)] |、)"));
    let (mut facts, mut rest) = (Vec::new(), text.to_owned());
    for Span { range, part } in reading.spans() {
        let source = &text[range.clone()];
        match part {
            Part::Math => facts.push(Fact::new(Formula, range.clone(), formula(source))),
            Part::Address => {
                facts.push(Fact::new(Link, range.clone(), source.trim_matches(['<', '>'])))
            }
            Part::Comment | Part::Hidden | Part::Rule => {}
            Part::Escape if source.starts_with('&') => {}
            _ => continue,
        }
        blank(&mut rest, range.clone());
    }
    let is_marked_up = reading.spans().iter().any(|span| span.part == Part::Tag) || !is_bare(&rest);
    if !is_marked_up {
        return (facts, rest);
    }
    for (part, kind, shape, reader) in SHAPES.iter() {
        let is_in_place = |captures: &Captures| {
            let found = reading.part(captures.get_match().start());
            if part.is_some() { found == *part } else { found != Some(Part::Code) }
        };
        let matches = shape.captures_iter(&rest).filter(is_in_place);
        let found: Vec<_> = matches.flat_map(|captures| reader(*kind, &captures)).collect();
        let by_place = found.chunk_by(|a, b| a.range == b.range);
        by_place.for_each(|shared| blank(&mut rest, shared[0].range.clone()));
        facts.extend(found);
    }
    let tags =
        reading.spans().iter().filter(|span| span.part == Part::Tag).map(|span| span.range.clone());
    let numbers = LIST_NUMBER.find_iter(text).map(|found| found.range());
    tags.chain(numbers).for_each(|range| blank(&mut rest, range));
    (facts, rest)
}

/// Without its delimiters and spaces. The stop after a displayed formula belongs to the sentence.
fn formula(source: &str) -> String {
    let environment = source.strip_prefix("\\begin").and_then(|rest| rest.split_once('}'));
    let body = match environment {
        Some((_, rest)) => rest.rsplit_once("\\end").map_or(rest, |(body, _)| body),
        None => ["\\(", "\\)", "\\[", "\\]", "$"]
            .iter()
            .fold(source, |body, mark| body.trim_start_matches(mark).trim_end_matches(mark)),
    };
    body.split_whitespace().collect::<String>().trim_end_matches(['.', ',']).to_owned()
}

/// Most prose has none of the signs that the patterns need, and they are slow to build.
fn is_bare(text: &str) -> bool {
    !text.contains(|c| matches!(c, '0'..='9' | '①'..='⑳' | '\\' | '[' | ']' | '@'))
}

fn blank(text: &mut String, range: Range<usize>) {
    text.replace_range(range.clone(), &" ".repeat(range.len()));
}

fn groups<'a>(captures: &Captures<'a>) -> impl Iterator<Item = regex::Match<'a>> {
    captures.iter().skip(1).flatten()
}

fn whole(kind: WarningKind, captures: &Captures) -> Vec<Fact> {
    let fact = |group: regex::Match| {
        let range = if kind == Link { group.range() } else { captures.get_match().range() };
        Fact::new(kind, range, group.as_str().trim())
    };
    groups(captures).map(fact).collect()
}

/// A fact for each source, so that "[1-3]" is "[1], [2], [3]".
fn listed(kind: WarningKind, captures: &Captures) -> Vec<Fact> {
    let number = |end: &str| end.trim().parse::<u16>().ok();
    let ends = |item: &str| item.split_once(['-', '–']).map(|(a, b)| (number(a), number(b)));
    let keys = |item: &str| match ends(item) {
        Some((Some(from), Some(to))) if from < to && to - from < 30 => {
            (from..=to).map(|n| n.to_string()).collect()
        }
        _ => vec![item.trim().to_owned()],
    };
    let items = groups(captures).flat_map(|group| group.as_str().split([',', '，']));
    items.flat_map(keys).map(|key| Fact::new(kind, captures.get_match().range(), key)).collect()
}

fn author_and_year(kind: WarningKind, captures: &Captures) -> Vec<Fact> {
    let (matched, author, year) = (captures.get_match(), &captures[1], &captures[2]);
    let is_no_name =
        |term: &Term| term.is(Class::Month) || (term.is(Class::Common) && author.is_ascii());
    if terms(author).iter().any(is_no_name) {
        return Vec::new();
    }
    // A page after the year is left to be read as a number.
    let end = captures.get(2).map_or(matched.end(), |year| year.end());
    let closed = matched.end() - end <= '）'.len_utf8() && matched.as_str().contains(['(', '（']);
    let end = if closed { matched.end() } else { end };
    vec![Fact::new(kind, matched.start()..end, format!("{author} {year}"))]
}

/// Which part of "3/4/2021" is the month is left open.
fn date(kind: WarningKind, captures: &Captures) -> Vec<Fact> {
    let details = if captures[1].len() == 4 { ["", "month", "day"] } else { [""; 3] };
    let part = |(group, detail): (regex::Match, &str)| {
        let key = group.as_str().trim_start_matches('0');
        Fact::new(kind, captures.get_match().range(), key).with_detail(detail)
    };
    groups(captures).zip(details).map(part).collect()
}
