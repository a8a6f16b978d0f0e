//! Finds the tables that have a row with more cells than they have columns.

use super::{is_literal, tokens};
use crate::reading::{Reading, tex_braced_name};

/// A table that is being read.
struct Table {
    columns: usize,
    cells: usize,
    is_overfull: bool,
}

pub fn overfull_tables(text: &str, reading: &Reading) -> usize {
    // Another environment within a table, such as a matrix, has cells of its own.
    let mut open: Vec<Option<Table>> = Vec::new();
    let is_read = |at| !reading.at(at).is_some_and(|span| is_literal(text, span));
    let mut overfull = 0;
    for (at, token) in tokens(text).filter(|&(at, _)| is_read(at)) {
        match (token, open.last_mut()) {
            ("&", Some(Some(table))) => {
                table.cells += 1;
                table.is_overfull |= table.cells > table.columns;
            }
            ("\\\\" | "\\tabularnewline", Some(Some(table))) => table.cells = 1,
            _ if token.starts_with("\\begin{") => {
                let columns = columns(token, &text[at + token.len()..]);
                open.push(columns.map(|columns| Table { columns, cells: 1, is_overfull: false }));
            }
            _ if token.starts_with("\\end{") => {
                overfull += usize::from(open.pop().flatten().is_some_and(|it| it.is_overfull));
            }
            _ => {}
        }
    }
    overfull
}

/// How many columns are set out in what follows `begin`, if it opens a table and they can be counted.
fn columns(begin: &str, rest: &str) -> Option<usize> {
    let widths = match tex_braced_name(begin.strip_prefix("\\begin")?)? {
        "tabular" | "longtable" | "array" => 0,
        "tabular*" | "tabularx" => 1,
        _ => return None,
    };
    let (mut depth, mut groups, mut columns) = (0_usize, 0, 0);
    for c in rest.chars().take(500) {
        let is_listed = depth == 1 && groups == widths;
        match c {
            '{' => depth += 1,
            '}' if is_listed => return Some(columns),
            '}' => {
                depth = depth.checked_sub(1)?;
                groups += usize::from(depth == 0);
            }
            '*' | '\\' if is_listed => return None,
            _ => columns += usize::from(is_listed && c.is_ascii_alphabetic()),
        }
    }
    None
}
