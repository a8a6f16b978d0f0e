// The editor and Rust keep one text, whatever order their messages take.

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { watchTyping } from "../../parts/typing";
import { Link, tick } from "./engine/link";

beforeEach(() =>
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "requestAnimationFrame"] }),
);
afterEach(() => vi.useRealTimers());

test("typing outlives a failed push, and goes through on the next try", async () => {
  const { link, page } = await Link.showing("最后");
  page.edit({ changes: { from: 2, insert: "一句" } });
  const settled = page.replica.flush();
  link.requests.shift().reject({ code: "storage" });
  await expect(settled).rejects.toEqual({ code: "storage" });
  expect(page.replica.failure.value).toEqual({ problem: { code: "storage" } });

  page.edit({ changes: { from: 4, insert: "。" } });
  vi.runAllTimers();
  await link.drain();
  expect(await link.saved()).toBe("最后一句。");
  expect(page.replica.failure.value).toBeNull();
});

test("a refused push is sent again only after the update that overtook it", async () => {
  const { link, page } = await Link.showing("🌙b");
  await link.change("a.md", "夜 🌙b");
  page.edit({ changes: { from: 3, insert: "c" } });
  await tick();
  await link.take();
  link.replies.shift()();
  await tick();
  expect(link.requests).toHaveLength(0);
  await link.drain();
  expect(await link.saved()).toBe("夜 🌙bc");
});

test.each([
  ["a lone surrogate is pasted", { from: 0, insert: "x\ud83c" }, "x\ufffda🌙"],
  ["half a pair is deleted", { from: 2, to: 3 }, "a\ufffd"],
  ["half a pair is replaced", { from: 2, to: 3, insert: "\udf1f" }, "a🌟"],
  ["text lands inside a pair", { from: 2, insert: "x" }, "a\ufffdx\ufffd"],
])("Rust gets whole characters when %s", async (_, changes, expected) => {
  const { link, page } = await Link.showing("a🌙");
  page.edit({ changes });
  await link.drain();
  expect([page.text, await link.saved()]).toEqual([expected, expected]);
});

test("nothing is sent or taken during a composition, unless the window must flush", async () => {
  const { link, page } = await Link.showing("黎明");
  page.replica.screen = { compositionStarted: true, update() {} };
  page.edit({ changes: { from: 2, insert: "huang" } });
  await link.change("a.md", "又是黎明");
  await link.drain();
  expect([page.text, await link.saved()]).toEqual(["黎明huang", "又是黎明"]);

  await Promise.all([page.replica.flush(), link.drain()]);
  expect([page.text, await link.saved()]).toEqual(["又是黎明huang", "又是黎明huang"]);
});

test("a note that Rust places at its own version is carried over typing still on its way", async () => {
  const { link, page } = await Link.showing("雨停了🌙");
  page.edit({ changes: { from: 0, insert: "夜里" } });
  await link.ask({
    area: "draft",
    type: "lock",
    draft: link.id("a.md"),
    version: 0,
    from: 1,
    to: 5,
  });
  link.deliver();
  await tick();
  expect(page.notes).toEqual(["lock: 停了🌙"]);
});

test("a request that missed its version is made again at the next", async () => {
  const { link, page } = await Link.showing("雨");
  await link.change("a.md", "夜雨");
  const tried = [];
  await page.replica.atSameVersion(async (state, version) => {
    tried.push([version, state.doc.toString()]);
    link.deliver();
    return version === (await link.snapshot()).version;
  });
  expect(tried).toEqual([
    [0, "雨"],
    [1, "夜雨"],
  ]);
});

test("what is around the page follows a typed letter once it is drawn, and any other change at once", async () => {
  const { page } = await Link.showing("雨");
  const texts = () => [page.text, page.replica.current.value.doc.toString()];
  watchTyping();
  document.dispatchEvent(new KeyboardEvent("keydown", { key: "a" }));
  page.edit({ changes: { from: 1, insert: "a" }, userEvent: "input.type" });
  expect(texts()).toEqual(["雨a", "雨"]);
  vi.advanceTimersByTime(40);
  expect(texts()).toEqual(["雨a", "雨a"]);
  page.edit({ changes: { from: 1, to: 2 }, userEvent: "delete.backward" });
  expect(texts()).toEqual(["雨", "雨"]);
  vi.runAllTimers();
});
