// Stepping through suggestions, deciding on them, and taking the decisions back.

import { redo, undo } from "@codemirror/commands";
import { expect, test } from "vitest";
import { decideAll, decideCurrent, dismiss, show, step } from "../review/commands";
import { reviewOf } from "../review/state";
import { Authority } from "./authority";
import { dice, Pair } from "./pair";

const TEXT = "🌙 It was very cold. 雨停了𠮷。Cafe\u0301 👩‍👩‍👧 home.";

function reviewing() {
  const rust = new Authority(TEXT);
  rust.suggest("very cold", "bitter");
  rust.suggest("停了𠮷", "歇了");
  rust.suggest("👩‍👩‍👧", "🏠 at");
  return new Pair(rust);
}

const current = (pair) => reviewOf(pair.replica.state).current;

test("undo and redo of verdicts restore text and pending set across remote changes", async () => {
  for (let seed = 1; seed <= 100; seed++) {
    const roll = dice(seed);
    const pair = reviewing();
    let [head, tail] = ["", ""];
    const disturb = async () => {
      const insert = ["序", "🌧", "a\n"][roll(3)];
      const from = roll(2) ? 0 : pair.rust.text.length;
      [head, tail] = from ? [head, tail + insert] : [insert + head, tail];
      pair.rust.change({ from, to: from, insert });
      await pair.drain();
    };
    const check = ({ text, pending }) => {
      expect([pair.text, pair.rust.text], `seed ${seed}`).toEqual(
        Array(2).fill(head + text + tail),
      );
      expect(pair.pending, `seed ${seed}`).toEqual(pending);
      for (const { from, to, old } of reviewOf(pair.replica.state).pending.all) {
        expect(pair.text.slice(from, to)).toBe(old);
      }
    };
    const stages = [{ text: TEXT, pending: pair.pending }];
    while (pair.pending.length) {
      show(pair.target, pair.pending[roll(pair.pending.length)]);
      (roll(4) ? decideCurrent : decideAll)(pair.target, roll(2) ? "accept" : "reject");
      const text = pair.text.slice(head.length, pair.text.length - tail.length);
      stages.push({ text, pending: pair.pending });
      if (roll(2)) await disturb();
    }
    for (const stage of stages.toReversed().slice(1)) {
      undo(pair.target);
      await disturb();
      check(stage);
    }
    expect(undo(pair.target)).toBe(false);
    for (const stage of stages.slice(1)) {
      redo(pair.target);
      await disturb();
      check(stage);
    }
  }
}, 60_000);

test("accepting counts Chinese and emoji in UTF-16, with typing still on its way", async () => {
  const pair = reviewing();
  pair.edit({ changes: { from: 0, insert: "𠮷野😀" } });
  decideAll(pair.target, "accept");
  await pair.drain();
  expect(pair.rust.text).toBe("𠮷野😀🌙 It was bitter. 雨歇了。Cafe\u0301 🏠 at home.");
  expect(pair.rust.in("accepted")).toHaveLength(3);
});

test("a verdict is its own step in the history, apart from the typing around it", async () => {
  const pair = reviewing();
  const type = (from, insert) => pair.edit({ changes: { from, insert }, userEvent: "input.type" });
  type(TEXT.indexOf("very"), "so ");
  show(pair.target, 1);
  decideCurrent(pair.target, "accept");
  type(pair.text.indexOf(". 雨"), "ly");
  undo(pair.target);
  expect(pair.text).toContain("so bitter.");
  undo(pair.target);
  await pair.drain();
  expect(pair.text).toContain("so very cold.");
  expect(pair.pending).toEqual([1, 2, 3]);
});

test("after a verdict the next suggestion is current, and after an undo the same one", async () => {
  const pair = reviewing();
  show(pair.target, 2);
  decideCurrent(pair.target, "reject");
  expect(current(pair)).toBe(3);
  decideCurrent(pair.target, "accept");
  expect(current(pair)).toBe(1);
  undo(pair.target);
  await pair.drain();
  expect(current(pair)).toBe(3);
});

test("stepping starts from the caret and goes round at either end", () => {
  const pair = reviewing();
  pair.edit({ selection: { anchor: TEXT.indexOf("雨") } });
  const visits = [1, 1, 1, -1, -1].map((way) => step(pair.target, way) && current(pair));
  expect(visits).toEqual([2, 3, 1, 3, 2]);
});

test("a suggestion that was typed over cannot be accepted, only dismissed", async () => {
  const pair = reviewing();
  const from = TEXT.indexOf("cold");
  pair.edit({ changes: { from, to: from + 1, insert: "b" } });
  expect(show(pair.target, 1)).toBe(false);
  decideAll(pair.target, "accept");
  await pair.drain();
  expect(pair.rust.text).toContain("very bold");

  dismiss(pair.target, reviewOf(pair.replica.state).stale);
  await pair.drain();
  expect(pair.rust.in("rejected").map(({ id }) => id)).toEqual([1]);
  expect(reviewOf(pair.replica.state).stale).toEqual([]);
});

test("five thousand suggestions are accepted in one step", () => {
  const rust = new Authority("很冷。".repeat(5000));
  for (let index = 0; index < 5000; index++) rust.suggest("很冷", "寒", index * 3);
  const pair = new Pair(rust);
  decideAll(pair.target, "accept");
  expect(pair.text).toBe("寒。".repeat(5000));
  expect(pair.pending).toEqual([]);
});

test("a run of keys moves the later suggestions without rebuilding them", async () => {
  const rust = new Authority("one two three");
  rust.suggest("one", "1");
  rust.suggest("three", "3");
  const pair = new Pair(rust);
  const { members } = reviewOf(pair.replica.state).pending;
  for (const insert of "🌙ab") {
    pair.edit({ changes: { from: 5, insert } });
    await pair.drain();
  }
  const { pending } = reviewOf(pair.replica.state);
  expect(pending.members).toBe(members);
  expect(pending.touching(5, 12)).toEqual([rust.in("pending")[1]]);
  expect(pending.all).toEqual(rust.in("pending"));
});
