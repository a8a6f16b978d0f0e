// The editor and Rust keep one text, whatever order their messages take.

import { redo, undo } from "@codemirror/commands";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { watchTyping } from "../../parts/typing";
import { decideAll, decideCurrent, step } from "../review/commands";
import { reviewOf } from "../review/state";
import { Authority } from "./authority";
import { dice, Pair } from "./pair";

const WORDS = ["rain ", "雨停了", "🌙", "👩‍👩‍👧", "e\u0301", "\n", "。", "𠮷"];

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function somewhere(text, roll) {
  const letters = [...text];
  const start = roll(letters.length + 1);
  const from = letters.slice(0, start).join("").length;
  return { from, to: from + letters.slice(start, start + roll(4)).join("").length };
}

test("the editor and Rust converge under any interleaving", async () => {
  let decided = 0;
  for (let seed = 1; seed <= 200; seed++) {
    const roll = dice(seed);
    const word = () => WORDS[roll(WORDS.length)];
    const rust = new Authority(WORDS.join("").repeat(3));
    const pair = new Pair(rust);
    const moves = [
      () => pair.edit({ changes: { ...somewhere(pair.text, roll), insert: word() } }),
      () => pair.edit({ changes: somewhere(pair.text, roll) }),
      () => step(pair.target, 1) && decideCurrent(pair.target, roll(2) ? "accept" : "reject"),
      () => roll(4) === 0 && decideAll(pair.target, roll(2) ? "accept" : "reject"),
      () => (roll(3) ? undo : redo)(pair.target),
      () => rust.change({ ...somewhere(rust.text, roll), insert: word() }),
      () => {
        const { from, to } = somewhere(rust.text, roll);
        if (from === to || rust.overlapped({ id: 0, from, to })) return;
        rust.suggest(rust.text.slice(from, to), word(), from);
      },
      () => pair.requests.shift()?.take(),
      () => pair.replies.shift()?.(),
      () => pair.deliver(1 + roll(5)),
      () => pair.deliver(Infinity),
      () => {
        // A push may fail before Rust has taken it, or after.
        const request = roll(3) ? undefined : pair.requests.shift();
        if (roll(2)) request?.take();
        request?.fail("lost");
      },
      () => vi.runAllTimers(),
    ];
    for (let move = 0; move < 120; move++) {
      moves[roll(moves.length)]();
      if (roll(3)) await pair.tick();
      expect(pair.requests.length).toBeLessThan(2);
    }
    await pair.tick();
    await Promise.all([pair.replica.settle(), pair.drain()]);

    const { pending, stale } = reviewOf(pair.replica.state);
    const ids = (suggestions) => suggestions.map(({ id }) => id).sort();
    expect(pair.text, `seed ${seed}`).toBe(rust.text);
    expect(pending.all, `seed ${seed}`).toEqual(rust.in("pending"));
    expect(ids(stale), `seed ${seed}`).toEqual(ids(rust.in("stale")));
    decided += rust.in("accepted").length;
  }
  expect(decided).toBeGreaterThan(100);
}, 60_000);

test("typing outlives a failed push, and goes through on the next try", async () => {
  const pair = new Pair(new Authority("最后"));
  pair.edit({ changes: { from: 2, insert: "一句" } });
  const settled = pair.replica.settle();
  pair.requests.shift().fail({ code: "storage" });
  await expect(settled).rejects.toEqual({ code: "storage" });
  expect(pair.replica.failure.value).toEqual({ problem: { code: "storage" } });

  pair.edit({ changes: { from: 4, insert: "。" } });
  vi.runAllTimers();
  await pair.drain();
  expect(pair.rust.text).toBe("最后一句。");
  expect(pair.replica.failure.value).toBeNull();
});

test("a refused push is sent again only after the update that overtook it", async () => {
  const pair = new Pair(new Authority("🌙b"));
  pair.rust.change({ from: 0, to: 0, insert: "夜" });
  pair.edit({ changes: { from: 3, insert: "c" } });
  await pair.tick();
  pair.requests.shift().take();
  pair.replies.shift()();
  await pair.tick();
  expect(pair.requests).toHaveLength(0);
  await pair.drain();
  expect(pair.rust.text).toBe("夜🌙bc");
});

test.each([
  ["a lone surrogate is pasted", { from: 0, insert: "x\ud83c" }, "x\ufffda🌙"],
  ["half a pair is deleted", { from: 2, to: 3 }, "a\ufffd"],
  ["half a pair is replaced", { from: 2, to: 3, insert: "\udf1f" }, "a🌟"],
  ["text lands inside a pair", { from: 2, insert: "x" }, "a\ufffdx\ufffd"],
])("Rust gets whole characters when %s", async (_, changes, expected) => {
  const pair = new Pair(new Authority("a🌙"));
  pair.edit({ changes });
  await pair.drain();
  expect([pair.text, pair.rust.text]).toEqual([expected, expected]);
});

test("nothing is sent or taken during a composition, unless the window must settle", async () => {
  const pair = new Pair(new Authority("黎明"));
  pair.replica.screen = { compositionStarted: true, update() {} };
  pair.edit({ changes: { from: 2, insert: "huang" } });
  pair.rust.change({ from: 0, to: 0, insert: "又是" });
  await pair.drain();
  expect([pair.text, pair.rust.text]).toEqual(["黎明huang", "又是黎明"]);

  await Promise.all([pair.replica.settle(), pair.drain()]);
  expect([pair.text, pair.rust.text]).toEqual(["又是黎明huang", "又是黎明huang"]);
});

test("a note that Rust places at its own version is carried over typing still on its way", async () => {
  const pair = new Pair(new Authority("雨停了🌙"));
  pair.edit({ changes: { from: 0, insert: "夜里" } });
  const notes = [{ id: 1, from: 1, to: 5, body: { type: "lock" } }];
  const update = { client: null, splices: [], suggestions: [], notes, removed_notes: [] };
  pair.replica.receive({ ...update, version: 1 });
  await pair.tick();
  const passages = () =>
    reviewOf(pair.replica.state).notes.map(({ from, to }) => pair.text.slice(from, to));
  expect(passages()).toEqual(["停了🌙"]);
  pair.replica.receive({ ...update, version: 2, notes: [], removed_notes: [1] });
  await pair.tick();
  expect(passages()).toEqual([]);
});

test("a request that missed its version is made again at the next", async () => {
  const pair = new Pair(new Authority("雨"));
  pair.rust.change({ from: 0, to: 0, insert: "夜" });
  const tried = [];
  await pair.replica.insist(async (state, version) => {
    tried.push([version, state.doc.toString()]);
    pair.deliver(Infinity);
    return version === pair.rust.version;
  });
  expect(tried).toEqual([
    [0, "雨"],
    [1, "夜雨"],
  ]);
});

test("what is around the page follows a typed letter once it is drawn, and any other change at once", () => {
  const pair = new Pair(new Authority("雨"));
  const texts = () => [pair.text, pair.replica.current.value.doc.toString()];
  watchTyping();
  document.dispatchEvent(new KeyboardEvent("keydown", { key: "a" }));
  pair.edit({ changes: { from: 1, insert: "a" }, userEvent: "input.type" });
  expect(texts()).toEqual(["雨a", "雨"]);
  vi.advanceTimersByTime(40);
  expect(texts()).toEqual(["雨a", "雨a"]);
  pair.edit({ changes: { from: 1, to: 2 }, userEvent: "delete.backward" });
  expect(texts()).toEqual(["雨", "雨"]);
  vi.runAllTimers();
});
