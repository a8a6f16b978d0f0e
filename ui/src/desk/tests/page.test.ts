// What the page draws for a draft and its suggestions.

import { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { expect, test, vi } from "vitest";
import { typesettingOf } from "../../state/drafts/typesetting";
import { Screen } from "./screen";

function draw(text, suggestions = [], markdown = true) {
  return new Screen(text, suggestions, markdown).parts;
}

test("Markdown marks recede, and a plain draft keeps them", () => {
  const text = "# Title\n> A *tide* [table](https://example.com) [sic]";
  expect(draw(text)(".cm-line")).toEqual(["Title", "A tide table [sic]"]);
  expect(draw(text, [], false)(".cm-line")).toEqual(text.split("\n"));
});

test("bold works beside Chinese punctuation", () => {
  expect(draw("**提示：**先存稿\n\n读完**《边城》**再写")("strong")).toEqual([
    "提示：",
    "《边城》",
  ]);
});

test("marks hold still while an input method composes, and recede when it has done", () => {
  const { view, parts } = new Screen("**黎明**‸");
  const composing = vi.spyOn(view, "compositionStarted", "get").mockReturnValue(true);
  view.dispatch(view.state.replaceSelection("huanghun"));
  expect(parts(".cm-line")).toEqual(["**黎明**huanghun"]);
  composing.mockRestore();
  view.dispatch({ changes: { from: 6, to: 14, insert: "黄昏" }, selection: { anchor: 8 } });
  expect(parts(".cm-line")).toEqual(["黎明黄昏"]);
});

test("a paragraph as long as a chapter is left plain, and the others are still styled", () => {
  expect(draw(`*Rain*\n\n${"a *tide* ".repeat(3000)}`)("em")).toEqual(["Rain"]);
});

test("a suggestion to a link's address brings the address into sight", () => {
  const parts = draw("See [this](https://old.example).", [["old", "new"]]);
  expect([parts(".change del"), parts(".change ins")]).toEqual([["old"], ["new"]]);
});

test("a change of white space alone is drawn with signs", () => {
  const parts = draw("One. Two\nthree", [
    [" ", "\n\n"],
    ["\n", " "],
  ]);
  expect([parts("ins.blank"), parts(".pilcrow")]).toEqual([["¶¶", " "], ["¶"]]);
});

test("a suggested new draft is readable on its empty page", () => {
  const parts = draw("", [["", "# 序\n\n*Rain*."]]);
  expect([parts(".change ins"), parts("ins .as-title")]).toEqual([["序\n\nRain."], ["序"]]);
});

test("a task has a box for its brackets", () => {
  const parts = draw("- [ ] Ebb\n- [x] Flood");
  expect(parts(".cm-line")).toEqual(["- Ebb", "- Flood"]);
  expect([parts(".task-box").length, parts(".ticked").length]).toEqual([2, 1]);
});

test("markup in a draft or a suggestion stays text", () => {
  const markup = '<details open ontoggle="probe=1"><img src="c.png"> ![](c.png) [n](javascript:1)';
  const parts = draw(`Old ${markup}`, [["Old", markup]]);
  expect(parts("details, a, [src], [href]")).toEqual([]);
  expect(parts("ins")).toEqual([markup]);
});

test("each line is set in its own script", () => {
  const parts = draw("我用 CodeMirror 写。\nThe word 雨 means rain.");
  expect(parts('.cm-line[lang="zh-Hans"]')).toEqual(["我用 CodeMirror 写。"]);
  expect(parts('.cm-line[lang="en"]')).toEqual(["The word 雨 means rain."]);
});

test.each([
  ["hard-wrapped English", `${"word ".repeat(14)}it\n`.repeat(9), 35],
  ["hard-wrapped Chinese", `${"雨".repeat(36)}\n`.repeat(9), 38],
  ["a paragraph to a line", `${"word ".repeat(40)}\n`.repeat(9), null],
  ["short paragraphs", `${"word ".repeat(14)}\n\n`.repeat(9), null],
  ["verse", "The tide is out\n".repeat(9), null],
])("the measure widens only for lines broken by hand: %s", (_, text, wrap) => {
  expect(typesettingOf(Text.of(text.split("\n"))).wrap).toBe(wrap);
});

test("a line is set afresh when typing changes its script, and keeps its setting otherwise", () => {
  const { view, parts } = new Screen("夜渡‸\n\nRain\n\nfell", [], false);
  const type = (text) => view.dispatch(view.state.replaceSelection(text));
  const settings = () => ["[lang=zh-Hans]", ".ragged", "[lang=en]"].map(parts);
  type("十点");
  expect(settings()).toEqual([["夜渡十点"], [], ["Rain", "fell"]]);
  type(" at");
  expect(settings()).toEqual([["夜渡十点 at"], ["夜渡十点 at"], ["Rain", "fell"]]);
  type(" ten as it always had");
  expect(settings()).toEqual([[], [], ["夜渡十点 at ten as it always had", "Rain", "fell"]]);
  view.dispatch({ changes: { from: view.state.doc.line(3).from, to: view.state.doc.line(3).to } });
  expect(parts(".separator")).toHaveLength(1);
  view.dispatch({ changes: { from: view.state.doc.line(3).from, insert: "雨" } });
  expect([parts(".separator").length, parts("[lang=zh-Hans]")]).toEqual([2, ["雨"]]);
});

test("in a long draft, only the lines in view are decorated after a key", () => {
  const text = Array.from({ length: 3000 }, (_, at) => `**雨** fell ${at}.`).join("\n\n");
  const { view } = new Screen(`‸${text}`, [["fell 2999", "stopped"]]);
  view.dispatch(view.state.replaceSelection("夜\n"));
  const starts = [];
  for (const source of view.state.facet(EditorView.decorations)) {
    const set = typeof source === "function" ? source(view) : source;
    set.between(0, text.length, (from) => void starts.push(from));
  }
  expect(starts.length).toBeGreaterThan(10);
  expect(Math.max(...starts)).toBeLessThanOrEqual(view.viewport.to);
  expect(view.viewport.to).toBeLessThan(text.length / 10);
});
