// Reports which part of the text is on the screen. CodeMirror's viewport reaches well beyond it.

import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Signal } from "@preact/signals";
import type { Span } from "../../parts/spans";

export function reportVisibleRange(seen: Signal<Span>): Extension {
  const read = (view: EditorView): Span => {
    const { top, bottom } = view.scrollDOM.getBoundingClientRect();
    // A line that is all but scrolled away is not the one being read.
    const first = view.lineBlockAtHeight(top - view.documentTop + view.defaultLineHeight + 4);
    return { from: first.from, to: view.lineBlockAtHeight(bottom - view.documentTop).to };
  };
  const write = (span: Span): void => {
    if (span.from !== seen.peek().from || span.to !== seen.peek().to) seen.value = span;
  };
  const look = (view: EditorView): void => view.requestMeasure({ key: seen, read, write });
  return [
    EditorView.domEventObservers({ scroll: (_, view) => look(view) }),
    EditorView.updateListener.of(({ view, geometryChanged }) => geometryChanged && look(view)),
  ];
}
