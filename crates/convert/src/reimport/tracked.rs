//! The returned file before and after its editors' tracked changes, and who made each.

use std::ops::Range;

use burnish_draft::prose::Stretch;

use super::captions::credit_pictures;
use super::flat::{END, Flat, Span, is_picture};
use super::kept::{gaps_before, inside, shared, through};
use crate::flow::{Content, Flow, Paragraph, Revision, Tracked};
use crate::loss::excerpt;
use crate::{Loss, Stamp};

pub struct Readings {
    /// As the editor left it, less the suggestions that Burnish sent with it.
    pub after: Flow,
    /// The same, less the editors' tracked changes.
    pub before: Flow,
    pub edits: Vec<Edit>,
    pub losses: Vec<Loss>,
}

/// A tracked insertion, deletion or change of formatting.
pub struct Edit {
    /// In the places that runs have as their `source` in both readings.
    pub source: Range<usize>,
    pub author: String,
    pub is_deletion: bool,
    /// The same for edits that one person made side by side.
    pub id: usize,
}

impl Readings {
    pub fn of(mut flow: Flow, stamp: Option<&Stamp>) -> Self {
        let is_sent = |by: &Revision| stamp.is_some_and(|stamp| stamp.wrote(&by.author, &by.date));
        let is_since = |by: &Revision| {
            is_sent(by) && stamp.is_some_and(|stamp| stamp.since.as_ref() == Some(&by.author))
        };
        let is_offer = |by: &Revision| is_sent(by) && !is_since(by);
        let mut log = Log { at: 0, edits: Vec::new(), is_sent: &is_sent };
        let mut losses = Vec::new();
        for paragraph in flow.all_paragraphs_mut() {
            log.paragraph(paragraph);
            for run in &paragraph.runs {
                if let (Content::Text(words), Some(inserted), Some(deleted)) =
                    (&run.content, &run.tracked.inserted, &run.tracked.deleted)
                    && is_offer(inserted)
                    && !is_sent(deleted)
                {
                    let author = deleted.author.clone();
                    losses.push(Loss::CutFromSuggestion { author, excerpt: excerpt(words) });
                }
            }
        }
        credit_pictures(&flow, &mut log.edits);
        let after = flow.resolved(&|by| !is_offer(by)).with_small_figures();
        let before = flow.resolved(&is_since).with_small_figures();
        Self { after, before, edits: log.edits, losses }
    }
}

/// Gives each run and paragraph mark a place, and notes the edits among them.
struct Log<'a> {
    at: usize,
    edits: Vec<Edit>,
    is_sent: &'a dyn Fn(&Revision) -> bool,
}

impl Log<'_> {
    fn paragraph(&mut self, paragraph: &mut Paragraph) {
        let start = self.at;
        let row = paragraph.table_cell().map(|cell| cell.tracked.clone()).unwrap_or_default();
        for run in &mut paragraph.runs {
            let length = match &run.content {
                Content::Text(text) => text.len(),
                _ => usize::from(!run.is_comment_edge()),
            };
            let restyled = run.restyled.as_deref().map(|(by, _)| by);
            run.source = self.advance(length, [&run.tracked, &row], restyled);
        }
        let reshaped = paragraph.reshaped.as_deref().map(|it| &it.by);
        paragraph.source = start..self.advance(1, [&paragraph.end, &row], reshaped).end;
    }

    fn advance(
        &mut self,
        length: usize,
        tracked: [&Tracked; 2],
        formatted: Option<&Revision>,
    ) -> Range<usize> {
        let source = self.at..self.at + length;
        self.at = source.end;
        let deleted = tracked.iter().flat_map(|it| &it.deleted).map(|by| (by, true));
        let others = tracked.iter().flat_map(|it| &it.inserted).chain(formatted);
        let mut revisions = deleted.chain(others.map(|by| (by, false)));
        if let Some((by, is_deletion)) = revisions.find(|(by, _)| length > 0 && !(self.is_sent)(by))
        {
            let last = self.edits.last().filter(|it| it.source.end == source.start);
            let id = last.filter(|it| it.author == by.author).map_or(self.edits.len(), |it| it.id);
            self.edits.push(Edit {
                source: source.clone(),
                author: by.author.clone(),
                is_deletion,
                id,
            });
        }
        source
    }
}

/// The range of a reading that holds what is left of `source`.
pub fn place_of(flat: &Flat, source: &Range<usize>) -> Range<usize> {
    let place = |at: usize| match flat
        .spans
        .get(flat.spans.partition_point(|span| span.source.end <= at))
    {
        Some(span) if span.is_exact() => span.at.start + at.saturating_sub(span.source.start),
        Some(span) => span.at.start,
        None => flat.text.len(),
    };
    place(source.start)..place(source.end)
}

