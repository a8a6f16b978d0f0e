//! Finds the facts that have a fixed shape: formulas, links, footnotes, citations and dates in digits.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::WarningKind::{self, Citation, Date, Footnote, Formula, Link};
use super::fact::Fact;
use super::lexicon::{Class, terms};

/// Makes facts of a match, or none if it is not what it seemed.
type Reader = fn(WarningKind, &Captures) -> Vec<Fact>;

const YEAR: &str = r"(?:1[5-9]|20)[0-9]{2}[a-z]?";
const AUTHOR: &str = r"([A-ZÀ-Þ][A-Za-zÀ-ž-]+|[一-鿿]{2}?)(?:\s+et\s+al\.?|等人?)?(?:['’]s)?";

/// In order: what one shape matches is hidden from the later ones.
static SHAPES: LazyLock<Vec<(WarningKind, Regex, Reader)>> = LazyLock::new(|| {
    let environment = r"\{(?:equation|align|gather|multline|eqnarray|displaymath)\*?\}";
    let shapes: [(WarningKind, &str, Reader); 14] = [
        (Formula, &format!(r"(?s)\\begin{environment}(.*?)\\end{environment}"), whole),
        // In "$5-$10" a digit follows the second sign.
        (
            Formula,
            r"\$\$([^$]+)\$\$|\$([^$\s](?:[^$\n]*[^$\s\\])?)\$(?-u:\B)|\\\((.*?)\\\)|(?s:\\\[(.*?)\\\])",
            whole,
        ),
        (
            Link,
            r"\]\(<?((?:[^()\s>]|\([^()\s]*\))+)|\[\[([^\[\]|\n]+)|\]\[([A-Za-z][^\[\]\n]*)\]",
            whole,
        ),
        (
            Link,
            r"((?:https?://|ftp://|www\.|doi:)(?:[!#-&*-;=?-Z_a-z~]|\([0-9A-Za-z_]*\))*[0-9A-Za-z/=_#])",
            whole,
        ),
        (Link, r"([0-9A-Za-z._+-]+@[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)+)", whole),
        (Footnote, r"\[\^([^\[\]\s]+)\]|\\(footnote)|(\^)\[|([①-⑳])", whole),
        (
            Citation,
            r"\\(?:[A-Za-z]*cite[a-z]*|(?:eq|auto|page|[cC])?ref)\*?(?:\[[^\]\n]*\])*\{([^{}]*)\}",
            listed,
        ),
        (Citation, r"@([A-Za-z][0-9A-Za-z_]*(?:[:.-][0-9A-Za-z_]+)*)", whole),
        (Citation, r"[\[［【]([0-9]{1,3}(?:\s*[,，–-]\s*[0-9]{1,3})*)[\]］】]", listed),
        (Citation, &format!(r"{AUTHOR}\s*[(（]({YEAR})[)）,:，]"), author_and_year),
        (
            Citation,
            &format!(r"{AUTHOR}[,，]?\s*({YEAR})(?:[,:，][^()（）;；\n]{{0,16}})?[)）;；]"),
            author_and_year,
        ),
        (Date, r"(?-u:\b)([0-9]{4})[-/.]([01]?[0-9])[-/.]([0-3]?[0-9])(?-u:\b)", date),
        (Date, r"(?-u:\b)([0-3]?[0-9])[-/.]([0-3]?[0-9])[-/.]([0-9]{4})(?-u:\b)", date),
        (Link, r"\\(?:url|href|includegraphics)(?:\[[^\]\n]*\])?\{([^{}\s]+)\}", whole),
    ];
    shapes.into_iter().map(|(kind, shape, reader)| (kind, pattern(shape), reader)).collect()
});

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are fixed, and tested")
}

/// The facts, and the text with spaces in their place and in that of list numbers and entities.
pub fn extract(text: &str) -> (Vec<Fact>, String) {
    static NO_FIGURES: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?m)^[ >]*[0-9]{1,3}(?:[.)] |、)|&#?[0-9a-z]+;"));
    let (mut facts, mut rest) = (Vec::new(), text.to_owned());
    if is_bare(text) {
        return (facts, rest);
    }
    for (kind, shape, reader) in SHAPES.iter() {
        let found: Vec<_> =
            shape.captures_iter(&rest).flat_map(|captures| reader(*kind, &captures)).collect();
        found
            .chunk_by(|a, b| a.range == b.range)
            .for_each(|shared| blank(&mut rest, shared[0].range.clone()));
        facts.extend(found);
    }
    NO_FIGURES.find_iter(text).for_each(|found| blank(&mut rest, found.range()));
    (facts, rest)
}

/// Most prose has none of the signs that the patterns need, and they are slow to build.
fn is_bare(text: &str) -> bool {
    !text.contains(|c| matches!(c, '0'..='9' | '①'..='⑳' | '\\' | '$' | '[' | ']' | '@' | '&'))
        && !["://", "www.", "doi:"].iter().any(|opening| text.contains(opening))
}

fn blank(text: &mut String, range: Range<usize>) {
    text.replace_range(range.clone(), &" ".repeat(range.len()));
}

fn groups<'a>(captures: &Captures<'a>) -> Vec<regex::Match<'a>> {
    captures.iter().skip(1).flatten().collect()
}

fn whole(kind: WarningKind, captures: &Captures) -> Vec<Fact> {
    let fact = |group: regex::Match| {
        let range = if kind == Link { group.range() } else { captures.get_match().range() };
        let key: String = group.as_str().split_whitespace().collect();
        // The stop after a displayed formula belongs to the sentence.
        Fact::new(kind, range, key.trim_end_matches(['.', ',']))
    };
    groups(captures).into_iter().map(fact).collect()
}

/// A fact for each source, so that "[1-3]" is "[1], [2], [3]".
fn listed(kind: WarningKind, captures: &Captures) -> Vec<Fact> {
    let keys = |item: &str| {
        let ends = item
            .split_once(['-', '–'])
            .map(|(from, to)| (from.trim().parse::<u16>(), to.trim().parse::<u16>()));
        match ends {
            Some((Ok(from), Ok(to))) if from < to && to - from < 30 => {
                (from..=to).map(|n| n.to_string()).collect()
            }
            _ => vec![item.trim().to_owned()],
        }
    };
    let range = captures.get_match().range();
    captures[1]
        .split([',', '，'])
        .flat_map(keys)
        .map(|key| Fact::new(kind, range.clone(), key))
        .collect()
}

fn author_and_year(kind: WarningKind, captures: &Captures) -> Vec<Fact> {
    let (matched, author, year) = (captures.get_match(), &captures[1], &captures[2]);
    if terms(author)
        .iter()
        .any(|term| term.is(Class::Month) || (term.is(Class::Common) && author.is_ascii()))
    {
        return Vec::new();
    }
    // A page after the year is left to be read as a number.
    let end = captures.get(2).map_or(matched.end(), |year| year.end());
    let closed = matched.end() - end <= '）'.len_utf8() && matched.as_str().contains(['(', '（']);
    vec![Fact::new(
        kind,
        matched.start()..if closed { matched.end() } else { end },
        format!("{author} {year}"),
    )]
}

/// Which part of "3/4/2021" is the month is left open.
fn date(kind: WarningKind, captures: &Captures) -> Vec<Fact> {
    let details = if captures[1].len() == 4 { ["", "month", "day"] } else { [""; 3] };
    let part = |(group, detail): (regex::Match, &str)| Fact {
        detail: detail.to_owned(),
        ..Fact::new(kind, captures.get_match().range(), group.as_str().trim_start_matches('0'))
    };
    groups(captures).into_iter().zip(details).map(part).collect()
}
