// Quitting and opening another folder, against a stand-in for the engine.

import { render } from "preact";
import { act } from "preact/test-utils";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { BriefBody } from "../brief/Brief";
import { brief, briefView } from "../brief/store";
import { typed } from "../composer/compose";
import { request } from "../engine/client";
import { enqueue, queue } from "../sessions/queue";
import { quit } from "./quit";
import { openPath, workspace } from "./workspace";

vi.mock("../engine/client", () => ({ request: vi.fn(), listen: vi.fn() }));

let layouts = {};
let done = [];

async function answer({ type, path, json, text }) {
  if (type === "set_brief") await new Promise((resolve) => setTimeout(resolve));
  if (["set_brief", "quit", "open"].includes(type)) done.push(text ?? type);
  if (type === "save_layout") layouts[workspace.value.path] = json;
  if (type === "brief") return { text: "", lines: [] };
  if (type !== "open") return [];
  const empty = { drafts: [], folders: [], sessions: [], notices: [], draft: null, session: null };
  return { ...empty, name: path, path, layout: layouts[path] ?? null };
}

function typeInBrief(text) {
  brief.value = { text: "", lines: [] };
  briefView.value = "text";
  act(() => render(<BriefBody owner={{ session: 7, draft: null }} />, document.body));
  onTestFinished(() => render(null, document.body));
  const field = document.querySelector("textarea");
  field.value = text;
  field.dispatchEvent(new Event("input"));
}

beforeEach(async () => {
  request.mockImplementation(answer);
  await openPath("/essays");
  layouts = {};
  done = [];
});

test.each([
  ["quit", quit],
  ["open", () => openPath("/novel")],
])("a brief that is being typed is saved before the engine is told to %s", async (type, leave) => {
  typeInBrief("Thesis: ferries");
  await leave();
  expect(done).toEqual(["Thesis: ferries", type]);
});

test("words that were not sent, typed or queued, stay with their workspace", async () => {
  enqueue({ session: 7, prompt: "Tighten it", selection: null, files: [] }, "waiting");
  typed.value = "And the title";
  await openPath("/novel");
  expect([typed.value, queue.value]).toEqual(["", []]);
  await openPath("/essays");
  expect(typed.value).toBe("Tighten it\nAnd the title");
});
