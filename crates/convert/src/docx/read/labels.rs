//! What Word shows before an item, as text, wherever Markdown has no list that shows the same.

use super::numbering::{Counts, Level, Marker, Numbering};
use super::properties::ParagraphProperties;
use super::styles::Styles;
use crate::flow::{Content, Revision, Role, Run, Style, Tracked};

/// An item that is tracked in or out moves the labels after it, so the lists are counted twice.
#[derive(Default)]
pub(super) struct Labels {
    accepted: Reading,
    rejected: Reading,
    /// The last tracked change to an item.
    cause: Option<Revision>,
}

#[derive(Default)]
struct Reading {
    counts: Counts,
    /// The mark of the paragraph before is gone, so its words run on into this one.
    runs_on: bool,
}

/// A paragraph that has been read.
pub(super) struct Labelled<'a> {
    pub own: &'a ParagraphProperties,
    pub runs: &'a [Run],
    pub styles: &'a Styles,
    pub is_in_cell: bool,
}

impl Labels {
    /// The runs that go before a paragraph's own. `is_text` says if a level's label is to be one.
    pub fn next(
        &mut self,
        numbering: &Numbering,
        Labelled { own, runs, styles, .. }: &Labelled,
        is_text: impl Fn(&Level, Role) -> bool,
    ) -> Vec<Run> {
        let words = || runs.iter().filter(|run| !run.is_blank());
        let is_empty = words().next().is_none() && own.end == Tracked::default();
        let mut is_item = false;
        let mut label = |reading: &mut Reading, shape, stays: fn(&Tracked) -> bool| {
            let has_words = words().any(|run| stays(&run.tracked));
            let opens = !reading.runs_on && (has_words || is_empty);
            reading.runs_on = (reading.runs_on || has_words) && !stays(&own.end);
            let (list, depth) = numbering.place(shape, styles);
            let level = numbering.level(list, depth)?;
            is_item = true;
            opens.then(|| reading.counts.next(numbering, list, depth, 0))?;
            let role = styles.get(shape.style.as_deref()).role(shape);
            match level.marker {
                _ if !has_words || !is_text(level, role) => None,
                Marker::None => None,
                Marker::Bullet => Some("• ".to_owned()),
                Marker::Number | Marker::Text => reading.counts.label(numbering, list, depth),
            }
        };
        let earlier = own.before.as_deref();
        let now = label(&mut self.accepted, own, |it| it.deleted.is_none());
        let before =
            label(&mut self.rejected, earlier.map_or(own, |it| &it.1), |it| it.inserted.is_none());

        let comes_or_goes = now.is_some() != before.is_some();
        let changes = words().filter(|_| comes_or_goes).map(|run| &run.tracked);
        let mut changes =
            changes.chain([&own.end]).flat_map(|it| it.inserted.iter().chain(&it.deleted));
        if let Some(change) = earlier.map(|it| &it.0).or(changes.next()).filter(|_| is_item) {
            self.cause = Some(change.clone());
        }
        let style = Style { bold: words().all(|run| run.style.bold), ..Style::default() };
        let run = |label: Option<String>, tracked| {
            Some(Run { tracked, style: style.clone(), ..Run::plain(Content::Text(label?)) })
        };
        if now == before {
            return Vec::from_iter(run(now, Tracked::default()));
        }
        let by = Some(self.cause.clone().unwrap_or_default());
        let before = run(before, Tracked { deleted: by.clone(), inserted: None });
        before.into_iter().chain(run(now, Tracked { inserted: by, deleted: None })).collect()
    }
}
