// Verdicts beyond the single yes or no: adjusting, several at once, and bringing one back.

import { redo, undo } from "@codemirror/commands";
import { expect, test } from "vitest";
import {
  adjustCurrent,
  bringBack,
  decideAll,
  decideCurrent,
  decideScope,
  show,
} from "../review/commands";
import { reviewOf } from "../review/state";
import { Authority } from "./authority";
import { Pair } from "./pair";

const TEXT = "one two 15% 三 five";

/** Two Edits of round 1, the second with a warning, and one Edit of round 2. */
function reviewing() {
  const rust = new Authority(TEXT);
  const suggest = (old, insert, round, item, needs_look = false) =>
    rust.suggest(old, insert, undefined, {
      origin: { type: "tool", session: 1, round, item },
      needs_look,
    });
  suggest("one", "1", 1, 1);
  suggest("two", "2", 1, 1);
  suggest("15%", "50%", 1, 2, true);
  suggest("三", "叁", 1, 2);
  suggest("five", "5", 2, 3);
  return new Pair(rust);
}

test.each([
  ["accept", "edit", "1 2 15% 三 five", [3, 4, 5]],
  ["accept", "round", "1 2 15% 叁 five", [3, 5]],
  ["reject", "round", TEXT, [5]],
])("to %s a whole %s is one step that reaches no further", async (type, scope, text, pending) => {
  const pair = reviewing();
  show(pair.target, 2);
  decideScope(pair.target, type, scope);
  await pair.drain();
  expect([pair.rust.text, pair.pending]).toEqual([text, pending]);
  undo(pair.target);
  await pair.drain();
  expect([pair.rust.text, pair.pending]).toEqual([TEXT, [1, 2, 3, 4, 5]]);
});

test("Accept all leaves a warning and goes to it, however often it is pressed", async () => {
  const pair = reviewing();
  for (const accepted of [4, 0]) {
    decideAll(pair.target, "accept");
    await pair.drain();
    expect(pair.rust.text).toBe("1 2 15% 叁 5");
    expect(reviewOf(pair.replica.state)).toMatchObject({
      current: 3,
      tally: { accepted, left: 1 },
    });
  }
  decideCurrent(pair.target, "accept");
  expect(pair.text).toBe("1 2 50% 叁 5");
});

test("an adjusted wording goes in, and undo brings back the words and the suggestion", async () => {
  const pair = reviewing();
  show(pair.target, 3);
  adjustCurrent(pair.target, "一半🌙");
  await pair.drain();
  expect([pair.rust.text, pair.pending]).toEqual(["one two 一半🌙 三 five", [1, 2, 4, 5]]);
  undo(pair.target);
  await pair.drain();
  expect([pair.rust.text, reviewOf(pair.replica.state).current]).toEqual([TEXT, 3]);
  redo(pair.target);
  expect(pair.text).toContain("一半🌙");
});

test.each([
  ["50%", "accept"],
  ["15%", "reject"],
])("adjusting to %s is a plain %s", (wording, type) => {
  const pair = reviewing();
  show(pair.target, 3);
  adjustCurrent(pair.target, wording);
  expect(reviewOf(pair.replica.state).undoable).toMatchObject([{ type }]);
});

test("a rejected suggestion is brought back as the current one", async () => {
  const pair = reviewing();
  decideAll(pair.target, "reject");
  await pair.drain();
  bringBack(pair.target, 4);
  await pair.drain();
  expect([pair.pending, reviewOf(pair.replica.state).current]).toEqual([[4], 4]);
});
