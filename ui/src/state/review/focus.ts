// Going to a suggestion, and where the keyboard goes during a review.

import type { StateCommand } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { SuggestionId } from "../../engine/protocol";
import { reviewOf, setCurrent } from "./field";

export type CommandTarget = Parameters<StateCommand>[0];

/** Makes a pending suggestion current, with the caret at it, so that typing goes on from there. */
export function makeCurrent(
  { state, dispatch }: CommandTarget,
  id: SuggestionId | undefined,
): boolean {
  const suggestion = reviewOf(state).pending.find(id);
  if (!suggestion) return false;
  const selection = { anchor: suggestion.to };
  dispatch(state.update({ selection, effects: setCurrent.of(suggestion.id) }));
  return true;
}

/**
 * Focuses the card. With no card it focuses the desk, not the text, so that one Enter or Backspace
 * too many does not land in the draft.
 */
export function focusCard(view: EditorView): void {
  const card = view.dom.querySelector<HTMLElement>(".suggestion");
  // WebKit types at its own selection, even when the focus has left the text.
  getSelection()?.removeAllRanges();
  (card ?? view.dom.closest<HTMLElement>(".desk"))?.focus({ preventScroll: true });
}