/// What is kept from `old` to `after`. `untracked` is what is kept from it to `before`, and
/// `within` and `middle` are the story's ranges in the three.
pub fn kept_after(
    [old, before, after]: [&Flat; 3],
    untracked: &[Stretch],
    within: &Stretch,
    middle: Range<usize>,
) -> Vec<Stretch> {
    let tracked = unedited(before, after, &Stretch { old: middle, new: within.new.clone() });
    let exact = through(untracked, &tracked);
    let mut kept = Vec::with_capacity(exact.len());
    for (gap, next) in gaps_before(within, &exact) {
        // Words that were struck out and typed again keep their bytes.
        let unedited: usize = inside(&tracked, gap.new.clone()).map(|it| it.new.len()).sum();
        let ends = after.text[gap.new.clone()].matches(END).count() * END.len_utf8();
        if !gap.old.is_empty() && unedited + ends < gap.new.len() {
            // A picture that was put in is a new one, whatever its description.
            let alike = shared(&old.text, &after.text, &gap);
            let mut start = gap.new.start;
            for words in after.text[gap.new.clone()].split_inclusive(is_picture) {
                kept.extend(inside(
                    &alike,
                    start..start + words.trim_end_matches(is_picture).len(),
                ));
                start += words.len();
            }
        }
        kept.extend(next.cloned());
    }
    kept
}

/// What two readings of one file have in common.
fn unedited(before: &Flat, after: &Flat, within: &Stretch) -> Vec<Stretch> {
    fn spans<'a>(flat: &'a Flat, range: &Range<usize>) -> impl Iterator<Item = &'a Span<'a>> {
        let spans = flat.spans_in(range.clone()).map(|(span, _)| span);
        spans.filter(|span| !flat.text[span.at.clone()].starts_with(END))
    }
    let (mut from, mut to) =
        (spans(before, &within.old).peekable(), spans(after, &within.new).peekable());
    let mut kept: Vec<Stretch> = Vec::new();
    while let (Some(&old), Some(&new)) = (from.peek(), to.peek()) {
        let both = old.source.start.max(new.source.start)..old.source.end.min(new.source.end);
        let part = |span: &Span| {
            let start = span.at.start + both.start - span.source.start;
            if span.is_exact() { start..start + both.len() } else { span.at.clone() }
        };
        if !both.is_empty() && before.text[part(old)] == after.text[part(new)] {
            let same = Stretch { old: part(old), new: part(new) };
            match kept.last_mut() {
                Some(last) if (last.old.end, last.new.end) == (same.old.start, same.new.start) => {
                    last.extend_to(&same);
                }
                _ => kept.push(same),
            }
        }
        if old.source.end <= new.source.end {
            from.next();
        } else {
            to.next();
        }
    }
    kept
}

/// Where the edits are: deletions in the draft's text, and the rest in the returned one.
pub struct Authors<'a> {
    old: Vec<(Range<usize>, &'a Edit)>,
    new: Vec<(Range<usize>, &'a Edit)>,
}

impl<'a> Authors<'a> {
    /// `in_draft` gives the place in the draft's text of a deletion.
    pub fn of(
        edits: &'a [Edit],
        after: &Flat,
        in_draft: impl Fn(&Range<usize>) -> Range<usize>,
    ) -> Self {
        let placed = |is_deletion, place: &dyn Fn(&Range<usize>) -> Range<usize>| {
            let edits = edits.iter().filter(|edit| edit.is_deletion == is_deletion);
            let mut placed: Vec<_> = edits.map(|edit| (place(&edit.source), edit)).collect();
            placed.retain(|(range, _)| !range.is_empty());
            placed.sort_by_key(|(range, _)| (range.start, range.end));
            placed
        };
        Self { old: placed(true, &in_draft), new: placed(false, &|source| place_of(after, source)) }
    }

    pub fn at(&self, at: &Stretch) -> Vec<&'a Edit> {
        let over = |edits: &[(Range<usize>, &'a Edit)], range: &Range<usize>| -> Vec<&'a Edit> {
            let rest = edits[edits.partition_point(|(it, _)| it.end <= range.start)..].iter();
            let over = rest.take_while(|(it, _)| it.start < range.end && !range.is_empty());
            over.map(|(_, edit)| *edit).collect()
        };
        [over(&self.old, &at.old), over(&self.new, &at.new)].concat()
    }
}

pub fn names<'a>(edits: impl IntoIterator<Item = &'a Edit>) -> Option<String> {
    crate::word::names(edits.into_iter().map(|edit| edit.author.as_str()))
}
