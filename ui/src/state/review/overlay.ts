// Where a draft's suggestions and notes stand, carried along with the text between Rust's reports.

import type {
  Effect,
  NoteView,
  Splice,
  Step,
  SuggestionId,
  SuggestionView,
  Update,
} from "../../engine/protocol";
import { firstReaching, overlapping, type Span } from "../../parts/spans";
import { Pending } from "./pending";

export interface Overlay {
  readonly pending: Pending;
  /** Only listed, so their offsets are not kept up. */
  readonly stale: readonly SuggestionView[];
  /** In no order, and they may overlap. */
  readonly notes: readonly NoteView[];
}

export function overlayOf(
  suggestions: readonly SuggestionView[],
  notes: readonly NoteView[],
): Overlay {
  const pending = suggestions.filter(({ state }) => state === "pending");
  const stale = suggestions.filter(({ state }) => state === "stale");
  pending.sort((a, b) => a.from - b.from || a.to - b.to);
  return { pending: new Pending(pending), stale, notes };
}

/** The hunks of pending suggestions that would change something within `from..to`. */
export function hunksIn({ pending }: Overlay, from: number, to: number): Splice[] {
  return pending.touching(from, to).flatMap(({ hunks }) => overlapping(hunks, from, to));
}

/** Rust has the last word on each suggestion and note that it names; the others only move. */
export function afterUpdate(overlay: Overlay, update: Update): Overlay {
  const { splices, suggestions } = update;
  const { pending, stale, notes: moved } = carry(without(overlay, suggestions), splices);
  const named = new Set([...update.removed_notes, ...update.notes.map(({ id }) => id)]);
  const notes = [...moved.filter(({ id }) => !named.has(id)), ...update.notes];
  return suggestions.length
    ? overlayOf([...pending.all, ...stale, ...suggestions], notes)
    : { pending, stale, notes };
}

/** The page's guess at a step that Rust has yet to see. What comes back waits for Rust. */
export function afterStep(overlay: Overlay, { splices, effects }: Step): Overlay {
  const verdicts = effects.filter((effect) => "id" in effect);
  const decided = without(overlay, verdicts);
  const beside = effects.find((effect) => effect.type === "type_beside");
  const notes = effects.reduce(afterEffect, decided.notes);
  return carry({ ...decided, notes }, splices, beside?.after ? beside.suggestion : null);
}

function afterEffect(notes: readonly NoteView[], effect: Effect): readonly NoteView[] {
  if (effect.type === "remove_note") return notes.filter(({ id }) => id !== effect.note);
  if (effect.type !== "edit_comment") return notes;
  return notes.map((note) =>
    note.id === effect.note ? { ...note, body: { ...note.body, text: effect.text } } : note,
  );
}

function without(overlay: Overlay, named: readonly { id: SuggestionId }[]): Overlay {
  if (!named.length) return overlay;
  const ids = new Set(named.map(({ id }) => id));
  const unnamed = ({ id }: SuggestionView): boolean => !ids.has(id);
  const { pending, stale, notes } = overlay;
  return { pending: new Pending(pending.all.filter(unnamed)), stale: stale.filter(unnamed), notes };
}

/** Text typed right at an addition goes before it, unless that is the one `passed`. */
function carry(
  overlay: Overlay,
  splices: readonly Splice[],
  passed: SuggestionId | null = null,
): Overlay {
  const [first] = splices;
  if (!first) return overlay;
  const move = mover(splices);
  const notes = overlay.notes.length ? overlay.notes.map(move) : overlay.notes;
  if (splices.length === 1 && !overlay.pending.touching(first.from, first.to).length) {
    const growth = first.insert.length - (first.to - first.from);
    return { pending: overlay.pending.grown(first.from, growth), stale: overlay.stale, notes };
  }
  const typedOver = ({ from, to }: Splice): boolean => overlapping(splices, from, to).length > 0;

  const unmoved = overlay.pending.firstReaching(first.from);
  const pending = overlay.pending.all.slice(0, unmoved);
  const spoilt: SuggestionView[] = [];
  for (const suggestion of overlay.pending.all.slice(unmoved)) {
    const follow = suggestion.id === passed ? mover(splices, false) : move;
    if (suggestion.hunks.some(typedOver)) spoilt.push({ ...suggestion, state: "stale", hunks: [] });
    else pending.push({ ...follow(suggestion), hunks: suggestion.hunks.map(follow) });
  }
  const stale = spoilt.length ? [...overlay.stale, ...spoilt] : overlay.stale;
  return { pending: new Pending(pending), stale, notes };
}

/**
 * Moves ranges by binary search, where `ChangeSet.mapPos` would walk every splice for each one.
 * Text typed at either edge of a range stays outside it.
 */
function mover(splices: readonly Splice[], startsAfterTyping = true) {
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
  return <Range extends Span>(range: Range): Range => {
    const from = place(range.from, startsAfterTyping);
    return { ...range, from, to: Math.max(from, place(range.to, false)) };
  };
}
