//! Keeps a LaTeX draft compiling as new text goes into it.

mod pairs;
mod signs;
mod tables;

use std::ops::Range;

use self::pairs::unpaired;
use self::signs::signs_in_prose;
pub use self::signs::signs_to_escape;
use self::tables::overfull_tables;
use super::Syntax;
use super::diff::changed_words;
use super::miss::Miss;
use crate::ranges::{holding, replaced};
use crate::reading::{Part, Reading, Span};

/// `new`, with a backslash before each sign that it adds to the prose of `old`.
pub fn escape(old: &str, new: String) -> Result<String, Miss> {
    if !new.contains(signs::SIGNS) {
        return Ok(new);
    }
    // A sign is also new if it has lost its backslash.
    let added: Vec<Range<usize>> = changed_words(old, &new)
        .into_iter()
        .map(|it| it.new.start..it.new.end + usize::from(old[it.old].ends_with('\\')))
        .collect();
    let signs = signs_in_prose(&new, |at| holding(&added, at).is_some());
    if signs.iter().any(|&at| new[at..].starts_with('^')) {
        return Err(Miss::Uncompilable { fault: "a ^ outside math".into() });
    }
    Ok(replaced(&new, signs.into_iter().map(|at| (at..at, "\\"))))
}

/// What would keep `text` from compiling if it were a whole draft, sorted.
pub fn faults(text: &str) -> Vec<String> {
    let reading = Reading::of(text, Syntax::Tex);
    let alone =
        unpaired(text, &reading).into_iter().map(|it| format!("a {it} without its partner"));
    let overfull = "a row with more cells than its table has columns (write \\& for the sign)";
    let overfull = std::iter::repeat_n(overfull.to_owned(), overfull_tables(text, &reading));
    let mut faults: Vec<_> = alone.chain(overfull).collect();
    faults.sort_unstable();
    faults
}

/// Refuses `new` if it has a fault that `old` has not. In an excerpt, a mark that seems to have no
/// partner may have it elsewhere, and so has to stay.
pub fn check(old: &str, new: &str, is_excerpt: bool) -> Result<(), Miss> {
    let (before, after) = (faults(old), faults(new));
    let count = |faults: &[String], fault: &String| {
        faults.partition_point(|it| it <= fault) - faults.partition_point(|it| it < fault)
    };
    let added = after.iter().find(|it| count(&after, it) > count(&before, it));
    let removed = before.iter().find(|it| is_excerpt && count(&after, it) < count(&before, it));
    added.or(removed).map_or(Ok(()), |fault| Err(Miss::Uncompilable { fault: fault.clone() }))
}

/// Whether LaTeX takes no sign in the span for a command.
fn is_literal(text: &str, span: &Span) -> bool {
    match span.part {
        Part::Comment | Part::Code => true,
        Part::Address => text[..span.range.start].ends_with('{'),
        _ => false,
    }
}

/// Each command, with its backslash, and each other character that LaTeX acts on, with its place.
/// `\begin` and `\end` come with their names.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + text[at..].find(|c| "\\{}\n".contains(c) || signs::SIGNS.contains(&c))?;
        at = start + 1;
        if text[start..].starts_with('\\') {
            at += crate::reading::tex_command(&text[start..]).len();
        }
        if matches!(&text[start..at], "\\begin" | "\\end") {
            at += crate::reading::tex_braced_name(&text[at..]).map_or(0, |name| name.len() + 2);
        }
        Some((start, &text[start..at]))
    })
}
