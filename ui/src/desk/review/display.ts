// Which way the page shows its suggestions: as changes, as their result, or not at all.

import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";
import { reviewOf } from "../../state/review/field";
import type { CommandTarget } from "../../state/review/focus";
import { passedOf } from "./caretSide";

export const DISPLAY_MODES = ["changes", "result", "original"] as const;
export type DisplayMode = (typeof DISPLAY_MODES)[number];

export const setDisplayMode = StateEffect.define<DisplayMode>();

export const displayMode = StateField.define<DisplayMode>({
  create: () => "changes",
  update(before, { effects, state }) {
    // The switch goes with the last suggestion, and the next round's must not arrive unseen.
    if (!reviewOf(state).pending.length) return "changes";
    return effects.find((effect) => effect.is(setDisplayMode))?.value ?? before;
  },
});

export function displayModeOf(state: EditorState): DisplayMode {
  return state.field(displayMode);
}

/** Whether the suggestions, or the way that they are shown, may be other than they were. */
export function reviewChanged({ startState, state }: ViewUpdate): boolean {
  return [reviewOf, displayModeOf, passedOf].some((read) => read(startState) !== read(state));
}

export function nextDisplayMode({ state, dispatch }: CommandTarget): void {
  const next = DISPLAY_MODES[DISPLAY_MODES.indexOf(displayModeOf(state)) + 1] ?? "changes";
  dispatch(state.update({ effects: setDisplayMode.of(next) }));
}
