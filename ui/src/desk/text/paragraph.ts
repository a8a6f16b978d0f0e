// The paragraph at the caret: its line or, in a hard-wrapped draft, all the lines that run on.

import type { EditorState } from "@codemirror/state";
import type { Span } from "../../parts/spans";
import { draftOf } from "../../state/drafts/draft";

/** It is followed no further than the edges of `within`. */
export function caretParagraph(state: EditorState, within?: Span): Span {
  const { doc, selection } = state;
  const hardWrapped = draftOf(state).typesetting.peek().wrap !== null;
  const runsOn = (number: number): boolean => {
    if (!hardWrapped || number < 1 || number >= doc.lines) return false;
    const [line, next] = [doc.line(number), doc.line(number + 1)];
    const inReach = !within || (within.from <= next.to && line.from <= within.to);
    return inReach && /\S/.test(line.text) && /^\S/.test(next.text);
  };
  let first = doc.lineAt(selection.main.head).number;
  let last = first;
  while (runsOn(first - 1)) first--;
  while (runsOn(last)) last++;
  return { from: doc.line(first).from, to: doc.line(last).to };
}
