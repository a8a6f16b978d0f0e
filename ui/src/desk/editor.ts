// The extensions that make a draft's text a page to write on.

import { historyKeymap, insertNewline, standardKeymap } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { drawSelection, EditorView, keymap } from "@codemirror/view";
import { t } from "../i18n";
import { find } from "./find";
import { arrivals } from "./review/arrivals";
import { lens } from "./review/display";
import { marks } from "./review/marks";
import { placement } from "./review/cardPlacement";
import { result } from "./review/result";
import { side } from "./review/caretSide";
import { continuing, keepIndent } from "./page/continuing";
import { lines } from "./text/lines";
import { openLinkedDraft } from "./page/linkedDraft";
import { draftOpener } from "./page/links";
import { markdown } from "./page/markdown";
import { plainPaste } from "./page/paste";

export function page(isMarkdown: boolean): Extension {
  return [
    // The standard Enter is a programmer's: it copies indentation and trims white space.
    keymap.of([
      { key: "Enter", run: keepIndent },
      { key: "Enter", run: insertNewline, shift: insertNewline },
    ]),
    continuing,
    keymap.of([...standardKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of(() => ({ "aria-label": t("desk.page") })),
    EditorView.scrollMargins.of(() => ({ top: 16, bottom: 48 })),
    // Drawn, because the system's own selection vanishes when the focus goes to the input box.
    drawSelection({ drawRangeCursor: false }),
    // A far jump through prose can take more rounds of measuring than CodeMirror allows one frame,
    // and it would not go on by itself.
    EditorView.updateListener.of(({ view, viewportMoved }) => {
      if (viewportMoved) view.requestMeasure();
    }),
    lines,
    find,
    isMarkdown ? [markdown, draftOpener.of(openLinkedDraft)] : plainPaste,
    lens,
    side,
    result(isMarkdown),
    marks,
    placement,
    arrivals,
  ];
}
