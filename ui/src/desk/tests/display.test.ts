// The Result and Original views: how they read, and what typing in them does.

import { EditorView } from "@codemirror/view";
import { afterEach, expect, test, vi } from "vitest";
import { Draft } from "../../state/drafts/draft";
import { setUpEditor } from "../editor";
import { decideAll } from "../review/commands";
import { displayModeOf, setDisplayMode } from "../review/display";
import { snapshotOf } from "./snapshot";

// The page is all that these look at, so Rust never answers.
vi.mock("../../engine/client", () => ({ request: () => new Promise(() => {}), listen() {} }));

let unmount = null;
afterEach(() => unmount());

function through(mode, text, ...suggestions) {
  const draft = new Draft(snapshotOf(text, suggestions));
  setUpEditor(draft);
  unmount = draft.mount(document.body);
  const view = draft.view.value;
  view.dispatch({ effects: setDisplayMode.of(mode) });
  const parts = (selector) =>
    [...view.contentDOM.querySelectorAll(selector)].map((part) => part.textContent);
  return { view, parts };
}

test.each([
  ["result", ["It was cold. Rain fell."]],
  ["original", ["It was very cold.", "", "Rain fell."]],
])("the %s reads without marks", (mode, lines) => {
  const { parts } = through(mode, "It was very cold.\n\nRain fell.", ["very ", ""], ["\n\n", " "]);
  expect([parts(".cm-line"), parts("ins, del")]).toEqual([lines, []]);
});

test("suggested Markdown is set in the result, and suggested HTML stays text", () => {
  const { parts } = through("result", "", [
    "",
    "# 序\n\nA **[tide](https://x.example)** <img src=x>",
  ]);
  expect([parts(".as-title"), parts("strong"), parts("[src], a")]).toEqual([["序"], ["tide"], []]);
  expect(parts(".new-words")).toEqual(["序\n\nA tide <img src=x>"]);
});

test("new words in the middle of a line do not open a list", () => {
  expect(through("result", "In May it rained.", ["May", "1994. *Then*"]).parts(".cm-line")).toEqual(
    ["In 1994. Then it rained."],
  );
});

test("typing in the result lands, unless it would change hidden words, which it shows instead", () => {
  const { view } = through("result", "very cold", ["very", "so"]);
  const read = () => [view.state.doc.toString(), displayModeOf(view.state)];
  view.dispatch({ changes: { from: 9, insert: "!" }, userEvent: "input.type" });
  expect(read()).toEqual(["very cold!", "result"]);
  view.dispatch({ changes: { from: 0, to: 4 }, userEvent: "delete.backward" });
  expect(read()).toEqual(["very cold!", "changes"]);
});

test("what is copied from the result is the result", () => {
  const { view } = through("result", "It was very cold.", ["very", "so"]);
  view.dispatch({ selection: { anchor: 3, head: 16 } });
  const [filter] = view.state.facet(EditorView.clipboardOutputFilter);
  expect(filter("was very cold", view.state)).toBe("was so cold");
});

test("the view goes back to Changes with the last suggestion", () => {
  const { view } = through("original", "very cold", ["very", "so"]);
  decideAll(view, "reject");
  expect(displayModeOf(view.state)).toBe("changes");
});
