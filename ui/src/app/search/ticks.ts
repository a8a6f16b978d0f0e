// Which hits of a search are to be replaced. Rust says which are exact, and those begin ticked.

import { signal } from "@preact/signals";
import type { DraftHits, DraftId, Hit, TickedHits } from "../../engine/protocol";

/** Only what the writer changed. */
export const ticks = signal<ReadonlyMap<DraftId, TickedHits>>(new Map());

export function ticksOf(draft: DraftId): TickedHits {
  return ticks.value.get(draft) ?? { draft, all: null, hits: [] };
}

function set(changed: TickedHits): void {
  ticks.value = new Map(ticks.value).set(changed.draft, changed);
}

export function isTicked(draft: DraftId, { from, is_exact }: Hit): boolean {
  const { all, hits } = ticksOf(draft);
  return hits.find(([at]) => at === from)?.[1] ?? all ?? is_exact;
}

/** Those that are not listed count too. */
export function countTicked({ draft, total, exact, hits }: DraftHits): number {
  const { all } = ticksOf(draft);
  const change = (hit: Hit): number => Number(isTicked(draft, hit)) - Number(all ?? hit.is_exact);
  return hits.reduce((count, hit) => count + change(hit), all === null ? exact : all ? total : 0);
}

export function toggleHit(draft: DraftId, hit: Hit): void {
  const { all, hits } = ticksOf(draft);
  const others = hits.filter(([at]) => at !== hit.from);
  set({ draft, all, hits: [...others, [hit.from, !isTicked(draft, hit)]] });
}

/** A draft that is partly ticked is cleared, which is the safer of the two. */
export function toggleDraft(of: DraftHits): void {
  set({ draft: of.draft, all: countTicked(of) === 0, hits: [] });
}

/** Keeps each tick on its words as the text changes. */
export function moveTicks(draft: DraftId, moved: (position: number) => number): void {
  const { all, hits } = ticksOf(draft);
  if (hits.length > 0) set({ draft, all, hits: hits.map(([at, is]) => [moved(at), is]) });
}
