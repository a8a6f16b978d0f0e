//! Finds literal text in every draft.

use std::ops::Range;

use burnish_draft::script::is_han;
use burnish_draft::{Anchor, Document};
use regex::{Regex, RegexBuilder};

use crate::codec::with_lf;
use crate::review::surroundings;
use crate::wire::{DraftEntry, DraftHits, Hit, Searched};
use crate::{Error, Workspace};

/// The most hits that one search lists.
const LISTED: usize = 1_000;
/// In characters.
const LONGEST_QUERY: u32 = 1_000;

/// Text to look for, exactly as it was typed, except that a wrapped line does not hide it.
pub(crate) struct Query(Regex);

impl Query {
    pub(crate) fn new(query: &str, case_sensitive: bool) -> Result<Self, Error> {
        let too_long = Error::QueryTooLong { limit: LONGEST_QUERY };
        let letters: Vec<_> = with_lf(query).chars().collect();
        if letters.len() > LONGEST_QUERY as usize {
            return Err(too_long);
        }
        let mut pattern = String::new();
        for (index, &letter) in letters.iter().enumerate() {
            let beside = [letters.get(index.wrapping_sub(1)), letters.get(index + 1)];
            if letter == ' ' && beside.iter().all(|c| c.is_some_and(|c| !c.is_whitespace())) {
                pattern.push_str(r"(?: | *\n *)");
                continue;
            }
            if is_han(letter) && beside[0].is_some_and(|&previous| is_han(previous)) {
                pattern.push_str(r"\n?");
            }
            pattern.push_str(&regex::escape(&letter.to_string()));
        }
        let built = RegexBuilder::new(&pattern).case_insensitive(!case_sensitive).build();
        built.map(Self).or(Err(too_long))
    }

    /// An empty query stands nowhere.
    pub(crate) fn places(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        self.0.find_iter(text).map(|found| found.range()).take_while(|range| !range.is_empty())
    }
}

impl Workspace {
    /// Looks in the text of the page: unsaved typing is there, and pending suggestions are not.
    pub fn search(&self, query: &str, case_sensitive: bool) -> Result<Searched, Error> {
        let query = Query::new(query, case_sensitive)?;
        let mut searched = Searched::default();
        for DraftEntry { id, path, .. } in self.drafts() {
            let Ok(rope) = self.peek(id, |draft| draft.document.text().clone()) else {
                searched.unread.push(path);
                continue;
            };
            let (text, copy) = (String::from(&rope), Document::from(rope));
            let mut places = query.places(&text);
            let listed = places.by_ref().take(LISTED.saturating_sub(searched.total));
            let hits: Vec<_> = listed.map(|place| hit(&copy, place.into())).collect();
            let total = hits.len() + places.count();
            searched.total += total;
            searched.drafts.extend((total > 0).then_some(DraftHits {
                draft: id,
                path,
                total,
                hits,
            }));
        }
        Ok(searched)
    }
}

fn hit(document: &Document, place: Anchor) -> Hit {
    let text = document.text();
    let ((from, to), (before, after)) = (document.offsets(place), surroundings(text, place));
    let line = text.byte_to_line(place.from) + 1;
    Hit { from, to, line, before, text: text.byte_slice(place.range()).into(), after }
}
