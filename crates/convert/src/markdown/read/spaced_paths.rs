//! Finds the paths with spaces that Typora and others write. The parser would print one whole, with
//! its folders, in place of the image or the link.

use burnish_draft::prose::Replacement;
use burnish_draft::reading::{Part, Reading};

use crate::address::{has_ending, is_absolute};

/// Angle brackets around each.
pub(super) fn repairs(text: &str, reading: &Reading) -> Vec<Replacement> {
    let (mut repairs, mut in_image) = (Vec::new(), false);
    for span in reading.spans().iter().filter(|span| span.part == Part::LinkTarget) {
        let source = &text[span.range.clone()];
        let is_image = std::mem::replace(&mut in_image, source == "![");
        let Some(target) = source.strip_prefix("](").and_then(|it| it.strip_suffix(')')) else {
            continue;
        };
        let path = target.split_once(" \"").map_or(target, |(path, _title)| path).trim_end();
        let is_path =
            (is_image || is_absolute(path)) && has_ending(path) && !path.contains(['<', '>']);
        if is_path && path.contains(' ') && !path.starts_with(' ') {
            let start = span.range.start + "](".len();
            let insert = |at: usize, mark: &str| Replacement { range: at..at, text: mark.into() };
            repairs.extend([insert(start, "<"), insert(start + path.len(), ">")]);
        }
    }
    repairs
}
