//! The one matcher behind Find, the search across drafts and the model's Search.
//!
//! Finding is generous, so that nothing is overlooked. Replacing takes only the exact hits, unless
//! the writer picks others.

use std::ops::Range;

use serde::Deserialize;
use ts_rs::TS;

use crate::prose::fold::{Case, CharKind, fold, unfold, units};
use crate::prose::{Syntax, crosses_blocks, is_same_word, is_whole_word, occurrences, spared_by};
use crate::reading::Reading;

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize, TS)]
pub struct Query {
    pub words: String,
    pub match_case: bool,
    pub whole_word: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hit {
    pub range: Range<usize>,
    /// The same word in the same letter case, and no piece of a link, a command or the like.
    pub is_exact: bool,
}

impl Query {
    /// In any letter case, and inside longer words too.
    pub fn of(words: &str) -> Self {
        Self { words: words.to_owned(), ..Self::default() }
    }

    /// In order, and disjoint. Words are found whatever the form of their marks or the wrapping of
    /// lines. A query of marks and spaces alone is about their form, and is found as typed.
    pub fn places(&self, text: &str) -> Vec<Range<usize>> {
        if !self.words.contains(char::is_alphanumeric) {
            return occurrences(text, &self.words);
        }
        let case = if self.match_case { Case::Keep } else { Case::Ignore };
        let found = occurrences(&fold(text, case), &fold(&self.words, case));
        let (before, after) = self.edges();
        let mut places: Vec<Range<usize>> = Vec::new();
        for range in unfold(text, case, &found) {
            let free = places.last().map_or(0, |last| last.end).min(range.start);
            if text[free..range.start].ends_with(before)
                && text[range.end..].starts_with(after)
                && !crosses_blocks(text, &range, &self.words)
                && (!self.whole_word || is_whole_word(text, &range))
            {
                places.push(range.start - before.len()..range.end + after.len());
            }
        }
        places
    }

    /// The `places`, each with whether it is safe to replace unseen.
    pub fn hits(&self, text: &str, syntax: Syntax) -> Vec<Hit> {
        let places = self.places(text);
        if places.is_empty() {
            return Vec::new();
        }
        let (reading, key) = (Reading::of(text, syntax), fold(&self.words, Case::Keep));
        let has_letters = self.words.contains(char::is_alphanumeric);
        let is_exact = |range: &Range<usize>| {
            let found = &text[range.clone()];
            (found == self.words || fold(found, Case::Keep) == key)
                && (!has_letters || is_same_word(text, range, &self.words))
                && spared_by(text, &reading, range).is_none()
        };
        places.into_iter().map(|range| Hit { is_exact: is_exact(&range), range }).collect()
    }

    /// The spaces around the words, which folding drops.
    fn edges(&self) -> (&str, &str) {
        let words = &self.words;
        let mut solid =
            units(words).filter(|unit| unit.kind != CharKind::Gap).map(|unit| unit.range);
        let first = solid.next().unwrap_or_default();
        (&words[..first.start], &words[solid.last().unwrap_or(first).end..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Exact hits go in «», and the others in ‹›.
    #[track_caller]
    fn check(query: &Query, syntax: Syntax, marked: &str) {
        let mut text = marked.replace(['«', '»', '‹', '›'], "");
        for Hit { range, is_exact } in query.hits(&text.clone(), syntax).into_iter().rev() {
            text.insert(range.end, if is_exact { '»' } else { '›' });
            text.insert(range.start, if is_exact { '«' } else { '‹' });
        }
        assert_eq!(text, marked, "{query:?}");
    }

    #[test]
    fn words_are_found_in_any_form_and_across_a_wrap_but_never_across_a_heading() {
        for (words, marked) in [
            ("It's", "So «It’s» late, and ‹it's› dark."),
            ("你好，世界", "«你好，\n世界»。\n\n# 你好，\n世界\n\n你好，\n\n世界"),
            ("你好，世界", "«你好，\r\n世界»。\r\n\r\n## 你好，\r\n世界"),
            ("night ferry", "> the «night\n> ferry»\n\n- night\n- ferry\n\nnight\n# ferry"),
            ("the café", "‹The CAFÉ›, «the\ncafe\u{301}»"),
            ("a.c (\\n", "abc «a.c (\\n»"),
        ] {
            check(&Query::of(words), Syntax::Markdown, marked);
        }
    }

    #[test]
    fn marks_alone_and_the_spaces_around_words_are_found_as_typed() {
        for (words, marked) in [
            (",", "好，a«,»b"),
            ("  ", "one\n\ntwo«  »b"),
            ("very ", "a «very »old boat, very."),
            (" no ", "a« no »no b"),
            ("", "nothing"),
        ] {
            check(&Query::of(words), Syntax::Markdown, marked);
        }
    }

    #[test]
    fn a_hit_is_exact_only_as_the_same_word_in_the_same_case_in_prose() {
        let markdown =
            "«Will»’s _«Will»_ ‹will› see Mr. ‹Will›oughby, [[‹Will›]] and ![](‹Will›.png).";
        check(&Query::of("Will"), Syntax::Markdown, markdown);
        check(&Query::of("王明"), Syntax::Plain, "国‹王明›天进城，«王明»说。");
        check(&Query::of("well-known"), Syntax::Plain, "«well-known», did ‹well—known› to all");
        check(&Query::of("node"), Syntax::Tex, "A «node». \\‹node› at $‹node›$");
    }

    #[test]
    fn a_search_can_be_kept_to_whole_words_and_to_letter_case() {
        let whole = |words| Query { whole_word: true, ..Query::of(words) };
        check(&whole("the"), Syntax::Markdown, "other theme _«the»_ ‹The›");
        check(&whole("AI"), Syntax::Markdown, "AIM 用«AI»写");
        check(&Query { match_case: true, ..whole("the") }, Syntax::Markdown, "«the» The");
    }
}
