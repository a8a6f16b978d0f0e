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
  ["Enter", "> one\n> ‸", "> one\n\n‸"],
  ["Enter", "    one  ‸", "    one  \n‸"],
  ["Enter", TABLE.replace("a", "a‸"), TABLE.replace("| c", "| ‸ |  |\n| c")],
  ["Enter", `${TABLE}\n| ‸ |  |`, `${TABLE}\n\n‸`],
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
