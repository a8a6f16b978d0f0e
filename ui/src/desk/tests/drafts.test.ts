// Opening and switching drafts, over a stand-in for the engine.

import { undo } from "@codemirror/commands";
import { beforeEach, expect, test, vi } from "vitest";
import { closeDrafts, loading, openDraft, openDraftId, selection, settle, shown } from "../drafts";
import { Authority } from "./authority";

const engine = vi.hoisted(() => ({ listeners: new Set(), answer: null }));

vi.mock("../../engine/client", () => ({
  request: async (request) => engine.answer(request),
  listen(_, hear) {
    engine.listeners.add(hear);
    return () => engine.listeners.delete(hear);
  },
}));

let rust = {};
let saved = [];

function announce(draft) {
  for (const update of rust[draft].outbox.splice(0)) {
    for (const hear of engine.listeners) hear({ type: "updated", draft, update });
  }
}

function answer({ type, draft, version, client, steps }) {
  if (type === "save") return saved.push(rust[1].text);
  if (type === "open") return rust[draft].snapshot(draft);
  const reached = rust[draft].push(version, client, steps);
  announce(draft);
  return reached;
}

const replica = () => shown.value.replica;
const text = () => replica().state.doc.toString();
const edit = (spec) => replica().dispatch(replica().state.update(spec));

beforeEach(() => {
  closeDrafts();
  rust = { 1: new Authority("夜渡"), 2: new Authority("Ferry") };
  saved = [];
  engine.answer = answer;
});

test("updates that overtake the snapshot are applied once each", async () => {
  engine.answer = (request) => {
    rust[1].change({ from: 0, to: 0, insert: "一" });
    const snapshot = answer(request);
    rust[1].change({ from: 0, to: 0, insert: "二" });
    announce(1);
    return snapshot;
  };
  await openDraft(1);
  await settle();
  expect(text()).toBe("二一夜渡");
});

test("a switch saves the last words, and the draft keeps syncing and keeps its undo", async () => {
  await openDraft(1);
  edit({ changes: { from: 2, insert: "最后一句" } });
  await openDraft(2);
  await vi.waitFor(() => expect(saved).toEqual(["夜渡最后一句"]));
  rust[1].change({ from: 0, to: 0, insert: "# " });
  announce(1);
  await openDraft(1);
  undo(replica());
  await settle();
  expect([text(), rust[1].text]).toEqual(["# 夜渡", "# 夜渡"]);
});

test("a slow draft does not replace one that was asked for later", async () => {
  let arrive = null;
  const slow = new Promise((resolve) => {
    arrive = resolve;
  });
  engine.answer = (request) => (request.draft === 1 ? slow : answer(request));
  const first = openDraft(1);
  await openDraft(2);
  arrive(rust[1].snapshot(1));
  await first;
  expect(openDraftId.value).toBe(2);
});

test("a draft that cannot be opened leaves the page as it was", async () => {
  await openDraft(1);
  engine.answer = (request) =>
    request.type === "open" ? Promise.reject({ code: "too_large" }) : answer(request);
  await expect(openDraft(2)).rejects.toEqual({ code: "too_large" });
  expect(openDraftId.value).toBe(1);
});

test("the selection is handed over in the offsets of the text that Rust has", async () => {
  await openDraft(1);
  edit({ changes: { from: 0, insert: "🌙\n" }, selection: { anchor: 4, head: 0 } });
  expect(selection.value).toBe("🌙 夜");
  const { from, to } = await settle();
  expect(rust[1].text.slice(from, to)).toBe("🌙\n夜");
});

test("the draft on the page is not fetched again, unless another was asked for since", async () => {
  await openDraft(1);
  engine.answer = vi.fn(answer);
  await openDraft(1);
  expect(engine.answer).not.toHaveBeenCalled();
  await Promise.all([openDraft(2), openDraft(1)]);
  expect(openDraftId.value).toBe(1);
});

test("a draft is loading until it has come or failed, so that no empty desk is claimed", async () => {
  const opening = openDraft(1);
  expect(loading.value).toBe(true);
  await opening;
  expect(loading.value).toBe(false);
  await expect(openDraft(3)).rejects.toThrow();
  expect(loading.value).toBe(false);
});
