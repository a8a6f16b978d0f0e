//! What an export took, left behind and found unfinished, in words.

use std::collections::BTreeMap;

use burnish_engine::exchange::wire::{Manifest, Spot, SpotKind};
use burnish_engine::workspace::LeftOut;
use serde_json::json;

use crate::console::{PLAIN, QUIET, Text, WARNING, counted};

pub fn describe(text: &mut Text, manifest: &Manifest) {
    if manifest.drafts.len() > 1 {
        for path in manifest.going() {
            text.push_inline(QUIET, &format!("  {path}")).end_line();
        }
    }
    let left_out = Vec::from_iter(left_out(manifest));
    if !left_out.is_empty() {
        text.push(PLAIN, &format!("Left out: {}\n", counted(left_out.len(), "draft")));
    }
    for (draft, why) in left_out {
        let why = json!(why).as_str().unwrap_or_default().replace('_', " ");
        text.push_inline(QUIET, &format!("  {draft}: {why}")).end_line();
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

pub fn left_out(manifest: &Manifest) -> impl Iterator<Item = (&str, LeftOut)> {
    manifest.drafts.iter().filter_map(|draft| Some((draft.path.as_str(), draft.left_out?)))
}
