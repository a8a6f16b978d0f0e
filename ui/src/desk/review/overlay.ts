// Where a draft's suggestions and notes stand, carried along with the text between Rust's reports.

import type {
  NoteView,
  Splice,
  Step,
  SuggestionId,
  SuggestionView,
  Update,
} from "../../engine/protocol";

export interface Overlay {
  /** Sorted and disjoint. */
  readonly pending: readonly SuggestionView[];
  /** Only listed, so their offsets are not kept up. */
  readonly stale: readonly SuggestionView[];
  /** In no order, and they may overlap. */
  readonly notes: readonly NoteView[];
}

export function overlayOf(
  suggestions: readonly SuggestionView[],
  notes: readonly NoteView[],
): Overlay {
  return {
    pending: suggestions
      .filter(({ state }) => state === "pending")
      .sort((a, b) => a.from - b.from || a.to - b.to),
    stale: suggestions.filter(({ state }) => state === "stale"),
    notes,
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

/** The ranges that share text with `from..to`, or are a point inside it. */
export function overlapping<Range extends { from: number; to: number }>(
  ranges: readonly Range[],
  from: number,
  to: number,
): Range[] {
  return touching(ranges, from, to).filter((range) => range.from < to && range.to > from);
}

/** The hunks of pending suggestions that would change something within `from..to`. */
export function hunksIn({ pending }: Overlay, from: number, to: number): Splice[] {
  return touching(pending, from, to).flatMap(({ hunks }) => overlapping(hunks, from, to));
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

/** Rust has the last word on each suggestion and note that it names; the others only move. */
export function afterUpdate(overlay: Overlay, update: Update): Overlay {
  const { splices, suggestions } = update;
  const { pending, stale, notes: moved } = carry(without(overlay, suggestions), splices);
  const named = new Set([...update.removed_notes, ...update.notes.map(({ id }) => id)]);
  const notes = [...moved.filter(({ id }) => !named.has(id)), ...update.notes];
  return suggestions.length
    ? overlayOf([...pending, ...stale, ...suggestions], notes)
    : { pending, stale, notes };
}

/** The page's guess at a step that Rust has yet to see. An undone verdict waits for Rust. */
export function afterStep(overlay: Overlay, { splices, effects }: Step): Overlay {
  return carry(without(overlay, effects), splices);
}

function without(overlay: Overlay, named: readonly { id: SuggestionId }[]): Overlay {
  if (!named.length) return overlay;
  const ids = new Set(named.map(({ id }) => id));
  const unnamed = ({ id }: SuggestionView): boolean => !ids.has(id);
  const { pending, stale, notes } = overlay;
  return { pending: pending.filter(unnamed), stale: stale.filter(unnamed), notes };
}

function carry(overlay: Overlay, splices: readonly Splice[]): Overlay {
  const [first] = splices;
  if (!first) return overlay;
  const move = mover(splices);
  const typedOver = ({ from, to }: Splice): boolean => overlapping(splices, from, to).length > 0;

  const unmoved = firstReaching(overlay.pending, first.from);
  const pending = overlay.pending.slice(0, unmoved);
  const stale = [...overlay.stale];
  for (const suggestion of overlay.pending.slice(unmoved)) {
    if (suggestion.hunks.some(typedOver)) stale.push({ ...suggestion, state: "stale", hunks: [] });
    else pending.push({ ...move(suggestion), hunks: suggestion.hunks.map(move) });
  }
  return { pending, stale, notes: overlay.notes.map(move) };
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
