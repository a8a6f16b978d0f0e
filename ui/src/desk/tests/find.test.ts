// Finding and replacing in a draft.

import { undo } from "@codemirror/commands";
import { replaceAll, replaceNext } from "@codemirror/search";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { selection, shown } from "../drafts";
import { closeFind, lookFor, openFind, replaceEvery, want, wanted } from "../find/commands";
import { setLens } from "../review/lens";
import { Screen } from "./screen";

beforeEach(() => {
  wanted.value = { words: "", replacement: "", matchCase: false, wholeWord: false };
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

test.each([
  ["the", "‸other theme _the_", "other theme _«the»_"],
  ["caf", "‸café caf", "café «caf»"],
  ["the night", "ba«the night», the night", "bathe night, «the night»"],
  ["黄昏", "‸到了黄昏时", "到了«黄昏»时"],
  ["AI", "‸AIM 用AI写", "AIM 用«AI»写"],
])("%j is found as a whole word in %j", (words, before, after) => {
  const screen = new Screen(before);
  lookFor(screen.view, { words, wholeWord: true });
  expect(screen.marked).toBe(after);
});

function onThePage(marked) {
  const screen = new Screen(marked);
  shown.value = screen.draft;
  onTestFinished(() => {
    shown.value = null;
  });
  return screen;
}

test("a match does not limit a request, until the writer selects something", () => {
  const screen = onThePage("‸On the ferry");
  openFind(screen.view, true);
  lookFor(screen.view, { words: "the" });
  closeFind(screen.view);
  expect([screen.marked, selection.value]).toEqual(["On «the» ferry", null]);
  screen.view.dispatch({ selection: { anchor: 3, head: 12 }, userEvent: "select" });
  expect(selection.value).toBe("the ferry");
});

test("nor does the match that Replace goes on to, or that an undo comes back to", () => {
  const screen = onThePage("‸the oar, the sail");
  lookFor(screen.view, { words: "the", replacement: "an" });
  replaceNext(screen.view);
  expect([screen.marked, selection.value]).toEqual(["an oar, «the» sail", null]);
  screen.view.dispatch({ selection: { anchor: 0 }, userEvent: "select.pointer" });
  undo(screen.view);
  expect([screen.marked, selection.value]).toEqual(["«the» oar, the sail", null]);
});

test("the field for the replacement comes straight after the one for the words", () => {
  const { view } = new Screen("‸Fare");
  openFind(view, true);
  const [first, second] = view.dom.querySelectorAll(".find input, .find button");
  expect([first.name, second.name]).toEqual(["find", "replace"]);
});

test("Replace all says how many it replaced, until the text changes again", async () => {
  const { view } = new Screen("‸aaa b a");
  openFind(view, true);
  lookFor(view, { words: "a" });
  const status = () => view.dom.querySelector(".matches").textContent;
  view.dom.querySelector("[data-action=replace-all]").click();
  await vi.waitFor(() => expect(status()).toBe("4 replaced"));
  undo(view);
  await vi.waitFor(() => expect(status()).toBe("1 of 4"));
});

test("replacements that the Result view holds back are not counted as made", () => {
  const { view } = new Screen("low tide, high tide", [["low tide", "ebb"]]);
  view.dispatch({ effects: setLens.of("result") });
  want(view, { words: "tide", replacement: "water" });
  expect([replaceEvery(view), view.state.doc.toString()]).toEqual([0, "low tide, high tide"]);
  expect(replaceEvery(view)).toBe(2);
});
