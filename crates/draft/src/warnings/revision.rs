//! Pairs each run of changed sentences with what it became, and reads both.

use std::collections::HashSet;
use std::ops::Range;

use super::dialogue::{self, DialogueDetector};
use super::fact::Fact;
use super::lexicon::{Class, Term, terms};
use super::region::Region;
use super::{WarningKind, figures, markup, quotations};
use crate::prose::diff::Comparison;
use crate::prose::punctuation::Punctuation;
use crate::prose::{Syntax, sentence};
use crate::ranges::holding;
use crate::reading::Part;

/// How many bytes on each side of a revision are searched for a name.
const SURROUNDINGS: usize = 8000;

pub struct Revision<'a> {
    pub region: &'a Region<'a>,
    /// Indexes into the changes of the Edit. There is at least one.
    pub changes: Range<usize>,
    /// That of the old side, or of the new if the old has no words.
    pub language: Option<Language>,
    pub old: Side<'a>,
    pub new: Side<'a>,
}

/// Whole sentences. Offsets are in the region.
pub struct Side<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
    pub terms: Vec<Term>,
    pub facts: Vec<Fact>,
    pub sentences: Vec<Range<usize>>,
    /// The sentences that have no counterpart on the other side: cut ones, or new ones.
    unmatched: Vec<Range<usize>>,
}

pub fn revisions<'a>(
    region: &'a Region<'a>,
    syntax: Syntax,
    detector: &mut DialogueDetector,
) -> Vec<Revision<'a>> {
    let groups = Comparison::of(region.old, &region.new).sentences();
    let read = |text| Contents::of(text, syntax, region.start == 0);
    let old = sides(read(region.old), groups.iter().map(|group| group.whole.old.clone()));
    let new = sides(read(&region.new), groups.iter().map(|group| group.whole.new.clone()));
    let revision = |(old, new): (Side<'a>, Side<'a>)| {
        let (from, to) = (language(&old.terms), language(&new.terms));
        let changes = region.changes_in(&old.range);
        let mut revision = Revision { region, changes, language: from.or(to), old, new };
        match from.zip(to) {
            Some((from, to)) if from != to => revision.keep_what_translates([from, to]),
            _ => {
                let Revision { old, new, .. } = &mut revision;
                (old.unmatched, new.unmatched) = (old.unmatched_in(new), new.unmatched_in(old));
                revision.drop_dialogue(detector);
            }
        }
        revision
    };
    old.into_iter().zip(new).map(revision).collect()
}

impl<'a> Revision<'a> {
    /// The accepted text around it.
    pub fn surroundings(&self) -> &'a str {
        let Region { draft, start, .. } = *self.region;
        let from = (start + self.old.range.start).saturating_sub(SURROUNDINGS);
        let to = start + self.old.range.start + SURROUNDINGS;
        &draft[draft.floor_char_boundary(from)..draft.floor_char_boundary(to)]
    }

    /// Figures and sources. Without terms, no other check finds anything.
    fn keep_what_translates(&mut self, languages: [Language; 2]) {
        let has_lists =
            languages.iter().all(|it| matches!(it, Language::English | Language::Chinese));
        for side in [&mut self.old, &mut self.new] {
            side.terms.clear();
            side.facts.retain(|fact| fact.kind != WarningKind::Quotation);
            for fact in side.facts.iter_mut().filter(|fact| fact.is_figure()) {
                let in_digits =
                    side.text[fact.range.clone()].contains(|c: char| c.is_ascii_digit());
                // One language says "both" or "they" where another counts to two.
                fact.loose |= !in_digits && (!has_lists || fact.key == "2");
                if !has_lists {
                    fact.key = fact.key.trim_start_matches(['~', '<', '>']).to_owned();
                    fact.detail.clear();
                }
            }
        }
    }

    /// The old side decides, if it quotes anything, so that a changed tag does not change the verdict.
    fn drop_dialogue(&mut self, detector: &mut DialogueDetector) {
        let is_quotation = |fact: &Fact| fact.kind == WarningKind::Quotation;
        let side = if self.old.facts.iter().any(is_quotation) { &self.old } else { &self.new };
        let offset = self.region.start + self.old.range.start;
        let mut quotations = side.facts.iter().filter(|fact| is_quotation(fact));
        if quotations.all(|fact| detector.is_dialogue(fact.voice, offset)) {
            self.old.facts.retain(|fact| !is_quotation(fact));
            self.new.facts.retain(|fact| !is_quotation(fact));
        }
    }
}

/// All that is read in a text, in order.
pub struct Contents<'a> {
    text: &'a str,
    pub facts: Vec<Fact>,
    terms: Vec<Term>,
    /// Of its sentences, and then its end.
    starts: Vec<usize>,
}

impl<'a> Contents<'a> {
    pub fn of(text: &'a str, syntax: Syntax, starts_draft: bool) -> Self {
        let marks = Punctuation::of(text, syntax, starts_draft);
        let (mut facts, rest) = markup::extract(text, &marks.reading);
        let mut terms = terms(&rest);
        facts.extend(figures::extract(text, &terms));
        facts.sort_by_key(|fact| fact.range.start);
        // A figure counts in code or a command, but a word there makes no claim.
        terms.retain(|term| {
            let part = marks.reading.part(term.range.start);
            part.is_none_or(|it| matches!(it, Part::Identifier | Part::Reference | Part::Table))
        });
        let mut quotations = quotations::extract(&marks, &rest);
        dialogue::attribute(text, &terms, &facts, &mut quotations);
        facts.extend(quotations);
        facts.sort_by_key(|fact| fact.range.start);
        let tokens = &marks.tokens;
        let starts = (0..=tokens.len()).filter(|&at| sentence::starts_at(tokens, at));
        Self { text, facts, terms, starts: starts.map(|at| tokens.start(at)).collect() }
    }
}

/// A fact that spans several of `ranges`, as a quotation may, goes to the first.
fn sides(
    Contents { text, facts, terms, starts }: Contents<'_>,
    ranges: impl Iterator<Item = Range<usize>>,
) -> Vec<Side<'_>> {
    let (mut facts, mut terms) = (facts.into_iter().peekable(), terms.into_iter().peekable());
    let side = |range: Range<usize>| {
        let facts = std::iter::from_fn(|| facts.next_if(|fact| fact.range.start < range.end));
        let terms = std::iter::from_fn(|| terms.next_if(|term| term.range.start < range.end));
        let bounds = &starts[starts.partition_point(|&at| at < range.start)..];
        let sentences = bounds.windows(2).map(|pair| pair[0]..pair[1]);
        Side {
            text,
            terms: terms.filter(|term| term.range.start >= range.start).collect(),
            facts: facts.filter(|fact| fact.range.end > range.start).collect(),
            sentences: sentences.take_while(|sentence| sentence.start < range.end).collect(),
            unmatched: Vec::new(),
            range,
        }
    };
    ranges.map(side).collect()
}

impl Side<'_> {
    pub fn is_unmatched(&self, range: &Range<usize>) -> bool {
        holding(&self.unmatched, range.start).is_some()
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
pub enum Language {
    Chinese,
    Japanese,
    English,
    Other,
}

fn language(terms: &[Term]) -> Option<Language> {
    let count = |test: fn(&Term) -> bool| terms.iter().filter(|term| test(term)).count();
    let han = count(|term| term.is_han());
    let words = count(|term| term.is_lettered() && !term.has_digits());
    let kana = count(|term| term.text.starts_with(|c| matches!(c, 'ぁ'..='ヿ')));
    let foreign =
        count(|term| term.is_lettered() && (term.is(Class::Foreign) || !term.text.is_ascii()));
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
