// Quitting and opening another folder, against a stand-in for the engine.

import { render } from "preact";
import { act } from "preact/test-utils";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { BriefBody } from "../assistant/brief/Brief";
import { brief, briefView } from "../assistant/brief/store";
import { request } from "../engine/client";
import { attached, fromContents } from "../state/sessions/attachments";
import { typed } from "../state/sessions/compose";
import { queue } from "../state/sessions/queue";
import { openPath } from "./opening";
import { quit } from "./quit";

vi.mock("../engine/client", () => ({ request: vi.fn(), listen: vi.fn() }));

let layouts = {};
let files = {};
let opened = "";
let done = [];

async function answer({ type, path, json, text, attachments }) {
  if (type === "set_brief") await new Promise((resolve) => setTimeout(resolve));
  if (["set_brief", "quit", "open"].includes(type)) done.push(text ?? type);
  if (type === "save_layout") layouts[opened] = json;
  if (type === "set_unsent_attachments") files[opened] = attachments;
  if (type === "unsent_attachments") return files[opened] ?? [];
  if (type === "brief") return { text: "", lines: [] };
  if (type !== "open") return [];
  opened = path;
  const empty = { drafts: [], folders: [], sessions: [], notices: [], draft: null, session: null };
  return { ...empty, name: path, path, layout: layouts[path] ?? null };
}

function typeInBrief(text) {
  brief.value = { text: "", lines: [] };
  briefView.value = "text";
  act(() => render(<BriefBody source={{ session: 7, draft: null }} />, document.body));
  onTestFinished(() => render(null, document.body));
  const field = document.querySelector("textarea");
  field.value = text;
  field.dispatchEvent(new Event("input"));
}

beforeEach(async () => {
  request.mockImplementation(answer);
  await openPath("/essays");
  layouts = {};
  files = {};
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
  queue.value = [{ session: 7, prompt: "Tighten it", files: [] }];
  typed.value = "And the title";
  await openPath("/novel");
  expect([typed.value, queue.value]).toEqual(["", []]);
  await openPath("/essays");
  expect(typed.value).toBe("Tighten it\nAnd the title");
});

test("files that were not sent stay with their workspace", async () => {
  const names = () => attached.value.map(({ name }) => name);
  attached.value = [fromContents({ name: "chart.png", data: "QQ==" })];
  await openPath("/novel");
  expect(names()).toEqual([]);
  await openPath("/essays");
  await vi.waitFor(() => expect(names()).toEqual(["chart.png"]));
});
