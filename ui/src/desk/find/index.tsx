// CodeMirror's search, with our bar and our words.

import { search } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, type Panel } from "@codemirror/view";
import { render } from "preact";
import { t } from "../../i18n";
import { FindBar } from "./FindBar";
import { found } from "./found";

function createPanel(view: EditorView): Panel {
  const dom = document.createElement("div");
  const draw = (): void => render(<FindBar view={view} state={view.state} />, dom);
  draw();
  return { dom, top: true, update: draw, destroy: () => render(null, dom) };
}

export const find: Extension = [
  found,
  search({
    createPanel,
    scrollToMatch: (match) => EditorView.scrollIntoView(match, { yMargin: 96 }),
  }),
  // What a screen reader is told. Getters, because the language can change.
  EditorState.phrases.of({
    get "current match"() {
      return t("desk.find.spoken.match");
    },
    get "on line"() {
      return t("desk.find.spoken.line");
    },
    get "replaced match on line $"() {
      return t("desk.find.spoken.replaced");
    },
    get "replaced $ matches"() {
      return t("desk.find.spoken.replacedAll");
    },
  }),
];
