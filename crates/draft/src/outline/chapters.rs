//! Headings with no markup: 第一回, "Chapter 1" and the like, alone on a line.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;

use super::{Heading, prose_lines};
use crate::pattern::pattern;
use crate::prose::Syntax;
use crate::prose::layout::on_one_line;
use crate::script::columns;

/// How many columns a line has if it was wrapped.
const WRAPPED: RangeInclusive<usize> = 55..=100;
/// In columns. Anything longer is a paragraph.
const LONGEST_TITLE: usize = 120;
/// This many headings with nothing between them may be a table of contents.
const SHORTEST_CONTENTS: usize = 3;

const NUMBER: &str = r"[0-9]+|[IVXLC]+|(?i:(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)(?:-[a-z]+)?)";
const NUMERAL: &str = r"\s*[0-9０-９零〇○一二两兩三四五六七八九十廿卅百千]+\s*";

/// A pattern for each level, the outermost first. Its groups catch the label, such as "Chapter 1".
static LEVELS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    // "Chapter 3 was the hardest" and 第四回中既将…… are prose.
    let english = |names| format!(r"((?:{names}) (?:{NUMBER}))(?:\s*[.:—–-].*|\s+\P{{Ll}}.*)?");
    let chinese = |units| {
        format!(r"(第{NUMERAL}(?:{units}))(?:[\s：:、．.·—]+(?:.*[^。．，；])?|\p{{Han}}{{0,16}})")
    };
    let unnumbered = r"((?i:prologue|epilogue|preface|afterword)|楔子|序章|序言|尾声|尾聲|后记|後記)(?:\.|\s*[:：\u{3000}].*)?";
    [
        format!("{}|{}", english("Part|PART|Book|BOOK|Volume|VOLUME"), chinese("部分|[卷部篇]")),
        format!("{}|{}|{unnumbered}", english("Chapter|CHAPTER"), chinese("[回章]")),
        chinese("[节節]"),
    ]
    .map(|line| pattern(&format!("^(?:{line})$")))
});

struct Candidate {
    heading: Heading,
    label: String,
    /// Whether there is no text between the one before and this.
    follows_closely: bool,
}

pub(super) fn find(text: &str, syntax: Syntax) -> Vec<Heading> {
    let lines: Vec<_> = prose_lines(text, syntax).map(|(at, line)| (at, line.trim())).collect();
    let line = |index: usize| lines.get(index).map_or("", |(_, line)| line);
    let runs_on = |index| {
        let next = line(index + 1);
        WRAPPED.contains(&columns(line(index)))
            && (1..=*WRAPPED.end()).contains(&columns(next))
            && label(next).is_none()
    };
    let (mut found, mut index, mut follows_closely) = (Vec::new(), 0, false);
    while let Some(&(at, first)) = lines.get(index) {
        let candidate = label(first).and_then(|(level, label)| {
            let above = line(index.wrapping_sub(1));
            let in_a_sentence = !follows_closely
                && columns(above) >= *WRAPPED.start()
                && above.ends_with(|c: char| c.is_alphanumeric() || c == ',');
            let taken = if runs_on(index) { 2 } else { 1 };
            let title = on_one_line(&[first, line(index + 1)][..taken].join(" "));
            let is_a_paragraph =
                columns(&title) > LONGEST_TITLE || (taken == 2 && !line(index + 2).is_empty());
            let heading = Heading { level, title, at };
            (!in_a_sentence && !is_a_paragraph)
                .then_some((Candidate { heading, label, follows_closely }, taken))
        });
        follows_closely = candidate.is_some() || (follows_closely && first.is_empty());
        index += candidate.as_ref().map_or(1, |(_, taken)| *taken);
        found.extend(candidate.map(|(candidate, _)| candidate));
    }
    without_contents(&found)
}

/// Whether a line, by itself, reads as such a heading.
pub fn is_chapter_title(line: &str) -> bool {
    columns(line) < *WRAPPED.start() && label(line.trim()).is_some()
}

fn label(line: &str) -> Option<(u8, String)> {
    let line = Some(line).filter(|line| line.len() <= 2 * LONGEST_TITLE)?;
    let (pattern, level) = LEVELS.iter().zip(0..).find(|(pattern, _)| pattern.is_match(line))?;
    let label = pattern.captures(line)?.iter().skip(1).flatten().next()?;
    Some((level, label.as_str().to_lowercase()))
}

/// A table of contents is a run of headings whose first comes again later.
fn without_contents(found: &[Candidate]) -> Vec<Heading> {
    let last: HashMap<_, _> = found.iter().map(|it| (&it.label, it.heading.at)).collect();
    let mut kept = Vec::new();
    for run in found.chunk_by(|_, next| next.follows_closely) {
        let Candidate { label, heading, .. } = &run[0];
        // The book itself may start right after it.
        let listed = 1 + run[1..].iter().take_while(|later| later.label != *label).count();
        let is_contents = listed >= SHORTEST_CONTENTS && last[label] > heading.at;
        kept.extend(run.iter().skip(if is_contents { listed } else { 0 }));
    }
    kept.into_iter().map(|it| it.heading.clone()).collect()
}
