//! A flow with its tracked changes accepted or rejected.

use std::collections::HashMap;

use super::{Container, Flow, Footnote, Paragraph, Revision, Role, Run, Tracked};

impl Flow {
    pub fn accepted(&self) -> Flow {
        self.resolved(&|_| true)
    }

    pub fn rejected(&self) -> Flow {
        self.resolved(&|_| false)
    }

    /// Accepts the changes that `accepts`, and rejects the rest. Footnotes keep their indices,
    /// runs their `source`, and the ends of comments outlive the words around them.
    pub(crate) fn resolved(&self, accepts: &dyn Fn(&Revision) -> bool) -> Flow {
        let footnote = |note: &Footnote| Footnote {
            label: note.label.clone(),
            paragraphs: resolve(&note.paragraphs, accepts),
            source: note.source.clone(),
        };
        Flow {
            paragraphs: resolve(&self.paragraphs, accepts),
            footnotes: self.footnotes.iter().map(footnote).collect(),
        }
    }
}

impl Tracked {
    fn stays(&self, accepts: &dyn Fn(&Revision) -> bool) -> bool {
        self.inserted.as_ref().is_none_or(accepts) && !self.deleted.as_ref().is_some_and(accepts)
    }
}

fn resolve(paragraphs: &[Paragraph], accepts: &dyn Fn(&Revision) -> bool) -> Vec<Paragraph> {
    let mut kept: Vec<Paragraph> = Vec::with_capacity(paragraphs.len());
    let mut open: Option<Paragraph> = None;
    let mut stray_edges: Vec<Run> = Vec::new();
    for (index, paragraph) in paragraphs.iter().enumerate() {
        if paragraph.table_cell().is_some_and(|cell| !cell.tracked.stays(accepts)) {
            stray_edges.extend(paragraph.runs.iter().filter(|run| run.is_comment_edge()).cloned());
            continue;
        }
        let mut resolved = resolve_paragraph(paragraph, accepts);
        resolved.runs.splice(..0, stray_edges.drain(..));
        let resolved = match open.take() {
            Some(first) => join(first, resolved),
            None => resolved,
        };
        let place = paragraph.cell_place();
        let has_next = paragraphs.get(index + 1).is_some_and(|next| next.cell_place() == place);
        let ends = paragraph.end.stays(accepts);
        // A rule has no room for words.
        let meets_rule =
            has_next && paragraphs[index + 1].role == Role::Rule && !resolved.is_blank();
        if !ends && has_next && !meets_rule {
            open = Some(resolved);
            continue;
        }
        let is_all_of_a_cell = place.is_some()
            && !has_next
            && kept.last().is_none_or(|last| last.cell_place() != place);
        let is_gone = match resolved.role {
            Role::Rule => !ends,
            _ => resolved.is_blank() && !(ends && paragraph.runs.is_empty()),
        };
        if is_gone && !is_all_of_a_cell {
            stray_edges.extend(resolved.runs.into_iter().filter(Run::is_comment_edge));
        } else {
            kept.push(resolved);
        }
    }
    if !stray_edges.is_empty() {
        match kept.last_mut() {
            Some(last) => last.runs.append(&mut stray_edges),
            None => kept.push(Paragraph { runs: stray_edges, ..Paragraph::default() }),
        }
    }
    renumber(&mut kept, paragraphs);
    kept
}

/// One paragraph, leaving aside the mark that ends it.
fn resolve_paragraph(paragraph: &Paragraph, accepts: &dyn Fn(&Revision) -> bool) -> Paragraph {
    let (role, within) = match &paragraph.reshaped {
        Some(before) if !accepts(&before.by) => (before.role, &before.within),
        _ => (paragraph.role, &paragraph.within),
    };
    let runs = paragraph.runs.iter();
    let runs = runs.filter(|run| run.is_comment_edge() || run.tracked.stays(accepts)).map(|run| {
        let style = match run.restyled.as_deref() {
            Some((by, before)) if !accepts(by) => before,
            _ => &run.style,
        };
        Run { style: style.clone(), source: run.source.clone(), ..Run::plain(run.content.clone()) }
    });
    let (within, source) = (within.clone(), paragraph.source.clone());
    Paragraph {
        role,
        kind: paragraph.kind,
        within,
        runs: runs.collect(),
        source,
        ..Paragraph::default()
    }
}

/// A paragraph's style lives in the mark that ends it, so the second's wins if it has any words.
fn join(mut first: Paragraph, mut second: Paragraph) -> Paragraph {
    if !second.is_blank() || first.runs.iter().rev().all(Run::is_blank) {
        (first.role, first.kind, first.within) = (second.role, second.kind, second.within);
    }
    first.runs.append(&mut second.runs);
    first.source.end = second.source.end;
    first
}

/// Closes the gaps that items and rows have left.
fn renumber(kept: &mut [Paragraph], all: &[Paragraph]) {
    let mut starts: HashMap<u32, u64> = HashMap::new();
    for container in all.iter().chain(&*kept).flat_map(|paragraph| &paragraph.within) {
        if let Container::Item(item) = container
            && let Some(number) = item.number
        {
            starts.entry(item.list).or_insert(number);
        }
    }
    let mut numbers: HashMap<u32, u64> = HashMap::new();
    let mut rows: HashMap<u32, (usize, usize)> = HashMap::new();
    for container in kept.iter_mut().flat_map(|paragraph| &mut paragraph.within) {
        match container {
            Container::Item(item) if item.number.is_some() => {
                let number = match numbers.get(&item.list) {
                    Some(last) => Some(last.saturating_add(item.opens.into())),
                    None => starts.get(&item.list).copied(),
                };
                numbers.extend(number.map(|number| (item.list, number)));
                item.number = number;
            }
            Container::Cell(cell) => {
                let (was, now) = rows.entry(cell.table).or_insert((cell.row, 0));
                if *was != cell.row {
                    (*was, *now) = (cell.row, *now + 1);
                }
                (cell.row, cell.tracked) = (*now, Tracked::default());
            }
            Container::Item(_) | Container::Quote => {}
        }
    }
}
