// A draft on a page of its own, for tests that look at it and type in it.

import { type EditorView, runScopeHandlers } from "@codemirror/view";
import { onTestFinished } from "vitest";
import { Draft } from "../../state/drafts/draft";
import { setUpEditor } from "../editor";
import { type Suggested, snapshotOf } from "./snapshot";

export class Screen {
  readonly draft: Draft;
  readonly view: EditorView;

  /** In `marked`, `‸` stands for the caret, and `«` and `»` for the ends of a selection. */
  constructor(marked: string, suggestions: Suggested[] = [], markdown = true) {
    const snapshot = snapshotOf(marked.replace(/[‸«»]/g, ""), suggestions);
    this.draft = new Draft({ ...snapshot, markdown });
    setUpEditor(this.draft);
    const unmount = this.draft.mount(document.body);
    onTestFinished(() => {
      this.draft.replica.close();
      unmount();
    });
    this.view = this.draft.view.value as EditorView;
    const anchor = marked.search(/[‸«]/);
    if (anchor < 0) return;
    this.view.focus();
    this.view.dispatch({ selection: { anchor, head: Math.max(anchor, marked.indexOf("»") - 1) } });
  }

  /** The text, with the caret or the selection marked in it. */
  get marked(): string {
    const { state } = this.view;
    const { from, to, empty } = state.selection.main;
    const middle = empty ? "‸" : `«${state.sliceDoc(from, to)}»`;
    return state.sliceDoc(0, from) + middle + state.sliceDoc(to);
  }

  readonly parts = (selector: string): string[] =>
    [...this.view.contentDOM.querySelectorAll(selector)].map((part) => part.textContent);

  /** Key by key, with Enter for each line break. */
  type(text: string): void {
    const { view } = this;
    for (const key of text) {
      if (key === "\n") this.press("Enter");
      else view.dispatch(view.state.replaceSelection(key), { userEvent: "input.type" });
    }
  }

  press(key: string, shiftKey = false): boolean {
    return runScopeHandlers(this.view, new KeyboardEvent("keydown", { key, shiftKey }), "editor");
  }
}
