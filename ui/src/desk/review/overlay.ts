// Where a draft's suggestions stand, carried along with the text between Rust's reports.

import type { Splice, Step, SuggestionId, SuggestionView, Update } from "../../engine/protocol";

export interface Overlay {
  /** Sorted and disjoint. */
  readonly pending: readonly SuggestionView[];
  /** Only listed, so their offsets are not kept up. */
  readonly stale: readonly SuggestionView[];
}

export function overlayOf(suggestions: readonly SuggestionView[]): Overlay {
  return {
    pending: suggestions
      .filter(({ state }) => state === "pending")
      .sort((a, b) => a.from - b.from || a.to - b.to),
    stale: suggestions.filter(({ state }) => state === "stale"),
  };
}

/** The index of the first of these sorted ranges that ends at or after `position`. */
export function firstReaching(ranges: readonly { to: number }[], position: number): number {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ranges[middle]?.to ?? position) < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The ranges that overlap or border on `from..to`. */
export function touching<Range extends { from: number; to: number }>(
  ranges: readonly Range[],
  from: number,
  to: number,
): Range[] {
  const found: Range[] = [];
  for (let index = firstReaching(ranges, from); ; index++) {
    const range = ranges[index];
    if (!range || range.from > to) return found;
    found.push(range);
  }
}

/** Rust has the last word on each suggestion that it names; the others only move. */
export function afterUpdate(overlay: Overlay, { splices, suggestions }: Update): Overlay {
  const { pending, stale } = carry(without(overlay, suggestions), splices);
  return suggestions.length
    ? overlayOf([...pending, ...stale, ...suggestions])
    : { pending, stale };
}

/** The page's guess at a step that Rust has yet to see. An undone verdict waits for Rust. */
export function afterStep(overlay: Overlay, { splices, effects }: Step): Overlay {
  return carry(without(overlay, effects), splices);
}

function without(overlay: Overlay, named: readonly { id: SuggestionId }[]): Overlay {
  if (!named.length) return overlay;
  const ids = new Set(named.map(({ id }) => id));
  const unnamed = ({ id }: SuggestionView): boolean => !ids.has(id);
  return { pending: overlay.pending.filter(unnamed), stale: overlay.stale.filter(unnamed) };
}

function carry(overlay: Overlay, splices: readonly Splice[]): Overlay {
  const [first] = splices;
  if (!first) return overlay;
  const move = mover(splices);
  const typedOver = ({ from, to }: Splice): boolean =>
    touching(splices, from, to).some((splice) => splice.from < to && splice.to > from);

  const unmoved = firstReaching(overlay.pending, first.from);
  const pending = overlay.pending.slice(0, unmoved);
  const stale = [...overlay.stale];
  for (const suggestion of overlay.pending.slice(unmoved)) {
    if (suggestion.hunks.some(typedOver)) stale.push({ ...suggestion, state: "stale", hunks: [] });
    else pending.push({ ...move(suggestion), hunks: suggestion.hunks.map(move) });
  }
  return { pending, stale };
}

/**
 * Moves ranges by binary search, where `ChangeSet.mapPos` would walk every splice for each one.
 * Text typed at either edge of a range stays outside it.
 */
function mover(splices: readonly Splice[]) {
  let growth = 0;
  const shifts = [0];
  for (const { from, to, insert } of splices) {
    growth += insert.length - (to - from);
    shifts.push(growth);
  }
  const place = (position: number, afterTyping: boolean): number => {
    let index = firstReaching(splices, position + 1);
    while (!afterTyping && splices[index - 1]?.from === position) index--;
    return Math.min(position, splices[index]?.from ?? position) + (shifts[index] ?? 0);
  };
  return <Range extends { from: number; to: number }>(range: Range): Range => {
    const from = place(range.from, true);
    return { ...range, from, to: Math.max(from, place(range.to, false)) };
  };
}
