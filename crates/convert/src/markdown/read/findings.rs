//! What the reading of a draft left out, kept as source or had to guess, and where.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::Loss;
use crate::loss::excerpt;

#[derive(PartialEq, Eq)]
pub(super) enum Finding {
    /// The name of an HTML tag that was dropped.
    Tag(String),
    Formula,
    /// With none in brackets, `@name` is a person.
    Citation {
        in_brackets: bool,
    },
    GridTable,
    /// A paragraph whose line breaks may or may not have been meant.
    LineBreaks {
        are_kept: bool,
    },
}

/// Each with its place in the draft.
pub(super) type Findings = Vec<(Range<usize>, Finding)>;

pub(super) fn losses(name: &str, text: &str, findings: &Findings) -> impl Iterator<Item = Loss> {
    let draft = || name.to_owned();
    let places = |wanted: Finding| {
        findings.iter().filter(move |(_, it)| *it == wanted).map(|(place, _)| place)
    };
    let count = |wanted| Some(places(wanted).count()).filter(|&count| count > 0);
    let tags = findings.iter().filter_map(|(_, it)| match it {
        Finding::Tag(name) => Some(name.clone()),
        _ => None,
    });
    let tags = Vec::from_iter(BTreeSet::from_iter(tags));
    let citations = count(Finding::Citation { in_brackets: true })
        .map(|count| count + places(Finding::Citation { in_brackets: false }).count());
    let guesses = |are_kept| {
        let first = places(Finding::LineBreaks { are_kept }).next()?;
        let line = text[..first.start].matches('\n').count() + 1;
        let (draft, excerpt) = (draft(), excerpt(&text[first.clone()]));
        let count = count(Finding::LineBreaks { are_kept })?;
        Some(match are_kept {
            true => Loss::KeptLines { draft, count, line, excerpt },
            false => Loss::JoinedLines { draft, count, line, excerpt },
        })
    };
    let losses = [
        (!tags.is_empty()).then(|| Loss::HtmlTags { draft: draft(), tags }),
        count(Finding::Formula).map(|count| Loss::MathSource { draft: draft(), count }),
        citations.map(|count| Loss::CitationSource { draft: draft(), count }),
        count(Finding::GridTable).map(|count| Loss::GridTableSource { draft: draft(), count }),
        guesses(false),
        guesses(true),
    ];
    losses.into_iter().flatten()
}
