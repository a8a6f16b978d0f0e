//! Tells a story's dialogue, which is the writer's to change, from the quoted words of a source.
//!
//! The words that lead in to a quotation or follow it say which it is. Where they leave it open, the
//! quotations around it decide.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Range;

use super::WarningKind::{Citation, Footnote, Link, Quotation};
use super::fact::Fact;
use super::lexicon::{Class, Term};
use super::revision::Contents;
use crate::prose::fold::line_breaks;
use crate::prose::{Syntax, sentence};

/// How many terms on each side of a quotation may say whose it is.
const TAG: usize = 24;
/// A draft is judged in stretches of this many bytes, each with half as much on both sides.
const STRETCH: usize = 2000;

/// What a quotation's own sentence shows it to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    /// It has a citation, or a word such as "writes".
    Source,
    /// It is set as a block, or runs on in the writer's own sentence.
    Excerpt,
    /// Somebody named, or described, said it.
    Reported,
    /// He or she said it.
    Spoken,
    /// It asks, exclaims, addresses someone, or has no speaker.
    Talk,
    /// It was whispered, or the like.
    Story,
}

/// Gives each of `quotations`, which are in order, its voice. `others` are the other facts, in order.
pub fn attribute(text: &str, terms: &[Term], others: &[Fact], quotations: &mut [Fact]) {
    for index in 0..quotations.len() {
        let range = quotations[index].range.clone();
        let previous = quotations[..index].last();
        let free = previous.map_or(0, |it| it.range.end)
            ..quotations.get(index + 1).map_or(text.len(), |it| it.range.start);
        let tag = SpeechTag::of(text, terms, &range, free.clone());
        let sources = &others[others.partition_point(|fact| fact.range.start < tag.range.start)..];
        let is_cited = (sources.iter().take_while(|fact| fact.range.start < tag.range.end))
            .any(|fact| matches!(fact.kind, Citation | Footnote | Link));
        let goes_on = previous.filter(|_| !text[free.start..range.start].contains('\n'));
        let is_marked =
            text[range].starts_with(['"', '\'', '“', '‘', '「', '『', '«', '»', '„', '`', '＂']);
        quotations[index].voice = match (is_cited, is_marked) {
            (true, _) => Voice::Source,
            (false, false) => Voice::Excerpt,
            (false, true) => tag.voice(goes_on.map(|it| it.voice)),
        };
    }
}

/// A quotation with the rest of its sentence.
struct SpeechTag<'a> {
    range: Range<usize>,
    before: &'a [Term],
    quoted: &'a [Term],
    after: &'a [Term],
}

impl<'a> SpeechTag<'a> {
    /// `free` reaches to the quotations on both sides.
    fn of(text: &str, terms: &'a [Term], quotation: &Range<usize>, free: Range<usize>) -> Self {
        let at = |offset: usize| terms.partition_point(|term| term.range.start < offset);
        let (start, end) = (at(quotation.start), at(quotation.end));
        // Whether the sentence, or the paragraph, ends before the term at `index`.
        let breaks = |index: usize| {
            let (last, next) = (&terms[index - 1], &terms[index]);
            let gap = text.get(last.range.end..next.range.start).unwrap_or_default();
            let is_abbreviation = index > 1 && terms[index - 2].is(Class::Title);
            let stops = matches!(last.text.as_str(), "." | "!" | "?") && !is_abbreviation;
            let ends_line = line_breaks(gap) == 1 && sentence::ends(&text[..last.range.end]);
            stops || ends_line || line_breaks(gap) > 1
        };
        let (earliest, latest) =
            (at(free.start).max(start.saturating_sub(TAG)), at(free.end).min(end + TAG));
        let inner = |index: &usize| (1..terms.len()).contains(index);
        let first =
            (earliest..=start).rev().filter(inner).find(|&index| breaks(index)).unwrap_or(earliest);
        let last = (end..latest).filter(inner).find(|&index| breaks(index)).unwrap_or(latest);
        let from = terms.get(first).map_or(quotation.start, |term| term.range.start);
        SpeechTag {
            range: from..terms.get(last).map_or(text.len(), |term| term.range.start),
            before: &terms[first..start],
            quoted: &terms[start..end],
            after: &terms[end..last],
        }
    }

