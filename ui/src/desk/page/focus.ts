// Focus mode: the paragraph at the caret keeps its ink, and stays near the middle of the page.

import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { type Decorations, decorate } from "./decorate";

export const focusMode = signal(false);

const attended = Decoration.line({ class: "attended" });

/** Marked in every mode, so that turning this one on is a matter of style alone. */
function paragraph({ state, viewport }: EditorView, hardWrapped: boolean): Decorations {
  const { doc } = state;
  const runsOn = (number: number): boolean => {
    if (!hardWrapped || number < 1 || number >= doc.lines) return false;
    const [line, next] = [doc.line(number), doc.line(number + 1)];
    const inView = viewport.from <= next.to && line.from <= viewport.to;
    return inView && /\S/.test(line.text) && /^\S/.test(next.text);
  };
  let first = doc.lineAt(state.selection.main.head).number;
  while (runsOn(first - 1)) first--;
  const lines = [attended.range(doc.line(first).from)];
  while (runsOn(first)) lines.push(attended.range(doc.line(++first).from));
  return lines;
}

export function focus(hardWrapped: () => boolean): Extension {
  return [
    decorate((view) => paragraph(view, hardWrapped()), {
      outdated: ({ selectionSet }) => selectionSet,
    }),
    EditorView.scrollMargins.of(({ scrollDOM }) => {
      const clear = focusMode.peek() ? scrollDOM.clientHeight * 0.35 : 0;
      return { top: clear, bottom: clear };
    }),
  ];
}
