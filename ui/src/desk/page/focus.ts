// Focus mode: the paragraph at the caret keeps its ink, and stays near the middle of the page.

import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { focusMode } from "../../state/panes";
import { type Decorations, decorate } from "../text/decorate";
import { caretParagraph } from "../text/paragraph";

const attended = Decoration.line({ class: "attended" });

/** Marked in every mode, so that turning this one on is a matter of style alone. */
function paragraph({ state, viewport }: EditorView): Decorations {
  const { from, to } = caretParagraph(state, viewport);
  const lines = [];
  for (let at = from; at <= to; at = state.doc.lineAt(at).to + 1) lines.push(attended.range(at));
  return lines;
}

export const focusParagraph: Extension = [
  decorate(paragraph, { outdated: ({ selectionSet }) => selectionSet }),
  EditorView.scrollMargins.of(({ scrollDOM }) => {
    const clear = focusMode.peek() ? scrollDOM.clientHeight * 0.35 : 0;
    return { top: clear, bottom: clear };
  }),
];
