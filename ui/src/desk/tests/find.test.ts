// Finding and replacing in a draft, with the matches of the real engine.

import { undo } from "@codemirror/commands";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { chooseMatch, selectedMatch, selection } from "../../state/drafts/store";
import {
  closeFind,
  findAgain,
  lookFor,
  openFind,
  replaceAll,
  replacement,
  replaceOne,
  wanted,
} from "../find/commands";
import { setDisplayMode } from "../review/display";
import { Link } from "./engine/link";

beforeEach(() => {
  wanted.value = { words: "", match_case: false, whole_word: false };
  replacement.value = "";
});

/** A draft on the page, with the bar open on `words`. */
async function finding(text, words, andReplace = true) {
  const { link, page } = await Link.showing(text);
  onTestFinished(page.draft.mount(document.body));
  const view = page.draft.view.value;
  openFind(view, andReplace);
  await link.through(lookFor(view, { words }));
  const marked = () => {
    const { from, to } = view.state.selection.main;
    return `${page.text.slice(0, from)}«${page.text.slice(from, to)}»${page.text.slice(to)}`;
  };
  const says = (selector, words) =>
    vi.waitFor(async () => {
      await link.drain();
      expect(view.dom.querySelector(selector).textContent).toContain(words);
    }, 10_000);
  return { link, page, view, marked, says };
}

test.each([
  ["It's", "So «It’s» late"],
  ["你好，世界", "# 你好，\n世界\n\n🌙«你好，\n世界»"],
])("%j is found in %j", async (words, expected) => {
  const { marked } = await finding(expected.replace(/[«»]/g, ""), words);
  expect(marked()).toBe(expected);
});

test("steps go round, in the order of the keys, and see what was typed", async () => {
  const { link, page, view, marked } = await finding("oar, oar, oar", "oar");
  page.edit({ changes: { from: 13, insert: ", Oar" } });
  for (const where of ["next", "previous", "previous"]) findAgain(view, where);
  await link.drain();
  expect(marked()).toBe("oar, oar, oar, «Oar»");
  expect(view.contentDOM.querySelectorAll(".match").length).toBe(4);
});

test("Replace all takes the exact matches as one undo, and offers the rest", async () => {
  const text = "Will will see Mr. Willoughby. Will!";
  const { link, page, view, says } = await finding(text, "Will");
  replacement.value = "$& Tom";
  await link.through(replaceAll(view));
  expect(page.text).toBe("$& Tom will see Mr. Willoughby. $& Tom!");
  await says(".matches", "2 replaced");
  undo(view);
  expect(page.text).toBe(text);
  await says(".matches", "1 of 4");

  replacement.value = "Will B";
  await link.through(replaceAll(view));
  await says(".left", "2 left");
  view.dom.querySelector("[data-action=replace-rest]").click();
  expect(page.text).toBe("Will B Will B see Mr. Will Boughby. Will B!");
});

test("the keys of an input method neither step to the next match nor close the bar", async () => {
  const { link, view, marked } = await finding("夜渡，夜航", "夜", false);
  const field = view.dom.querySelector("[name=find]");
  const press = (key, isComposing) =>
    field.dispatchEvent(new KeyboardEvent("keydown", { key, isComposing, bubbles: true }));
  press("Enter", true);
  press("Escape", true);
  await link.drain();
  expect([marked(), field.isConnected]).toEqual(["«夜»渡，夜航", true]);
  press("Enter", false);
  press("Escape", false);
  await link.drain();
  expect([marked(), field.isConnected]).toEqual(["夜渡，«夜»航", false]);
});

test.each([
  ["clicks", { selection: { anchor: 1 }, userEvent: "select.pointer" }, "o«»ar, sail, sail"],
  [
    "types",
    { changes: { from: 0, insert: "b" }, selection: { anchor: 1 }, userEvent: "input.type" },
    "b«»oar, sail, sail",
  ],
])("a late answer selects nothing once the writer %s in the page", async (_, move, expected) => {
  const { link, view, marked } = await finding("oar, sail, sail", "");
  void lookFor(view, { words: "sail" });
  findAgain(view, "next");
  view.dispatch(move);
  await link.drain();
  expect(marked()).toBe(expected);
});

test("a match does not limit a request, until the writer selects something", async () => {
  const { view, marked } = await finding("On the ferry", "the");
  closeFind(view);
  expect([marked(), selection.value]).toEqual(["On «the» ferry", null]);
  view.dispatch({ selection: { anchor: 3, head: 12 }, userEvent: "select" });
  expect(selection.value).toBe("the ferry");
});

test("a match is offered as the limit of a request, and becomes one when it is chosen", async () => {
  const { marked } = await finding("On the ferry", "the");
  expect([selectedMatch.value, selection.value]).toEqual(["the", null]);
  chooseMatch();
  expect([marked(), selectedMatch.value, selection.value]).toEqual(["On «the» ferry", null, "the"]);
});

test("the match that Replace goes on to, or that an undo comes back to, limits nothing", async () => {
  const { link, view, marked } = await finding("the oar, the sail", "the");
  replacement.value = "an";
  await link.through(replaceOne(view));
  expect([marked(), selection.value]).toEqual(["an oar, «the» sail", null]);
  view.dispatch({ selection: { anchor: 0 }, userEvent: "select.pointer" });
  undo(view);
  expect([marked(), selection.value]).toEqual(["«the» oar, the sail", null]);
});

test("the field for the replacement comes straight after the one for the words", async () => {
  const { view } = await finding("Fare", "");
  const [first, second] = view.dom.querySelectorAll(".find input, .find button");
  expect([first.name, second.name]).toEqual(["find", "replace"]);
});

test("replacements that the Result view holds back are not counted as made", async () => {
  const { link, page, view, says } = await finding("low tide, high tide", "tide");
  await link.suggest("a.md", "low tide", "ebb");
  await link.drain();
  view.dispatch({ effects: setDisplayMode.of("result") });
  replacement.value = "water";
  await link.through(replaceAll(view));
  expect(page.text).toBe("low tide, high tide");
  await says(".matches", "1 of 2");
  await link.through(replaceAll(view));
  await says(".matches", "2 replaced");
});
