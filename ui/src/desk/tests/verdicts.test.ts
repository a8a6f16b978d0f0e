// Verdicts beyond the single yes or no: adjusting, several at once, and bringing one back.

import { redo, undo } from "@codemirror/commands";
import { expect, test } from "vitest";
import { reviewOf } from "../../state/review/field";
import { makeCurrent } from "../../state/review/focus";
import {
  adjustCurrent,
  bringBack,
  decideAll,
  decideCurrent,
  decideScope,
} from "../review/commands";
import { Link } from "./engine/link";

const TEXT = "It was red. He was tall. About 15% left. 天很冷。It is blue.";

/** Two Edits of round 1, the second with a warning, and one Edit of round 2. */
async function reviewing() {
  const { link, page } = await Link.showing(TEXT);
  const suggest = (old, text, round, item) =>
    link.suggest("a.md", old, text, { type: "tool", session: 1, round, item });
  await suggest("red. He was tall", "ruby. He was lofty", 1, 1);
  await suggest("15% left. 天很冷。", "50% left. 天很凉。", 1, 2);
  await suggest("blue", "azure", 2, 3);
  await link.drain();
  return { link, page };
}

test.each([
  ["accept", "edit", "It was ruby. He was lofty. About 15% left. 天很冷。It is blue.", [3, 4, 5]],
  ["accept", "round", "It was ruby. He was lofty. About 15% left. 天很凉。It is blue.", [3, 5]],
  ["reject", "round", TEXT, [5]],
])("to %s a whole %s is one step that reaches no further", async (type, scope, text, pending) => {
  const { link, page } = await reviewing();
  makeCurrent(page.replica, 2);
  decideScope(page.replica, type, scope);
  await link.drain();
  expect([await link.saved(), page.pending]).toEqual([text, pending]);
  undo(page.replica);
  await link.drain();
  expect([await link.saved(), page.pending]).toEqual([TEXT, [1, 2, 3, 4, 5]]);
});

test("Accept all leaves a warning and goes to it, however often it is pressed", async () => {
  const { link, page } = await reviewing();
  for (const accepted of [4, 0]) {
    decideAll(page.replica, "accept");
    await link.drain();
    expect(await link.saved()).toBe(
      "It was ruby. He was lofty. About 15% left. 天很凉。It is azure.",
    );
    expect(reviewOf(page.replica.state)).toMatchObject({
      current: 3,
      summary: { accepted, left: [3], warned: 1 },
    });
  }
  decideCurrent(page.replica, "accept");
  expect(page.text).toContain("About 50% left.");
});

test("an adjusted wording goes in, and undo brings back the words and the suggestion", async () => {
  const { link, page } = await reviewing();
  makeCurrent(page.replica, 3);
  adjustCurrent(page.replica, "half🌙");
  await link.drain();
  expect([await link.saved(), page.pending]).toEqual([TEXT.replace("15%", "half🌙"), [1, 2, 4, 5]]);
  undo(page.replica);
  await link.drain();
  expect([await link.saved(), reviewOf(page.replica.state).current]).toEqual([TEXT, 3]);
  redo(page.replica);
  expect(page.text).toContain("half🌙");
});

test.each([
  ["50%", "accept"],
  ["15%", "reject"],
])("adjusting to %s is a plain %s", async (wording, type) => {
  const { page } = await reviewing();
  makeCurrent(page.replica, 3);
  adjustCurrent(page.replica, wording);
  expect(reviewOf(page.replica.state).undoable).toMatchObject([{ type }]);
});

test("a rejected suggestion is brought back as the current one", async () => {
  const { link, page } = await reviewing();
  decideAll(page.replica, "reject");
  await link.drain();
  bringBack(page.replica, 4);
  await link.drain();
  expect([page.pending, reviewOf(page.replica.state).current]).toEqual([[4], 4]);
});
