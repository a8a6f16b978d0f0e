// Finding and replacing in a draft.

import { undo } from "@codemirror/commands";
import { replaceAll } from "@codemirror/search";
import { beforeEach, expect, test } from "vitest";
import { lookFor, openFind, want, wanted } from "../find/commands";
import { Screen } from "./screen";

beforeEach(() => {
  wanted.value = { words: "", replacement: "", matchCase: false };
});

test.each([
  ["it's", "‸So It’s late", "So «It’s» late"],
  ["night ferry", "‸the night\nferry", "the «night\nferry»"],
  ["黄昏", "‸到了黄\n昏", "到了«黄\n昏»"],
  [",", "‸好，a,b", "好，a«,»b"],
  ["a.c (\\n", "‸abc a.c (\\n", "abc «a.c (\\n»"],
  ["  ", "‸one\n\ntwo  b", "one\n\ntwo«  »b"],
])("%j is found in %j", (words, before, after) => {
  const screen = new Screen(before);
  lookFor(screen.view, { words });
  expect(screen.marked).toBe(after);
});

test("a replacement is taken as typed, and all of them are one undo", () => {
  const { view } = new Screen("Fare, fare, fare");
  want(view, { words: "fare", replacement: "$& $1\\n", matchCase: true });
  replaceAll(view);
  expect(view.state.doc.toString()).toBe("Fare, $& $1\\n, $& $1\\n");
  undo(view);
  expect(view.state.doc.toString()).toBe("Fare, fare, fare");
});

test("the keys of an input method neither step to the next match nor close the bar", () => {
  const screen = new Screen("«夜»渡，夜航");
  openFind(screen.view, false);
  const field = screen.view.dom.querySelector("[name=find]");
  const press = (key, isComposing) =>
    field.dispatchEvent(new KeyboardEvent("keydown", { key, isComposing, bubbles: true }));
  press("Enter", true);
  press("Escape", true);
  expect([screen.marked, field.isConnected]).toEqual(["«夜»渡，夜航", true]);
  press("Enter", false);
  press("Escape", false);
  expect([screen.marked, field.isConnected]).toEqual(["夜渡，«夜»航", false]);
});
