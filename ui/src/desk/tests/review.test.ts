// Stepping through suggestions, deciding on them, and taking the decisions back.

import { redo, undo } from "@codemirror/commands";
import { mockIPC } from "@tauri-apps/api/mocks";
import { expect, test } from "vitest";
import { Draft } from "../../state/drafts/draft";
import { reviewOf } from "../../state/review/field";
import { makeCurrent } from "../../state/review/focus";
import { acceptSeveral, decideAll, decideCurrent, dismiss, step } from "../review/commands";
import { Dice } from "./engine/dice";
import { Link } from "./engine/link";
import { Page } from "./engine/page";
import { snapshotOf } from "./snapshot";

const TEXT = "🌙 It was very cold. 雨停了𠮷。Cafe\u0301 👩‍👩‍👧 home.";

async function reviewing() {
  const { link, page } = await Link.showing(TEXT);
  await link.suggest("a.md", "very cold", "bitter");
  await link.suggest("a.md", "停了𠮷", "歇了");
  await link.suggest("a.md", "👩‍👩‍👧", "🏠 at");
  await link.drain();
  return { link, page };
}

const current = (page) => reviewOf(page.replica.state).current;

test("undo and redo restore the text and the pending set, over verdicts and outside changes", async () => {
  for (let seed = 1; seed <= 20; seed++) {
    const dice = new Dice(seed);
    const { link, page } = await reviewing();
    const stage = async () => ({
      file: await link.saved(),
      text: page.text,
      pending: page.pending,
    });
    const stages = [await stage()];
    while (page.pending.length) {
      if (dice.roll(3)) {
        makeCurrent(page.replica, dice.pick(page.pending));
        (dice.roll(4) ? decideCurrent : decideAll)(page.replica, dice.pick(["accept", "reject"]));
      } else {
        await link.change("a.md", dice.roll(2) ? `序${page.text}` : `${page.text}🌧`);
      }
      stages.push(await stage());
    }
    for (const expected of stages.toReversed().slice(1)) {
      undo(page.replica);
      expect(await stage(), `seed ${seed}`).toEqual(expected);
    }
    expect(undo(page.replica)).toBe(false);
    for (const expected of stages.slice(1)) {
      redo(page.replica);
      expect(await stage(), `seed ${seed}`).toEqual(expected);
    }
  }
}, 60_000);

test("accepting counts Chinese and emoji in UTF-16, with typing still on its way", async () => {
  const { link, page } = await reviewing();
  page.edit({ changes: { from: 0, insert: "𠮷野😀" } });
  decideAll(page.replica, "accept");
  await link.drain();
  expect(await link.saved()).toBe("𠮷野😀🌙 It was bitter. 雨歇了。Cafe\u0301 🏠 at home.");
  expect((await link.snapshot()).suggestions).toEqual([]);
});

test("a verdict is its own step in the history, apart from the typing around it", async () => {
  const { link, page } = await reviewing();
  const type = (from, insert) => page.edit({ changes: { from, insert }, userEvent: "input.type" });
  type(TEXT.indexOf("very"), "so ");
  makeCurrent(page.replica, 1);
  decideCurrent(page.replica, "accept");
  type(page.text.indexOf(". 雨"), "ly");
  undo(page.replica);
  expect(page.text).toContain("so bitter.");
  undo(page.replica);
  await link.drain();
  expect(page.text).toContain("so very cold.");
  expect(page.pending).toEqual([1, 2, 3]);
});

test("after a verdict the next suggestion is current, and after an undo the same one", async () => {
  const { link, page } = await reviewing();
  makeCurrent(page.replica, 2);
  decideCurrent(page.replica, "reject");
  expect(current(page)).toBe(3);
  decideCurrent(page.replica, "accept");
  expect(current(page)).toBe(1);
  undo(page.replica);
  await link.drain();
  expect(current(page)).toBe(3);
});

test("stepping starts from the caret and goes round at either end", async () => {
  const { page } = await reviewing();
  page.edit({ selection: { anchor: TEXT.indexOf("雨") } });
  const visits = [1, 1, 1, -1, -1].map((way) => step(page.replica, way) && current(page));
  expect(visits).toEqual([2, 3, 1, 3, 2]);
});

test("a suggestion that was typed over cannot be accepted, only dismissed", async () => {
  const { link, page } = await reviewing();
  const from = TEXT.indexOf("cold");
  page.edit({ changes: { from, to: from + 1, insert: "b" } });
  expect(makeCurrent(page.replica, 1)).toBe(false);
  decideAll(page.replica, "accept");
  await link.drain();
  expect(await link.saved()).toContain("very bold");

  dismiss(page.replica, reviewOf(page.replica.state).stale);
  await link.drain();
  expect(page.draft.rejections.list.value.map(({ id }) => id)).toEqual([1]);
  expect(reviewOf(page.replica.state).stale).toEqual([]);
});

test("five thousand suggestions are accepted in one step", async () => {
  const suggested = Array.from({ length: 5000 }, (_, index) => {
    const place = { from: index * 3, to: index * 3 + 2 };
    return ["很冷", "寒", { ...place, hunks: [{ ...place, insert: "寒" }] }];
  });
  const page = new Page(new Draft(snapshotOf("很冷。".repeat(5000), suggested)));
  mockIPC((_, { request }) => ({ value: { taken: request.suggestions, left: [], warned: 0 } }));
  page.replica.close();
  await acceptSeveral(page.replica, page.pending, false);
  expect(page.text).toBe("寒。".repeat(5000));
  expect(page.pending).toEqual([]);
});

test("a run of keys moves the later suggestions without rebuilding them", async () => {
  const { link, page } = await Link.showing("red and blue");
  await link.suggest("a.md", "red", "ruby");
  await link.suggest("a.md", "blue", "azure");
  await link.drain();
  const { members } = reviewOf(page.replica.state).pending;
  for (const insert of "🌙ab") {
    page.edit({ changes: { from: 5, insert } });
    await link.drain();
  }
  const { pending } = reviewOf(page.replica.state);
  const { suggestions } = await link.snapshot();
  expect(pending.members).toBe(members);
  expect(pending.touching(5, 12)).toEqual([suggestions[1]]);
  expect(pending.all).toEqual(suggestions);
});
