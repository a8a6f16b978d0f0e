//! The gaps that a writer or a model marked in the text, to fill later.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::pattern::pattern;
use crate::prose::Syntax;
use crate::reading::{Part, Reading};

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let english = r"(?i:(?:[a-z]+\s+){1,3}needed|needs\s[a-z\s]+|(?:todo|tbd|tk|fixme|xxx+|insert|placeholder)(?:[\s:：][^\[\]【】]{0,80})?|\?{2,})";
    let chinese = r"[^\[\]【】（）\n]{0,8}(?:待[补補定核查写寫考改填续續]|待[确確][认認]|需要?(?:[补補]充|出[处處]|[来來]源|引用)|[来來]源[请請]求)[^\[\]【】（）]{0,40}";
    let bracketed = format!(r"[\[【](?:{english}|{chinese})\\?[\]】]");
    let patterns = [
        bracketed.as_str(),
        r"（待[补補核查写寫填][^（）\n]{0,20}）",
        r"(?-u:\b)(?:TODO|FIXME|TBD|TK(?:TK)*)(?-u:\b)",
        r"\\(?:todo|missingfigure)(?:\[[^\[\]\n]*\])?\{[^{}]{0,200}\}?",
        // What a merge of two versions leaves.
        r"(?m:^<{7} )",
    ];
    pattern(&patterns.join("|"))
});

/// Those that a reader would see, in order.
pub fn placeholders(text: &str, syntax: Syntax) -> Vec<Range<usize>> {
    let mut found: Vec<_> = PLACEHOLDER.find_iter(text).map(|found| found.range()).collect();
    if found.is_empty() {
        return found;
    }
    let reading = Reading::of(text, syntax);
    found.retain(|range| {
        let is_unread = |part: Part| {
            part.is_private()
                || matches!(part, Part::Code | Part::Address | Part::LinkTarget | Part::Preamble)
        };
        let is_a_link = text[range.end..].starts_with('(') && text[..range.end].ends_with(']');
        !reading.part(range.start).is_some_and(is_unread) && !is_a_link
    });
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_is_found_in_either_language_but_not_in_code_a_comment_or_a_link() {
        let gaps = [
            "[source needed]",
            "[Citation\nneeded]",
            "[TODO: the date]",
            "TK",
            "【待补出处】",
            "【待補出處】",
            "【数据待核】",
            "[来源请求]",
            "（待补充）",
        ];
        let text = gaps.join(" and ")
            + " but not `TODO`, <!-- TODO -->, [help needed](a.md), [sic], ATKINS or 【注】待定。";
        let found = placeholders(&text, Syntax::Markdown);
        assert_eq!(Vec::from_iter(found.into_iter().map(|range| &text[range])), gaps);
    }
}
