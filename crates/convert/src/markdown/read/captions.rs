//! Finds the captions of tables and figures, as pandoc does.

use super::events::is_grid_table;
use crate::address::name_in_path;
use crate::flow::{Content, Flow, Paragraph, ParagraphKind, Role, Run};

/// What follows the mark that opens a table's caption.
pub(super) fn after_label(line: &str) -> Option<&str> {
    let rest = [": ", "Table: ", "table: "].iter().find_map(|label| line.strip_prefix(label));
    rest.map(str::trim_start)
}

/// `flow` was read from `text`.
pub(super) fn mark(flow: &mut Flow, text: &str) {
    let is_table =
        |it: &Paragraph| it.table_cell().is_some() || is_grid_table(&text[it.source.clone()]);
    for index in 0..flow.paragraphs.len() {
        let mut neighbours = [index.wrapping_sub(1), index + 1].into_iter();
        let is_by_table = neighbours.any(|it| flow.paragraphs.get(it).is_some_and(is_table));
        let paragraph = &mut flow.paragraphs[index];
        if paragraph.role != Role::Body || paragraph.table_cell().is_some() {
            continue;
        }
        match &mut paragraph.runs[..] {
            [Run { content: Content::Image { address, description }, source, .. }]
                if text[source.clone()].starts_with("![") && is_caption(description, address) =>
            {
                paragraph.kind = Some(ParagraphKind::Figure);
            }
            [Run { content: Content::Text(words), source, style, .. }, ..]
                if is_by_table && !style.code && text[source.clone()] == *words =>
            {
                if let Some(rest) = after_label(words).map(str::to_owned) {
                    (source.start, *words) = (source.end - rest.len(), rest);
                    paragraph.kind = Some(ParagraphKind::TableCaption);
                }
            }
            _ => {}
        }
    }
}

/// Editors describe a pasted image by its file's name.
fn is_caption(description: &str, address: &str) -> bool {
    let description = description.trim();
    let name = address.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let is_generated = description == stem && stem.contains(|c: char| c.is_ascii_digit());
    !(is_generated
        || name_in_path(description).is_some()
        || ["", "image", "img", "image.png", "alt text", name, address].contains(&description))
}
