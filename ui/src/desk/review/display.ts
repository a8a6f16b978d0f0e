// Which way the page shows its suggestions: as changes, as their result, or not at all.

import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";
import { reviewOf } from "../../state/review/field";
import type { Target } from "../../state/review/focus";
import { passedOf } from "./caretSide";

export const LENSES = ["changes", "result", "original"] as const;
export type Lens = (typeof LENSES)[number];

export const setLens = StateEffect.define<Lens>();

export const lens = StateField.define<Lens>({
  create: () => "changes",
  update(before, { effects, state }) {
    // The switch goes with the last suggestion, and the next round's must not arrive unseen.
    if (!reviewOf(state).pending.length) return "changes";
    return effects.find((effect) => effect.is(setLens))?.value ?? before;
  },
});

export function lensOf(state: EditorState): Lens {
  return state.field(lens);
}

/** Whether the suggestions, or the way that they are shown, may be other than they were. */
export function reviewChanged({ startState, state }: ViewUpdate): boolean {
  return [reviewOf, lensOf, passedOf].some((read) => read(startState) !== read(state));
}

export function nextLens({ state, dispatch }: Target): boolean {
  const next = LENSES[LENSES.indexOf(lensOf(state)) + 1] ?? "changes";
  dispatch(state.update({ effects: setLens.of(next) }));
  return true;
}
