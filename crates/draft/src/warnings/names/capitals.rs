//! Names in Latin letters, which have a capital. So has the first word of any sentence.

use memchr::memmem;

use super::{Name, Odds};
use crate::prose::sentence;
use crate::warnings::lexicon::{Class, Term};
use crate::warnings::revision::Side;

/// Few names end in these, and many words do.
const ENDINGS: &[&str] = &[
    "ly", "ing", "ed", "tion", "sion", "ment", "ness", "ity", "ism", "ance", "ence", "ship", "ure",
    "age", "ogy", "ful", "ous", "ive", "less",
];
const OF_A_PLACE: &[&str] = &["an", "ese", "ish", "i", "ch"];
/// These have a capital for other reasons.
const NO_NAMES: &[Class] =
    &[Class::Common, Class::Pronoun, Class::Title, Class::Month, Class::Weekday];
/// How many other uses of a word are looked at.
const USES: usize = 8;

/// `nearby` is the draft around `side`, which may show how a sentence's first word is written elsewhere.
pub fn names(side: &Side, nearby: &str) -> Vec<Name> {
    let (mut names, mut at) = (Vec::<Name>::new(), 0);
    let has_capital = |term: &Term| term.is_lettered() && term.has_capital(side.text);
    for range in &side.sentences {
        at += side.terms[at..].partition_point(|term| term.range.start < range.start);
        let terms = side.terms_in(range);
        let is_title_case = !sentence::ends(&side.text[range.clone()])
            && terms.iter().all(|term| !term.is_word() || !term.is_content() || has_capital(term));
        for (index, term) in terms.iter().enumerate().filter(|(_, term)| has_capital(term)) {
            let is_short = term.text.starts_with("i'") || term.text.len() == 1 || term.text == "ok";
            if is_short || term.is_any(NO_NAMES) {
                continue;
            }
            let before = &terms[..index];
            let title = match before {
                [.., title] if title.is(Class::Title) && has_capital(title) => 1,
                [.., title, stop] if title.is(Class::Title) && stop.text == "." => 2,
                _ => 0,
            };
            let odds = match title > 0 || !(is_title_case || is_first(side.text, before, term)) {
                true => Some(Odds::Sure),
                false => first_word(side.text, term, &terms[index + 1..], nearby)
                    .filter(|&odds| !is_title_case || odds == Odds::Sure),
            };
            let Some(odds) = odds else { continue };
            let key = term.words().collect::<Vec<_>>().join(" ");
            match names.last_mut().filter(|last| last.terms.end == at + index && index > 0) {
                Some(last) => {
                    (last.terms.end, last.odds) = (at + index + 1, odds.max(last.odds));
                    last.key = format!("{} {key}", last.key);
                }
                None => names.push(Name { terms: at + index - title..at + index + 1, key, odds }),
            }
        }
    }
    names
}

/// Whether any word would have a capital here: it opens a sentence, a line, a speech or a cell.
fn is_first(text: &str, before: &[Term], term: &Term) -> bool {
    let last = before.iter().rev().find(|it| !matches!(it.text.as_str(), "*" | "_" | "["));
    last.is_none_or(|last| {
        (!last.is_word() && !matches!(last.text.as_str(), "," | ";" | "&"))
            || text.get(last.range.end..term.range.start).is_some_and(|gap| gap.contains('\n'))
    })
}

fn first_word(text: &str, term: &Term, after: &[Term], nearby: &str) -> Option<Odds> {
    let written = text[term.range.clone()].trim_end_matches("'s").trim_end_matches("’s");
    let uses = |word: &str| {
        let is_whole = |&at: &usize| {
            !nearby[..at].ends_with(char::is_alphanumeric)
                && !nearby[at + word.len()..].starts_with(char::is_alphanumeric)
        };
        memmem::find_iter(nearby.as_bytes(), word).take(USES).filter(is_whole).collect::<Vec<_>>()
    };
    let follows_a_word = |at: &usize| {
        let line = nearby[..*at].strip_suffix(' ').unwrap_or_default();
        line.ends_with(|c: char| c.is_lowercase() || c == ',')
    };
    if term.is(Class::Person) || uses(written).iter().any(follows_a_word) {
        return Some(Odds::Sure);
    }
    let word = written.to_lowercase();
    let is_plural =
        word.strip_suffix('s').is_some_and(|stem| !stem.ends_with(['a', 'i', 'o', 'u']));
    // No verb comes after a verb: "Will came", "Rose opened".
    if term.is(Class::Verb)
        && after.first().is_some_and(|it| it.is(Class::Verb) || it.text.ends_with("ed"))
    {
        return Some(Odds::Likely);
    }
    let is_ordinary = term.is_listed()
        || (word.len() > 5 && ENDINGS.iter().any(|ending| word.ends_with(ending)))
        || !uses(&word).is_empty();
    if is_ordinary {
        return None;
    }
    // Few nouns but names can be the subject of a verb with no "the".
    let is_verb = |next: &Term| {
        next.is_any(&[Class::Verb, Class::Says, Class::Source])
            || next.text.ends_with("ed")
            || (next.text.ends_with('s') && next.is_content())
    };
    let is_subject = term.text.ends_with("'s")
        || written.chars().skip(1).any(char::is_uppercase)
        || after.iter().find(|next| !next.text.ends_with("ly")).is_some_and(is_verb);
    Some(if is_subject && !is_plural { Odds::Likely } else { Odds::Possible })
}

/// "United States" and "US", or "Japan" and "Japanese".
pub fn is_same(a: &str, b: &str) -> bool {
    let stands_for = |short: &str, long: &str| {
        let initials = long.split(' ').filter_map(|word| word.chars().next());
        long.contains(' ') && initials.eq(short.chars())
    };
    let is_of = |adjective: &str, place: &str| {
        let is_adjective = |word: &str| OF_A_PLACE.iter().any(|ending| word.ends_with(ending));
        let shared = adjective.bytes().zip(place.bytes()).take_while(|(a, b)| a == b).count();
        is_adjective(adjective) && adjective.len() > place.len() && shared >= 4.max(place.len() - 1)
    };
    a.is_ascii() && (stands_for(a, b) || stands_for(b, a) || is_of(a, b) || is_of(b, a))
}
