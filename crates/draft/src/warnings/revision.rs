//! Pairs each run of changed sentences with what it became, and reads both.

use std::collections::HashSet;
use std::ops::Range;

use super::fact::Fact;
use super::lexicon::{Class, Term, terms};
use super::passage::Passage;
use super::{figures, markup, quotations};
use crate::prose::Syntax;
use crate::prose::diff::Comparison;
use crate::prose::fold::Kind;
use crate::prose::reading::Reading;
use crate::prose::sentence;

pub struct Revision<'a> {
    pub passage: &'a Passage<'a>,
    pub old: Side<'a>,
    pub new: Side<'a>,
}

/// Whole sentences. Offsets are in the passage.
pub struct Side<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
    pub terms: Vec<Term>,
    pub facts: Vec<Fact>,
    pub sentences: Vec<Range<usize>>,
    /// The sentences that have no counterpart on the other side: cut ones, or new ones.
    unmatched: Vec<Range<usize>>,
}

/// Translations are left out.
pub fn revisions<'a>(passage: &'a Passage<'a>, syntax: Syntax) -> Vec<Revision<'a>> {
    let groups = Comparison::of(passage.old, &passage.new).sentences();
    let old = sides(
        passage.old,
        syntax,
        passage.starts_draft,
        groups.iter().map(|group| group.whole.old.clone()),
    );
    let new = sides(
        &passage.new,
        syntax,
        passage.starts_draft,
        groups.iter().map(|group| group.whole.new.clone()),
    );
    let mut revisions = Vec::new();
    for (mut old, mut new) in old.into_iter().zip(new) {
        if language(&old.terms).zip(language(&new.terms)).is_none_or(|(from, to)| from == to) {
            (old.unmatched, new.unmatched) = (old.unmatched_in(&new), new.unmatched_in(&old));
            revisions.push(Revision { passage, old, new });
        }
    }
    revisions
}

/// A fact that spans several of `ranges`, as a quotation may, goes to the first.
fn sides(
    text: &str,
    syntax: Syntax,
    starts_draft: bool,
    ranges: impl Iterator<Item = Range<usize>>,
) -> Vec<Side<'_>> {
    let reading = Reading::of(text, syntax, starts_draft);
    let (mut facts, prose) = markup::extract(text);
    let terms = terms(&prose);
    facts.extend(figures::extract(text, &terms));
    facts.extend(quotations::extract(&reading));
    facts.sort_by_key(|fact| fact.range.start);
    let tokens = &reading.tokens;
    let starts: Vec<_> = (0..=tokens.len())
        .filter(|&at| sentence::starts_at(tokens, at))
        .map(|at| tokens.start(at))
        .collect();

    let (mut facts, mut terms) = (facts.into_iter().peekable(), terms.into_iter().peekable());
    let side = |range: Range<usize>| {
        let facts = std::iter::from_fn(|| facts.next_if(|fact| fact.range.start < range.end));
        let terms = std::iter::from_fn(|| terms.next_if(|term| term.range.start < range.end));
        let bounds = &starts[starts.partition_point(|&at| at < range.start)..];
        Side {
            text,
            terms: terms.filter(|term| term.range.start >= range.start).collect(),
            facts: facts.filter(|fact| fact.range.end > range.start).collect(),
            sentences: bounds
                .windows(2)
                .take_while(|pair| pair[0] < range.end)
                .map(|pair| pair[0]..pair[1])
                .collect(),
            unmatched: Vec::new(),
            range,
        }
    };
    ranges.map(side).collect()
}

impl Side<'_> {
    pub fn is_unmatched(&self, range: &Range<usize>) -> bool {
        let next = self.unmatched.partition_point(|sentence| sentence.end <= range.start);
        self.unmatched.get(next).is_some_and(|sentence| sentence.start <= range.start)
    }

    pub fn terms_in(&self, range: &Range<usize>) -> &[Term] {
        let rest = &self.terms[self.terms.partition_point(|term| term.range.start < range.start)..];
        &rest[..rest.partition_point(|term| term.range.start < range.end)]
    }

    pub fn vocabulary(&self) -> HashSet<&str> {
        self.terms.iter().flat_map(|term| term.text.split(' ')).collect()
    }

    fn unmatched_in(&self, other: &Side) -> Vec<Range<usize>> {
        if self.sentences.len() <= other.sentences.len()
            && self.terms.len() <= 4 * other.terms.len()
        {
            return Vec::new();
        }
        let known = other.vocabulary();
        let is_strange = |sentence: &&Range<usize>| {
            let content = self.terms_in(sentence).iter().filter(|term| term.is_content());
            let shared = content.clone().filter(|term| known.contains(term.text.as_str())).count();
            // A footnote mark after the last stop is no sentence.
            known.is_empty() || (4 * shared < content.count() && 2 * shared < known.len())
        };
        self.sentences.iter().filter(is_strange).cloned().collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Chinese,
    Japanese,
    English,
    Other,
}

fn language(terms: &[Term]) -> Option<Language> {
    let count = |test: fn(&Term) -> bool| terms.iter().filter(|term| test(term)).count();
    let han = count(|term| term.kind == Kind::Han);
    let words = count(|term| term.kind == Kind::Letter && !term.has_digits());
    let kana = count(|term| term.text.starts_with(|c| matches!(c, 'ぁ'..='ヿ')));
    let foreign = count(|term| {
        term.kind == Kind::Letter && (term.is(Class::Foreign) || !term.text.is_ascii())
    });
    if han + words == 0 {
        None
    } else if han >= words {
        Some(if 5 * kana > han { Language::Japanese } else { Language::Chinese })
    } else if foreign > 1 && foreign > 2 * count(|term| term.is(Class::Common)) {
        Some(Language::Other)
    } else {
        Some(Language::English)
    }
}
