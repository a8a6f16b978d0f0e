// Find, as a part of the editor: its state, its marks and its bar.

import type { Extension } from "@codemirror/state";
import { type EditorView, type Panel, showPanel } from "@codemirror/view";
import { render } from "preact";
import { FindBar } from "./FindBar";
import { finding, matches, matchMarks, moves } from "./state";

function createPanel(view: EditorView): Panel {
  const dom = document.createElement("div");
  const draw = (): void => render(<FindBar view={view} state={view.state} />, dom);
  draw();
  return { dom, top: true, update: draw, destroy: () => render(null, dom) };
}

export const find: Extension = [
  finding,
  matches,
  moves,
  matchMarks,
  showPanel.from(finding, (is) => (is ? createPanel : null)),
];
