// Where the keyboard goes during a review.

import type { EditorView } from "@codemirror/view";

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
