//! The braces, environments and math marks that LaTeX needs in pairs.

use super::{is_literal, tokens};
use crate::reading::Reading;

const PAIRS: [(&str, &str); 4] =
    [("{", "}"), ("\\(", "\\)"), ("\\[", "\\]"), ("\\left", "\\right")];
/// Environments are never nested deeper.
const DEEPEST: usize = 32;

/// Each opening or closing that has no partner in `text`.
pub fn unpaired<'a>(text: &'a str, reading: &Reading) -> Vec<&'a str> {
    let mut open: [Vec<&str>; PAIRS.len()] = Default::default();
    let (mut environments, mut alone) = (Vec::<&str>::new(), Vec::new());
    let mut in_math = false;
    for (at, token) in tokens(text) {
        // A block of code that is left open has its `\begin` and no `\end`.
        let bounds_block = |start: usize, end: usize| {
            text[start..].starts_with("\\begin{") && (at == start || at + token.len() == end)
        };
        let span = reading.at(at).filter(|span| is_literal(text, span));
        if span.is_some_and(|span| !bounds_block(span.range.start, span.range.end)) {
            continue;
        }
        if let Some(name) = token.strip_prefix("\\end{") {
            let is_its = |begin: &&str| begin.strip_prefix("\\begin{") == Some(name);
            // What was opened inside it and never closed is at fault, and not the environment itself.
            match environments.iter().rev().take(DEEPEST).position(is_its) {
                Some(inner) => {
                    alone.extend(environments.drain(environments.len() - inner..));
                    environments.pop();
                }
                None => alone.push(token),
            }
        } else if token.starts_with("\\begin{") {
            environments.push(token);
        } else if token == "$" {
            in_math = !in_math;
        } else if token == "\n" && text[at + 1..].trim_start_matches([' ', '\t']).starts_with('\n')
        {
            alone.extend(std::mem::take(&mut in_math).then_some("$"));
        } else if let Some(kind) = PAIRS.iter().position(|pair| pair.0 == token) {
            open[kind].push(token);
        } else if let Some(kind) = PAIRS.iter().position(|pair| pair.1 == token) {
            alone.extend(open[kind].pop().is_none().then_some(token));
        }
    }
    alone.extend(open.concat().into_iter().chain(environments).chain(in_math.then_some("$")));
    alone
}
