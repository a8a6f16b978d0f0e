//! Widens changes to words until each can be written without regard to its neighbours.

use std::ops::Range;

use burnish_draft::prose::Stretch;

use super::flat::{CELL, END};
use super::writer::Writer;

impl Writer<'_> {
    /// `places` are in order, in one story. Those that come to meet are made one. Where
    /// `is_afresh`, they reach to where no markup is open.
    pub fn widen(
        &self,
        places: &[Stretch],
        is_afresh: impl Fn(&Stretch) -> bool,
    ) -> Vec<(Stretch, bool)> {
        let mut wide: Vec<(Stretch, bool)> = Vec::new();
        for (index, place) in places.iter().enumerate() {
            let floor =
                wide.last().map(|(last, _)| last.old.end).filter(|&end| end <= place.old.start);
            let ceiling =
                places.get(index + 1).map(|next| next.old.start).filter(|&it| it >= place.old.end);
            let is_afresh = is_afresh(place) && self.is_markdown();
            let mut place = self.sparing_wrap(place.clone(), floor.unwrap_or(0));
            let (first, is_even) = (place.old.clone(), self.is_even(&place));
            let is_edge = |at: usize, beyond: char, is_start: bool| {
                let inner = &self.old.text[if is_start { at..first.start } else { first.end..at }];
                let is_clear = if is_afresh {
                    !inner.trim().is_empty() && self.is_bare(at) && !beyond.is_ascii_graphic()
                } else {
                    is_even || !beyond.is_whitespace()
                };
                is_clear && self.can_part(at, is_start)
            };
            let text = &self.old.text;
            while let Some(c) = text[floor.unwrap_or(0)..place.old.start].chars().next_back()
                && ![END, CELL].contains(&c)
                && !is_edge(place.old.start, c, true)
            {
                place.old.start -= c.len_utf8();
                place.new.start -= c.len_utf8();
            }
            while let Some(c) = text[place.old.end..ceiling.unwrap_or(text.len())].chars().next()
                && ![END, CELL].contains(&c)
                && !is_edge(place.old.end, c, false)
            {
                place.old.end += c.len_utf8();
                place.new.end += c.len_utf8();
            }
            match wide.last_mut() {
                Some((last, afresh))
                    if (last.old.end, last.new.end) == (place.old.start, place.new.start) =>
                {
                    last.extend_to(&place);
                    *afresh &= is_afresh;
                }
                _ => wide.push((place, is_afresh)),
            }
        }
        for (place, is_afresh) in &mut wide {
            *is_afresh &= !self.hides_anything(&place.old);
        }
        wide
    }

    /// Words cut from the end of a line take the space before them, and not the line's end.
    fn sparing_wrap(&self, place: Stretch, floor: usize) -> Stretch {
        let Range { start, end } = place.old;
        let text = &self.old.text;
        let slides = place.new.is_empty()
            && start > floor + 1
            && text[..start].ends_with(' ')
            && text[start..end].ends_with(' ')
            && self.text[self.old.spans[self.old.span_at(end - 1)].source.clone()].contains('\n');
        let at = place.new.start.saturating_sub(1);
        if slides { Stretch { old: start - 1..end - 1, new: at..at } } else { place }
    }

    /// Whether it opens and closes no markup.
    fn is_even(&self, place: &Stretch) -> bool {
        let source = self.seam(place.old.start).start..self.seam(place.old.end).end;
        let open = self.markup.around(source.start);
        let seen = || open.iter().map(|element| element.mark()).filter(|mark| mark.is_seen());
        self.markup.delimiters_in(&source).is_empty()
            && self.new.spans_in(place.new.clone()).all(|(span, _)| {
                let look = span.look();
                span.run.is_some()
                    && seen().all(|it| look.has(it))
                    && look.marks().all(|it| seen().any(|mark| mark == it))
            })
    }

    /// Whether no markup runs across a place of the old text.
    fn is_bare(&self, at: usize) -> bool {
        let seam = self.seam(at);
        self.outside(seam.start).end <= seam.end
    }

    /// An entity of several characters cannot be cut, nor a link whose words are its label.
    fn can_part(&self, at: usize, is_start: bool) -> bool {
        let (span, seam) = (&self.old.spans[self.old.span_at(at)], self.seam(at));
        let beyond = self.markup.around(if is_start { seam.start } else { seam.end });
        (span.is_exact() || span.at.start == at)
            && beyond.iter().all(|it| it.own_label(self.text).is_none())
    }

    /// Whether its source holds a tag, attributes, or a link that Word does not show.
    fn hides_anything(&self, range: &Range<usize>) -> bool {
        self.old.spans_in(range.clone()).any(|(span, part)| {
            let is_unseen = span.run.is_some_and(|run| run.style.link.is_some())
                && self.markup.around(span.source.start).iter().any(|it| !it.mark().is_seen());
            is_unseen
                || (part.end < range.end
                    && self.undelimited(self.seam(part.end)).contains(['<', '{', '[']))
        })
    }
}
