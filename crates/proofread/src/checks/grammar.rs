//! Runs the chosen rules of Harper, and cuts what they find down to the words that change.

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::LazyLock;

use harper_core::linting::{Lint, LintGroup, Suggestion};
use harper_core::spell::FstDictionary;
use harper_core::{Dialect, Document};
use parking_lot::Mutex;

use super::{Context, spelling};
use crate::english::Word;
use crate::paragraph::{Fix, Paragraph};
use crate::rules::RULES;

/// One serves both varieties, which differ over none of the chosen rules.
static LINTER: LazyLock<Mutex<LintGroup>> = LazyLock::new(|| {
    let mut linter = LintGroup::new_curated(FstDictionary::curated(), Dialect::American);
    linter.set_all_rules_to(Some(false));
    for rule in RULES.grammar.iter().flat_map(|group| &group.rules) {
        debug_assert!(linter.contains_key(rule), "Harper has no rule called {rule}");
        linter.config.set_rule_enabled(rule, true);
    }
    Mutex::new(linter)
});

/// A misspelt word is left to `spelling`, and one of the writer's dictionary is left alone.
pub fn check(context: &Context) -> Vec<Fix> {
    let Context { paragraph, runs, english, .. } = context;
    let misspelt = LazyCell::new(|| spelling::check(context));
    let is_spared = |Fix { range, .. }: &Fix| {
        let is_personal = |word: &Word| word.range == *range && english.speller.is_personal(word);
        misspelt.iter().any(|it| it.range.start < range.end && range.start < it.range.end)
            || runs.iter().flat_map(|run| &run.words).any(is_personal)
    };
    let fixes = runs.iter().flat_map(|run| lint(paragraph, run.range.clone()));
    fixes.filter(|fix| !is_spared(fix)).collect()
}

fn lint(paragraph: &Paragraph, run: Range<usize>) -> Vec<Fix> {
    let text = paragraph.text(run.clone()).replace('’', "'");
    let chars: Vec<char> = text.chars().collect();
    let document = Document::new_plain_english_curated(&text);
    let mut lints = LINTER.lock().organized_lints(&document);
    lints.retain(|_, lints| !lints.is_empty());

    let mut fixes = Vec::new();
    for group in &RULES.grammar {
        let found = lints.iter().filter(|(rule, _)| group.rules.contains(*rule));
        for (range, wordings) in found.flat_map(|it| it.1).filter_map(|lint| trim(lint, &chars)) {
            let range = run.start + range.start..run.start + range.end;
            fixes.push(Fix { range, wordings, reason: &group.reason, is_certain: false });
        }
    }
    fixes
}

/// The range and its wordings, without the words at either end that every wording keeps.
fn trim(lint: &Lint, text: &[char]) -> Option<(Range<usize>, Vec<String>)> {
    let old = text.get(lint.span.start..lint.span.end)?;
    let wording = |suggestion: &Suggestion| match suggestion {
        Suggestion::ReplaceWith(new) => new.clone(),
        Suggestion::InsertAfter(more) => [old, more].concat(),
        Suggestion::Remove => Vec::new(),
    };
    let mut new: Vec<Vec<char>> = lint.suggestions.iter().map(wording).collect();
    new.retain(|new| new != old);
    new.dedup();

    let shortest = new.iter().map(Vec::len).min()?.min(old.len().checked_sub(1)?);
    let is_edge = |word: &[char], at: usize| {
        at == 0 || at == word.len() || word[at - 1] == ' ' || word[at] == ' '
    };
    let keeps_start = |&n: &usize| {
        is_edge(old, n) && new.iter().all(|new| new.starts_with(&old[..n]) && is_edge(new, n))
    };
    let start = (0..=shortest).rfind(keeps_start)?;
    let keeps_end = |&n: &usize| {
        let kept = &old[old.len() - n..];
        is_edge(old, old.len() - n)
            && new.iter().all(|new| new.ends_with(kept) && is_edge(new, new.len() - n))
    };
    let end = (0..=shortest - start).rfind(keeps_end)?;
    let wordings = new.iter().map(|new| new[start..new.len() - end].iter().collect()).collect();
    Some((lint.span.start + start..lint.span.end - end, wordings))
}
