// Formatting commands and the keys of lists and tables, each as the text before and after.

import { expect, test } from "vitest";
import * as format from "../page/format";
import { Screen } from "./screen";

const COMMANDS = {
  bold: format.toggleBold,
  italic: format.toggleItalic,
  link: format.toggleLink,
  heading: format.toggleHeading(2),
  quote: format.toggleQuote,
  bullets: format.toggleBullets,
  numbers: format.toggleNumbers,
};

test.each([
  ["bold", "a «tide» b", "a **«tide»** b"],
  ["bold", "a «tide »b", "a **«tide** »b"],
  ["bold", "a **«tide»** b", "a «tide» b"],
  ["bold", "a «**tide**» b", "a «tide» b"],
  ["bold", "a ti‸de b", "a **ti‸de** b"],
  ["bold", "a **ti‸de** b", "a ti‸de b"],
  ["bold", "a ‸", "a **‸**"],
  ["bold", "a **‸**", "a ‸"],
  ["bold", "a **tide‸** b", "a **tide**‸ b"],
  ["bold", "a **late ‸** b", "a **late** ‸ b"],
  ["bold", "**a** **late ‸**", "**a** **late** ‸"],
  ["bold", "***late  ‸***", "***late***  ‸"],
  ["italic", "* *late ‸*", "* *late* ‸"],
  ["bold", "«a **tide** b»", "**«a tide b»**"],
  ["bold", "«- one\n\n## two»", "«- **one**\n\n## **two»**"],
  ["bold", "天亮‸以前", "天亮**‸**以前"],
  ["bold", "**«提示：»**先存稿", "«提示：»先存稿"],
  ["italic", "**«tide»**", "***«tide»***"],
  ["italic", "***«tide»***", "**«tide»**"],
  ["link", "see «this»", "see [this](‸)"],
  ["link", "«https://example.com»", "[‸](https://example.com)"],
  ["link", "see [th‸is](https://example.com)", "see th‸is"],
  ["heading", "Ti‸des", "## Ti‸des"],
  ["heading", "# Ti‸des", "## Ti‸des"],
  ["heading", "## Ti‸des", "Ti‸des"],
  ["heading", "‸", "## ‸"],
  ["quote", "«one\n\ntwo\n»three", "> «one\n>\n> two\n»three"],
  ["quote", "«> one\n>\n> two»", "«one\n\ntwo»"],
  ["bullets", "> on‸e", "> - on‸e"],
  ["bullets", "* on‸e", "on‸e"],
  ["numbers", "- o«ne\n\n- two»", "1. o«ne\n\n2. two»"],
])("%s turns %j into %j", (name, before, after) => {
  const screen = new Screen(before);
  COMMANDS[name](screen.view);
  expect(screen.marked).toBe(after);
});

const TABLE = "| a | b |\n|---|---|\n| c |  |";

test.each([
  ["Enter", "- one‸", "- one\n- ‸"],
  ["Enter", "1. 一‸\n2. 二", "1. 一\n2. ‸\n3. 二"],
  ["Enter", "> one‸", "> one\n> ‸"],
  ["Enter", "- one\n- ‸", "- one\n\n‸"],
  ["Enter", "- one\n  - two\n  - ‸", "- one\n  - two\n- ‸"],
  ["Enter", "1. 一\n   1. 二\n   2. ‸", "1. 一\n   1. 二\n2. ‸"],
  ["Enter", "- [ ] one\n- [ ] ‸", "- [ ] one\n\n‸"],
  ["Enter", "> one\n> ‸", "> one\n\n‸"],
  ["Enter", "    one  ‸", "    one  \n‸"],
  ["Enter", TABLE.replace("a", "a‸"), TABLE.replace("| c", "| ‸ |  |\n| c")],
  ["Enter", `${TABLE}\n| ‸ |  |`, `${TABLE}\n\n‸`],
  ["Enter", "　　雨停了。‸", "　　雨停了。\n　　‸"],
  ["Enter", "　　雨停了。‸他走了。", "　　雨停了。\n　　‸他走了。"],
  ["Enter", "　　雨停了。\n　　‸", "　　雨停了。\n\n　　‸"],
  ["Enter", "‸　　雨停了。", "\n‸　　雨停了。"],
  ["Tab", "- one\n- tw‸o\n  - three", "- one\n  - tw‸o\n    - three"],
  ["Tab", "1. one\n2. ‸", "1. one\n   1. ‸"],
  ["Tab", "1. one\n   1. a\n2. b‸", "1. one\n   1. a\n   2. b‸"],
  ["Tab", "> - one\n> - two‸", "> - one\n>   - two‸"],
  ["Tab", TABLE.replace("a", "a‸"), TABLE.replace("b", "«b»")],
  ["Tab", TABLE.replace("b", "b‸"), TABLE.replace("c", "«c»")],
  ["Tab", TABLE.replace("c", "c‸"), TABLE.replace("c | ", "c | ‸")],
])("%s turns %j into %j", (key, before, after) => {
  const screen = new Screen(before);
  screen.press(key);
  expect(screen.marked).toBe(after);
});

test("a click beyond a row's last pipe lands in its last cell", () => {
  const screen = new Screen(TABLE);
  screen.view.dispatch({ selection: { anchor: TABLE.indexOf("\n") }, userEvent: "select.pointer" });
  expect(screen.marked).toBe(TABLE.replace("b", "b‸"));
});

test("Tab leaves the page from a table's last cell, and from prose", () => {
  const places = [TABLE.replace("c | ", "c | ‸"), "one‸"];
  expect(places.map((text) => new Screen(text).press("Tab"))).toEqual([false, false]);
});

test("Tab stays in the page on an item that can go no deeper, and Shift+Tab brings one out", () => {
  expect(new Screen("- one‸").press("Tab")).toBe(true);
  const screen = new Screen("1. one\n   - tw‸o\n     more");
  screen.press("Tab", true);
  expect(screen.marked).toBe("1. one\n2. tw‸o\n  more");
});

test.each([
  "- one\n- two\n  - three\n  - four",
  "1. one\n2. two\n3. 1984 was late",
  "- [ ] one\n- [x] two",
  "> one\n> two\n> - three",
  "| a | b |\n|---|---|\n| c | d |\n| e | f |",
  "　　雨停了。\n　　他走了。\n\n## 第二章",
])("typed mark by mark, %j comes out as it was typed", (text) => {
  const screen = new Screen("‸");
  screen.type(text);
  expect(screen.marked).toBe(`${text}‸`);
});

test("marks that are not typed again stay, in a plain draft too", () => {
  const [list, story] = [new Screen("‸"), new Screen("‸", [], false)];
  list.type("- one\ntwo - three");
  story.type("　　雨停了。\n他走了。");
  expect([list.marked, story.marked]).toEqual([
    "- one\n- two - three‸",
    "　　雨停了。\n　　他走了。‸",
  ]);
});
