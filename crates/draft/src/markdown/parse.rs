//! The one place that calls pulldown-cmark. It reads Chinese as its writers mean it.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag};

use crate::script::is_wide;

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS);

/// CommonMark lets emphasis start or end on punctuation only beside a space, and Chinese has no
/// spaces, so `**提示：**先存稿` would not be bold. The parser takes this non-character for a
/// letter: it goes between the punctuation and the asterisks, and comes out again afterwards.
const SHIM: char = '\u{FFFF}';

/// Markdown that is ready to be parsed.
pub struct Source<'a> {
    shimmed: Cow<'a, str>,
    /// Where each shim starts in `shimmed`.
    shims: Vec<usize>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut shimmed = String::new();
        let mut shims = Vec::new();
        let mut copied = 0;
        for place in delimiter_runs(text).filter_map(|run| shim_place(text, run)) {
            shimmed.push_str(&text[copied..place]);
            shims.push(shimmed.len());
            shimmed.push(SHIM);
            copied = place;
        }
        let shimmed =
            if shims.is_empty() { text.into() } else { (shimmed + &text[copied..]).into() };
        Self { shimmed, shims }
    }

    /// Each event, with its range in the text as it was given.
    pub fn events(&self) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
        Parser::new_ext(&self.shimmed, EXTENSIONS).into_offset_iter().map(|(event, range)| {
            (unshim_event(event), self.original(range.start)..self.original(range.end))
        })
    }

    /// The label of each link that is defined apart from its words, in lower case.
    pub fn link_labels(&self) -> HashSet<String> {
        let parser = Parser::new_ext(&self.shimmed, EXTENSIONS);
        parser.reference_definitions().iter().map(|(label, _)| label.to_lowercase()).collect()
    }

    fn original(&self, offset: usize) -> usize {
        offset - self.shims.partition_point(|&shim| shim < offset) * SHIM.len_utf8()
    }
}

/// Each run of asterisks, and of two or more tildes.
fn delimiter_runs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    let runs = std::iter::from_fn(move || {
        let start = end + memchr::memchr2(b'*', b'~', &bytes[end..])?;
        end = start + bytes[start..].iter().take_while(|&&byte| byte == bytes[start]).count();
        Some(start..end)
    });
    runs.filter(|run| &text[run.clone()] != "~")
}

fn shim_place(text: &str, run: Range<usize>) -> Option<usize> {
    let before = text[..run.start].chars().next_back()?;
    let after = text[run.end..].chars().next()?;
    if before == '\\' || before.is_whitespace() || after.is_whitespace() {
        return None;
    }
    if !is_wide(before) && !is_wide(after) {
        return None;
    }
    match (before.is_alphanumeric(), after.is_alphanumeric()) {
        (false, true) => Some(run.start),
        (true, false) => Some(run.end),
        _ => None,
    }
}

fn unshim_event(mut event: Event<'_>) -> Event<'_> {
    match &mut event {
        Event::Text(text)
        | Event::Code(text)
        | Event::Html(text)
        | Event::InlineHtml(text)
        | Event::FootnoteReference(text)
        | Event::Start(Tag::FootnoteDefinition(text)) => unshim(text),
        Event::Start(Tag::Link { dest_url, title, .. } | Tag::Image { dest_url, title, .. }) => {
            unshim(dest_url);
            unshim(title);
        }
        _ => {}
    }
    event
}

fn unshim(text: &mut CowStr<'_>) {
    if text.contains(SHIM) {
        *text = text.replace(SHIM, "").into();
    }
}
