//! Tables. One that only lays out a page or a letter gives its contents as paragraphs.

use std::iter::once;

use htmd::node::Node;

use super::css::align;
use super::walk::{Inherited, Reader, css_of};
use crate::flow::{Cell, Container, Role, Tracked};

/// A Markdown table has no merged cells, so each place that one covers is written out.
const MOST_COLUMNS: usize = 64;

/// By row and column. A place that a merged cell covers is empty.
type Grid<'a> = Vec<Vec<Option<Node<'a>>>>;

impl Reader {
    pub fn table(&mut self, node: &Node<'_>, inherited: &Inherited) {
        let parts = children(node, &["thead", "tbody", "tfoot"]);
        let rows: Vec<_> = parts.iter().flat_map(|part| children(part, &["tr"])).collect();
        let cells: Vec<_> = rows.iter().map(|row| children(row, &["td", "th"])).collect();
        let holds_blocks = |part: &Node<'_>| {
            part.find(|inner| matches!(inner.tag_name(), Some("table" | "pre"))).is_some()
        };
        let is_layout =
            node.attr("role").as_deref() == Some("presentation") || parts.iter().any(holds_blocks);
        let Some(grid) = grid(cells).filter(|_| !is_layout) else {
            return self.block(node, inherited);
        };
        for caption in children(node, &["caption"]) {
            self.node(&caption, inherited);
        }
        self.containers += 1;
        let table = self.containers;
        for (row, places) in grid.iter().enumerate() {
            let mut inherited = inherited.clone();
            inherited.heads = row == 0;
            for (column, place) in places.iter().enumerate() {
                let align = grid[0][column]
                    .as_ref()
                    .and_then(|head| css_of(head).align().or_else(|| align(&head.attr("align")?)));
                let cell = Cell { table, row, column, align, tracked: Tracked::default() };
                self.inside(Container::Cell(cell), |reader| reader.cell(place, &inherited));
            }
        }
    }

    fn cell(&mut self, place: &Option<Node<'_>>, inherited: &Inherited) {
        let before = self.out.paragraphs.len();
        if let Some(cell) = place {
            self.node(cell, inherited);
        }
        if self.out.paragraphs.len() == before {
            self.out.add(Role::Body, Vec::new());
        }
        // A Markdown cell holds words alone.
        for paragraph in &mut self.out.paragraphs[before..] {
            paragraph.within.truncate(self.out.within.len());
            paragraph.role = Role::Body;
        }
    }
}

fn children<'a>(node: &Node<'a>, tags: &[&str]) -> Vec<Node<'a>> {
    std::iter::successors(node.first_child(), Node::next_sibling)
        .filter(|child| child.tag_name().is_some_and(|tag| tags.contains(&tag)))
        .collect()
}

/// None unless it has the shape of a table.
fn grid(rows: Vec<Vec<Node<'_>>>) -> Option<Grid<'_>> {
    let span = |cell: &Node<'_>, name| {
        cell.attr(name).and_then(|span| span.parse().ok()).unwrap_or(1_usize).max(1)
    };
    // For each column, the first row that no cell from above reaches into.
    let mut free = [0; MOST_COLUMNS];
    let mut grid: Grid<'_> = Vec::new();
    for (row, cells) in rows.into_iter().filter(|cells| !cells.is_empty()).enumerate() {
        let mut places = Vec::new();
        for cell in cells {
            while *free.get(places.len())? > row {
                places.push(None);
            }
            let (wide, tall) = (span(&cell, "colspan").min(MOST_COLUMNS), span(&cell, "rowspan"));
            free.get_mut(places.len()..places.len() + wide)?.fill(row.saturating_add(tall));
            places.extend(once(Some(cell)).chain((1..wide).map(|_| None)));
        }
        grid.push(places);
    }
    let columns = grid.iter().map(Vec::len).max()?;
    for places in &mut grid {
        places.resize_with(columns, || None);
    }
    (columns > 1).then_some(grid)
}
