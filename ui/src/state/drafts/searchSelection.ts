// Whether the selection is a match that Find went to, rather than a passage that the writer chose.

import { invertedEffects } from "@codemirror/commands";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** An undo brings back the selection from before the edit, and with it who made that. */
const wasFound = StateEffect.define<null>();

const field = StateField.define<boolean>({
  create: () => false,
  update(before, transaction) {
    const { selection, startState, docChanged, effects } = transaction;
    if (!selection) return before;
    const is = (event: string): boolean => transaction.isUserEvent(event);
    if (is("select.search") || is("input.replace")) return true;
    if (is("undo") || is("redo")) return effects.some((effect) => effect.is(wasFound));
    // Making a match bold, or coming back to its draft, is not choosing it.
    return before && !is("select.pointer") && (docChanged || selection.eq(startState.selection));
  },
});

export function isSearchSelection(state: EditorState): boolean {
  return state.field(field);
}

export const searchSelection: Extension = [
  field,
  invertedEffects.of(({ docChanged, startState }) =>
    docChanged && isSearchSelection(startState) ? [wasFound.of(null)] : [],
  ),
  EditorView.editorAttributes.from(field, (is) => ({ class: is ? "on-match" : "" })),
];
