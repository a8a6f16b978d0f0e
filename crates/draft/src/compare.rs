//! Two versions of a text, laid out for reading: changed paragraphs in full, the others folded.

use serde::Serialize;
use ts_rs::TS;

use crate::prose;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum DiffBlock {
    /// Paragraphs that both versions share.
    Folded { paragraphs: usize, text: String },
    /// Whole paragraphs, with at least one change.
    Changed { runs: Vec<Run> },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Run {
    pub kind: RunKind,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RunKind {
    Same,
    Del,
    Ins,
}

/// What leads from `old` to `new`. Empty if they are the same.
pub fn compare(old: &str, new: &str) -> Vec<DiffBlock> {
    let hunks = prose::hunks(old, new);
    if hunks.is_empty() {
        return Vec::new();
    }
    // Where no blank line parts the paragraphs, each line is one.
    let gap = if old.trim().contains("\n\n") { "\n\n" } else { "\n" };
    let (mut blocks, mut runs, mut done) = (Vec::new(), Vec::new(), 0);
    for hunk in hunks.iter().map(Some).chain([None]) {
        let same = &old[done..hunk.map_or(old.len(), |hunk| hunk.range.start)];
        let from = if runs.is_empty() { Some(0) } else { same.find(gap) };
        let until = hunk.map_or(Some(same.len()), |_| same.rfind(gap).map(|at| at + gap.len()));
        let (from, until) = (from.unwrap_or(same.len()), until.unwrap_or(0));
        if from < until || hunk.is_none() {
            push(&mut runs, RunKind::Same, &same[..from]);
            if !runs.is_empty() {
                blocks.push(DiffBlock::Changed { runs: std::mem::take(&mut runs) });
            }
            let shared = same[from..until].trim_matches('\n');
            let paragraphs = shared.split(gap).filter(|p| !p.trim().is_empty()).count();
            let folded = || DiffBlock::Folded { paragraphs, text: shared.to_owned() };
            blocks.extend((paragraphs > 0).then(folded));
            push(&mut runs, RunKind::Same, &same[until..]);
        } else {
            push(&mut runs, RunKind::Same, same);
        }
        if let Some(hunk) = hunk {
            push(&mut runs, RunKind::Del, &old[hunk.range.clone()]);
            push(&mut runs, RunKind::Ins, &hunk.text);
            done = hunk.range.end;
        }
    }
    blocks
}

fn push(runs: &mut Vec<Run>, kind: RunKind, text: &str) {
    runs.extend((!text.is_empty()).then(|| Run { kind, text: text.to_owned() }));
}
