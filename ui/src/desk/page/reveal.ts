// When the marks around some text are to be seen, and when that has to be decided again.

import { syntaxTree } from "@codemirror/language";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import type { Span } from "../../parts/spans";
import { reviewOf } from "../../state/review/field";
import { isFinding } from "../find/state";
import { displayModeOf } from "../review/display";

/** Whether an end of the selection is in it. A match is selected from outside the text. */
export function revealsMarks({ state, hasFocus }: EditorView, { from, to }: Span): boolean {
  const { anchor, head } = state.selection.main;
  const live = hasFocus || isFinding(state);
  return live && [anchor, head].some((end) => from <= end && end <= to);
}

export function needsRestyle(update: ViewUpdate): boolean {
  const { startState, state } = update;
  return (
    update.selectionSet ||
    update.focusChanged ||
    displayModeOf(startState) !== displayModeOf(state) ||
    syntaxTree(startState) !== syntaxTree(state) ||
    reviewOf(startState).pending !== reviewOf(state).pending
  );
}