    /// `earlier` is the voice of the last quotation in the same paragraph.
    fn voice(&self, earlier: Option<Voice>) -> Voice {
        let words = || self.before.iter().chain(self.after);
        let has = |class| words().any(|term| term.is(class));
        let is_verb = |term: &Term| term.is_any(&[Class::Says, Class::Utters]);
        let runs_on = self.before.last().is_some_and(|it| it.is_word() && !is_verb(it));
        let is_signed =
            self.after.first().is_some_and(|it| it.text == "-") && !words().any(is_verb);
        let is_talk = (self.quoted.iter())
            .any(|term| term.is(Class::Address) || matches!(term.text.as_str(), "?" | "!"));
        let is_pronoun = |term: &Term| term.is(Class::Pronoun);
        let by_pronoun = [self.before, self.after].iter().any(|terms| {
            let says = |pair: &[Term]| pair.iter().any(is_pronoun) && pair.iter().any(is_verb);
            terms.first().is_some_and(is_pronoun) || terms.windows(2).any(says)
        });
        match earlier {
            _ if has(Class::Utters) && !has(Class::Source) => Voice::Story,
            _ if has(Class::Source) || is_signed => Voice::Source,
            _ if runs_on => Voice::Excerpt,
            Some(voice @ (Voice::Source | Voice::Story)) if !has(Class::Says) => voice,
            _ if is_talk => Voice::Talk,
            _ if has(Class::Says) && by_pronoun => Voice::Spoken,
            _ if has(Class::Says) => Voice::Reported,
            Some(voice @ (Voice::Reported | Voice::Spoken)) => voice,
            _ => Voice::Talk,
        }
    }
}

/// Whether each stretch of a draft quotes sources or tells a story, worked out when first asked.
pub struct DialogueDetector<'a> {
    draft: &'a str,
    syntax: Syntax,
    /// How the count of a story's quotations compares with that of sources'.
    stretches: HashMap<usize, Ordering>,
}

impl<'a> DialogueDetector<'a> {
    pub fn new(draft: &'a str, syntax: Syntax) -> Self {
        Self { draft, syntax, stretches: HashMap::new() }
    }

    /// Whether a quotation in this voice, at about this offset of the draft, is dialogue.
    pub fn is_dialogue(&mut self, voice: Voice, offset: usize) -> bool {
        match voice {
            Voice::Source | Voice::Excerpt => false,
            Voice::Reported => self.leaning(offset).is_gt(),
            Voice::Spoken | Voice::Talk => self.leaning(offset).is_ge(),
            Voice::Story => true,
        }
    }

    fn leaning(&mut self, offset: usize) -> Ordering {
        let (draft, stretch) = (self.draft, offset.min(self.draft.len()) / STRETCH);
        *self.stretches.entry(stretch).or_insert_with(|| {
            let from = draft.floor_char_boundary((stretch * STRETCH).saturating_sub(STRETCH / 2));
            let near =
                &draft[from..draft.floor_char_boundary((stretch + 1) * STRETCH + STRETCH / 2)];
            let line = near.find('\n').filter(|&at| from > 0 && at < STRETCH / 2).unwrap_or(0);
            let facts = Contents::of(&near[line..], self.syntax, from == 0).facts;
            let count = |voices: &[Voice]| {
                facts.iter().filter(|it| it.kind == Quotation && voices.contains(&it.voice)).count()
            };
            // People in the news ask and exclaim too, so a source counts for more.
            count(&[Voice::Talk, Voice::Story]).cmp(&(2 * count(&[Voice::Source])))
        })
    }
}
