// Opening and switching drafts.

import { undo } from "@codemirror/commands";
import { beforeEach, expect, test } from "vitest";
import {
  flushTyping,
  loading,
  openDraft,
  openDraftId,
  selection,
  shownDraft,
} from "../../state/drafts/store";
import { Link, tick } from "./engine/link";

const NO_DRAFT = 99;

let [link, first, second] = [];

beforeEach(async () => {
  link = await Link.to({ "a.md": "夜渡", "b.md": "Ferry" });
  [first, second] = [link.id("a.md"), link.id("b.md")];
});

test("updates that overtake the snapshot are applied once each", async () => {
  const opening = openDraft(first);
  await link.replace("夜", "一夜");
  await link.take();
  await link.replace("一", "二一");
  link.deliver();
  await link.through(opening);
  expect(shownDraft.value.replica.state.doc.toString()).toBe("二一夜渡");
});

test("a switch saves the last words, and the draft keeps syncing and keeps its undo", async () => {
  const page = await link.show("a.md");
  page.edit({ changes: { from: 2, insert: "最后一句" } });
  await link.show("b.md");
  expect(link.read()).toBe("夜渡最后一句");
  await link.change("a.md", "# 夜渡最后一句");
  await link.show("a.md");
  const texts = [page.text];
  while (undo(page.replica)) texts.push(await link.saved());
  expect(texts).toEqual(["# 夜渡最后一句", "夜渡最后一句", "夜渡"]);
});

test("a slow draft does not replace one that was asked for later", async () => {
  const opening = openDraft(first);
  await tick();
  const slow = link.requests.shift();
  await link.show("b.md");
  await link.take(slow);
  await link.through(opening);
  expect(openDraftId.value).toBe(second);
});

test("a draft that cannot be opened leaves the page as it was", async () => {
  await link.show("a.md");
  await expect(link.through(openDraft(NO_DRAFT))).rejects.toHaveProperty("code");
  expect(openDraftId.value).toBe(first);
});

test("the selection is handed over in the offsets of the text that Rust has", async () => {
  const page = await link.show("a.md");
  page.edit({ changes: { from: 0, insert: "🌙\n" }, selection: { anchor: 4, head: 0 } });
  expect(selection.value).toBe("🌙 夜");
  const { from, to } = await link.through(flushTyping());
  expect((await link.snapshot()).text.slice(from, to)).toBe("🌙\n夜");
});

test("the draft on the page is not fetched again, unless another was asked for since", async () => {
  await link.show("a.md");
  await openDraft(first);
  expect(link.requests).toEqual([]);
  await link.through(Promise.all([openDraft(second), openDraft(first)]));
  expect(openDraftId.value).toBe(first);
});

test("a draft is loading until it has come or failed, so that no empty desk is claimed", async () => {
  const opening = openDraft(first);
  expect(loading.value).toBe(true);
  await link.through(opening);
  expect(loading.value).toBe(false);
  await expect(link.through(openDraft(NO_DRAFT))).rejects.toHaveProperty("code");
  expect(loading.value).toBe(false);
});
