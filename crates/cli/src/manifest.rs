//! What an export took, left behind and found unfinished, for people and for programs.

use std::collections::BTreeMap;

use burnish_engine::exchange::wire::{Manifest, Spot, SpotKind};
use burnish_engine::workspace::LeftOut;
use serde::Serialize;

use crate::console::{PLAIN, QUIET, Text, WARNING, counted};

pub fn describe(text: &mut Text, manifest: &Manifest) {
    if manifest.drafts.len() > 1 {
        for path in manifest.going() {
            text.push_inline(QUIET, &format!("  {path}")).end_line();
        }
    }
    let left_out = left_out(manifest);
    if !left_out.is_empty() {
        text.push(PLAIN, &format!("Left out: {}\n", counted(left_out.len(), "draft")));
    }
    for LeftOutJson { draft, why } in left_out {
        text.push_inline(QUIET, &format!("  {draft}: {}", why.replace('_', " "))).end_line();
    }
    for (style, title, spots) in [
        (PLAIN, "Left behind", &manifest.left_behind),
        (WARNING, "Unfinished", &manifest.unfinished),
    ] {
        let mut counts = BTreeMap::new();
        spots.iter().for_each(|spot| *counts.entry(spot.kind).or_default() += 1);
        let counts = Vec::from_iter(counts.iter().map(|(&kind, &it)| counted(it, noun(kind))));
        if !counts.is_empty() {
            text.push(style, &format!("{title}: {}", counts.join(", "))).end_line();
        }
        let go_together =
            |one: &Spot, next: &Spot| (one.draft, label(one)) == (next.draft, label(next));
        for run in spots.chunk_by(go_together) {
            let mut lines = Vec::from_iter(run.iter().map(|spot| spot.line.to_string()));
            lines.dedup();
            let place = format!("  {}:{}: {}", run[0].path, lines.join(","), label(&run[0]));
            text.push_inline(QUIET, &place).end_line();
        }
    }
}

fn label(spot: &Spot) -> &str {
    if spot.kind == SpotKind::Placeholder { &spot.text } else { noun(spot.kind) }
}

fn noun(kind: SpotKind) -> &'static str {
    match kind {
        SpotKind::Suggestion => "pending suggestion",
        SpotKind::Placeholder => "placeholder",
        SpotKind::PrivateComment => "private comment",
        SpotKind::HiddenText => "hidden passage",
        SpotKind::MarginComment => "margin comment",
    }
}

#[derive(Serialize)]
pub struct ManifestJson<'a> {
    drafts: Vec<&'a str>,
    left_out: Vec<LeftOutJson<'a>>,
    left_behind: Vec<SpotJson<'a>>,
    unfinished: Vec<SpotJson<'a>>,
}

#[derive(Serialize)]
struct LeftOutJson<'a> {
    draft: &'a str,
    why: &'static str,
}

#[derive(Serialize)]
struct SpotJson<'a> {
    draft: &'a str,
    line: usize,
    kind: SpotKind,
    /// What stays behind is not quoted, since a log of the command may be shared.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
}

impl<'a> From<&'a Manifest> for ManifestJson<'a> {
    fn from(manifest: &'a Manifest) -> Self {
        let spots = |spots: &'a [Spot], is_quoted: bool| {
            Vec::from_iter(spots.iter().map(|spot| SpotJson {
                draft: &spot.path,
                line: spot.line,
                kind: spot.kind,
                text: is_quoted.then_some(spot.text.as_str()),
            }))
        };
        Self {
            drafts: manifest.going(),
            left_out: left_out(manifest),
            left_behind: spots(&manifest.left_behind, false),
            unfinished: spots(&manifest.unfinished, true),
        }
    }
}

fn left_out(manifest: &Manifest) -> Vec<LeftOutJson<'_>> {
    let drafts = manifest.drafts.iter().filter_map(|draft| {
        let why = match draft.left_out? {
            LeftOut::HouseStyle => "house_style",
            LeftOut::ConflictCopy => "conflict_copy",
            LeftOut::Unticked => "unticked",
            LeftOut::Suggested => "suggested",
        };
        Some(LeftOutJson { draft: &draft.path, why })
    });
    drafts.collect()
}
