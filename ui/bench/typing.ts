// The benchmark's side in the page: a bare editor to compare with, and the place to type.
// It is injected through WebDriver, and is no part of the product.

import { EditorView } from "@codemirror/view";

/** How a page sets its text. */
interface Look {
  lang: string;
  editor: Record<string, string>;
  line: Record<string, string>;
}

const COPIED = [
  "font-family",
  "font-size",
  "line-height",
  "text-align",
  "line-break",
  "white-space",
  "padding-left",
  "padding-right",
];

function editor(): EditorView {
  const view = EditorView.findFromDOM(document.body);
  if (!view) throw new Error("the page has no editor");
  return view;
}

function frame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** Of the line that has the caret. */
export function look(): Look {
  const view = editor();
  const { node } = view.domAtPos(view.state.selection.main.head);
  const line = (node instanceof Element ? node : node.parentElement)?.closest(".cm-line");
  if (!line) throw new Error("the caret's line is not drawn");
  const style = getComputedStyle(line);
  const { top, left, width, height } = view.dom.getBoundingClientRect();
  const box = Object.entries({ top, left, width, height }).map(([side, px]) => [side, `${px}px`]);
  return {
    lang: line.closest("[lang]")?.getAttribute("lang") ?? "",
    editor: Object.fromEntries(box),
    line: Object.fromEntries(COPIED.map((name) => [name, style.getPropertyValue(name)])),
  };
}

/** Replaces the document's body with CodeMirror, which wraps lines and does nothing else. */
export function showBare(doc: string, { lang, editor, line }: Look): void {
  document.documentElement.lang = lang;
  document.body.replaceChildren();
  document.body.style.margin = "0";
  const theme = EditorView.theme({
    "&": editor,
    ".cm-scroller": { overflow: "hidden auto" },
    // As in the page. WebKitGTK's own bar would fade in and out, and slow this editor alone.
    ".cm-scroller::-webkit-scrollbar": { width: "10px" },
    ".cm-content": { flex: "none", width: editor.width ?? null },
    ".cm-line": line,
  });
  new EditorView({ doc, parent: document.body, extensions: [EditorView.lineWrapping, theme] });
}

/** Puts the caret at the end of a line, in the middle of the screen. */
export async function goToLine(number: number): Promise<void> {
  const view = editor();
  const { to } = view.state.doc.line(number);
  view.focus();
  view.dispatch({ selection: { anchor: to }, scrollIntoView: true });
  // Line heights are estimates until the lines are drawn, so this takes a few frames to settle.
  for (let frames = 0; frames < 10; frames++) {
    await frame();
    const { top, height } = view.scrollDOM.getBoundingClientRect();
    const caret = view.coordsAtPos(to);
    if (caret) view.scrollDOM.scrollTop += caret.top - top - height / 2;
  }
}

export function lineText(number: number): string {
  return editor().state.doc.line(number).text;
}

/** The part of the page that some rows of typing will fill, measured up from the page's foot. */
export function rowsAhead(rows: number): Record<string, number> {
  const view = editor();
  const caret = view.coordsAtPos(view.state.selection.main.head);
  if (!caret) throw new Error("the caret is not drawn");
  const { left } = view.scrollDOM.getBoundingClientRect();
  return {
    left: Math.ceil(left),
    width: view.scrollDOM.clientWidth,
    above_foot: Math.round(innerHeight - caret.top),
    height: Math.round(rows * view.defaultLineHeight),
  };
}
